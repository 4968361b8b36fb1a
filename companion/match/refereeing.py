"""How each player is refereed, and where a learner stands. It is folded from the log."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.games.ruling import Verdict
from companion.match.events import (
    Counted,
    Ended,
    Event,
    Moved,
    Refereeing,
    RefereeingChosen,
    Reopened,
    TurnPlay,
    Undone,
)
from companion.match.setup import MOST_PLAYERS
from companion.match.sheet import Entry


@dataclass(frozen=True)
class RefereeingState:
    seats: tuple[Refereeing, ...] = (Refereeing.HELPFUL,) * MOST_PLAYERS
    to_count: tuple[int, ...] = ()  # A learner's latest moves, by their numbers in the log.
    count: Counted | None = None  # Of those moves.
    first_try: Entry | None = None  # The last illegal move that was struck out.
    first_tries: tuple[Entry, ...] = ()  # All of the learners' that were.
    counts: tuple[tuple[tuple[int, ...], int], ...] = ()  # Each `to_count` so far, with what was counted.

    def after(
        self, event: Event, number: int, last: Entry | None, entries: Sequence[Entry]
    ) -> "RefereeingState":
        """`number` is the event's in the log.

        `last` was the sheet's last line before the event, and `entries` are its lines now.
        """
        match event:
            case RefereeingChosen(chosen, player):
                seats = (chosen if player in (None, seat) else own for seat, own in enumerate(self.seats))
                return replace(self, seats=tuple(seats))
            case Counted() as count:
                counted = () if count.points is None else ((self.to_count, count.points),)
                return replace(self, count=count, counts=self.counts + counted)
            case Reopened(index) if last and last.index == index and last.verdict is Verdict.ILLEGAL:
                tried = (last,) if self.seats[last.player] is Refereeing.LEARNING else ()
                return replace(self, first_try=last, first_tries=self.first_tries + tried)
            case Undone():
                back = {entry.line.logged for entry in entries}
                struck_out = tuple(entry for entry in self.first_tries if entry.line.logged not in back)
                return replace(self, first_try=None, first_tries=struck_out)
            case Moved() if self.seats[entries[-1].player] is Refereeing.LEARNING:
                # A photo of a game of several moves a turn shows them all, and they are counted together.
                goes_on = last and last.before.turns == entries[-1].before.turns and self.count is None
                return replace(self, to_count=(*(self.to_count if goes_on else ()), number), count=None)
            case _ if isinstance(event, TurnPlay | Ended) and not (last and entries[-1].ends_turn_of(last)):
                return replace(self, to_count=(), count=None)
        return self
