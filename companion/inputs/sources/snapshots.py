"""A short look at a camera, to show it in a list or to measure it."""

import time
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice

from calibration.arrays import Image
from companion.inputs.sources.device import Device, SourceError
from companion.inputs.sources.frames import FramePreview, pixel_sample

_WARM_UP = 5  # Frames, while a camera finds its exposure.
_MEASURED = 2.0  # Seconds.


@dataclass(frozen=True)
class CameraMode:
    """What arrives, which is not always what a driver reports."""

    width: int
    height: int
    rate: float  # New pictures a second.


def snapshot(device: Device) -> FramePreview | None:
    """One picture from a camera, or `None` if there is no such camera."""
    with suppress(SourceError), closing(_frames(device)) as frames:
        if images := list(islice(frames, _WARM_UP)):
            return FramePreview.of(images[-1])
    return None


def measure(device: Device) -> CameraMode | None:
    """`None` if there is no such camera."""
    with suppress(SourceError), closing(_frames(device)) as frames:
        if images := list(islice(frames, _WARM_UP)):
            last, count, start = pixel_sample(images[-1]), 0, time.monotonic()
            for image in frames:
                before, last = last, pixel_sample(image)
                count += last != before
                if time.monotonic() - start >= _MEASURED:
                    break
            height, width = images[-1].shape[:2]
            return CameraMode(width, height, count and count / (time.monotonic() - start))
    return None


def _frames(device: Device) -> Generator[Image, None, None]:
    """Until none has come for a while. Opening doesn't count: on Windows it can take over ten seconds."""
    with closing(device):
        device.open()
        last = time.monotonic()
        while time.monotonic() - last < device.patience:
            if (image := device.read()) is not None:
                last = time.monotonic()
                yield image
            time.sleep(device.rest)
