"""What every reader of a zip file needs. Apart from the pictures, so that it doesn't load OpenCV."""

import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

# What `zipfile` raises for an archive that is cut short, changed, locked or packed in an unknown way.
ZIP_DAMAGE = (OSError, ValueError, EOFError, RuntimeError, BadZipFile, zlib.error)
# `zipfile` unpacks bzip2 and LZMA with no limit on memory, however little is asked for.
BOUNDED_COMPRESSIONS = (ZIP_STORED, ZIP_DEFLATED)


def folder_holding(archive: ZipFile, name: str) -> str | None:
    """The prefix of the outermost member of this name. Unpacked and packed again, a zip gains a folder."""
    paths = (path for path in archive.namelist() if path.rpartition("/")[2] == name)
    return min((path.removesuffix(name) for path in paths), key=len, default=None)
