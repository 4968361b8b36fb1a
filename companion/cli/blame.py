"""Turns a picture's or a profile's failure into the one line that names the file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from calibration.errors import CalibrationError
from calibration.pictures import PictureError
from calibration.profile import ProfileError
from companion.errors import InputError
from companion.games.malformed import MalformedError
from companion.words import error_text


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except (CalibrationError, MalformedError) as error:
        raise InputError(path, error_text(error)) from error
    except (PictureError, ProfileError) as error:
        raise InputError(
            path, error_text(error).removeprefix(str(path)).lstrip(":\N{NO-BREAK SPACE} ")
        ) from error
    except OSError as error:
        raise InputError(path, error.strerror or str(error)) from error
