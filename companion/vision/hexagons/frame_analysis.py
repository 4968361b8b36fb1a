"""Classify every cell of one picture: the tiles that were there, the new ones, and what hides them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from calibration.arrays import Array
from calibration.lattice.edge_template import ALIKE, SHAPELY, SOMEWHAT_ALIKE, TemplateMatch
from calibration.lattice.finding import CLEAR_SUPPORT
from calibration.lattice.following import SAME_TILE, LatticeMatch
from calibration.lattice.geometry import CORNERS, Axial, neighbours, ring_around
from calibration.lattice.model import Lattice
from calibration.lattice.top_view import TopView
from calibration.warp import Pyramid, project
from companion.games.pieces import UNKNOWN_SIDE, Hexagon, Side
from companion.observation import CellView, Reading, Sight
from companion.vision.hexagons.changes import ChangedCells, find_changes, under_arms
from companion.vision.hexagons.light import SideSamples
from companion.vision.hexagons.tiles import HexagonTileReader, TileSamples

ONE_DIGIT, SOME_DIGITS, MANY_DIGITS = 0.8, 1.5, 3.5  # Sums of the six sides' chances of bearing one.
ON_LATTICE = 0.12  # Cells. A tile that touches nothing counts as laid only if it sits this neatly.
CLOSEST = 0.86  # Cells between two tiles' centres, with room for error.
PLAINLY_BETTER = 0.3  # Sides.
LOOSE_TILE = 0.6  # The certainty that it was laid, rather than left there by its owner.
DOUBTFUL_TILE = 0.7
CLEARLY_ANOTHER = 0.5
STILL_THE_SAME = 0.02  # An older tile keeps its reading in silence while that is at least this likely.


class FrameAnalysis:
    """`views` is what was seen, and `lattice` has the corners of every tile that was found."""

    def __init__(self, picture: Pyramid, lattice: Lattice, reader: HexagonTileReader) -> None:
        self.picture, self.lattice = picture, lattice
        self.views: dict[Axial, CellView] = {}
        self.sampled: dict[Axial, TileSamples] = {}
        self.in_view: dict[Axial, Hexagon] = {}  # Accepted tiles that can serve to judge the light.
        self._reader = reader
        self._samples: dict[Axial, SideSamples] = {}

    def compare(
        self,
        before: TopView,
        located: LatticeMatch,
        position: Mapping[Axial, Hexagon],
        unsettled: Collection[Axial],
    ) -> None:
        """`unsettled` cells didn't show what `position` says in the earlier picture, so it proves nothing."""
        for cell, tile in position.items():
            if located.likeness[cell] > SAME_TILE and cell not in unsettled:
                self.views[cell], self.in_view[cell] = CellView(Sight.OCCUPIED), tile
        doubted = [cell for cell in position if cell not in self.views]
        lost = [cell for cell in doubted if not self._reread(cell, position[cell])]
        ring = ring_around(position)
        outer = ring_around({*position, *ring})
        changes = find_changes(before, located.plan, ring + outer, self.lattice.places(ring + outer))
        suspects = dict.fromkeys([*changes.sharp, *sorted(set(unsettled).difference(position))])
        further = [cell for cell in suspects if cell not in ring]
        new = {cell for cell in suspects if cell in ring and self._try_new(cell, changes)}
        new |= {
            cell for cell in further if new.intersection(neighbours(cell)) and self._try_new(cell, changes)
        }
        # A shadow's edge is no cause for alarm when the move and all the older tiles are in plain view.
        edges = changes.covered if new and not lost else changes.edged
        arms = under_arms(edges.union(lost) - new, changes.tinted - new, outer)
        if not new and not arms:
            new = {cell for cell in further if self._try_new(cell, changes, loose=True)}
        for cell in lost:
            hidden = cell in arms or not self._in_picture(cell)
            self.views[cell] = CellView(Sight.HIDDEN if hidden else Sight.EMPTY)
        # With no move to show for it, anything that has come to lie against the layout may be hiding one.
        for cell in (arms if new or lost else arms | changes.covered).intersection(ring) - new:
            self.views[cell] = CellView(Sight.HIDDEN)

    def read(self, cell: Axial) -> CellView:
        return self.read_together([cell])[cell]

    def read_together(self, cells: Sequence[Axial]) -> dict[Axial, CellView]:
        views = self._reader.read({cell: self.sample(cell) for cell in cells}, self._references(cells[0]))
        return dict(zip(cells, views, strict=True))

    def learn(self, tiles: Mapping[Axial, Hexagon]) -> None:
        """From tiles that lie close together."""
        if whole := {cell: tile for cell, tile in tiles.items() if UNKNOWN_SIDE not in tile.sides}:
            sampled = {cell: self.sample(cell) for cell in whole}
            self._reader.learn(sampled, self._references(next(iter(whole))), list(whole.values()))
        for cell in tiles:
            self._reader.edge_template.learn(self.picture, self.lattice.tile_frame(cell))
        self.in_view |= tiles

    def sample(self, cell: Axial) -> TileSamples:
        if cell not in self.sampled:
            self.sampled[cell] = self._reader.sample(self.picture, cell, self.lattice.tile_frame(cell))
        return self.sampled[cell]

    def _references(self, cell: Axial) -> dict[Axial, SideSamples]:
        nearest = self._reader.references(self.in_view, cell)
        for at in nearest:
            if at not in self._samples:
                self._samples[at] = self._reader.samples(self.picture, at, self.lattice.tile_frame(at))
        return {at: self._samples[at] for at in nearest}

    def _find(self, cell: Axial, covered: bool, reach: float = 1.0) -> float:
        """The certainty that a tile lies within `reach` of its place. If one does, its corners are noted."""
        found: list[tuple[TemplateMatch, TileSamples]] = []
        expected = self.lattice.tile_frame(cell)
        for placing in self._reader.edge_template.placings(self.picture, expected):
            if placing.likeness < SOMEWHAT_ALIKE and placing.support < SHAPELY:
                if not found and not covered:
                    break
            elif _astray(expected, placing) <= reach and self._has_room(cell, placing):
                frame = self.lattice.rigid_frame(placing.corners)
                found.append((placing, self._reader.sample(self.picture, cell, frame)))
                if found[-1][1].is_clear or (found[0][1].digits_seen < ONE_DIGIT and not covered):
                    break
        if not found:
            return 0.0
        # A later placing must be plainly better, or noise would choose among them.
        scores = [seen_tile.legibility - PLAINLY_BETTER * (n > 0) for n, (_, seen_tile) in enumerate(found)]
        placing, seen_tile = found[int(np.argmax(scores))]
        certainty = _tile_certainty(placing, seen_tile.digits_seen, covered)
        if certainty:
            self.lattice, self.sampled[cell] = self.lattice.with_tiles({cell: placing.corners}), seen_tile
        return certainty if self._in_picture(cell) else min(certainty, DOUBTFUL_TILE)

    def _has_room(self, cell: Axial, placing: TemplateMatch) -> bool:
        """Tiles don't lie on each other. A frame that does would take its neighbours' digits for its own."""
        touching = [other for other in neighbours(cell) if other in self.in_view]
        middle = project(np.linalg.inv(self.lattice.frame), placing.corners).mean(axis=0)
        return not touching or np.linalg.norm(self.lattice.middles(touching) - middle, axis=1).min() > CLOSEST

    def _try_new(self, cell: Axial, changes: ChangedCells, loose: bool = False) -> bool:
        if loose:
            certainty = min(self._find(cell, False, ON_LATTICE), LOOSE_TILE)
        else:
            certainty = self._find(cell, cell in changes.covered | changes.tinted)
        if certainty:
            self.views[cell] = replace(self.read(cell), certainty=certainty)
        return certainty > 0

    def _reread(self, cell: Axial, tile: Hexagon) -> bool:
        if self._find(cell, False) <= DOUBTFUL_TILE:
            return False
        self.views[cell] = self.checked(cell, tile)
        if not self.views[cell].readings:
            self.in_view[cell] = tile
        return True

    def checked(self, cell: Axial, tile: Hexagon) -> CellView:
        """An accepted tile, with readings only if it clearly looks like another."""
        view = self.read(cell)
        same = any(reading.piece == tile and reading.confidence > STILL_THE_SAME for reading in view.readings)
        return CellView(Sight.OCCUPIED) if same or view.readings[0].confidence < CLEARLY_ANOTHER else view

    def report_disputes(self) -> None:
        """Older tiles whose colours later tiles have shown to be misread. The players have the last word."""
        for cell, (names, chance) in self._reader.colours.disputed.items():
            if cell in self.in_view and not self.views[cell].readings:
                digits = (side.digit for side in self.in_view[cell].sides)
                reading = Reading(Hexagon(tuple(map(Side, names, digits))), chance)
                self.views[cell] = CellView(Sight.OCCUPIED, (reading,))

    def _in_picture(self, cell: Axial) -> bool:
        """The digits must be. A corner may be cut off."""
        return bool(self.picture.holds(project(self.lattice.tile_frame(cell), 0.8 * CORNERS)).all())


def _astray(expected: Array, placing: TemplateMatch) -> float:
    return float(np.linalg.norm(project(np.linalg.inv(expected), placing.corners) - CORNERS, axis=1).mean())


def _tile_certainty(placing: TemplateMatch, digits: float, covered: bool) -> float:
    """A hole between tiles has an outline too, so an outline alone counts only where the cell has changed."""
    outlined, alike = placing.support >= CLEAR_SUPPORT, placing.likeness >= ALIKE
    shapely = placing.support >= SHAPELY
    if digits >= MANY_DIGITS or ((outlined or alike or (shapely and covered)) and digits >= SOME_DIGITS):
        return 1.0
    if outlined and covered and digits >= ONE_DIGIT:
        return 1.0
    if not (shapely or alike) and digits < SOME_DIGITS + 1:
        return 0.0  # The table's grain, and the ends of a neighbour's digits.
    return DOUBTFUL_TILE if outlined + alike + covered + (digits >= SOME_DIGITS) >= 2 else 0.0
