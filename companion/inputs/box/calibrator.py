"""Finds the board or the starting tiles in one picture, and which saved box they belong to."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import cv2
import numpy as np

from calibration.arrays import Image
from calibration.board_matching import (
    PLAIN,
    UNSEEN,
    Board,
    BoardMatch,
    Square,
    compare_boards,
    filled,
    match_board,
    size_of,
    turned,
    unseen_squares,
)
from calibration.colours import OVEREXPOSED
from calibration.errors import CalibrationError, Trouble
from calibration.grid.extent import suiting
from calibration.grid.geometry import Grid
from calibration.pictures import AnyPhoto
from calibration.profile import Corners, Marks, Profile
from companion.games.pieces import UNKNOWN_HEXAGON, Cell, Piece, Surface
from companion.games.questions import Advice
from companion.inputs.box.handles import Handles, Polyline, grid_lines, polyline
from companion.inputs.box.result import CalibrationResult
from companion.inputs.box.saved import Box, SavedBoxes
from companion.inputs.photo_files import PhotoFiles
from companion.match.view import MatchView
from companion.observation import Observation
from companion.vision.hexagons import HexagonReader
from companion.vision.squares.reader import SquareReader

_FIRST_CORNERS = ((0.25, 0.15), (0.75, 0.15), (0.75, 0.85), (0.25, 0.85))
_FIRST_MARKS = ((0.42, 0.5), (0.58, 0.5))
_GLARE_PATCH = 0.02  # Of the picture's width. White print and tile edges are thinner.
_UNLIT = 30  # Grey levels of the brightest parts of a picture in which nothing could be found.


class Calibrator:
    """Make it on the match's thread. Calibrating is slow, and belongs on a worker.

    With no match, the players are adding a box.
    """

    def __init__(self, boxes: SavedBoxes, match: MatchView | None = None) -> None:
        self.expected = boxes.box_of(match) if match else None
        self._game = boxes.game
        self.boxes = sorted(boxes.all(), key=lambda box: box != self.expected)
        self._board = match.layout.board if match else self._game.layout.board
        tiles = match.position.tiles if match and match.position.tiles != match.opening.position.tiles else {}
        self._known: dict[Cell, Piece] = {c: piece for c, piece in tiles.items() if piece != UNKNOWN_HEXAGON}

    def calibrate(
        self, picture: Image, handles: Handles | None = None, same_box: bool | None = None
    ) -> CalibrationResult:
        """The players may have said where to look, and whether it is the expected box or a new one."""
        squares = self._game.surface is Surface.SQUARES
        try:
            result = (self._squares if squares else self._hexagons)(picture, handles, same_box)
        except CalibrationError as error:
            first = Handles(_FIRST_CORNERS, *size_of(self._board)) if squares else Handles(_FIRST_MARKS)
            unlit = np.quantile(picture[::8, ::8], 0.98) < _UNLIT
            return CalibrationResult(picture, handles or first, Trouble.TOO_DARK if unlit else error.trouble)
        if not self._game.learns_layout:
            # Every box has the same board, so only the grid is for the players to check.
            result = replace(result, squares={}, to_check=frozenset())
        return replace(result, glare=_glare(picture) if Advice.GLARE in result.advice else ())

    def calibrate_file(self, path: AnyPhoto) -> CalibrationResult:
        """With as much detail as the match's reader will take. Raises `PictureError`."""
        results = []

        def see(picture: Image) -> Observation:
            results.append(result := self.calibrate(picture))
            if result.trouble:
                raise CalibrationError(result.trouble)
            return Observation({}, advice=result.advice)

        with suppress(CalibrationError):
            PhotoFiles().observe(path, see)
        return results[-1]

    def _squares(self, picture: Image, handles: Handles | None, same_box: bool | None) -> CalibrationResult:
        if handles:
            # The grid moves onto the printed lines, and the handles stay where they were put.
            result = self._grid(picture, _with_corners(handles, picture), same_box)
            return replace(result, handles=handles, rival=None)
        unaided = _of_size(*size_of(self._board)) if self._known else Profile()
        try:
            found = self._grid(picture, unaided, same_box)
        except CalibrationError:
            if aided := self._with_saved_geometry(picture, same_box):
                return aided
            raise
        if found.box and self.expected in (None, found.box):
            return found
        aided = self._with_saved_geometry(picture, same_box)
        return aided if aided and (not found.box or aided.box == self.expected) else found

    def _with_saved_geometry(self, picture: Image, same_box: bool | None) -> CalibrationResult | None:
        """A saved size or saved corners count only if they lead to that box's colours."""
        for geometry in dict.fromkeys(self._saved_geometries() if same_box is not False else ()):
            with suppress(CalibrationError):
                if (result := self._grid(picture, geometry, None)).box:
                    return result
        return None

    def _saved_geometries(self) -> Iterator[Profile]:
        for box in self.boxes:
            size = _of_size(*size_of(box.profile.board))
            if box.profile.corners:
                yield replace(size, corners=box.profile.corners)
            # A board with no colours would be found in any larger one.
            if not self._known and set("".join(box.profile.board)) != {PLAIN}:
                yield size

    def _grid(self, picture: Image, geometry: Profile, same_box: bool | None) -> CalibrationResult:
        reader = SquareReader(self._game.tiles, geometry, shapes=suiting(self._game.fits_board))
        observation = reader.begin(picture, self._known)
        if self._known and size_of(reader.layout.board) != size_of(self._board):
            raise CalibrationError(Trouble.OTHER_GAME)
        # The reader turns the board to suit the tiles. From here on it lies as its handles have it.
        turn = _turn_to_top_left(reader.view.grid)
        grid, size = reader.view.grid.turned(turn), picture.shape[1::-1]
        sure = turned(reader.printed.surely_seen, turn)
        likeliest = {
            _turned_cell(cell, size_of(reader.layout.board), turn): letters
            for cell, letters in reader.unsure_squares.items()
        }
        box, fit = self._recognise(sure, turn, same_box)
        if box and fit:
            board, to_check = turned(box.profile.board, fit.quarters), fit.differences
        else:
            board, to_check = self._unconfirmed(turned(reader.layout.board, turn), sure, turn)
        for column, row in to_check:
            if (seen := sure[row][column]) != UNSEEN:
                likeliest[Cell(column, row)] = board[row][column], seen
        earlier = turned(box.profile.as_read, fit.quarters) if box and fit else ()
        profile = (box.profile if box else Profile()).with_board(board)
        rival = _handles(reader.rival_grid, size) if reader.rival_grid and not box else None
        handles = _handles(grid, size)
        # Or the match's reader would search again, and ask about the edges that the players have confirmed.
        corners = _with_corners(handles, picture).corners if reader.extent_in_doubt else geometry.corners
        centres = grid.warp.to_pixels(grid.centres()) / size
        return CalibrationResult(
            picture,
            handles,
            profile=replace(profile, corners=corners, as_read=filled(sure, earlier or sure)),
            box=box,
            lines=grid_lines(grid.nodes / size),
            advice=observation.advice,
            squares={Cell(x, y): at for y, row in enumerate(centres) for x, at in enumerate(polyline(row))},
            to_check=frozenset(Cell(*at) for at in to_check),
            likeliest=likeliest,
            rival=rival if rival and self._game.fits_board(rival.columns, rival.rows) else None,
            box_turn=fit.quarters if fit else 0,
            match_turn=turn if self._known else None,
        )

    def _recognise(
        self, sure: Board, turn: int, same_box: bool | None
    ) -> tuple[Box | None, BoardMatch | None]:
        fits = []
        for box in self.boxes if same_box is None else self.boxes[: bool(same_box and self.expected)]:
            saved = box.profile
            # Between turns that look alike, prefer the one that the match already has.
            as_played = (q for q in range(4) if self._known and turned(saved.board, q) == self._board)
            first_turn = next((quarters + turn for quarters in as_played), 0)
            fit = match_board(sure, saved.board, saved.as_read, first_turn)
            # The match's tiles have been found, and they may hide most of its board.
            in_play = bool(self._known) and box == self.expected
            if fit and (fit.same_board or same_box or (in_play and not fit.other_board)):
                fits.append((box, fit))
        return max(fits, key=lambda found: found[1].agreement) if fits else (None, None)

    def _unconfirmed(self, seen: Board, sure: Board, turn: int) -> tuple[Board, frozenset[Square]]:
        """The board to offer, and its squares to check. In mid-game the scores rest on the match's own."""
        played = turned(self._board, turn)
        fit = compare_boards(sure, played) if self._known and self._game.learns_layout else None
        return (played, fit.differences) if fit and not fit.other_board else (seen, unseen_squares(sure))

    def _hexagons(self, picture: Image, handles: Handles | None, same_box: bool | None) -> CalibrationResult:
        try:
            marks = Marks(handles.places[0], handles.places[1]) if handles else None
        except ValueError as error:
            raise CalibrationError(Trouble.NO_STARTING_TILES) from error
        box = None if same_box is False else self.expected
        saved = box.profile if box else Profile()
        reader = HexagonReader(marks=marks, palette=saved.palette)
        advice = reader.begin(picture, self._known).advice
        outlines = [outline / picture.shape[1::-1] for outline in reader.outlines]
        centres = polyline(np.mean(outlines[:2], axis=1).clip(0, 1))
        confirmed = saved.palette.names if saved.palette and not self._known else reader.palette.names
        return CalibrationResult(
            picture,
            handles or Handles(centres if len(centres) == len(_FIRST_MARKS) else _FIRST_MARKS),
            profile=replace(saved, starting_tiles=marks, palette=reader.palette),
            box=box,
            lines=tuple(polyline(np.vstack([outline, outline[:1]])) for outline in outlines),
            advice=advice,
            match_turn=0 if self._known else None,
            new_colours=tuple(name for name in reader.palette.names if name not in confirmed),
        )


