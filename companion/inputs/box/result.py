"""What was found in one picture, as the players correct it and then confirm it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from calibration.arrays import Image
from calibration.board_matching import PLAIN, Board, same_squares, turned
from calibration.errors import Trouble
from calibration.lattice.palette import Palette
from calibration.profile import Profile
from companion.games.pieces import SQUARE_COLOURS, Cell, Layout
from companion.games.questions import Advice
from companion.inputs.box.handles import Handles, Place, Polyline
from companion.inputs.box.saved import Box, SavedBoxes
from companion.match.events import LayoutReplaced
from companion.match.view import MatchView
from companion.referee.referee import Referee


@dataclass(frozen=True, eq=False)
class CalibrationResult:
    picture: Image
    handles: Handles
    trouble: Trouble | None = None
    profile: Profile = field(default_factory=Profile)  # For the reader. Its board lies as `squares` do.
    box: Box | None = None  # The saved one that the picture is taken to show.
    lines: tuple[Polyline, ...] = ()
    advice: tuple[Advice, ...] = ()
    glare: tuple[Polyline, ...] = ()
    squares: Mapping[Cell, Place] = field(default_factory=dict)  # Their centres.
    to_check: frozenset[Cell] = frozenset()  # Unsure or covered, or unlike the saved box's.
    likeliest: Mapping[Cell, tuple[str, ...]] = field(default_factory=dict)  # Letters, for those to check.
    rival: Handles | None = None  # Where else the board's edges may lie.
    box_turn: int = 0  # Quarter turns from the box's board to the picture's.
    match_turn: int | None = None  # And from the match's, once tiles fix its way up.
    new_colours: tuple[str, ...] = ()  # Those of the palette that the box lacks.

    @property
    def picture_size(self) -> tuple[int, int]:
        return self.picture.shape[1], self.picture.shape[0]

    @property
    def under_way(self) -> bool:
        return self.match_turn is not None

    def square_at(self, place: Place) -> Cell | None:
        def distance(cell: Cell, point: Place) -> float:
            (x, y), (width, height) = self.squares[cell], self.picture_size
            return math.hypot((x - point[0]) * width, (y - point[1]) * height)

        nearest = min(self.squares, key=lambda cell: distance(cell, place), default=None)
        if nearest is None:
            return None
        neighbour = self.squares[Cell(abs(nearest.column - 1), nearest.row)]
        return nearest if distance(nearest, place) <= distance(nearest, neighbour) else None

    def with_next_colour(self, cell: Cell) -> "CalibrationResult":
        """A square to check goes through its likeliest colours first."""
        letters = list(dict.fromkeys((*self.likeliest.get(cell, ()), PLAIN, *SQUARE_COLOURS)))
        rows = [list(row) for row in self.profile.board]
        rows[cell.row][cell.column] = letters[(letters.index(rows[cell.row][cell.column]) + 1) % len(letters)]
        profile = replace(self.profile, board=tuple(map("".join, rows)))
        return replace(self, profile=profile, to_check=self.to_check - {cell})

    def with_palette(self, palette: Palette) -> "CalibrationResult":
        return replace(self, profile=replace(self.profile, palette=palette), new_colours=())

    def rescores(self, match: MatchView) -> bool:
        """Whether moves that have been scored would be scored again on other squares."""
        return any(entry.ruling for entry in match.entries) and self._board_for(match) != match.layout.board

    def needs_confirming(self, match: MatchView, boxes: SavedBoxes) -> bool:
        """Unless it shows the match's own box, just as the players once confirmed it."""
        if self.trouble or self.box is None or self.rescores(match):
            return True
        if not self.profile.board:
            return self.box.profile.palette is None or bool(self.new_colours)
        expected = boxes.box_of(match)
        return bool(self.to_check) or (expected is not None and expected.key != self.box.key)

    def needs_name(self, boxes: SavedBoxes) -> bool:
        return not self.profile.name and not boxes.is_printed(Box(self.profile))

    def apply_to(self, referee: Referee) -> None:
        """Give the match the confirmed board. It is then the one for touch too, if the camera is lost."""
        match = referee.match
        if (board := self._board_for(match)) != match.layout.board:
            referee.send(LayoutReplaced(match.game.check_layout(Layout(board, match.layout.start))))

    def as_box(self, boxes: SavedBoxes, name: str, fixed_camera: bool) -> Box:
        """What to save. Corners hold only for a fixed camera, and starting tiles only for one game."""
        found = replace(self.profile, name=name, starting_tiles=None)
        if self.box is None:
            return Box(found if fixed_camera else replace(found, corners=None))
        saved = self.box.profile
        if not found.board:
            # In mid-game the colours go by the names in the match, which may have been typed.
            return Box(replace(saved, name=name) if self.under_way and saved.palette else found, self.box.key)
        key = boxes.repainted(self.box, found.board, name).key
        if fixed_camera and found.corners:
            return Box(found, key)
        # The box stays the way up that it was, wherever this picture was taken from.
        board, as_read = (turned(squares, -self.box_turn) for squares in (found.board, found.as_read))
        return Box(replace(saved, name=name, board=board, as_read=as_read), key)

    def _board_for(self, match: MatchView) -> Board:
        if not match.game.learns_layout:
            return match.layout.board
        if self.match_turn is not None:
            return turned(self.profile.board, -self.match_turn)
        found = self.profile.board
        return match.layout.board if same_squares(found, match.layout.board) else found
