"""Account for every cell of one picture: the tiles that were there, the new ones, and what hides them."""

from collections.abc import Collection, Mapping

import numpy as np

from calibration.lattice.finding import LEAST_SUPPORT
from calibration.lattice.following import SAME_TILE, Sighting
from calibration.lattice.geometry import CORNERS, Axial, centres, neighbours, ring_around
from calibration.lattice.model import Lattice
from calibration.lattice.plan import Plan
from calibration.warp import Pyramid, project
from companion.games.pieces import Hexagon
from companion.observation import CellView, Sight
from companion.vision.hexagons.changes import find_changes, under_arms
from companion.vision.hexagons.tiles import Glance, TileReader

FAINT_SUPPORT = 0.3  # With this little of an outline, only digits can show that there is a tile.
CLEAR_SUPPORT = 0.85  # With this much, there is a hexagon, even if it bears no digit.
SOME_DIGITS, MANY_DIGITS = 1.5, 3.5
ON_LATTICE = 0.12  # Cells. A tile that touches nothing counts as laid only if it sits this neatly.
LOOSE_TILE = 0.6  # The certainty that it was laid, rather than left there by its owner.
DOUBTFUL_TILE = 0.7
STILL_THE_SAME = 0.02  # An older tile keeps its reading in silence while that is at least this likely.


class Survey:
    """`views` is what was seen, and `lattice` has the corners of every tile that was found."""

    def __init__(self, picture: Pyramid, lattice: Lattice, reader: TileReader) -> None:
        self.picture, self.lattice = picture, lattice
        self.views: dict[Axial, CellView] = {}
        self.glances: dict[Axial, Glance] = {}
        self.in_view: dict[Axial, Hexagon] = {}  # Accepted tiles that can serve to judge the light.
        self._reader = reader

    def compare(
        self,
        before: Plan,
        sighting: Sighting,
        position: Mapping[Axial, Hexagon],
        unsettled: Collection[Axial],
    ) -> None:
        """`unsettled` cells didn't show what `position` says in the earlier picture, so it proves nothing."""
        for cell, tile in position.items():
            if sighting.likeness[cell] > SAME_TILE and cell not in unsettled:
                self.views[cell], self.in_view[cell] = CellView(Sight.OCCUPIED), tile
        lost = [
            cell for cell in position if cell not in self.views and not self._reread(cell, position[cell])
        ]
        ring = ring_around(position)
        outer = ring_around({*position, *ring})
        changes = find_changes(before, sighting.plan, ring + outer, centres(ring + outer))
        suspects = list(
            dict.fromkeys([*changes.sharp, *(cell for cell in unsettled if cell not in position)])
        )
        new = [cell for cell in suspects if cell in ring and self._try_new(cell)]
        new += [
            cell
            for cell in suspects
            if cell not in ring and set(neighbours(cell)) & set(new) and self._try_new(cell)
        ]
        arms = under_arms(changes.covered.union(lost).difference(new), outer)
        if not new and not arms:
            new = [cell for cell in suspects if cell not in ring and self._try_new(cell, loose=True)]
        for cell in lost:
            self.views[cell] = CellView(
                Sight.HIDDEN if cell in arms or not self._in_picture(cell) else Sight.EMPTY
            )
        # With no move to show for it, anything that has come to lie against the layout may be hiding one.
        for cell in set(ring).intersection(arms if new or lost else changes.covered).difference(new):
            self.views[cell] = CellView(Sight.HIDDEN)

    def read(self, cell: Axial) -> CellView:
        known = self._reader.known_sides(self.picture, self.lattice, self.in_view, cell)
        return self._reader.read(self.glance(cell), known)

    def learn(self, cell: Axial, tile: Hexagon) -> None:
        known = self._reader.known_sides(self.picture, self.lattice, self.in_view, cell)
        self._reader.learn(self.glance(cell), known, tile)
        self.in_view[cell] = tile

    def glance(self, cell: Axial) -> Glance:
        if cell not in self.glances:
            self.glances[cell] = self._reader.glance(self.picture, cell, self.lattice.tile_frame(cell))
        return self.glances[cell]

    def _find(self, cell: Axial, reach: float = 1.0) -> float:
        """The certainty that a tile lies within `reach` of its place. If one does, its corners are noted."""
        outline = self.lattice.search(self.picture, cell)
        corners = project(outline.frame, CORNERS)
        astray = project(np.linalg.inv(self.lattice.tile_frame(cell)), corners) - CORNERS
        if outline.support < FAINT_SUPPORT or np.linalg.norm(astray, axis=1).mean() > reach:
            return 0.0
        glance = self._reader.glance(self.picture, cell, self.lattice.rigid_frame(corners))
        certainty = _tile_certainty(outline.support, glance.digits_seen)
        if certainty:
            self.lattice, self.glances[cell] = self.lattice.with_tiles({cell: corners}), glance
        return certainty if self._in_picture(cell) else min(certainty, DOUBTFUL_TILE)

    def _try_new(self, cell: Axial, loose: bool = False) -> bool:
        certainty = min(self._find(cell, ON_LATTICE), LOOSE_TILE) if loose else self._find(cell)
        if certainty:
            view = self.read(cell)
            self.views[cell] = CellView(view.sight, view.readings, certainty, view.doubt)
        return certainty > 0

    def _reread(self, cell: Axial, tile: Hexagon) -> bool:
        if self._find(cell) <= DOUBTFUL_TILE:
            return False
        self.views[cell] = self.checked(cell, tile)
        if not self.views[cell].readings:
            self.in_view[cell] = tile
        return True

    def checked(self, cell: Axial, tile: Hexagon) -> CellView:
        """An accepted tile, with readings only if it clearly looks like another."""
        view = self.read(cell)
        same = any(reading.piece == tile and reading.confidence > STILL_THE_SAME for reading in view.readings)
        return CellView(Sight.OCCUPIED) if same else view

    def _in_picture(self, cell: Axial) -> bool:
        """The digits must be. A corner may be cut off."""
        return bool(self.picture.holds(project(self.lattice.tile_frame(cell), 0.8 * CORNERS)).all())


def _tile_certainty(support: float, digits: float) -> float:
    if digits >= MANY_DIGITS or (support >= CLEAR_SUPPORT and digits >= SOME_DIGITS):
        return 1.0
    if support >= CLEAR_SUPPORT or (support >= 1.5 * LEAST_SUPPORT and digits >= SOME_DIGITS):
        return DOUBTFUL_TILE
    return 0.0
