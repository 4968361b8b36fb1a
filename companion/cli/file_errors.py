"""Turns a picture's or a profile's failure into the one line that names the file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from calibration.errors import CalibrationError, PictureError, ProfileError
from companion.errors import InputError
from companion.games.malformed import MalformedError
from companion.words import error_text


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except (CalibrationError, MalformedError, PictureError, ProfileError) as error:
        raise InputError(path, error_text(error)) from error
    except OSError as error:
        raise InputError(path, error.strerror or str(error)) from error
