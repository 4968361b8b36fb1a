"""What front ends and inputs send to the referee. `turn` is `TableState.turn`, and a stale one is dropped."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.match.events import Event, TurnPlay
from companion.observation import Observation


@dataclass(frozen=True)
class EndTurn:
    """The button. With no `play`, the turn is read from the table as it lay `at` that time."""

    turn: int
    play: TurnPlay | None = None
    at: float | None = None  # By the match's clock. The default is now.


@dataclass(frozen=True)
class Typed:
    """The play that has been entered so far, so that it isn't lost if time runs out."""

    turn: int
    play: TurnPlay | None


class Choice(Enum):
    CONFIRM_RULING = auto()  # The provisional move loses the turn.
    NOT_FINISHED = auto()
    COUNT_LATE_MOVE = auto()
    LOSE_TURN = auto()  # On time.
    STOP_CLOCK = auto()  # Until the turn has been typed.
    TAKE_TABLE = auto()  # Carry on from the tiles as they lie, for no points.
    SAME_TURN = auto()  # The new tiles are part of the last move.
    SECOND_TRY = auto()  # The last illegal move didn't cost its player the turn.
    JOIN_MOVES = auto()  # The last two.


@dataclass(frozen=True)
class Choose:
    """One of `TableState.choices`."""

    turn: int
    choice: Choice


@dataclass(frozen=True)
class HoldClocks:
    """While the table is off the screen, or a photo is being read."""

    held: bool
    for_photo: bool = False  # A phone's hold, which is apart from the screen's.


@dataclass(frozen=True)
class SetHandsFree:
    on: bool


@dataclass(frozen=True)
class Tick:
    """Send it several times a second while the clocks are in view."""


@dataclass(frozen=True)
class Photo:
    """One picture. The first sets up the table, and each later one ends a turn."""

    observation: Observation
    one_move: bool = False  # In a game of several moves a turn, it shows one move and the turn goes on.
    taken_at: float | None = None  # In seconds, by the camera's clock.
    anyway: bool = False  # Record it even if it is spoilt.
    overlaps_last: bool = False  # It was sent before the last one had been ruled on.


@dataclass(frozen=True)
class PhotoLost:
    """A photo is missing or can't be read, so the next may hold two moves."""


class Activity(Enum):
    STILL = auto()  # Nothing has moved since the observation.
    MOVING = auto()
    INCOMPLETE = auto()  # A tile is yet to settle, or to be named by the players.
    FAULTY = auto()  # A square flickers.


@dataclass(frozen=True)
class Report:
    """The latest from an input that watches the table. An observation comes again until there is a newer."""

    time: float
    observation: Observation | None = None  # Its own time is when the table came to look like that.
    activity: Activity = Activity.STILL


@dataclass(frozen=True)
class InputLost:
    closed: bool = False  # The players chose another input, so it isn't waited for.


# An event is a command to record it: an answer, a dispute, an undo, a bonus.
Command = (
    EndTurn
    | Typed
    | Choose
    | HoldClocks
    | SetHandsFree
    | Tick
    | Photo
    | PhotoLost
    | Report
    | InputLost
    | Event
)
