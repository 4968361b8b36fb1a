"""A match: events go in, and the sheet, the position and the clocks come out."""

import time
from collections.abc import Callable, Iterable, Sequence

from companion.games.pieces import Placement
from companion.match.clock import Clock, Times
from companion.match.events import (
    ClockPaused,
    ClockRead,
    ClockResumed,
    Ended,
    Event,
    HintGiven,
    Moved,
    Note,
    Play,
    PlayerJoined,
    Redone,
    RefereeingChosen,
    Reopened,
    TimeAdded,
    Undone,
)
from companion.match.journal import Journal, Logged, Picture
from companion.match.ledger import Revision
from companion.match.refusal import Refusal, RefusedError
from companion.match.setup import Setup
from companion.match.sheet import Entry, Result, State
from companion.match.view import MatchView, UndoStep

SLEEP = 20.0  # Seconds between two ticks, beyond which the device must have been suspended.
CHECKPOINT = 15.0  # Seconds of a running clock that a crash may give back.


class Match(MatchView):
    """Use it from one thread. `now` is a monotonic clock, in seconds.

    Raises `ValueError` if the `past` is not of this match.
    """

    def __init__(
        self,
        setup: Setup,
        journal: Journal | None = None,
        now: Callable[[], float] = time.monotonic,
        past: Iterable[Logged] = (),
    ) -> None:
        super().__init__(setup, journal, now)
        self._last_tick: float | None = None
        self._last_logged = float("-inf")
        for number, logged in enumerate(past):
            players = len(self.totals)
            revision = self._revision(logged.event, logged.has_picture, logged.results)
            self._apply(logged, revision, Clock(setup.clock, logged.times))
            if logged.number != number or not (
                logged.times_before.fit(players) and logged.times.fit(len(self.totals))
            ):
                raise ValueError("the log doesn't fit the match")

    def play(self, placements: Iterable[Placement] = ()) -> Entry:
        """Record a move by the player whose turn it is."""
        self.record(Moved(tuple(placements)))
        return self.entries[-1]

    def record(self, event: Event, picture: Picture | None = None, at: float | None = None) -> None:
        """Write an event to the journal, then apply it. If this raises, nothing has changed.

        The clocks are charged up to `at`, such as the moment of a tap whose photo took a while to read.
        """
        now = self._awake_now()
        if at is not None:
            now = min(now, at if self.clock.since is None else max(at, self.clock.since))
        has_picture = picture is not None and self.journal is not None
        revision = self._revision(event, has_picture)
        state = revision.state if revision else self.state
        clock = self._clock_after(event, state, now)
        ruled = revision.entries if revision and not isinstance(event, Undone | Redone) else ()
        results = tuple(entry.result for entry in ruled)
        logged = Logged(len(self._log), event, results, self.clock.read(now), clock.read(now), has_picture)
        if self.journal is not None:
            self.journal.append(logged, picture, state)
        self._apply(logged, revision, clock)
        self._last_logged = now

    def keep_time(self) -> float:
        """Call this often while the match is on screen, so that a suspend or a crash costs little time."""
        self._last_tick = now = self._awake_now()
        if self.clock.running and not self.clock.expired(now) and now - self._last_logged >= CHECKPOINT:
            self.record(ClockRead())
        return now

    def _awake_now(self) -> float:
        """The time, having first paused the clocks at the last tick if the device slept since."""
        now = self.now()
        if self._last_tick is not None and now - self._last_tick > SLEEP:
            self.clock, self._last_tick = self.clock.paused(self._last_tick), None
        return now

    def _revision(self, event: Event, has_picture: bool, saved: Sequence[Result] = ()) -> Revision | None:
        player = event.player if isinstance(event, TimeAdded | HintGiven | RefereeingChosen) else None
        if player is not None and not 0 <= player < len(self.totals):
            raise RefusedError(Refusal.NO_SUCH_PLAYER)
        if isinstance(event, Note):
            return None
        if isinstance(event, Undone | Redone):
            return self._way_back(event).revision
        return self._ledger.revise(event, len(self._log), has_picture, saved)

    def _way_back(self, event: Undone | Redone) -> UndoStep:
        undoing = isinstance(event, Undone)
        if not (steps := self._undo if undoing else self._redo):
            raise RefusedError(Refusal.NOTHING_TO_UNDO if undoing else Refusal.NOTHING_TO_REDO)
        return steps[-1]

    def _clock_after(self, event: Event, state: State, now: float) -> Clock:
        clock = self.clock
        match event:
            case ClockPaused():
                clock = clock.paused(now)
            case ClockResumed():
                clock = clock.resumed(now)
            case TimeAdded(player, seconds):
                clock = clock.with_time_added(player, seconds, now)
            case Undone() | Redone() if times := self._way_back(event).times:
                # The players need a moment to put the table back, and a timeout must not be called again.
                clock = Clock(clock.control, times)
            case PlayerJoined():
                clock = clock.with_seats(len(state.totals), now)
            case Reopened(entry) if (times := self._times_before(entry)) and times.player == state.player:
                clock = clock.showing(times, now)
            case _ if state.player != clock.times.player or (
                isinstance(event, Play) and state.turns > self.state.turns
            ):
                clock = clock.handed_to(state.player, now)
        return clock.paused(now) if state.over else clock

    def _times_before(self, entry: int) -> Times | None:
        number = self.entries[entry].line.logged
        return None if number is None else self._log[number].times_before

    def _apply(self, logged: Logged, revision: Revision | None, clock: Clock) -> None:
        last, event = self.entries[-1] if self.entries else None, logged.event
        cause = self._way_back(event).event if isinstance(event, Undone | Redone) else event
        self._log.append(logged)
        self.clock = clock
        if revision:
            self._revise(logged, cause, revision)
        if isinstance(event, Redone) and isinstance(cause, Reopened):
            event = cause  # The first try is struck out again.
        self._refereeing = self._refereeing.after(event, logged.number, last, self.entries)

    def _revise(self, logged: Logged, cause: Event, revision: Revision) -> None:
        moved_clocks = logged.times != logged.times_before or isinstance(logged.event, Ended)
        back = UndoStep(cause, self._ledger.apply(revision), logged.times_before if moved_clocks else None)
        if isinstance(logged.event, Undone):
            self._undo.pop()
            self._redo.append(back)
            return
        if isinstance(logged.event, Redone):
            self._redo.pop()
        else:
            self._redo.clear()
        self._undo.append(back)
