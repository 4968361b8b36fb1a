"""A recorded video's frames."""

from collections.abc import Iterator
from pathlib import Path

import cv2

from calibration.arrays import Image
from calibration.errors import PictureError, PictureFlaw
from calibration.pictures import MOST_PIXELS

_FRAMES_A_SECOND = 12  # More than this adds nothing to what is seen of a hand.
_MISSING_SECONDS = 1.5  # Between the frames read and those that the file announces.


class Video:
    def __init__(self, path: Path) -> None:
        self._path = path
        path.open("rb").close()  # OpenCV wouldn't say why it can't.
        self._capture = cv2.VideoCapture(str(path.resolve()))
        if not self._capture.isOpened():
            raise PictureError(path, PictureFlaw.NOT_A_VIDEO)
        if (
            self._capture.get(cv2.CAP_PROP_FRAME_WIDTH) * self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
            > MOST_PIXELS
        ):
            raise PictureError(path, PictureFlaw.TOO_LARGE)
        self.seconds = self._capture.get(cv2.CAP_PROP_FRAME_COUNT) / (
            self._capture.get(cv2.CAP_PROP_FPS) or float("inf")
        )

    def frames(self) -> Iterator[tuple[Image, float]]:
        """Each with its time in seconds. Raises `PictureError` after the last, if the file was cut short."""
        time = due = float("-inf")
        try:
            while self._capture.grab():
                time = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                if time >= due and (frame := self._capture.retrieve()[1]) is not None:
                    due = time + 1 / _FRAMES_A_SECOND
                    yield frame, time
        finally:
            self._capture.release()
        if time < self.seconds - _MISSING_SECONDS:
            raise PictureError(self._path, PictureFlaw.TRUNCATED_VIDEO)
