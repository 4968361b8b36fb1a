"""Follows a game on a square grid from picture to picture."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress

import numpy as np

from calibration.arrays import Array, Image, Points
from calibration.board_matching import PLAIN
from calibration.colours import is_dark_board, plain_tint
from calibration.errors import CalibrationError, Trouble
from calibration.grid.extent import ShapePrior, any_shape
from calibration.grid.finding import find_profiled_board
from calibration.grid.following import GridFollower
from calibration.grid.geometry import Grid
from calibration.grid.labels import CellLabeller
from calibration.profile import Profile
from calibration.quality import require_light_and_focus
from calibration.warp import Pyramid, corners_of
from companion.games.pieces import Cell, Layout, Piece, Tile
from companion.games.questions import Doubt, Question
from companion.observation import SURE, CellView, Observation, Sight, Spoilage
from companion.vision.faces import FaceReader
from companion.vision.squares.changes import Change, ChangeReader, Changes, beside_a_hand
from companion.vision.squares.facing import PICTURE_TOP, way_up
from companion.vision.squares.presence import (
    ReferenceView,
    chances_of_new_tiles,
    covered_in_one_picture,
    given_its_face,
    worth_reading,
)
from companion.vision.squares.printed import PrintedSquares
from companion.vision.squares.rectified import SCALE, RectifiedBoard
from companion.vision.squares.tiles import SquareTileReader, TileLooks

_DOUBT_OF_FIRST_PICTURE = 0.1  # Its digits may be print, which the first move can overrule.
_TILES_TO_SETTLE_WAY_UP = 3
_LEAST_KNOWN_FOUND = 0.6  # The share of a resumed game's tiles that must be where the record has them.


@dataclass(frozen=True, eq=False)
class _Look:
    view: RectifiedBoard
    cells: list[Cell]  # Those that were read.
    tiles: TileLooks
    chances: Array  # For each of them, that a new tile lies there.
    changes: Changes


class SquareReader:
    """A `TableReader` for any square grid. `box` is the tiles that can appear."""

    def __init__(
        self,
        box: Collection[Tile],
        profile: Profile | None = None,
        faces: FaceReader | None = None,
        shapes: ShapePrior = any_shape,
    ) -> None:
        self._profile, self._shapes, self._labeller = profile or Profile(), shapes, CellLabeller()
        self._change_reader, self._tile_reader = ChangeReader(), SquareTileReader(box, faces or FaceReader())
        self._position: Mapping[Cell, Piece] = {}
        self._upright = self._dark_board = False
        self.extent_in_doubt = False
        self.rival_grid: Grid | None = None  # The runner-up, if that is the doubt.

    @property
    def layout(self) -> Layout:
        return Layout(self.printed.board)

    @property
    def unsure_squares(self) -> Mapping[Cell, tuple[str, ...]]:
        return self.printed.unsure

    @property
    def view(self) -> RectifiedBoard:
        """The last picture."""
        return self._last.view

    @property
    def play_area(self) -> Points:
        grid = self._last.view.grid
        corners = corners_of(grid.window)[[0, 0, -1, -1], [0, -1, -1, 0]]
        return grid.warp.to_pixels(corners)

    @property
    def still_covered(self) -> set[Cell]:
        """The squares whose tiles, from the picture before, are still there in the last one."""
        kept = self._earlier.tiles & (self._last.changes.odds[..., Change.LOST] < 0.5) & (not self._opening)
        return {Cell(column, row) for row, column in np.argwhere(kept).tolist()}

    def begin(self, picture: Image, known: Mapping[Cell, Piece] | None = None) -> Observation:
        pyramid = Pyramid(picture)
        found = find_profiled_board(pyramid, self._labeller, self._profile, self._shapes)
        view = RectifiedBoard.of(pyramid, found.grid)
        self._follower = GridFollower(pyramid, found.grid)
        self.extent_in_doubt, self.rival_grid = found.in_doubt, found.rival
        labels = self._labeller.label_squares(pyramid, found.grid)
        changes = self._change_reader.compare(view.normalised, None)
        covered = covered_in_one_picture(changes, labels)
        self._first, bare = changes.with_covered(covered), covered < 0.5
        self.printed = PrintedSquares(replace(labels, covered=covered), bare, self._profile, view.in_glare())
        self._earlier = ReferenceView(view, ~bare, recorded=False)
        self._position, self._upright, self._opening = {}, False, True
        self._way_up_prior = PICTURE_TOP
        if known:
            view = self._turned(view, self._quarters_to_agree(view, known))
            self._position, self._upright = known, True
        return self._observed(view, alone=True)

    def look(self, picture: Image) -> Observation:
        pyramid = Pyramid(picture)
        self._opening = False
        try:
            grid = self._follower.locate(pyramid)
        except CalibrationError:
            # Darkness or blur, if there is any where the board was, is the likelier cause.
            there = self._follower.last_place(pyramid).rectify(pyramid, SCALE)
            require_light_and_focus(there, self._earlier.view.rectified)
            raise
        if not self._follower.turn_is_sure and not self._position:
            self._upright, self._way_up_prior = False, PICTURE_TOP
        return self._observed(RectifiedBoard.of(pyramid, grid), alone=False)

    def accept(self, position: Mapping[Cell, Piece]) -> None:
        last = self._last
        new = [None if cell in self._position else position.get(cell) for cell in last.cells]
        if any(new):
            self._tile_reader.learn(last.tiles, new)
            self._upright = True
        sure = (cell for cell, chance in zip(last.cells, last.chances, strict=True) if chance > SURE)
        lying = [*position, *(() if self._opening else sure)]
        self._position = position
        self._earlier = ReferenceView(last.view, _mask(lying, last.view.grid.shape), recorded=True)
        self._follower.accept(last.view.picture, last.view.grid)

    def forget(self, cells: Collection[Cell]) -> None:
        kept = {cell: piece for cell, piece in self._position.items() if cell not in cells}
        if self._position and not kept:
            # With the first move goes its word on which way is up.
            self._upright = False
            self._tile_reader.forget_facing()
        self._position = kept

    def _observed(self, view: RectifiedBoard, alone: bool) -> Observation:
        look = self._examined(view, alone)
        questions = [Question(Doubt.BOARD_EXTENT)] if alone and self.extent_in_doubt else []
        if not self._upright and (present := look.chances > 0.5).any():
            ways = way_up(self._tile_reader.turns(look.tiles)[present], self._way_up_prior)
            if quarters := int(ways.argmax()):
                look = self._examined(self._turned(view, quarters), alone)
            if alone:
                self._way_up_prior = np.roll(ways, -quarters) + _DOUBT_OF_FIRST_PICTURE
            if ways.max() < SURE:
                questions.append(Question(Doubt.WAY_UP))
            elif not alone and present.sum() >= _TILES_TO_SETTLE_WAY_UP:
                self._upright = True
        views = self._cell_views(look, alone)
        self._last = look
        spoilt = view.spoilage(None if alone else self._earlier.view)
        if not (alone or spoilt):
            odds = look.changes.odds
            bare = (odds[..., Change.EMPTY] + odds[..., Change.LOST] > SURE) & ~beside_a_hand(odds)
            label = partial(self._labeller.label_squares, view.picture, look.view.grid, looks=2)
            self.printed.look_again(label, bare, look.view.in_glare())
        seen = Observation(
            views,
            evidence=look.view.evidence,
            advice=look.view.advice,
            questions=tuple(questions),
            unsure_squares=self.unsure_squares,
        )
        return replace(
            seen,
            spoilt=spoilt or (Spoilage.COVERED if alone and seen.hidden else None),
            sharper=not alone and view.quality.is_sharper(self._earlier.view.quality),
        )

    def _examined(self, view: RectifiedBoard, alone: bool) -> _Look:
        earlier = None if alone else self._earlier
        changes = (
            self._change_reader.compare(view.normalised, earlier.view.normalised) if earlier else self._first
        )
        changes.odds[view.out_of_picture()] = np.eye(len(Change))[Change.HIDDEN]
        known = _mask(self._position, view.grid.shape)
        if earlier:
            label = partial(self._labeller.label_squares, view.picture, view.grid, looks=1)
            chances = chances_of_new_tiles(view, changes, earlier, known, self._first, label)
        else:
            chances = changes.odds[..., Change.KEPT] * ~known
        cells = worth_reading(np.where(beside_a_hand(changes.odds) & (chances < 0.5), 0, chances))
        return _Look(view, cells, self._tiles_at(view, cells, changes), _at(chances, cells), changes)

    def _tiles_at(self, view: RectifiedBoard, cells: list[Cell], changes: Changes) -> TileLooks:
        letters = np.array([list(row) for row in self.printed.board])
        bare_and_plain = (changes.odds[..., Change.EMPTY] > 0.5) & (letters == PLAIN)
        paints = view.paints()
        # Colours are learnt against the plain squares or against nothing, so that choice must then stand.
        if not self._tile_reader.knows_colours:
            self._dark_board = is_dark_board(paints, bare_and_plain)
        plain = np.zeros_like(paints) if self._dark_board else plain_tint(paints, bare_and_plain)
        return self._tile_reader.look(view.crops(cells, changes.tops), _at(plain, cells))

    def _cell_views(self, look: _Look, alone: bool) -> dict[Cell, CellView]:
        odds, earlier = look.changes.odds, None if alone else self._earlier
        lost = {
            cell: float(odds[cell.row, cell.column, Change.LOST]) * (not alone) for cell in self._position
        }
        views = {cell: _cell_view(1 - chance) for cell, chance in lost.items()}
        present = look.chances > 0.5
        taken = {*self._position, *compress(look.cells, present)}
        readings = self._tile_reader.read(look.tiles, present) if look.cells else []
        read = zip(look.cells, look.chances.tolist(), readings, look.tiles.crops, strict=True)
        for cell, chance, (ranked, doubt), crop in read:
            if cell not in self._position:
                chance = given_its_face(chance, cell, ranked, earlier, taken)
            if chance > 0.5 or cell not in self._position:
                views[cell] = replace(_cell_view(chance), readings=ranked, doubt=doubt, crops=crop[None])
        for row, column in np.argwhere((hidden := odds[..., Change.HIDDEN]) > 0.5).tolist():
            views[Cell(column, row)] = CellView(Sight.HIDDEN, certainty=float(hidden[row, column]))
        return views

    def _quarters_to_agree(self, view: RectifiedBoard, known: Mapping[Cell, Piece]) -> int:
        fits = []
        for quarters, turned in enumerate(map(view.turned, range(4))):
            if any(cell.column >= turned.grid.columns or cell.row >= turned.grid.rows for cell in known):
                fits.append(0.0)
                continue
            tops = self._first.turned(quarters).tops
            looks = self._tile_reader.look(turned.crops(list(known), tops), np.zeros((len(known), 3)))
            fits.append(self._tile_reader.turns(looks, list(known.values())).sum(axis=1).mean())
        if max(fits) < _LEAST_KNOWN_FOUND:
            raise CalibrationError(Trouble.OTHER_GAME)
        return int(np.argmax(fits))

    def _turned(self, view: RectifiedBoard, quarters: int) -> RectifiedBoard:
        self._follower.turn(quarters)
        earlier = self._earlier
        self._earlier = ReferenceView(
            earlier.view.turned(quarters), np.rot90(earlier.tiles, quarters), earlier.recorded
        )
        self._first = self._first.turned(quarters)
        self.printed.turn(quarters)
        self._way_up_prior = np.roll(self._way_up_prior, -quarters)
        return view.turned(quarters)


def _cell_view(chance: float) -> CellView:
    return CellView(Sight.OCCUPIED if chance > 0.5 else Sight.EMPTY, certainty=max(chance, 1 - chance))


def _mask(cells: Collection[Cell], shape: tuple[int, int]) -> Array:
    mask = np.zeros(shape, bool)
    for cell in cells:
        mask[cell.row, cell.column] = True
    return mask


def _at(values: Array, cells: list[Cell]) -> Array:
    return values[[cell.row for cell in cells], [cell.column for cell in cells]]
