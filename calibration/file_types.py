"""The photos, videos and zips that can be read. Apart from the readers, so that it doesn't load OpenCV."""

import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

MOST_PHOTOS = 2_000  # Of one game.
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

# What `zipfile` raises for an archive that is cut short, changed, locked or packed in an unknown way.
ZIP_DAMAGE = (OSError, ValueError, EOFError, RuntimeError, BadZipFile, zlib.error)
# `zipfile` unpacks bzip2 and LZMA with no limit on memory, however little is asked for.
BOUNDED_COMPRESSIONS = (ZIP_STORED, ZIP_DEFLATED)


def folder_holding(archive: ZipFile, name: str) -> str | None:
    """The prefix of the outermost member of this name. Unpacked and packed again, a zip gains a folder."""
    paths = (path for path in archive.namelist() if path.rpartition("/")[2] == name)
    return min((path.removesuffix(name) for path in paths), key=len, default=None)
