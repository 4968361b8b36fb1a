"""Webcams and network streams, through OpenCV."""

import time
from abc import abstractmethod
from contextlib import suppress

import cv2

from calibration.arrays import Image
from companion.inputs.sources.address import Address
from companion.inputs.sources.device import Device, Outage, SourceError
from companion.inputs.sources.probe import why_no_stream
from companion.inputs.video import silence_opencv

_WANTED_SIZE = (1920, 1080)  # A camera gives the nearest that it has. Its default, 640 × 480, is too coarse.
_MOST_CORRUPT_FRAMES = 10  # In a row.
_AT_ONCE = 1.0  # Seconds.


class _Capture(Device):
    _capture: cv2.VideoCapture | None = None

    @abstractmethod
    def _connect(self) -> cv2.VideoCapture: ...

    def open(self) -> None:
        silence_opencv()
        try:
            self._capture = self._connect()
        except cv2.error:
            # Its text may quote the address.
            raise SourceError(Outage.UNREACHABLE) from None
        if not self._capture.isOpened():
            raise SourceError(self._why_closed())

    def _why_closed(self) -> Outage:
        return Outage.UNREACHABLE

    def read(self) -> Image:
        """A corrupt frame fails at once, and the next can be read. A stalled stream fails slowly."""
        assert self._capture
        deadline = time.monotonic() + _AT_ONCE
        for _ in range(_MOST_CORRUPT_FRAMES + 1):
            with suppress(cv2.error):
                arrived, frame = self._capture.read()
                if arrived:
                    return frame
            if time.monotonic() > deadline:
                break
        raise SourceError(Outage.STALLED)

    def close(self) -> None:
        if self._capture:
            self._capture.release()


class Webcam(_Capture):
    def __init__(self, index: int) -> None:
        self._index = index

    def _connect(self) -> cv2.VideoCapture:
        capture = cv2.VideoCapture(self._index)
        # Uncompressed, a large picture crosses USB 2 only a few times a second.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, _WANTED_SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _WANTED_SIZE[1])
        # Linux queues four frames, so a slow computer would always see the table as it was a while ago.
        capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)
        return capture


class Stream(_Capture):
    """MJPEG or RTSP. Without a `timeout`, in seconds, a stalled one would block for half a minute."""

    def __init__(self, address: Address, timeout: float = 8.0) -> None:
        self._address, self._milliseconds = address, round(1000 * timeout)

    def _connect(self) -> cv2.VideoCapture:
        limits = (cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, cv2.CAP_PROP_READ_TIMEOUT_MSEC)
        options = [value for limit in limits for value in (limit, self._milliseconds)]
        # Any other backend would be tried in turn, and some print the address that they fail on.
        return cv2.VideoCapture(self._address.url, cv2.CAP_FFMPEG, options)

    def _why_closed(self) -> Outage:
        return why_no_stream(self._address, self._milliseconds / 4000)
