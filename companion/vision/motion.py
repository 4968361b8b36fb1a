"""Tells, for less than a frame costs to decode, whether anything on the table is moving."""

import cv2
import numpy as np

from calibration.arrays import Image, Points

_WIDTH = 160  # Pixels of the thumbnail: a fingertip is still two or three.
_CHANGE = 0.1  # Of the picture's usual brightness, for a pixel to count as changed.
_LEAST_CHANGE = 7  # Grey levels, which a dim picture's noise doesn't reach once it is shrunk.
_FEWEST_PIXELS = 4
_MOST_DRIFT = 1.4  # Of the exposure. More is a new light, or a covered lens, and worth a look.


class MotionDetector:
    """Each frame is compared with the one at which things last moved, so that slow movement adds up."""

    def __init__(self) -> None:
        self.since = 0.0
        self._anchor: Image | None = None
        self._area: Points | None = None
        self._mask: Image | None = None

    def watch_only(self, area: Points | None, frame: Image) -> None:
        """Players fidget all round a table, so only this outline of a frame counts, if one is given."""
        self._area, self._mask = None if area is None else area * _WIDTH / frame.shape[1], None

    def moved(self, frame: Image, time: float) -> bool:
        height = max(1, round(_WIDTH * frame.shape[0] / frame.shape[1]))
        sampled = cv2.resize(frame, (2 * _WIDTH, 2 * height), interpolation=cv2.INTER_LINEAR)
        thumbnail = cv2.resize(sampled, (_WIDTH, height), interpolation=cv2.INTER_AREA)
        if (
            self._anchor is not None
            and self._anchor.shape == thumbnail.shape
            and not self._differs(thumbnail, self._anchor)
        ):
            return False
        self._anchor, self.since = thumbnail, time
        return True

    def _differs(self, now: Image, before: Image) -> bool:
        if self._mask is None or self._mask.shape != now.shape[:2]:
            self._mask = np.full(now.shape[:2], 255 if self._area is None else 0, np.uint8)
            if self._area is not None:
                cv2.fillConvexPoly(self._mask, self._area.round().astype(np.int32), 255)
        # The camera's exposure and white balance drift, and a flickering lamp is no hand.
        level, earlier = (np.array(cv2.mean(view, self._mask)[:3]) + 1 for view in (now, before))
        difference = cv2.absdiff(
            now, cv2.transform(before, np.diag(np.clip(level / earlier, 1 / _MOST_DRIFT, _MOST_DRIFT)))
        )
        limit = max(_CHANGE * level.mean(), _LEAST_CHANGE)
        alike = cv2.inRange(difference, np.zeros(3), np.full(3, limit, float))
        return cv2.countNonZero(cv2.subtract(self._mask, alike)) >= _FEWEST_PIXELS
