"""A match as everything but the referee sees it: all can be read, and nothing written."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import takewhile

from companion.games.pieces import Layout, Placement
from companion.games.position import Position
from companion.games.questions import Doubt, Question
from companion.games.registry import GAMES
from companion.games.ruling import Ruling, Verdict
from companion.match.clock import Clock, ClockKind, Times
from companion.match.events import (
    Amendment,
    ClockResumed,
    Ended,
    Event,
    HintGiven,
    Moved,
    Play,
    Refereeing,
    TimedOut,
    TurnEnded,
    TurnPlay,
)
from companion.match.journal import Journal, Logged, Origin, Picture
from companion.match.ledger import Ledger, Revision
from companion.match.refereeing import RefereeingState
from companion.match.setup import Setup
from companion.match.sheet import Entry, Standing, State


@dataclass(frozen=True)
class Preview:
    state: State
    entries: tuple[Entry, ...]  # From the first that changes.
    newly_illegal: tuple[Entry, ...]  # After a take-back, these are the moves that rested on it.
    to_remove: tuple[Placement, ...]  # Tiles that the players would have to lift off the table.

    @property
    def totals(self) -> tuple[int, ...]:
        return self.state.totals


@dataclass(frozen=True)
class UndoStep:
    event: Event  # The one that it undoes or redoes.
    revision: Revision
    times: Times | None  # For a step that ended a turn.


class MatchView:
    """Use it from one thread. `now` is a monotonic clock, in seconds."""

    def __init__(self, setup: Setup, journal: Journal | None, now: Callable[[], float]) -> None:
        self.game = GAMES[setup.game]
        self._ledger = Ledger(self.game, setup, setup.layout or self.game.layout)
        self.first_setup = replace(setup, layout=self.layout)
        self.journal = journal
        self.origin: Origin | None = None  # Once it has been in a history.
        self.now = now
        self.clock = Clock.set_for(setup.clock, len(setup.players), setup.first)
        self._refereeing = RefereeingState()
        self._log: list[Logged] = []
        self._undo: list[UndoStep] = []
        self._redo: list[UndoStep] = []

    @property
    def setup(self) -> Setup:
        """With the players as they are now named, latecomers included."""
        setup, names = self.first_setup, self.state.names
        if names == setup.players:
            return setup
        limits = tuple(map(setup.clock.limit, range(len(names))))
        return replace(setup, players=names, clock=replace(setup.clock, seconds=limits))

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
    def shown_totals(self) -> tuple[int, ...]:
        """Less the points that a learner has yet to count."""
        totals = list(self.totals)
        for entry in self.uncounted:
            totals[entry.player] -= entry.score
        return tuple(totals)

    def refereeing(self, player: int) -> Refereeing:
        return self._refereeing.seats[player]

    @property
    def uncounted(self) -> tuple[Entry, ...]:
        """The moves whose points are hidden until their player has counted them."""
        return () if self._refereeing.count else self._moves_to_count()

    @property
    def last_count(self) -> tuple[int, int] | None:
        """What a learner has just counted, and what the rules give."""
        count, moves = self._refereeing.count, self._moves_to_count()
        if count is None or count.points is None or not moves:
            return None
        return count.points, sum(entry.score for entry in moves)

    @property
    def first_try(self) -> Entry | None:
        """The illegal move that the player to move may try again."""
        entry = self._refereeing.first_try
        return entry if entry and entry.before.turns == self.state.turns and not self.state.over else None

    @property
    def first_tries(self) -> tuple[Entry, ...]:
        """Learners' illegal moves that a second try took off the sheet."""
        return self._refereeing.first_tries

    @property
    def counts(self) -> list[tuple[int, int, int]]:
        """For each count of moves that still stand: whose they are, what was counted, and what they make."""
        found = (
            (self._standing_moves(numbers), counted)
            for numbers, counted in dict(self._refereeing.counts).items()
        )
        return [(moves[0].player, counted, sum(e.score for e in moves)) for moves, counted in found if moves]

    @property
    def hints(self) -> list[int]:
        """How many each player has had. Every step counts as one."""
        given = [logged.event.player for logged in self._log if isinstance(logged.event, HintGiven)]
        return [given.count(player) for player in range(len(self.totals))]

    @property
    def is_clock_only(self) -> bool:
        """Whether turns were timed, and no score kept."""
        plays = {type(entry.play) for entry in self.entries}
        return TurnEnded in plays and plays <= {TurnEnded, TimedOut, Ended}

    def seconds_taken(self, entry: Entry) -> float | None:
        """Since the turn began, or its last line. `None` with no clock, or for a line that is no turn's."""
        if self.first_setup.clock.kind is ClockKind.NONE or not isinstance(entry.play, TurnPlay):
            return None
        earlier = takewhile(
            lambda e: e.before.turns == entry.before.turns, reversed(self.entries[: entry.index])
        )
        spent = max((self._into_turn(e) for e in earlier if isinstance(e.play, TurnPlay)), default=0.0)
        return max(0.0, self._into_turn(entry) - spent)

    @property
    def is_second_try_due(self) -> bool:
        """Whether a learner has just lost the turn at a first try, on tiles that aren't in doubt."""
        last, tried = self.entries[-1], self._refereeing.first_try
        return (
            self.refereeing(last.player) is Refereeing.LEARNING
            and (last.verdict, last.standing, last.questions) == (Verdict.ILLEGAL, Standing.AS_RULED, ())
            and last.after.turns > last.before.turns
            and not (tried and tried.before.turns == last.before.turns)
        )

    @property
    def awaits_go(self) -> bool:
        """Whether there are clocks, and they have never been started."""
        starts = (isinstance(logged.event, ClockResumed) for logged in self._log)
        return self.first_setup.clock.kind is not ClockKind.NONE and not (self.state.over or any(starts))

    @property
    def winners(self) -> tuple[int, ...]:
        """Who is ahead, of those who are present. A tie is shared."""
        best = max(self.totals[player] for player in self.state.present)
        return tuple(player for player in self.state.present if self.totals[player] == best)

    @property
    def solo_rank(self) -> str | None:
        return next((rank for least, rank in reversed(self.ladder) if self.totals[0] >= least), None)

    @property
    def ladder(self) -> tuple[tuple[int, str], ...]:
        """The ranks that a solo player can reach."""
        return self.game.solo_ranks if len(self.totals) == 1 else ()

    @property
    def best_move(self) -> Entry | None:
        """The first of the highest scoring."""
        return max(
            (e for e in self.entries if e.on_table and e.score > 0), key=lambda e: e.score, default=None
        )

    @property
    def tiles_to_draw(self) -> int | None:
        return self.game.tiles_to_draw(self.position, len(self.state.present))

    @property
    def may_end(self) -> bool:
        """Whether to offer the end. The players confirm it by recording `Ended`."""
        state = self.state
        return not state.over and self.game.may_end(state.position, state.passes, len(state.present))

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

    @property
    def pressing_question(self) -> tuple[int, Question] | None:
        """The latest move's first. Jokers come last, since the players may leave them open."""
        return min(self.questions, key=lambda asked: (asked[1].doubt is Doubt.JOKER, -asked[0]), default=None)

    @property
    def last_move(self) -> Entry | None:
        """The latest that is worth a dispute: a pass is only if it has a photo."""
        moves = (entry for entry in reversed(self.entries) if entry.can_be_disputed)
        return next((e for e in moves if e.verdict is not Verdict.PASS or e.line.picture), None)

    @property
    def answers_wanted(self) -> int:
        return len(
            {question if _is_shared(question) else (index, question) for index, question in self.questions}
        )

    def was_corrected(self, index: int) -> bool:
        """Whether a move's tiles are no longer those that were first recorded."""
        line = self.entries[index].line
        first = line.play if line.logged is None else self._log[line.logged].event
        return (
            isinstance(first, Moved)
            and isinstance(line.play, Moved)
            and set(first.placements) != set(line.play.placements)
        )

    def askers_of(self, index: int, question: Question) -> list[int]:
        """The lines that one answer settles, since each move that rests on a doubtful tile asks again."""
        if not _is_shared(question):
            return [index]
        return [asker for asker, asked in self.questions if asked == question]

    def snapshot(self) -> "MatchView":
        """A copy that never changes, and that any thread may read. It has no pictures."""
        view, ledger = object.__new__(MatchView), copy(self._ledger)
        ledger.entries = list(ledger.entries)
        vars(view).update(vars(self), _ledger=ledger, journal=None)
        view._log, view._undo, view._redo = list(self._log), list(self._undo), list(self._redo)
        return view

    def try_move(self, placements: Sequence[Placement], revealed: Sequence[Placement] = ()) -> Ruling:
        """The ruling that a move would get. Nothing is recorded."""
        return self.game.rule(self.position.knowing(self.game.check_pieces(revealed)), placements)

    def preview(self, event: Play | Amendment) -> Preview:
        """What an event would do to the sheet. Nothing is recorded."""
        revision = self._ledger.revise(event)
        newly_illegal = tuple(
            new
            for old, new in zip(self.entries[revision.start :], revision.entries, strict=False)
            if (old.verdict, new.verdict, new.standing) == (Verdict.LEGAL, Verdict.ILLEGAL, Standing.AS_RULED)
        )
        remaining = revision.state.position.tiles
        to_remove = tuple(p for p in self.position.tiles.placements if p.cell not in remaining)
        return Preview(revision.state, revision.entries, newly_illegal, to_remove)

    def picture(self, number: int | None) -> Picture | None:
        return None if number is None or self.journal is None else self.journal.picture(number)

    def pictures_around(self, index: int) -> tuple[Picture | None, Picture | None]:
        """The last photo before an entry, and the entry's own."""
        earlier = (entry.line.picture for entry in reversed(self.entries[:index]))
        before = next((number for number in earlier if number is not None), self._ledger.opening_picture)
        return self.picture(before), self.picture(self.entries[index].line.picture)

    def _moves_to_count(self) -> tuple[Entry, ...]:
        return self._standing_moves(self._refereeing.to_count)

    def _into_turn(self, entry: Entry) -> float:
        return 0.0 if entry.line.logged is None else self._log[entry.line.logged].times_before.turn

    def _standing_moves(self, numbers: tuple[int, ...]) -> tuple[Entry, ...]:
        moves = (entry for entry in self.entries if entry.line.logged in numbers) if numbers else ()
        return tuple(e for e in moves if e.verdict is Verdict.LEGAL and e.standing is Standing.AS_RULED)


def _is_shared(question: Question) -> bool:
    return bool(question.cells) and question.doubt is not Doubt.JOKER
