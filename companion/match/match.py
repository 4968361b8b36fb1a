"""A match: events go in, and the sheet, the position and the clocks come out."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from companion.games.pieces import Layout, Placement
from companion.games.position import Position
from companion.games.questions import Doubt, Question
from companion.games.registry import GAMES
from companion.games.ruling import Ruling
from companion.match.clock import Clock, ClockKind, Times
from companion.match.events import (
    Amendment,
    ClockPaused,
    ClockRead,
    ClockResumed,
    Ended,
    Ending,
    Event,
    HintGiven,
    Moved,
    Note,
    Play,
    Redone,
    TimeAdded,
    TimedOut,
    Undone,
)
from companion.match.journal import Journal, Logged, Picture
from companion.match.ledger import Ledger, Revision
from companion.match.preview import Preview, preview_of
from companion.match.refusal import Refusal, RefusedError
from companion.match.setup import Setup
from companion.match.sheet import Entry, Result, State

BOUNCE = 0.4  # Seconds. A second press this soon is the same touch: nobody plays a turn so fast.
SLEEP = 20.0  # Seconds between two ticks, beyond which the device must have been suspended.
CHECKPOINT = 15.0  # Seconds of a running clock that a crash may give back.


@dataclass(frozen=True)
class _Return:
    """One step of undo or redo."""

    revision: Revision
    times: Times | None  # For a step that ended a turn.


class Match:
    """Use it from one thread. `now` is a monotonic clock, in seconds."""

    def __init__(
        self,
        setup: Setup,
        journal: Journal | None = None,
        now: Callable[[], float] = time.monotonic,
        past: Iterable[Logged] = (),
    ) -> None:
        self.game = GAMES[setup.game]
        self._ledger = Ledger(self.game, setup, setup.layout or self.game.layout)
        self.setup = replace(setup, layout=self.layout)
        self.journal = journal
        self.now = now
        self.clock = Clock.set_for(setup.clock, len(setup.players), setup.first)
        self._log: list[Logged] = []
        self._undo: list[_Return] = []
        self._redo: list[_Return] = []
        self._last_tick: float | None = None
        self._last_logged = self._last_press = float("-inf")
        for logged in past:
            revision = self._revision(logged.event, logged.has_picture, logged.results)
            self._apply(logged, revision, Clock(setup.clock, logged.times))

    @property
    def log(self) -> Sequence[Logged]:
        return self._log

    @property
    def entries(self) -> Sequence[Entry]:
        return self._ledger.entries

    @property
    def opening(self) -> State:
        return self._ledger.opening

    @property
    def state(self) -> State:
        return self._ledger.state

    @property
    def position(self) -> Position:
        return self.state.position

    @property
    def layout(self) -> Layout:
        return self.position.layout

    @property
    def player(self) -> int:
        """Whose turn it is."""
        return self._ledger.next_player

    @property
    def totals(self) -> tuple[int, ...]:
        return self.state.totals

    @property
    def winners(self) -> tuple[int, ...]:
        """Who is ahead. A tie is shared."""
        return tuple(player for player, total in enumerate(self.totals) if total == max(self.totals))

    @property
    def solo_rank(self) -> str | None:
        return self.game.solo_rank(self.totals[0]) if len(self.totals) == 1 else None

    @property
    def tiles_to_draw(self) -> int | None:
        return self.game.tiles_to_draw(self.position, len(self.totals))

    @property
    def may_end(self) -> bool:
        """Whether to offer the end. The players confirm it by recording `Ended`."""
        return not self.state.over and self.game.may_end(self.position, self.state.passes, len(self.totals))

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    @property
    def questions(self) -> tuple[tuple[int, Question], ...]:
        """Each open question with its entry's index, oldest first. A joker's has only the meanings left."""
        jokers = {cell: group for group in self.position.meanings for cell in group.cells}
        found = []
        for entry in self.entries:
            if entry.standing.is_withdrawn:
                continue
            for question in entry.questions:
                if question.doubt is not Doubt.JOKER:
                    found.append((entry.index, question))
                elif question.cells and (group := jokers.get(question.cells[0])):
                    found.append((entry.index, group.question(question.cells[0])))
        return tuple(found)

    def try_move(self, placements: Sequence[Placement], revealed: Sequence[Placement] = ()) -> Ruling:
        """The ruling that a move would get. Nothing is recorded."""
        return self.game.rule(self.position.knowing(self.game.check_pieces(revealed)), placements)

    def preview(self, event: Play | Amendment) -> Preview:
        """What an event would do to the sheet. Nothing is recorded."""
        return preview_of(self._ledger.revise(event, None), self.entries, self.state)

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

    def press(self, play: Play, picture: Picture | None = None, at: float | None = None) -> bool:
        """Record a play from the end-of-turn button, unless it is the last touch arriving again."""
        pressed = self.now() if at is None else at
        if pressed - self._last_press < BOUNCE:
            return False
        self.record(play, picture, at)
        self._last_press = pressed
        return True

    def tick(self) -> Play | None:
        """Call this often while the match is on screen. Returns the timeout that it recorded, if any."""
        self._last_tick = now = self._awake_now()
        if not self.clock.running:
            return None
        if self.clock.expired(now):
            times = self.clock.read(now)
            nobody_has_time = self.setup.clock.kind is ClockKind.BANK and not any(times.left)
            timeout = Ended(ending=Ending.TIME) if nobody_has_time else TimedOut()
            self.record(timeout)
            return timeout
        if now - self._last_logged >= CHECKPOINT:
            self.record(ClockRead())
        return None

    def picture(self, number: int | None) -> Picture | None:
        return None if number is None or self.journal is None else self.journal.picture(number)

    def pictures_around(self, index: int) -> tuple[Picture | None, Picture | None]:
        """The last photo before an entry, and the entry's own."""
        earlier = (entry.line.picture for entry in reversed(self.entries[:index]))
        before = next((number for number in earlier if number is not None), self._ledger.opening_picture)
        return self.picture(before), self.picture(self.entries[index].line.picture)

    def _awake_now(self) -> float:
        """The time, having first paused the clocks at the last tick if the device slept since."""
        now = self.now()
        if self._last_tick is not None and now - self._last_tick > SLEEP:
            self.clock, self._last_tick = self.clock.paused(self._last_tick), None
        return now

    def _revision(self, event: Event, has_picture: bool, saved: Sequence[Result] = ()) -> Revision | None:
        if isinstance(event, TimeAdded | HintGiven) and not 0 <= event.player < len(self.totals):
            raise RefusedError(Refusal.NO_SUCH_PLAYER)
        if isinstance(event, Note):
            return None
        if isinstance(event, Undone | Redone):
            return self._way_back(event).revision
        return self._ledger.revise(event, len(self._log) if has_picture else None, saved)

    def _way_back(self, event: Undone | Redone) -> _Return:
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
            case _ if state.player != clock.times.player or (
                isinstance(event, Play) and state.turns > self.state.turns
            ):
                clock = clock.handed_to(state.player, now)
        return clock.paused(now) if state.over else clock

    def _apply(self, logged: Logged, revision: Revision | None, clock: Clock) -> None:
        self._log.append(logged)
        self.clock = clock
        if revision is None:
            return
        moved_clocks = logged.times != logged.times_before or isinstance(logged.event, Ended)
        back = _Return(self._ledger.apply(revision), logged.times_before if moved_clocks else None)
        if isinstance(logged.event, Undone):
            self._undo.pop()
            self._redo.append(back)
            return
        if isinstance(logged.event, Redone):
            self._redo.pop()
        else:
            self._redo.clear()
        self._undo.append(back)
