"""The endings of the files that can be read. Apart from the readers, so that asking doesn't load OpenCV."""

HEIC_SUFFIXES = (".heic", ".heif")
PHOTO_SUFFIXES = (".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", *HEIC_SUFFIXES)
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
