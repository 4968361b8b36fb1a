"""What an input saw on the table. Every input makes these, and the referee turns them into moves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from companion.games.pieces import Cell, Layout, Piece
from companion.games.questions import Advice, Doubt, Question

if TYPE_CHECKING:
    from numpy.typing import NDArray

SURE = 0.9  # A reading with less confidence is asked about.


class Sight(Enum):
    EMPTY = auto()
    HIDDEN = auto()
    OCCUPIED = auto()


class Spoilage(Enum):
    """Why a picture that can be read should not be believed."""

    BLURRED = auto()
    GLARE = auto()
    COVERED = auto()  # Or cut off.


@dataclass(frozen=True)
class Reading:
    piece: Piece
    confidence: float


@dataclass(frozen=True)
class CellView:
    """One cell. Readings are ranked, and given only for a tile that is new or looks changed.

    Their confidences sum to 1 at most: the rest is the chance that the tile is something else.
    """

    sight: Sight
    readings: tuple[Reading, ...] = ()
    certainty: float = 1.0  # That `sight` is right.
    doubt: Doubt = Doubt.WHICH_TILE  # What to ask if the readings are close.
    crops: "NDArray[Any] | None" = field(default=None, compare=False)  # Of the face, or of each side's digit.


@dataclass(frozen=True, eq=False)
class Evidence:
    """A BGR picture cropped to the play area, and each cell's outline in it as rows of x, y."""

    picture: "NDArray[Any]"
    outlines: Mapping[Cell, "NDArray[Any]"]
    jpeg: Callable[[], bytes] = bytes  # Encodes the picture, for a match that keeps it.


@dataclass(frozen=True)
class Observation:
    """The whole table at one time, in seconds. A cell that isn't listed is empty."""

    cells: Mapping[Cell, CellView]
    time: float = 0.0
    evidence: Evidence | None = None
    advice: tuple[Advice, ...] = ()
    questions: tuple[Question, ...] = ()  # Doubts that concern no single reading.
    layout: Layout | None = None  # From an input that can see the board.
    # Squares of doubtful colour or not yet seen, each with its possible letters. `layout` has the first.
    unsure_squares: Mapping[Cell, tuple[str, ...]] = field(default_factory=dict)
    source: str = ""  # A photo's name, or a time in a video.
    first: bool = False  # The table was learnt from it.
    turn: int | None = None  # The referee's, when the picture was read.
    spoilt: Spoilage | None = None
    sharper: bool = False  # Than the picture that it was compared with, and by far.

    @property
    def hidden(self) -> tuple[Cell, ...]:
        return tuple(cell for cell, view in self.cells.items() if view.sight is Sight.HIDDEN)