def _of_size(columns: int, rows: int, corners: Corners | None = None) -> Profile:
    """Raises `CalibrationError` for a size or corners that no board in a picture can have."""
    try:
        return Profile(size=columns, rows=rows if rows != columns else None, corners=corners)
    except ValueError as error:
        raise CalibrationError(Trouble.NO_BOARD) from error


def _with_corners(handles: Handles, picture: Image) -> Profile:
    height, width = picture.shape[:2]
    first, second, third, fourth = polyline(np.multiply(handles.places, (width, height)))
    return _of_size(handles.columns, handles.rows, Corners((width, height), (first, second, third, fourth)))


def _turn_to_top_left(grid: Grid) -> int:
    """The quarter turns after which the grid starts at the corner that `Grid.within` would start at."""
    return int(grid.corners.sum(axis=1).argmin())


def _handles(grid: Grid, picture_size: tuple[int, ...]) -> Handles:
    grid = grid.turned(_turn_to_top_left(grid))
    return Handles(polyline(grid.corners / picture_size), grid.columns, grid.rows)


def _turned_cell(cell: Cell, size: tuple[int, int], quarters: int) -> Cell:
    for _quarter in range(quarters):
        cell, size = Cell(cell.row, size[0] - 1 - cell.column), size[::-1]
    return cell


def _glare(picture: Image) -> tuple[Polyline, ...]:
    overexposed = cv2.inRange(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.array(OVEREXPOSED), np.array(255))
    side = max(1, round(_GLARE_PATCH * picture.shape[1]))
    patches = cv2.morphologyEx(overexposed, cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
    contours = cv2.findContours(patches, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return tuple(polyline(cv2.convexHull(c).reshape(-1, 2) / picture.shape[1::-1]) for c in contours)
