"""The score sheet: a line for each play, each with the state of the match after it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from companion.games.pieces import Cell, Placement
from companion.games.position import Position
from companion.games.questions import Question
from companion.games.ruling import Ruling, Verdict
from companion.match.events import Ended, Moved, Outcome, Play, PositionTaken, TurnEnded


class Standing(StrEnum):
    """What the players have made of a line."""

    AS_RULED = "as-ruled"
    LET_STAND = "let-stand"
    VOID = "void"
    TAKEN_BACK = "taken-back"
    REWOUND = "rewound"  # Struck out, because an earlier move was rewound.

    @property
    def is_withdrawn(self) -> bool:
        """Whether the players took the line back, and its questions with it."""
        return self in (Standing.TAKEN_BACK, Standing.REWOUND)


@dataclass(frozen=True)
class State:
    position: Position
    totals: tuple[int, ...]
    player: int  # Whose turn it is.
    moves: int = 0  # Moves and passes so far.
    turns: int = 0  # Turns ended so far.
    passes: int = 0  # In a row.
    over: bool = False
    squares: Mapping[Cell, tuple[str, ...]] = field(default_factory=dict)  # See `unsure_squares`.
    names: tuple[str, ...] = ()
    away: frozenset[int] = frozenset()  # Players who have left, or are yet to join.

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(player for player in range(len(self.totals)) if player not in self.away)

    def player_after(self, player: int, seats: int = 1) -> int:
        """Counting only the players who are present."""
        order = sorted({player, *self.present})
        return order[(order.index(player) + seats) % len(order)]


@dataclass(frozen=True)
class Line:
    """A play as the players now stand by it, before the rules have looked at it."""

    play: Play
    player: int
    standing: Standing = Standing.AS_RULED
    kept_score: int | None = None  # Of a move let stand.
    answered: frozenset[Question] = frozenset()
    disputes: tuple[Outcome, ...] = ()
    picture: int | None = None  # For `Match.picture`.
    logged: int | None = field(default=None, compare=False)  # The number of the event that added it.

    @property
    def scores_face_value(self) -> bool:
        """Whether it was let stand with no earlier score to keep."""
        return self.standing is Standing.LET_STAND and self.kept_score is None


@dataclass(frozen=True)
class Result:
    """What a line was given. It is saved, so that a later version's rules never change it unasked."""

    verdict: Verdict | None  # Only moves and passes have one.
    points: tuple[int, ...]  # For each player.


@dataclass(frozen=True)
class Entry:
    index: int
    line: Line
    ruling: Ruling | None
    result: Result
    before: State
    after: State
    disagrees: bool = False  # The saved result stands, though this version's rules give another.
    square_questions: tuple[Question, ...] = ()  # Unsure squares that first matter to this line's score.

    @property
    def play(self) -> Play:
        return self.line.play

    @property
    def player(self) -> int:
        return self.line.player

    @property
    def is_nobodys(self) -> bool:
        """Whether the line is the whole table's, whatever `player` says."""
        return isinstance(self.play, Ended | PositionTaken)

    @property
    def standing(self) -> Standing:
        return self.line.standing

    @property
    def verdict(self) -> Verdict | None:
        return self.result.verdict

    @property
    def score(self) -> int:
        return self.result.points[self.player]

    @property
    def placements(self) -> tuple[Placement, ...]:
        return self.ruling.placements if self.ruling else ()

    @property
    def source(self) -> str:
        """A photo's name, or a time in a video."""
        return self.play.source if isinstance(self.play, Moved) else ""

    @property
    def revealed(self) -> tuple[Placement, ...]:
        """Older hexagons, as far as they were described along with the move."""
        return self.play.revealed if isinstance(self.play, Moved) else ()

    @property
    def on_table(self) -> bool:
        """Whether the move's tiles stayed down."""
        return self.ruling is not None and len(self.after.position.tiles) > len(self.before.position.tiles)

    def ends_turn_of(self, move: "Entry") -> bool:
        """Whether this line only closes a turn of several moves, which that one is part of."""
        is_same_turn = (move.player, move.before.turns) == (self.player, self.before.turns)
        return isinstance(self.play, TurnEnded) and is_same_turn

    @property
    def can_be_disputed(self) -> bool:
        return self.ruling is not None and self.standing is not Standing.REWOUND

    @property
    def questions(self) -> tuple[Question, ...]:
        """What the reader and the rules asked, less what the players have answered."""
        read = self.play.questions if isinstance(self.play, Moved | PositionTaken) else ()
        ruled = self.ruling.questions if self.ruling else ()
        if self.ruling and self.line.scores_face_value:
            ruled += self.ruling.questions_if_let_stand
        unanswered = (q for q in dict.fromkeys((*read, *ruled)) if q not in self.line.answered)
        return (*unanswered, *self.square_questions)
