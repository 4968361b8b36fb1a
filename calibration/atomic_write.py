"""Writing a file so that a full disk, a crash or a power cut never leaves half of it."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """It takes the place of any plain file only once it is all on the disk. Raises `OSError`."""
    if path.exists() and not path.is_file():
        raise OSError(errno.EEXIST, os.strerror(errno.EEXIST))
    draft = path.with_name(f".{path.name}.new")
    try:
        with draft.open("wb") as file:
            yield file
            _flush(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _flush(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":
        import fcntl

        # There, `fsync` stops at the drive's own cache. A network volume refuses to go further.
        with suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
