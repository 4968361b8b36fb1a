"""A frame, and its small copy for the screen."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Image

_PREVIEW_SIDE = 960  # Pixels.


@dataclass(frozen=True, eq=False)
class FramePreview:
    size: tuple[int, int]
    rgba: bytes  # From the top row down.

    @classmethod
    def of(cls, image: Image) -> "FramePreview":
        zoom = min(1.0, _PREVIEW_SIDE / max(image.shape))
        small = cv2.cvtColor(cv2.resize(image, None, fx=zoom, fy=zoom), cv2.COLOR_BGR2RGBA)
        return cls((small.shape[1], small.shape[0]), small.tobytes())


@dataclass(frozen=True, eq=False)
class Frame:
    image: Image
    time: float  # It shows the table as it was then, or a moment later.
    preview: FramePreview | None = None


def pixel_sample(image: Image) -> bytes:
    """Enough of a frame to tell it from the one before."""
    return image[::4, ::4].tobytes()


def from_nv21(data: bytes, size: tuple[int, int]) -> Image:
    """Android's format: a plane of brightness, then half as much of colour."""
    width, height = size
    planes = np.frombuffer(data, np.uint8).reshape(height * 3 // 2, width)
    return cv2.cvtColor(planes, cv2.COLOR_YUV2BGR_NV21)
