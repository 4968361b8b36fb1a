"""Carry a lattice from one picture to the next, however the camera has moved.

The tiles are the landmarks, because a table may be blank and the players' own tiles come and go.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.arrays import Array, Image, Points
from calibration.colours import DARKEST
from calibration.errors import CalibrationError, Trouble
from calibration.lattice.detector import TileDetector
from calibration.lattice.geometry import NORMALS, Axial, rigid
from calibration.lattice.model import Lattice, fit_correction
from calibration.lattice.recognition import recognised_frames
from calibration.lattice.sampling import view
from calibration.lattice.top_view import PLAN_SCALE, TURNED_PATCHES, TopView, unit_patches
from calibration.registration import follow
from calibration.warp import Pyramid, project

SAME_TILE = 0.8  # Correlation between two pictures of one tile, under a moving shadow.
AS_ALIKE = 0.01  # Correlations closer than this are a tie, as between twin tiles.
SETTLED = 0.04  # Cells. A smaller correction needs no second look.
MOST_CORRECTIONS = 5
FEW_TILES = 8  # Their centres alone are too few to fix a homography.
WINDOW = 16  # Plan pixels that are followed as one: less than a tile, so that a new neighbour doesn't pull.
SWAY = 1.5  # Cells that a hand-held camera's aim wanders.
SWAY_SCALE = 8  # Pixels a cell, for finding it.
MOST_OF_LAYOUT = 0.7
LEAST_OF_LAYOUT = 0.25  # Hands may cover the rest.
SMEARED = 0.55  # Correlation that every tile keeps in a blurred picture, and some lose under a hand.
SOFT, BLURRED = 0.68, 0.42  # Of the last picture's sharpness: digits are misread, and then tiles missed.


@dataclass(frozen=True, eq=False)
class LatticeMatch:
    """The lattice in a later picture."""

    lattice: Lattice
    plan: TopView  # In register with the earlier one.
    likeness: dict[Axial, float]  # Of each tile to its earlier self.
    correction: float  # How far off the first guess was, in cells.
    unmistaken: float = 1.0  # The share of the tiles seen that look more like themselves than like another.
    focus: float = 1.0  # Sharpness, as a share of the earlier picture's.

    @property
    def share_seen(self) -> float:
        seen = sum(likeness > SAME_TILE for likeness in self.likeness.values())
        return self.unmistaken * seen / len(self.likeness)


class LatticeReference:
    """A picture with its lattice, ready to be compared with later ones."""

    def __init__(self, picture: Pyramid, lattice: Lattice) -> None:
        self.lattice = lattice
        self.plan = TopView.of(picture, lattice)
        self._size = picture.size
        self._thumbnail = _thumbnail(picture)
        self._cells = list(lattice.corners)
        self._middles = lattice.middles(self._cells)
        self._patches = self.plan.patches(self._middles)
        self._rows = unit_patches(self._patches)

    @property
    def sharpness(self) -> float:
        return sharpness(self._patches[:FEW_TILES])

    def find_in(self, picture: Pyramid, detector: TileDetector) -> LatticeMatch:
        still = self._refine(picture, self.lattice.frame)
        best = still
        if not (still.share_seen > MOST_OF_LAYOUT or (still.share_seen and still.correction < SETTLED)):
            for frame in self._guesses(picture, detector):
                best = max(best, self._refine(picture, frame), key=lambda located: located.share_seen)
                if best.share_seen > MOST_OF_LAYOUT:
                    break
        if best.share_seen >= LEAST_OF_LAYOUT or (best is still and best.share_seen):
            return self._with_focus(best)
        return self._covered(picture)

    def _guesses(self, picture: Pyramid, detector: TileDetector) -> Iterator[Array]:
        yield self._swayed(picture)
        zoom = max(picture.size) / max(self._size)
        yield from recognised_frames(picture, detector, self.lattice, self._rows, zoom)

    def _swayed(self, picture: Pyramid) -> Array:
        """The frame after the best plain shift."""
        shrink = SWAY_SCALE / PLAN_SCALE
        small = cv2.resize(self.plan.pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        trim, reach = 2 * SWAY_SCALE, round(SWAY * SWAY_SCALE)
        layout = small[trim:-trim, trim:-trim]
        x, y = self.plan.origin + (trim - reach + 0.5) / SWAY_SCALE - 0.5 / PLAN_SCALE
        size = (layout.shape[1] + 2 * reach, layout.shape[0] + 2 * reach)
        around = view(picture, self.lattice.frame @ rigid(x, y, scale=1 / SWAY_SCALE), size)
        left, top = cv2.minMaxLoc(cv2.matchTemplate(around, layout, cv2.TM_CCOEFF_NORMED))[3]
        return np.asarray(self.lattice.frame @ rigid((left - reach) / SWAY_SCALE, (top - reach) / SWAY_SCALE))

    def _refine(self, picture: Pyramid, frame: Array) -> LatticeMatch:
        points, count = self._middles, len(self._cells)
        if count <= FEW_TILES:
            points = np.vstack([points, (points[:, None] + 0.25 * NORMALS).reshape(-1, 2)])
        first = None
        for remaining in reversed(range(MOST_CORRECTIONS)):
            plan = self.plan.again(picture, frame)
            found, alike = self._follow(plan, points)
            correction = fit_correction(points, found, np.clip(2.5 * alike - 1.25, 0, 1))
            size = float(abs(project(correction, points) - points).max())
            first = size if first is None else first
            if size < SETTLED or not remaining:
                break
            frame = frame @ correction
        likeness = (self._rows * unit_patches(plan.patches(found[:count]))).sum(axis=1)
        # A tile that was nudged is followed, and one that is out of sight is taken to have stayed.
        places = np.where(likeness[:, None] > SAME_TILE, found[:count], project(correction, self._middles))
        flat = self.lattice.seen_through(np.linalg.inv(self.lattice.frame))
        shifted = {
            cell: flat.corners[cell] + shift
            for cell, shift in zip(self._cells, places - self._middles, strict=True)
        }
        lattice = replace(flat, frame=correction, corners=shifted).seen_through(frame)
        each = dict(zip(self._cells, likeness.tolist(), strict=True))
        return LatticeMatch(lattice, plan, each, first or 0.0, self._unmistaken(plan, found, likeness))

    def _unmistaken(self, plan: TopView, found: Points, likeness: Array) -> float:
        """Tiles that are mostly hub and spokes all look alike, so a layout seems to fit turned or shifted."""
        seen = np.flatnonzero(likeness > SAME_TILE)
        if not len(seen):
            return 0.0
        tried = seen[:: -(-len(seen) // FEW_TILES)]
        rivals = [unit_patches(plan.patches(found[tried], patch)) @ self._rows.T for patch in TURNED_PATCHES]
        return float(np.mean(likeness[tried] > np.max(rivals, axis=(0, 2)) - AS_ALIKE))

    def _follow(self, plan: TopView, points: Points) -> tuple[Points, Array]:
        found, alike = follow(self.plan.detail, plan.detail, (plan.to_pixels(points) + 0.5) / WINDOW, WINDOW)
        return (found * WINDOW - 0.5) / PLAN_SCALE + plan.origin, alike

    def _with_focus(self, located: LatticeMatch) -> LatticeMatch:
        seen = np.flatnonzero([located.likeness[cell] > SAME_TILE for cell in self._cells])[:FEW_TILES]
        now = located.plan.patches(located.lattice.middles([self._cells[n] for n in seen]))
        focus = sharpness(now) / sharpness(self._patches[seen])
        if focus < BLURRED:
            raise CalibrationError(Trouble.BLURRED)
        return replace(located, focus=focus)

    def _covered(self, picture: Pyramid) -> LatticeMatch:
        """With no tile in sight, the lattice stands only if the rest of the picture hasn't moved."""
        thumbnail = _thumbnail(picture)
        if thumbnail.max() < DARKEST:
            raise CalibrationError(Trouble.TOO_DARK)
        if picture.size != self._size or np.median(cv2.absdiff(thumbnail, self._thumbnail)) > 4:
            raise CalibrationError(Trouble.OTHER_TABLE)
        plan = self.plan.again(picture, self.lattice.frame)
        now = plan.patches(self._middles)
        if (self._rows * unit_patches(now)).sum(axis=1).min() > SMEARED:
            raise CalibrationError(Trouble.BLURRED)
        return LatticeMatch(self.lattice, plan, dict.fromkeys(self._cells, 0.0), 0.0)


def sharpness(patches: Array) -> float:
    """Fine contrast as a share of all contrast, in the worse direction."""
    fine = min(float(np.diff(patches, 2, axis).std()) for axis in (1, 2))
    return fine / float((patches - patches.mean(axis=(1, 2), keepdims=True)).std() + 1)


def _thumbnail(picture: Pyramid) -> Image:
    return cv2.resize(picture.level(0), (64, 48))
