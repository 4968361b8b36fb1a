"""Follows a game of hexagons from picture to picture."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial

from calibration.arrays import Image, Points
from calibration.lattice.centring import centred
from calibration.lattice.finding import DOUBTFUL, doubt_about, find_lattice, grow
from calibration.lattice.following import Landmarks
from calibration.lattice.geometry import Axial
from calibration.lattice.marks import Marks, lattice_from_marks
from calibration.lattice.model import Lattice
from calibration.warp import Pyramid
from companion.games.pieces import Cell, Hexagon, Layout, Piece, Placement
from companion.observation import CellView, Observation, Sight
from companion.vision.faces import FaceReader
from companion.vision.hexagons.artwork import count_digits, learn_artwork
from companion.vision.hexagons.framing import advise, check_legible, evidence, play_area
from companion.vision.hexagons.resuming import align
from companion.vision.hexagons.survey import DOUBTFUL_TILE, Survey
from companion.vision.hexagons.tiles import TileReader, best_tile

STARTING_TILES = 2
ARTWORK_TILES = 4  # More than this add time, and no accuracy.


@dataclass(frozen=True, eq=False)
class _Table:
    """What was last accepted."""

    landmarks: Landmarks
    position: dict[Axial, Hexagon]
    unsettled: set[Axial]  # Cells where the picture didn't show what the position says.


class HexagonReader:
    """A `TableReader` for tiles with no board. `marks` stand in for the search for the starting tiles."""

    _tiles: TileReader
    _table: _Table
    _survey: Survey

    def __init__(self, faces: FaceReader | None = None, marks: Marks | None = None) -> None:
        self._faces = faces or FaceReader()
        self._marks = marks
        self._layout = Layout()

    @property
    def layout(self) -> Layout:
        return self._layout

    @property
    def play_area(self) -> Points:
        return play_area(self._survey.lattice)

    @property
    def outlines(self) -> list[Points]:
        """Each tile's six corners, in pixels of the last picture."""
        return list(self._survey.lattice.corners.values())

    def begin(self, picture: Image, known: Mapping[Cell, Piece] | None = None) -> Observation:
        pyramid = Pyramid(picture)
        lattice, stencil = centred(pyramid, self._find_lattice(pyramid))
        check_legible(pyramid, lattice)
        frames = [lattice.tile_frame(cell) for cell in list(lattice.corners)[:ARTWORK_TILES]]
        self._tiles = TileReader(self._faces, learn_artwork(self._faces, pyramid, frames), stencil)
        survey = Survey(pyramid, lattice, self._tiles)
        for cell in list(lattice.corners)[:ARTWORK_TILES]:
            self._tiles.style.learn_facing(survey.glance(cell).faces)
        if known:
            position = _hexagons(known)
            self._survey = self._resume(survey, position)
        else:
            self._survey, position = survey, self._read_all(survey)
        # Nothing shows which tiles of a game under way came first, and no ruling depends on it.
        first = list(position.items())[:STARTING_TILES]
        self._layout = Layout(start=tuple(Placement(Cell(*cell), tile) for cell, tile in first))
        self._settle(position)
        return self._observe()

    def look(self, picture: Image) -> Observation:
        pyramid, table = Pyramid(picture), self._table
        sighting = table.landmarks.find_in(pyramid)
        check_legible(pyramid, sighting.lattice)
        self._survey = Survey(pyramid, sighting.lattice, self._tiles)
        self._survey.compare(table.landmarks.plan, sighting, table.position, table.unsettled)
        self._survey.report_disputes()
        return self._observe()

    def accept(self, position: Mapping[Cell, Piece]) -> None:
        survey, tiles = self._survey, _hexagons(position)
        changed = [cell for cell, tile in tiles.items() if tile != self._table.position.get(cell)]
        survey.in_view = {cell: tile for cell, tile in survey.in_view.items() if tiles.get(cell) == tile}
        for cell in changed:
            if cell in survey.views and survey.views[cell].sight is Sight.OCCUPIED:
                survey.learn({cell: tiles[cell]})
        names = {cell: tuple(side.colour for side in tile.sides) for cell, tile in tiles.items()}
        self._tiles.colours.keep_only(names)
        if tiles:
            self._settle(tiles)

    def forget(self, cells: Collection[Cell]) -> None:
        """Nothing to do: a hexagon that has been swapped never passes for the one before it."""

    def _find_lattice(self, picture: Pyramid) -> Lattice:
        markings = partial(count_digits, self._faces, picture)
        if self._marks:
            return grow(picture, lattice_from_marks(picture, self._marks), markings)
        return find_lattice(picture, markings)

    def _read_all(self, survey: Survey) -> dict[Axial, Hexagon]:
        """Each tile teaches the palette, in whose light the next is read."""
        doubtful = not self._marks and doubt_about(survey.picture, survey.lattice) > DOUBTFUL
        cells = list(survey.lattice.corners)
        # One tile alone may be all of one colour, and then nothing tells black from white.
        for group in (cells[:STARTING_TILES], *([cell] for cell in cells[STARTING_TILES:])):
            views = survey.read_together(group)
            for cell, view in views.items():
                survey.views[cell] = replace(view, certainty=DOUBTFUL_TILE if doubtful else 1.0)
            survey.learn({cell: best_tile(view) for cell, view in views.items()})
        return dict(survey.in_view)

    def _resume(self, found: Survey, known: Mapping[Axial, Hexagon]) -> Survey:
        style = self._tiles.style
        digits = {cell: style.odds(found.glance(cell).faces).digits[1] for cell in found.lattice.corners}
        survey = Survey(found.picture, align(found.lattice, digits, known), self._tiles)
        for cell in survey.lattice.corners:
            if cell in known:
                survey.learn({cell: known[cell]})
        for cell in survey.lattice.corners:
            survey.views[cell] = survey.checked(cell, known[cell]) if cell in known else survey.read(cell)
        for cell in known:
            survey.views.setdefault(cell, CellView(Sight.EMPTY))
        return survey

    def _settle(self, position: dict[Axial, Hexagon]) -> None:
        survey = self._survey
        lattice = replace(
            survey.lattice, corners={cell: survey.lattice.outline_of(cell) for cell in position}
        )
        unsettled = (position.keys() | survey.views.keys()) - (survey.in_view.keys() & position.keys())
        self._table = _Table(Landmarks(survey.picture, lattice.refitted()), position, unsettled)

    def _observe(self) -> Observation:
        survey = self._survey
        outlines = {cell: survey.lattice.outline_of(cell) for cell in survey.views}
        return Observation(
            {Cell(*cell): view for cell, view in survey.views.items()},
            evidence=evidence(survey.picture, survey.lattice, outlines),
            advice=advise(survey.picture, survey.lattice, self._tiles.artwork.digit_height),
        )


def _hexagons(position: Mapping[Cell, Piece]) -> dict[Axial, Hexagon]:
    return {(cell.column, cell.row): piece for cell, piece in position.items() if isinstance(piece, Hexagon)}
