"""The choices on the new-game screen. They are remembered, so that the next game takes two taps."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from companion.games.interface import Game
from companion.games.pieces import Layout
from companion.games.registry import GAMES
from companion.games.rules import Rules
from companion.match.clock import ClockKind, TimeControl
from companion.match.events import Adjusted, Event, Refereeing
from companion.match.roster import is_nobody
from companion.match.setup import MOST_PLAYERS, Setup
from companion.match.starting import refereeing_events
from companion.ui.language import _
from companion.ui.preferences import CLOCK_ONLY

LAST_GAME = "ui.plan"
LAST_CLOCK = "ui.plan.clock"  # Kept apart, so that timing a game of chess doesn't change the next game here.


@dataclass
class Plan:
    game: str = next(iter(GAMES))
    names: list[str] = field(default_factory=lambda: ["", ""])  # Empty for a player known by number.
    first: int = 0
    input: str = "touch"
    rules: Rules = field(default_factory=Rules)
    hints: bool = False
    # By game. Only an earlier release wrote it: each is moved to a saved box.
    boards: dict[str, tuple[str, ...]] = field(default_factory=dict)
    clock: ClockKind = ClockKind.NONE
    turn_seconds: list[int] = field(default_factory=lambda: [120] * MOST_PLAYERS)
    bank_seconds: list[int] = field(default_factory=lambda: [900] * MOST_PLAYERS)
    unequal: bool = False
    increment: int = 0
    delay: int = 0
    refereeing: Refereeing = Refereeing.HELPFUL
    own_refereeing: list[Refereeing | None] = field(default_factory=lambda: [None] * MOST_PLAYERS)
    head_starts: list[int] = field(default_factory=lambda: [0] * MOST_PLAYERS)

    @property
    def chosen_game(self) -> Game:
        return GAMES[self.game]

    @property
    def players(self) -> tuple[str, ...]:
        """A name typed in one language may be a seat's own in another, and could then come twice."""
        return tuple(
            name if not is_nobody(name) else numbered_player(index) for index, name in enumerate(self.names)
        )

    @property
    def seconds(self) -> list[int]:
        """The list that the chosen clock uses, with a limit for every seat."""
        return self.bank_seconds if self.clock is ClockKind.BANK else self.turn_seconds

    @property
    def time_control(self) -> TimeControl:
        control = TimeControl(self.clock)
        if control.has_limit:
            control = replace(control, seconds=tuple(self.seconds[: len(self.names) if self.unequal else 1]))
        if self.clock is ClockKind.BANK:
            control = replace(control, increment=self.increment, delay=self.delay)
        return control

    def setup(self, layout: Layout) -> Setup:
        heeded = Rules(**{option: getattr(self.rules, option) for option in self.chosen_game.options})
        return Setup(self.game, self.players, self.first, heeded, layout, self.time_control)

    @property
    def seats(self) -> list[Refereeing]:
        """How each player is refereed."""
        return [own or self.refereeing for own in self.own_refereeing[: len(self.names)]]

    def opening_events(self) -> Iterator[Event]:
        yield from refereeing_events(self.seats, self.refereeing)
        for player, points in enumerate(self.head_starts[: len(self.names)]):
            if points and self.input != CLOCK_ONLY:
                yield Adjusted(player, points, _("Head start"))

    def remove_player(self, index: int) -> None:
        del self.names[index], self.own_refereeing[index], self.head_starts[index]
        self.own_refereeing.append(None)
        self.head_starts.append(0)
        self.first = 0 if self.first == index else self.first - (self.first > index)


def numbered_player(index: int) -> str:
    return _("Player {number}").format(number=index + 1)
