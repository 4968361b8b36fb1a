"""Follows a game of hexagons from picture to picture."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial

from calibration.arrays import Image, Points
from calibration.lattice.centring import centred
from calibration.lattice.detector import TileDetector
from calibration.lattice.finding import DOUBTFUL, doubt_about, find_lattice, grow
from calibration.lattice.following import SOFT, LatticeReference
from calibration.lattice.geometry import Axial
from calibration.lattice.marks import lattice_from_marks
from calibration.lattice.model import Lattice
from calibration.lattice.palette import Palette
from calibration.profile import Marks
from calibration.warp import Pyramid
from companion.games.pieces import Cell, Hexagon, Layout, Piece, Placement
from companion.games.questions import Advice
from companion.observation import SURE, CellView, Observation, Sight, Spoilage
from companion.vision.faces import FaceReader
from companion.vision.hexagons.artwork import count_digits, learn_artwork
from companion.vision.hexagons.frame_analysis import DOUBTFUL_TILE, FrameAnalysis
from companion.vision.hexagons.framing import advise, check_legible, evidence, has_glare, play_area
from companion.vision.hexagons.resuming import align
from companion.vision.hexagons.tiles import HexagonTileReader, best_tile

STARTING_TILES = 2
_ILLEGIBLE = 0.3  # Confidence in a whole tile.
_UNSHARP = 0.45  # Sharpness below which blur may be why.
ARTWORK_TILES = 4  # More than this add time, and no accuracy.


@dataclass(frozen=True, eq=False)
class _Table:
    """What was last accepted."""

    landmarks: LatticeReference
    position: dict[Axial, Hexagon]
    unsettled: set[Axial]  # Cells where the picture didn't show what the position says.
    has_glare: bool


class HexagonReader:
    """A `TableReader` for tiles with no board.

    `marks` stand in for the search for the starting tiles.

    `palette` is an earlier reader's `palette`, as the players confirmed or edited it. Sides are read as its
    colours, by its names, under any lamp, and none of those is renamed or dropped. The one named
    `WHITE_SIDE` is the white; with no such name, none of them is. Two starting tiles may not show every
    colour, so a side that looks like none of them still gets a new colour, with a name that is free.
    Edits reach a game only through a new reader: give it the palette, and `begin` again.
    """

    _tiles: HexagonTileReader
    _table: _Table
    _analysis: FrameAnalysis

    def __init__(
        self, faces: FaceReader | None = None, marks: Marks | None = None, palette: Palette | None = None
    ) -> None:
        self._faces = faces or FaceReader()
        self._detector = TileDetector()
        self._marks = marks
        self._confirmed = palette
        self._layout = Layout()

    @property
    def layout(self) -> Layout:
        return self._layout

    @property
    def palette(self) -> Palette:
        """After `begin`: the confirmed colours, then any others on accepted tiles, by the sides' names.

        It can grow with each `accept`. Names beyond the confirmed ones are for the players to confirm.
        """
        return self._tiles.colours.palette

    @property
    def play_area(self) -> Points:
        return play_area(self._analysis.lattice)

    @property
    def outlines(self) -> list[Points]:
        """Each tile's six corners, in pixels of the last picture."""
        return list(self._analysis.lattice.corners.values())

    def begin(self, picture: Image, known: Mapping[Cell, Piece] | None = None) -> Observation:
        pyramid = Pyramid(picture)
        lattice, edge_template = centred(pyramid, self._find_lattice(pyramid))
        check_legible(pyramid, lattice)
        frames = [lattice.tile_frame(cell) for cell in list(lattice.corners)[:ARTWORK_TILES]]
        artwork = learn_artwork(self._faces, pyramid, frames)
        self._tiles = HexagonTileReader(self._faces, artwork, edge_template, self._confirmed)
        analysis = FrameAnalysis(pyramid, lattice, self._tiles)
        for cell in list(lattice.corners)[:ARTWORK_TILES]:
            self._tiles.style.learn_facing(analysis.sample(cell).faces)
        if known:
            position = _hexagons(known)
            self._analysis = self._resume(analysis, position)
        else:
            self._analysis, position = analysis, self._read_all(analysis)
        # Nothing shows which tiles of a game under way came first, and no ruling depends on it.
        first = list(position.items())[:STARTING_TILES]
        self._layout = Layout(start=tuple(Placement(Cell(*cell), tile) for cell, tile in first))
        self._settle(position)
        seen = self._observe()
        if all(view.readings[0].confidence > _ILLEGIBLE for view in seen.cells.values() if view.readings):
            return seen
        is_soft = self._table.landmarks.sharpness < _UNSHARP
        return replace(
            seen,
            spoilt=Spoilage.GLARE if Advice.GLARE in seen.advice else Spoilage.BLURRED if is_soft else None,
        )

    def look(self, picture: Image) -> Observation:
        pyramid, table = Pyramid(picture), self._table
        located = table.landmarks.find_in(pyramid, self._detector)
        check_legible(pyramid, located.lattice)
        self._analysis = FrameAnalysis(pyramid, located.lattice, self._tiles)
        self._analysis.compare(table.landmarks.plan, located, table.position, table.unsettled)
        self._analysis.report_disputes()
        seen = self._observe()
        is_read = all(
            v.sight is Sight.OCCUPIED and (not v.readings or v.readings[0].confidence >= SURE)
            for v in seen.cells.values()
        )
        if (
            Advice.GLARE in seen.advice
            and not table.has_glare
            and not (is_read and len(seen.cells) > len(table.position))
        ):
            return replace(seen, spoilt=Spoilage.GLARE)
        return replace(
            seen, spoilt=Spoilage.BLURRED if located.focus < SOFT else None, sharper=located.focus > 1 / SOFT
        )

    def accept(self, position: Mapping[Cell, Piece]) -> None:
        analysis, tiles = self._analysis, _hexagons(position)
        changed = [cell for cell, tile in tiles.items() if tile != self._table.position.get(cell)]
        analysis.in_view = {cell: tile for cell, tile in analysis.in_view.items() if tiles.get(cell) == tile}
        for cell in changed:
            if cell in analysis.views and analysis.views[cell].sight is Sight.OCCUPIED:
                analysis.learn({cell: tiles[cell]})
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
        return find_lattice(picture, self._detector, markings)

    def _read_all(self, analysis: FrameAnalysis) -> dict[Axial, Hexagon]:
        """Each tile teaches the palette, in whose light the next is read."""
        doubtful = not self._marks and doubt_about(analysis.picture, analysis.lattice) > DOUBTFUL
        cells = list(analysis.lattice.corners)
        # One tile alone may be all of one colour, and then nothing tells black from white.
        for group in (cells[:STARTING_TILES], *([cell] for cell in cells[STARTING_TILES:])):
            views = analysis.read_together(group)
            for cell, view in views.items():
                analysis.views[cell] = replace(view, certainty=DOUBTFUL_TILE if doubtful else 1.0)
            analysis.learn({cell: best_tile(view) for cell, view in views.items()})
        return dict(analysis.in_view)

    def _resume(self, found: FrameAnalysis, known: Mapping[Axial, Hexagon]) -> FrameAnalysis:
        style = self._tiles.style
        digits = {cell: style.odds(found.sample(cell).faces).digits[1] for cell in found.lattice.corners}
        analysis = FrameAnalysis(found.picture, align(found.lattice, digits, known), self._tiles)
        for cell in analysis.lattice.corners:
            if cell in known:
                analysis.learn({cell: known[cell]})
        for cell in analysis.lattice.corners:
            analysis.views[cell] = (
                analysis.checked(cell, known[cell]) if cell in known else analysis.read(cell)
            )
        for cell in known:
            analysis.views.setdefault(cell, CellView(Sight.EMPTY))
        return analysis

    def _settle(self, position: dict[Axial, Hexagon]) -> None:
        analysis = self._analysis
        lattice = replace(
            analysis.lattice, corners={cell: analysis.lattice.outline_of(cell) for cell in position}
        )
        unsettled = (position.keys() | analysis.views.keys()) - (analysis.in_view.keys() & position.keys())
        self._table = _Table(
            LatticeReference(analysis.picture, lattice.refitted()),
            position,
            unsettled,
            has_glare(analysis.picture, lattice),
        )

    def _observe(self) -> Observation:
        analysis = self._analysis
        outlines = {cell: analysis.lattice.outline_of(cell) for cell in analysis.views}
        return Observation(
            {Cell(*cell): view for cell, view in analysis.views.items()},
            evidence=evidence(analysis.picture, analysis.lattice, outlines),
            advice=advise(analysis.picture, analysis.lattice, self._tiles.artwork.digit_height),
        )


def _hexagons(position: Mapping[Cell, Piece]) -> dict[Axial, Hexagon]:
    return {(cell.column, cell.row): piece for cell, piece in position.items() if isinstance(piece, Hexagon)}
