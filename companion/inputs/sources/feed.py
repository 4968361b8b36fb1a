"""Runs one device on a thread of its own, keeps its newest frame, and reconnects."""

import logging
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from threading import Condition, Event

import cv2

from calibration.arrays import Image
from calibration.errors import PictureError
from companion.inputs.sources.device import Device, Outage, SourceError
from companion.inputs.sources.frames import Frame, FramePreview, pixel_sample
from companion.inputs.worker import DeviceWorker

_LOG = logging.getLogger(__name__)

Fault = SourceError | PictureError


class Feed:
    """Only `next_frame` ever waits. Frames are timed by `now`, and the device's silences in real time."""

    def __init__(
        self, device: Device, now: Callable[[], float] = time.monotonic, mirrored: bool = False
    ) -> None:
        self.mirrored = mirrored
        self._device, self._now = device, now
        self._worker, self._arrival = DeviceWorker("camera"), Condition()
        self._frame: Frame | None = None
        self._fault: Fault = SourceError(Outage.OPENING)
        self._sample = b""
        self._last_news = 0.0

    @property
    def frame(self) -> Frame | None:
        """The newest, unless the device is lost."""
        # A webcam's driver has no timeout, so its thread may never come back to say so.
        return self._frame if time.monotonic() - self._last_news < self._device.patience else None

    @property
    def fault(self) -> Fault | None:
        """Why there is no frame."""
        if self.frame:
            return None
        return SourceError(Outage.STALLED) if self._frame else self._fault

    def start(self, *, previews: bool = False) -> None:
        """With `previews` the frames are for aiming the camera, and not for the game."""
        self.stop()
        self._worker.start(partial(self._run, previews=previews))

    def stop(self) -> None:
        with self._arrival:
            self._worker.stop()
            self._frame, self._fault = None, SourceError(Outage.OPENING)
        self._device.interrupt()

    def next_frame(self, last: Frame | None, timeout: float) -> Frame | None:
        with self._arrival:
            arrived = self._arrival.wait_for(lambda: self._frame not in (None, last), timeout)
            return self._frame if arrived else None

    def _run(self, stopped: Event, previews: bool) -> None:
        self._device.rolling = not previews
        while not stopped.is_set():
            try:
                with closing(self._device):
                    self._device.open()
                    self._read_frames(stopped, previews)
            except (SourceError, PictureError) as fault:
                self._post(stopped, None, fault)
            except Exception:
                self._log_once()
                self._post(stopped, None, SourceError(Outage.BROKEN))
            stopped.wait(self._device.retry)

    def _log_once(self) -> None:
        """And not at every retry."""
        if not (isinstance(fault := self.fault, SourceError) and fault.outage is Outage.BROKEN):
            _LOG.exception("Unexpected error from the camera")

    def _read_frames(self, stopped: Event, previews: bool) -> None:
        changed = time.monotonic()
        while not stopped.is_set():
            asked, image = self._now(), self._device.read()
            if image is not None and self._is_news(image):
                image = cv2.flip(image, 1) if self.mirrored else image
                self._post(stopped, Frame(image, asked, FramePreview.of(image) if previews else None))
                changed = time.monotonic()
            elif time.monotonic() - changed > self._device.patience:
                raise SourceError(Outage.STALLED if image is None else Outage.FROZEN)
            stopped.wait(self._device.rest)

    def _is_news(self, image: Image) -> bool:
        """An unplugged camera can repeat its last frame, even after it is opened again."""
        if not self._device.has_sensor:
            return True
        before, self._sample = self._sample, pixel_sample(image)
        return before != self._sample

    def _post(self, stopped: Event, frame: Frame | None, fault: Fault | None = None) -> None:
        with self._arrival:
            if not stopped.is_set():
                self._last_news = time.monotonic()
                self._frame, self._fault = frame, fault or self._fault
                self._arrival.notify_all()
