"""What the calibration screen shows of one frame. Places are shares of the picture's width and height."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from calibration.arrays import Image, Points
from calibration.errors import CalibrationError, Trouble
from calibration.grid.geometry import Grid
from calibration.profile import Corners, Marks, Profile
from calibration.shelf import Shelf
from companion.games.pieces import UNKNOWN_HEXAGON, Cell, Piece, Surface
from companion.games.questions import Advice
from companion.match.match import Match
from companion.vision.hexagons import HexagonReader
from companion.vision.squares.reader import SquareReader

Place = tuple[float, float]
Path = tuple[Place, ...]

_FIRST_CORNERS = ((0.25, 0.15), (0.75, 0.15), (0.75, 0.85), (0.25, 0.85))
_FIRST_MARKS = ((0.42, 0.5), (0.58, 0.5))
_BURNT_OUT = 250  # Grey levels.
_GLARE_PATCH = 0.02  # Of the picture's width. White print and tile edges are thinner.
_UNLIT = 30  # Grey levels of the brightest parts of a picture in which nothing could be found.
_NOMINAL = 1000  # Pixels, for drawing a grid with no picture at hand.


@dataclass(frozen=True)
class Handles:
    """The four outer corners of a board `size` squares wide or, with no size, the centres of two hexagons."""

    places: Path
    size: int | None = None

    @property
    def lines(self) -> tuple[Path, ...]:
        """The grid between the corners. It is quick enough to follow a finger."""
        try:
            grid = (
                Grid.within(np.multiply(self.places, _NOMINAL), self.size, self.size) if self.size else None
            )
        except ValueError:
            return ()
        return _lines(grid.nodes / _NOMINAL) if grid else ()


@dataclass(frozen=True)
class Survey:
    handles: Handles
    profile: Profile | None = None  # None if there is trouble. Its board lies as `squares` do.
    trouble: Trouble | None = None
    lines: tuple[Path, ...] = ()
    squares: Mapping[Cell, Place] = field(default_factory=dict)  # Their centres.
    advice: tuple[Advice, ...] = ()
    glare: tuple[Path, ...] = ()
    saved: Profile | None = None  # The profile on the shelf that was recognised.


class Surveyor:
    """Make it on the match's thread. `survey` is slow, and belongs on a worker."""

    def __init__(self, match: Match, shelf: Shelf) -> None:
        self._game, self._shelf, self._board = match.game, shelf, match.layout.board
        under_way = match.position.tiles != match.opening.position.tiles
        tiles = match.position.tiles if under_way else {}
        self._known: dict[Cell, Piece] = {c: piece for c, piece in tiles.items() if piece != UNKNOWN_HEXAGON}

    def survey(self, picture: Image, handles: Handles | None = None) -> Survey:
        """With `handles`, the players have said where to look."""
        squares = self._game.surface is Surface.SQUARES
        try:
            survey = self._squares(picture, handles) if squares else self._hexagons(picture, handles)
        except CalibrationError as error:
            first = Handles(_FIRST_CORNERS, len(self._board)) if squares else Handles(_FIRST_MARKS)
            unlit = np.quantile(picture[::8, ::8], 0.98) < _UNLIT
            return Survey(handles or first, trouble=Trouble.TOO_DARK if unlit else error.trouble)
        return replace(survey, glare=_glare(picture) if Advice.GLARE in survey.advice else ())

    def _squares(self, picture: Image, handles: Handles | None) -> Survey:
        if handles:
            # The grid moves onto the printed lines, and the handles stay where they were put.
            return replace(self._grid(picture, _with_corners(handles, picture)), handles=handles)
        try:
            found = self._grid(picture, Profile(size=len(self._board) if self._known else None))
        except CalibrationError:
            if by_corners := self._by_saved_corners(picture):
                return by_corners
            raise
        # A grid that is off shows other colours, so it isn't recognised.
        return found if found.saved else self._by_saved_corners(picture) or found

    def _by_saved_corners(self, picture: Image) -> Survey | None:
        for saved in self._shelf.profiles():
            try:
                survey = self._grid(picture, replace(saved, board=())) if saved.corners else None
            except CalibrationError:
                continue
            if survey and survey.saved == saved:
                return survey
        return None

    def _grid(self, picture: Image, profile: Profile) -> Survey:
        reader = SquareReader(self._game.tiles, profile)
        advice = reader.begin(picture, self._known).advice
        grid, seen = reader.view.grid, reader.layout.board
        if self._known and grid.rows != len(self._board):
            raise CalibrationError(Trouble.OTHER_GAME)
        saved = self._shelf.recognise(seen)
        # In mid-game, tiles hide squares, and the scores so far rest on the match's own board.
        board = self._board if self._known else _turned_like(saved.board, seen) if saved else seen
        nodes = grid.nodes / picture.shape[1::-1]
        centres = grid.warp.to_pixels(grid.centres()) / picture.shape[1::-1]
        return Survey(
            Handles(_path(nodes[[0, 0, -1, -1], [0, -1, -1, 0]].clip(0, 1)), grid.columns),
            replace(profile, size=grid.columns, board=board, lessons=saved.lessons if saved else ()),
            lines=_lines(nodes),
            squares={
                Cell(x, y): place for y, row in enumerate(centres) for x, place in enumerate(_path(row))
            },
            advice=advice,
            saved=saved,
        )

    def _hexagons(self, picture: Image, handles: Handles | None) -> Survey:
        try:
            marks = Marks(handles.places[0], handles.places[1]) if handles else None
        except ValueError as error:
            raise CalibrationError(Trouble.NO_STARTING_TILES) from error
        reader = HexagonReader(marks=marks)
        advice = reader.begin(picture, self._known).advice
        outlines = [outline / picture.shape[1::-1] for outline in reader.outlines]
        centres = _path(np.mean(outlines[:2], axis=1).clip(0, 1))
        saved = self._shelf.recognise(())
        return Survey(
            handles or Handles(centres if len(centres) == len(_FIRST_MARKS) else _FIRST_MARKS),
            Profile(starting_tiles=marks, lessons=saved.lessons if saved else ()),
            lines=tuple(_path(np.vstack([outline, outline[:1]])) for outline in outlines),
            advice=advice,
            saved=saved,
        )


def _with_corners(handles: Handles, picture: Image) -> Profile:
    height, width = picture.shape[:2]
    first, second, third, fourth = _path(np.multiply(handles.places, (width, height)))
    try:
        return Profile(size=handles.size, corners=Corners((width, height), (first, second, third, fourth)))
    except ValueError as error:
        raise CalibrationError(Trouble.NO_BOARD) from error


def _turned_like(board: tuple[str, ...], seen: tuple[str, ...]) -> tuple[str, ...]:
    squares, target = (np.array([list(row) for row in rows]) for rows in (board, seen))
    ways = (np.rot90(squares, quarters) for quarters in range(4))
    return tuple(map("".join, max(ways, key=lambda way: np.count_nonzero(way == target))))


def _glare(picture: Image) -> tuple[Path, ...]:
    burnt = cv2.inRange(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.array(_BURNT_OUT), np.array(255))
    side = max(1, round(_GLARE_PATCH * picture.shape[1]))
    patches = cv2.morphologyEx(burnt, cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
    contours = cv2.findContours(patches, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return tuple(_path(cv2.convexHull(c).reshape(-1, 2) / picture.shape[1::-1]) for c in contours)


def _lines(nodes: Points) -> tuple[Path, ...]:
    return tuple(map(_path, (*nodes, *nodes.swapaxes(0, 1))))


def _path(points: Points) -> Path:
    return tuple((x, y) for x, y in points.tolist())
