"""The endings of the files that can be read. Apart from the readers, so that asking doesn't load OpenCV."""

HEIC_SUFFIXES = (".heic", ".heif", ".hif")
PHOTO_SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".avif", ".gif", ".bmp", ".tif", ".tiff", ".jp2"),
    *HEIC_SUFFIXES,
)
# Of most raw files, Pillow would read the thumbnail alone.
RAW_SUFFIXES = (".arw", ".cr2", ".cr3", ".dng", ".nef", ".orf", ".pef", ".raf", ".raw", ".rw2", ".srw")
VIDEO_SUFFIXES = (
    ".3gp",
    ".avi",
    ".m4v",
    ".mjpg",
    ".mkv",
    ".mov",
    ".mp4",
    ".mpeg",
    ".mpg",
    ".mts",
    ".webm",
    ".wmv",
)
