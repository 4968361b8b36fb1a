"""A recorded video's frames."""

import os
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import cv2

from calibration.arrays import Image
from calibration.errors import PictureError, PictureFlaw
from calibration.pictures import MOST_PIXELS, flaw_of

FRAMES_A_SECOND = 4  # Enough to tell a move that lies for three seconds from one that doesn't.
_MISSING_SECONDS = 1.5  # Between the frames read and those that the file announces.
_READ_AHEAD = 80_000_000  # Bytes of frames, so that decoding goes on throughout a look at the table.
_WITH_EDIT_LISTS = (".mp4", ".m4v", ".mov", ".3gp")
_SILENT = 0  # OpenCV's log level.

Item = TypeVar("Item")


def silence_opencv() -> None:
    """FFmpeg and OpenCV would add lines of their own to ours, for a bad file or an absent camera."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    getattr(cv2.utils, "logging", cv2).setLogLevel(_SILENT)  # In OpenCV 4.12 it is `cv2.setLogLevel`.


class Video:
    """Frames are decoded in turn, and converted only when asked for: in HDR that costs 30 times more."""

    def __init__(self, path: Path) -> None:
        self._path = path
        silence_opencv()
        try:
            path.open("rb").close()  # OpenCV wouldn't say why it can't.
        except OSError as error:
            raise PictureError(path, flaw_of(error, PictureFlaw.NOT_A_VIDEO)) from error
        self._capture = capture = cv2.VideoCapture(str(path.resolve()))
        if not capture.isOpened():
            raise PictureError(path, PictureFlaw.NOT_A_VIDEO)
        self._pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if self._pixels > MOST_PIXELS:
            raise PictureError(path, PictureFlaw.TOO_LARGE)
        self.seconds = capture.get(cv2.CAP_PROP_FRAME_COUNT) / (capture.get(cv2.CAP_PROP_FPS) or float("inf"))
        # A lossless trim hides frames that are still counted. FFmpeg's bit rate goes by the length shown.
        if path.suffix.lower() in _WITH_EDIT_LISTS and (kilobits := capture.get(cv2.CAP_PROP_BITRATE)) > 0:
            self.seconds = min(self.seconds, path.stat().st_size / 125 / (kilobits + 1))
        self.time = float("-inf")  # Of the last frame that was decoded.

    def frame_at(self, seconds: float) -> Image | None:
        """The next frame that is this late, if any. Raises `PictureError` if the file was cut short."""
        while self._capture.grab():
            # The last frames of an MPEG stream have no time of their own.
            self.time = max(self.time, self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)
            if self.time >= seconds and (frame := self._capture.retrieve()[1]) is not None:
                return frame
        self._capture.release()
        if self.time < self.seconds - _MISSING_SECONDS:
            raise PictureError(self._path, PictureFlaw.TRUNCATED_VIDEO)
        return None

    def frames(self, a_second: float) -> Generator[tuple[Image, float], None, None]:
        """Each with its time in seconds. They are decoded ahead, on a second thread."""
        return read_ahead(self._frames(a_second), int(_READ_AHEAD / (3 * max(self._pixels, 1e6))) + 1)

    def _frames(self, a_second: float) -> Iterator[tuple[Image, float]]:
        while (frame := self.frame_at(self.time + 0.99 / a_second)) is not None:
            yield frame, self.time


def read_ahead(items: Iterator[Item], count: int) -> Generator[Item, None, None]:
    """The same items, made on a second thread while the last is being used."""
    with ThreadPoolExecutor(1, "video") as thread:
        coming = deque(thread.submit(next, items, None) for _ in range(count))
        while (item := coming.popleft().result()) is not None:
            coming.append(thread.submit(next, items, None))
            yield item
