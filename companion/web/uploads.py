"""Takes a photo out of a request, within the limits on rate, and says why one can't be used."""

import threading
import time
from collections.abc import Callable

from flask import Response, request

from calibration.errors import PictureError, PictureFlaw
from calibration.pictures import PhotoBytes
from companion.games.pieces import Surface
from companion.inputs.phone import UNUSABLE
from companion.match.setup import tidy_name
from companion.referee.photo_turns import StalePhotoError
from companion.web.site import refuse
from companion.words import error_text
from companion.words.language import _

MOST_WAITING = 8  # Photos, to be read one at a time.
# A leaky bucket for each phone, in seconds. A finished game can be sent as fast as it is read.
_BUCKET, _EACH_PHOTO, _EACH_UNUSABLE = 40.0, 0.25, 2.0
_LONGEST_NAME = 60


class BusyError(Exception):
    """The last photo is still being dealt with."""


class Uploads:
    """Any thread may use it."""

    def __init__(self, surface: Surface, now: Callable[[], float] = time.monotonic) -> None:
        self._surface, self._now = surface, now
        self._places, self._lock = threading.Semaphore(MOST_WAITING), threading.Lock()
        self._empty_at: dict[str | None, float] = {}  # By the phone's address.

    def receive(self, take: Callable[[PhotoBytes], object]) -> Response | None:
        """Hand the request's photo to `take`. Returns the refusal, if there is one."""
        level = self._empty_at.get(request.remote_addr, 0.0) - self._now()
        if level >= _BUCKET or not self._places.acquire(blocking=False):
            return _wait_a_moment()
        self._fill_bucket(_EACH_PHOTO)
        try:
            if (file := request.files.get("photo")) is None:
                return refuse(422, _("the form has no file named “photo”"))
            take(PhotoBytes(_name(file.filename or ""), file.read()))
        except BusyError:
            return _wait_a_moment()
        except StalePhotoError as error:
            return refuse(409, error_text(error))
        except UNUSABLE as error:
            self._fill_bucket(_EACH_UNUSABLE - _EACH_PHOTO)
            too_large = isinstance(error, PictureError) and error.flaw is PictureFlaw.TOO_LARGE
            return refuse(413 if too_large else 422, error_text(error, self._surface))
        finally:
            self._places.release()
        return None

    def _fill_bucket(self, seconds: float) -> None:
        with self._lock:
            now, phone = self._now(), request.remote_addr
            self._empty_at = {other: at for other, at in self._empty_at.items() if at > now}
            self._empty_at[phone] = self._empty_at.get(phone, now) + seconds


def _wait_a_moment() -> Response:
    refusal = refuse(429, _("Too many photos at once. Wait a moment."))
    refusal.headers["Retry-After"] = str(round(_EACH_UNUSABLE))
    return refusal


def _name(given: str) -> str:
    """It is only ever shown, as the move's source."""
    return tidy_name(given.replace("\\", "/").rpartition("/")[2])[-_LONGEST_NAME:] or "photo.jpg"
