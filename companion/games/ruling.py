"""A verdict on a move, with the data that explains it. Words are made from it in `companion.words`."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from fractions import Fraction

from companion.games.pieces import Cell, Colour, Placement, Side, Tile
from companion.games.questions import Doubt, Question

_SIGNS = "+-x/="  # They are listed after the numbers.


class Verdict(StrEnum):
    LEGAL = "legal"
    ILLEGAL = "illegal"
    PASS = "pass"


class Fault(StrEnum):
    """In the order in which they are reported."""

    OFF_BOARD = "off-board"
    OCCUPIED = "occupied"
    TOO_MANY_TILES = "too-many-tiles"
    OFF_CENTRE = "off-centre"
    NOT_CONNECTED = "not-connected"
    NOT_AN_EQUATION = "not-an-equation"
    LEADING_ZERO = "leading-zero"
    DIVISION_BY_ZERO = "division-by-zero"
    FALSE_EQUATION = "false-equation"
    COLOUR_MISMATCH = "colour-mismatch"


class Authority(StrEnum):
    RULEBOOK = "rulebook"
    RULING = "ruling"  # Our decision, where the rulebook is silent.
    HOUSE = "house-rule"  # The table's own choice.


class Rule(Enum):
    """A rule that a ruling can cite."""

    ON_THE_BOARD = auto()
    LAID_TILES_STAY = auto()
    RACK_SIZE = auto()
    OPEN_ON_CENTRE = auto()
    STAY_CONNECTED = auto()
    EQUATION_FORM = auto()
    EQUATION_TRUE = auto()
    EVERY_RUN = auto()
    SIGN_BETWEEN_NUMBERS = auto()
    NO_LEADING_ZERO = auto()
    NO_DIVISION_BY_ZERO = auto()
    ADDITIONS_ONLY = auto()
    PRECEDENCE = auto()
    LEFT_TO_RIGHT = auto()
    EXACT_FRACTIONS = auto()
    READ_FORWARD = auto()
    READ_EITHER_WAY = auto()
    LENGTHENING = auto()
    JOKER_KEEPS_MEANING = auto()
    OWN_COLOUR_DOUBLES = auto()
    CROSSING_COUNTS_ONCE = auto()
    TOUCH_A_TILE = auto()
    COLOURS_MATCH = auto()
    WHITE_MATCHES_ANY = auto()
    DIGIT_FACING_WHITE = auto()
    ONE_TILE_A_MOVE = auto()
    END_OF_TWO_TILES = auto()
    OPERATION_SQUARE = auto()
    ONCE_PER_DIRECTION = auto()
    PREMIUM_SQUARE = auto()

    @property
    def authority(self) -> Authority:
        return _NOT_FROM_THE_RULEBOOK.get(self, Authority.RULEBOOK)


_NOT_FROM_THE_RULEBOOK = {
    Rule.STAY_CONNECTED: Authority.RULING,
    Rule.EVERY_RUN: Authority.RULING,
    Rule.SIGN_BETWEEN_NUMBERS: Authority.RULING,
    Rule.NO_LEADING_ZERO: Authority.RULING,
    Rule.NO_DIVISION_BY_ZERO: Authority.RULING,
    Rule.PRECEDENCE: Authority.RULING,
    Rule.EXACT_FRACTIONS: Authority.RULING,
    Rule.READ_FORWARD: Authority.RULING,
    Rule.LENGTHENING: Authority.RULING,
    Rule.DIGIT_FACING_WHITE: Authority.RULING,
    Rule.LEFT_TO_RIGHT: Authority.HOUSE,
    Rule.READ_EITHER_WAY: Authority.HOUSE,
}


@dataclass(frozen=True)
class Breach:
    fault: Fault
    rule: Rule
    cells: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class ArithmeticStep:
    """One operation. A division by zero has no result."""

    left: Fraction
    sign: str
    right: Fraction
    result: Fraction | None


@dataclass(frozen=True)
class Equation:
    """A run of tiles, true or not. `text` has the faces as read, with `?` for a joker that nothing fits."""

    cells: tuple[Cell, ...]
    text: str
    breach: Breach | None = None
    steps: tuple[ArithmeticStep, ...] = ()
    sides: tuple[Fraction, Fraction] | None = None
    true_backwards: bool = False  # And not forwards.


@dataclass(frozen=True)
class Contact:
    """Two hexagons' sides that touch, the newer tile's first."""

    cells: tuple[Cell, Cell]
    sides: tuple[Side, Side]
    matches: bool

    @property
    def points(self) -> int:
        return sum(side.digit for side in self.sides)


@dataclass(frozen=True)
class Points:
    """What one tile gives to a move. `label` is its face, or the digits of a hexagon's touching sides."""

    cell: Cell
    label: str
    value: int
    times: int = 1

    @property
    def total(self) -> int:
        return self.value * self.times


@dataclass(frozen=True)
class Surplus:
    """A warning: the table shows more of these than the box holds.

    A tile with no face stands for its whole colour, and no tile at all for the whole box.
    """

    tile: Tile | None
    on_table: int
    in_box: int


@dataclass(frozen=True)
class Meanings:
    """Jokers whose meanings depend on each other. Each option has one face for each cell."""

    cells: tuple[Cell, ...]
    options: tuple[Sequence[str], ...]

    def faces_at(self, cell: Cell) -> frozenset[str]:
        index = self.cells.index(cell)
        return frozenset(option[index] for option in self.options)

    def question(self, cell: Cell) -> Question:
        faces = sorted(self.faces_at(cell), key=lambda face: (_SIGNS.find(face), len(face), face))
        return Question(Doubt.JOKER, (cell,), tuple(Tile(face, Colour.JOKER) for face in faces))


@dataclass(frozen=True)
class Ruling:
    """`points` is filled in for an illegal move too, in case the players let it stand."""

    placements: tuple[Placement, ...] = ()  # With a face on each joker that only one face fits.
    breaches: tuple[Breach, ...] = ()
    equations: tuple[Equation, ...] = ()
    contacts: tuple[Contact, ...] = ()
    points: tuple[Points, ...] = ()
    cited: tuple[Rule, ...] = ()  # Rules that shaped the result without being broken.
    questions: tuple[Question, ...] = ()
    warnings: tuple[Surplus, ...] = ()
    settled: tuple[Placement, ...] = ()  # Older jokers that this move leaves with one meaning.
    meanings: tuple[Meanings, ...] | None = None  # Every joker still open, if the move changes that.
    questions_if_let_stand: tuple[Question, ...] = ()  # What an illegal move's `points` depend on.

    @property
    def verdict(self) -> Verdict:
        if self.breaches:
            return Verdict.ILLEGAL
        return Verdict.LEGAL if self.placements else Verdict.PASS

    @property
    def faults(self) -> tuple[Fault, ...]:
        found = {breach.fault for breach in self.breaches}
        return tuple(fault for fault in Fault if fault in found) if found else ()

    @property
    def face_value(self) -> int:
        return sum(points.total for points in self.points)

    @property
    def score(self) -> int:
        return 0 if self.breaches else self.face_value
