"""Tells, for less than a frame costs to decode, whether anything on the table is moving."""

from functools import cached_property

import cv2
import numpy as np

from calibration.arrays import Array, Image, Points

_WIDTH = 160  # Pixels of the thumbnail: a fingertip is still two or three.
_CHANGE = 0.1  # Of the picture's usual brightness, for a pixel to count as changed.
_LEAST_CHANGE = 7  # Grey levels, which a dim picture's noise doesn't reach once it is shrunk.
_FEWEST_PIXELS = 4
_MOST_DRIFT = 1.4  # Of the exposure. More is a new light, or a covered lens, and worth a look.
_PATCH = 15  # Pixels of the thumbnail that are followed as one.
_LEAST_SHAKE = 0.07  # Pixels of the thumbnail.
_PATCHES_FOR_PERSPECTIVE = 12


class _Thumbnail:
    def __init__(self, frame: Image) -> None:
        self._frame, self.size = frame, (_WIDTH, max(1, round(_WIDTH * frame.shape[0] / frame.shape[1])))
        sampled = cv2.resize(frame, (2 * _WIDTH, 2 * self.size[1]), interpolation=cv2.INTER_LINEAR)
        self.quick = cv2.resize(sampled, self.size, interpolation=cv2.INTER_AREA)

    @cached_property
    def smooth(self) -> Image:
        """The quick one skips pixels, so its thin lines flicker when the camera moves."""
        half = cv2.pyrDown(self._frame) if self._frame.shape[1] > 4 * _WIDTH else self._frame
        sampled = cv2.resize(half, (4 * _WIDTH, 4 * self.size[1]), interpolation=cv2.INTER_LINEAR)
        return cv2.GaussianBlur(cv2.resize(sampled, self.size, interpolation=cv2.INTER_AREA), (0, 0), 0.8)


class MotionDetector:
    """Each frame is compared with the one at which things last moved, so that slow movement adds up.

    A camera that trembles or drifts is not movement on the table.
    """

    def __init__(self) -> None:
        self.since = 0.0
        self._anchor: _Thumbnail | None = None
        self._steadied: _Thumbnail | None = None  # The last frame that matched it, in its own place.
        self._drift: Array = np.eye(3)  # From the anchor to the last frame.
        self._area: Points | None = None
        self._mask: Image | None = None

    @property
    def shaking(self) -> bool:
        """Whether the camera has moved since things last did."""
        return self._steadied is not None

    def watch_only(self, area: Points | None, frame: Image) -> None:
        """Players fidget all round a table, so only this outline of a frame counts, if one is given."""
        if area is not None:
            area = _projected(area * _WIDTH / frame.shape[1], np.linalg.inv(self._drift))
        self._area, self._mask = area, None

    def moved(self, frame: Image, time: float) -> bool:
        now, anchor = _Thumbnail(frame), self._anchor
        if anchor and anchor.size == now.size:
            if not self._differs(now.quick, (self._steadied or anchor).quick):
                return False
            if self._only_the_camera_moved(now, anchor):
                self._steadied = now
                return False
        if self._area is not None and self.shaking:
            self._area, self._mask = _projected(self._area, self._drift), None
        self._anchor, self.since, self._steadied, self._drift = now, time, None, np.eye(3)
        return True

    def _only_the_camera_moved(self, now: _Thumbnail, anchor: _Thumbnail) -> bool:
        if not self.shaking:
            before, after = _followed(anchor.quick, now.quick, self._drift, sparse=True)
            if len(before) < 3 or np.quantile(np.linalg.norm(after - before, axis=1), 0.25) < _LEAST_SHAKE:
                return False
        if (drift := _fitted(*_followed(anchor.smooth, now.smooth, self._drift))) is None:
            return False
        # What has left the picture is taken to be as it was.
        steadied, flags = anchor.smooth.copy(), cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        cv2.warpPerspective(now.smooth, drift, now.size, steadied, flags, cv2.BORDER_TRANSPARENT)
        steadied[:2], steadied[-2:] = anchor.smooth[:2], anchor.smooth[-2:]
        steadied[:, :2], steadied[:, -2:] = anchor.smooth[:, :2], anchor.smooth[:, -2:]
        if self._differs(steadied, anchor.smooth):
            return False
        self._drift = drift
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


def _followed(before: Image, after: Image, guess: Array, sparse: bool = False) -> tuple[Points, Points]:
    """The middles of those patches that have any texture, in both thumbnails."""
    rows, columns = np.mgrid[
        _PATCH : before.shape[0] - _PATCH // 2 : _PATCH, _PATCH : _WIDTH - _PATCH // 2 : _PATCH
    ]
    points = np.dstack([columns, rows]).reshape(-1, 2)[:: 1 + sparse].astype(np.float32)
    if not len(points):
        return points, points
    first, second = (cv2.cvtColor(view, cv2.COLOR_BGR2GRAY) for view in (before, after))
    found, status, _ = cv2.calcOpticalFlowPyrLK(
        first,
        second,
        points,
        _projected(points, guess),
        winSize=(_PATCH, _PATCH),
        maxLevel=1,
        criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.02),
        flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        minEigThreshold=0.003,
    )
    return points[status.ravel() > 0], np.asarray(found, np.float32)[status.ravel() > 0]


def _fitted(before: Points, after: Points) -> Array | None:
    if len(before) >= _PATCHES_FOR_PERSPECTIVE:
        return cv2.findHomography(before, after, cv2.RANSAC, 0.4)[0]
    similarity = (
        cv2.estimateAffinePartial2D(before, after, ransacReprojThreshold=0.4)[0] if len(before) > 2 else None
    )
    return None if similarity is None else np.vstack([similarity, (0, 0, 1)])


def _projected(points: Points, homography: Array) -> Points:
    return np.asarray(cv2.perspectiveTransform(np.asarray(points, np.float32)[None], homography)[0])
