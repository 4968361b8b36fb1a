"""Clocks for one to four players. They never read the time: each method is given a monotonic `now`."""

from dataclasses import dataclass, replace
from enum import StrEnum


class ClockKind(StrEnum):
    NONE = "none"
    STOPWATCH = "stopwatch"  # Counts each player's time, with no limit.
    PER_TURN = "per-turn"  # Who exceeds it loses the turn.
    BANK = "bank"  # For the whole game. With one player, this is solo against the clock.


@dataclass(frozen=True)
class TimeControl:
    """All in seconds. `seconds` has one limit for everybody, or one for each player."""

    kind: ClockKind = ClockKind.NONE
    seconds: tuple[float, ...] = ()
    increment: float = 0.0  # Added to a bank after each turn.
    delay: float = 0.0  # Of each turn, before a bank starts to drain.
    warning: float = 10.0

    @property
    def has_limit(self) -> bool:
        return self.kind in (ClockKind.PER_TURN, ClockKind.BANK)

    def limit(self, player: int) -> float:
        return self.seconds[player % len(self.seconds)] if self.has_limit else 0.0


@dataclass(frozen=True)
class Times:
    """What the clocks show at one instant. It holds no time of day, so it can be saved and taken up again."""

    player: int
    used: tuple[float, ...]
    left: tuple[float, ...]  # Meaningless without a limit.
    turn: float = 0.0  # Spent on this turn.

    def fit(self, players: int) -> bool:
        return len(self.used) == len(self.left) == players and 0 <= self.player < players


@dataclass(frozen=True)
class Clock:
    control: TimeControl
    times: Times  # As they were at `since`.
    since: float | None = None  # `None` while paused.

    @classmethod
    def set_for(cls, control: TimeControl, players: int, first: int = 0) -> "Clock":
        """A paused clock with nothing on it."""
        return cls(control, Times(first, (0.0,) * players, tuple(map(control.limit, range(players)))))

    @property
    def running(self) -> bool:
        return self.since is not None

    def read(self, now: float) -> Times:
        if self.since is None:
            return self.times
        times, spent = self.times, max(0.0, now - self.since)
        drained = min(times.left[times.player], max(0.0, spent - self._delay_left))
        used, left = _plus(times.used, times.player, spent), _plus(times.left, times.player, -drained)
        return Times(times.player, used, left, times.turn + spent)

    def shown(self, player: int, now: float) -> float:
        """The seconds on a player's clock: those left under a limit, and those used otherwise."""
        times = self.read(now)
        return (times.left if self.control.has_limit else times.used)[player]

    def expired(self, now: float) -> bool:
        return self.control.has_limit and self.shown(self.times.player, now) <= 0

    @property
    def deadline(self) -> float:
        """When the running clock reaches zero under its limit."""
        assert self.since is not None
        left = self.times.left[self.times.player]
        return self.since + (self._delay_left + left if left else 0.0)

    @property
    def _delay_left(self) -> float:
        """Seconds from `since` before a bank starts to drain."""
        return max(0.0, self.control.delay - self.times.turn) if self.control.kind is ClockKind.BANK else 0.0

    def warns(self, now: float) -> bool:
        left = self.shown(self.times.player, now)
        return self.running and self.control.has_limit and 0 < left <= self.control.warning

    def paused(self, now: float) -> "Clock":
        return Clock(self.control, self.read(now))

    def resumed(self, now: float) -> "Clock":
        return self if self.running or self.control.kind is ClockKind.NONE else replace(self, since=now)

    def showing(self, times: Times, now: float) -> "Clock":
        """Set to `times`, and still running or still paused."""
        return Clock(self.control, times, now if self.running else None)

    def with_time_added(self, player: int, seconds: float, now: float) -> "Clock":
        times = self.read(now)
        left = _plus(times.left, player, max(seconds, -times.left[player]))
        return self.showing(replace(times, left=left), now)

    def with_seats(self, players: int, now: float) -> "Clock":
        """A latecomer has the whole of their time."""
        times = self.read(now)
        new = range(len(times.used), players)
        used, left = times.used + (0.0,) * len(new), times.left + tuple(map(self.control.limit, new))
        return self.showing(replace(times, used=used, left=left), now)

    def handed_to(self, player: int, now: float) -> "Clock":
        """End the turn at `now`. A solo player hands the clock to themselves."""
        times = self.read(now)
        mover, left = times.player, list(times.left)
        if self.control.kind is ClockKind.PER_TURN:
            left[mover] = self.control.limit(mover)
        elif left[mover] > 0:
            left[mover] += self.control.increment
        return self.showing(Times(player, times.used, tuple(left)), now)


def _plus(seconds: tuple[float, ...], player: int, more: float) -> tuple[float, ...]:
    return tuple(own + more if index == player else own for index, own in enumerate(seconds))
