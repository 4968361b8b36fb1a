"""What the referee shows of a table at one moment. It never changes, so any thread may read it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from companion.games.pieces import UNKNOWN_HEXAGON, Cell, Piece
from companion.games.position import Position
from companion.games.questions import Question
from companion.games.ruling import Ruling
from companion.match.events import MoveSplit, PositionTaken, TurnPlay
from companion.match.sheet import Entry
from companion.observation import Observation
from companion.referee.commands import Choice
from companion.referee.turn import Phase


@dataclass(frozen=True, eq=False)
class RecordedObservation:
    observation: Observation
    entries: range  # The lines of the sheet that were read from it.
    accepted: Mapping[Cell, Piece] | None  # Its tiles, if later pictures are to be compared with it.


@dataclass(frozen=True)
class TableState:
    turn: int  # It rises whenever a move is recorded or struck out, or the player changes.
    phase: Phase
    player: int
    position: Position
    entries: tuple[Entry, ...]
    choices: frozenset[Choice]
    find_splits: Callable[[], tuple[MoveSplit, ...]] = field(compare=False)  # Dozens of rulings, once.
    hands_free: bool
    can_end_turn: bool  # By the button, from what a watching input sees.
    clocks_running: bool
    clocks_held: bool  # The referee has stopped them, and will start them again.
    stopped_for_typing: bool
    mid_turn: bool  # In a game of several moves a turn, the player has made one.
    typed: TurnPlay | None
    laid: Ruling | None  # The move so far.
    shows_verdict: bool  # Whether this player may see the ruling on a move before the turn ends.
    ends_by_itself_at: float | None = field(compare=False)  # Hands-free, if the tiles stay as they are.
    provisional: Ruling | None
    older_tiles: tuple[Question, ...]  # Those that have gone, moved or changed.
    to_take_back: tuple[Cell, ...]
    pressed_at: float | None  # A press that waits for the table to be seen.
    press_dropped: bool  # The table couldn't be seen as it was at the press.
    refusal: Exception | None  # Why the board in view isn't one for this game.
    first_picture: Observation | None = field(compare=False)
    recorded: tuple[RecordedObservation, ...] = field(compare=False)  # The last few.

    @property
    def splits(self) -> tuple[MoveSplit, ...]:
        """The ways in which the last move may have been two."""
        return self.find_splits()

    @property
    def paused(self) -> bool:
        """By the players, who must also start the clocks again."""
        return self.stopped_for_typing or not (self.clocks_running or self.clocks_held)

    @property
    def under_way(self) -> bool:
        return is_under_way(self.entries)


def is_under_way(entries: Sequence[Entry]) -> bool:
    """Whether a first picture has recorded tiles to agree with."""
    return any(entry.on_table or isinstance(entry.play, PositionTaken) for entry in entries)


def known_tiles(position: Position) -> dict[Cell, Piece]:
    """Less the starting hexagons that nobody has seen or entered."""
    return {cell: piece for cell, piece in position.tiles.items() if piece != UNKNOWN_HEXAGON}
