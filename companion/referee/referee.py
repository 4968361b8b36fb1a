"""Decides whose turn it is and when it ends. It has no I/O, no thread and no clock of its own."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial

from companion.games.malformed import MalformedError
from companion.games.pieces import Placement
from companion.games.ruling import Ruling, Verdict
from companion.match.clock import ClockKind
from companion.match.events import (
    Answered,
    ClockPaused,
    ClockResumed,
    Counted,
    Ended,
    Ending,
    Event,
    Moved,
    MoveSplit,
    Note,
    Play,
    PositionTaken,
    Redone,
    Refereeing,
    Reopened,
    TimedOut,
    TurnPlay,
    Undone,
)
from companion.match.journal import Journal, Picture
from companion.match.match import Match
from companion.match.setup import Setup
from companion.match.sheet import Entry, State
from companion.match.view import MatchView
from companion.observation import Observation
from companion.referee.clock_holds import ClockHolds
from companion.referee.commands import (
    Activity,
    Choice,
    Choose,
    Command,
    EndTurn,
    HoldClocks,
    InputLost,
    Photo,
    PhotoLost,
    Report,
    SetHandsFree,
    Tick,
    Typed,
)
from companion.referee.comparison import Comparison
from companion.referee.photo_turns import PhotoTurns
from companion.referee.recorder import Recorder
from companion.referee.repair_offers import hands_free_repairs, is_mid_turn, splits_of_last_move
from companion.referee.splitting import Gap, Placements, count_legal_moves
from companion.referee.state import TableState
from companion.referee.turn import CLOCKS_STOPPED, Phase, Trigger, next_phase
from companion.referee.watched_table import WatchedTable

BOUNCE = 0.4  # Seconds. A second press this soon is the same touch: nobody plays a turn so fast.
GRACE = 2.0  # Seconds after a press in which its last tile may still come to be seen.
_PATIENCE = 4.0  # Seconds that a press waits for hands to leave.


@dataclass
class _Turn:
    """All that is pending. It is replaced whole when the turn changes."""

    number: int
    ended_at: float = 0.0  # By the press, or the deadline.
    typed: TurnPlay | None = None
    provisional: tuple[Ruling, Observation] | None = None
    late_tiles: Placements = ()
    before_loss: Placements | None = None  # The new tiles, if the input was lost while a press waited.
    press_dropped: bool = False
    searched: Placements = ()  # These were not several moves, and the search is slow.


class Referee:
    """Use it from one thread. With `unattended`, nobody is there to answer, as when a video is scored."""

    def __init__(self, match: Match, *, hands_free: bool = False, unattended: bool = False) -> None:
        self.match: MatchView = match
        self._match, self._hands_free, self._unattended = match, hands_free, unattended
        self._recorder, self._holds = Recorder(match), ClockHolds(match)
        self._watched, self._photos = WatchedTable(self._recorder), PhotoTurns(match, self._recorder)
        self._phase, self._turn = Phase.OVER if match.state.over else Phase.WAITING, _Turn(0)
        self._logged, self._sheet, self._withdrawn = len(match.log), match.state, self._withdrawn_tiles()
        self._last_press = self._last_report = float("-inf")
        self._expects_reports = False  # Even from a lost input, since tiles may lie there unseen.
        # The sheet and the typing as the last turn was lost on time, for an undo.
        self._timed_out: tuple[State | None, TurnPlay | None] = None, None
        self._refusal: MalformedError | None = None
        self._derived: tuple[tuple[Entry, ...], Callable[[], tuple[MoveSplit, ...]]] | None = None

    @classmethod
    def start(
        cls,
        setup: Setup,
        journal: Journal | None = None,
        now: Callable[[], float] = time.monotonic,
        *,
        unattended: bool = False,
    ) -> "Referee":
        """For a new match that isn't in the history."""
        return cls(Match(setup, journal, now), unattended=unattended)

    def send(self, command: Command, picture: Picture | None = None) -> tuple[Event, ...]:
        """Returns the events that were recorded, and raises what recording raises.

        A `picture` is kept with a command that is an event.
        """
        count = len(self._match.log)
        self._follow_log()
        try:
            self._handle(command, picture)
            self._follow_turn([logged.event for logged in self._match.log[count:]])
        finally:
            self._follow_log()
        ending = self._phase in CLOCKS_STOPPED
        self._holds.apply(ending or bool(self._match.uncounted), self._turn.ended_at if ending else None)
        return tuple(logged.event for logged in self._match.log[count:])

    @property
    def state(self) -> TableState:
        self._follow_log()
        match, turn, watched, phase = self._match, self._turn, self._watched, self._phase
        if self._derived is None:
            entries = tuple(match.entries)
            self._derived = entries, cache(partial(splits_of_last_move, match.game, entries))
        entries, find_splits = self._derived
        table, late = watched.table if watched.in_view else None, phase is Phase.LATE
        laid = watched.ruling if table or late else None
        if late and isinstance(turn.typed, Moved):
            laid = match.try_move(turn.typed.placements, turn.typed.revealed)
        # Pressed from habit after a turn has ended by itself, the button would make the next player pass.
        nothing_to_end = self._hands_free and table is not None and laid is None and not is_mid_turn(match)
        return TableState(
            turn=turn.number,
            phase=phase,
            player=match.player,
            position=match.position,
            entries=entries,
            choices=frozenset(self._choices()),
            find_splits=find_splits,
            hands_free=self._hands_free,
            can_end_turn=phase in (Phase.WAITING, Phase.LAYING, Phase.PROVISIONAL) and not nothing_to_end,
            clocks_running=match.clock.running,
            clocks_held=self._holds.stopped,
            stopped_for_typing=self._holds.typing,
            mid_turn=is_mid_turn(match),
            typed=turn.typed,
            laid=laid,
            shows_verdict=self._shows_verdict(),
            ends_by_itself_at=self._rest_ends_at(),
            provisional=turn.provisional[0] if turn.provisional and phase is Phase.PROVISIONAL else None,
            older_tiles=table.older_tiles if table else (),
            to_take_back=(*watched.illegal_left, *(p.cell for p in watched.withdrawn)) if table else (),
            pressed_at=turn.ended_at if phase in (Phase.PRESSED, Phase.INTERRUPTED) else None,
            press_dropped=turn.press_dropped,
            refusal=self._refusal,
            first_picture=self._recorder.first_picture,
            recorded=self._recorder.recorded,
        )

    def _handle(self, command: Command, picture: Picture | None) -> None:
        match command:
            case EndTurn(turn) | Typed(turn) | Choose(turn) if turn != self._turn.number:
                pass
            case EndTurn(_, play, at):
                self._press(play, self._match.now() if at is None else at)
            case Typed(_, play):
                self._turn.typed = play
            case Choose(_, choice):
                self._choices().get(choice, lambda: None)()
            case Counted() if not self._match.uncounted:
                pass
            case Counted():
                self._match.record(command)
                # The turn's button takes this one's place, where a touch that comes twice would be a pass.
                self._last_press = self._match.now()
            case HoldClocks(held, for_photo=True):
                self._holds.for_photo = held
            case HoldClocks(held):
                self._holds.off_screen = held
            case SetHandsFree(on):
                self._hands_free = on
            case Tick():
                now, clock = self._match.keep_time(), self._match.clock
                if clock.running and clock.expired(now):
                    self._time_up(clock.deadline)
            case Photo(observation) if observation.turn in (None, self._turn.number):
                self._photos.take(command)
            case PhotoLost():
                self._photos.skip()
            case Report(_, observation) if observation and observation.first:
                self._take_first_picture(observation)
            case Report() if command.time >= self._last_report:
                self._take_report(command)
            case Photo() | Report():
                pass
            case InputLost(closed):
                self._lose_input(closed)
            case _:
                self._match.record(command, picture)
                if isinstance(command, ClockPaused | ClockResumed):
                    self._holds.stopped = self._holds.typing = False

    def _follow_turn(self, events: list[Event]) -> None:
        """What the referee records by itself after the players' own events."""
        match = self._match
        about_last = (e for e in events if not isinstance(e, Answered) or e.entry == len(match.entries) - 1)
        if any(isinstance(event, Moved | Answered) for event in about_last) and match.is_second_try_due:
            self._follow_log()
            match.record(Reopened(match.entries[-1].index))
        # Players who forget to say Go still get their clocks, from the second turn.
        if any(isinstance(event, TurnPlay) for event in events) and match.state.turns and match.awaits_go:
            match.record(ClockResumed())

    def _shows_verdict(self) -> bool:
        return self._match.refereeing(self._match.player) is Refereeing.HELPFUL

    def _rest_ends_at(self) -> float | None:
        watched = self._watched
        if not (self._hands_free and self._phase is Phase.LAYING and watched.ruling and watched.settled):
            return None
        wrong = watched.shows_wrong_move and not (self._shows_verdict() or watched.already_ruled_on)
        return (
            watched.rests_until
            if (wrong or self._is_new_legal_move()) and not self._turn.press_dropped
            else None
        )

    def _fire(self, trigger: Trigger) -> bool:
        phase = next_phase(self._phase, trigger)
        self._phase = phase or self._phase
        return phase is not None

    def _choices(self) -> dict[Choice, Callable[[], object]]:
        match, phase, turn, watched = self._match, self._phase, self._turn, self._watched
        report, choices = watched.report, dict[Choice, Callable[[], object]]()
        if phase is Phase.PROVISIONAL:
            choices[Choice.CONFIRM_RULING] = self._confirm_ruling
            choices[Choice.NOT_FINISHED] = partial(self._fire, Trigger.NOT_FINISHED)
        if phase is Phase.LATE and (turn.typed or watched.own_tiles):
            choices[Choice.COUNT_LATE_MOVE] = self._count_late_move
        unseen = report is None or (
            report.time > turn.ended_at and report.activity is not Activity.INCOMPLETE
        )
        if phase is Phase.LATE or (phase is Phase.EXPIRED and unseen):
            choices[Choice.LOSE_TURN] = self._lose_turn
        if phase in CLOCKS_STOPPED or phase is Phase.OVER:
            return choices
        if match.clock.running:
            choices[Choice.STOP_CLOCK] = partial(setattr, self._holds, "typing", True)
        if report and (seen := report.observation) and report.activity in (Activity.STILL, Activity.MOVING):
            choices[Choice.TAKE_TABLE] = lambda: match.record(self._recorder.compare(seen).as_it_lies())
        if self._hands_free and watched.in_view:
            repairs = hands_free_repairs(match, len(watched.placements))
            choices |= {choice: partial(match.record, repair) for choice, repair in repairs}
        return choices

    def _press(self, play: TurnPlay | None, at: float) -> None:
        if self._phase is Phase.EXPIRED and at <= self._turn.ended_at:
            self._last_press = float("-inf")
        elif self._phase is Phase.EXPIRED and play is None:
            return
        if at - self._last_press < BOUNCE or self._phase is Phase.OVER:
            return
        if play:
            self._match.record(play, at=at)
            if not isinstance(play, Moved):
                # Or the tiles of a player who passes instead would be the next one's move.
                self._watched.withdrawn += self._watched.own_tiles
            self._last_press = at
        elif self._fire(Trigger.PRESS):
            self._last_press = self._turn.ended_at = at
            self._turn.press_dropped, self._turn.before_loss = False, None

    def _time_up(self, deadline: float) -> None:
        times, turn = self._match.clock.times, self._turn
        # A player whose bank was already empty is passed over, and any new tiles are the next one's.
        if not (times.turn or times.left[times.player]):
            self._match.record(self._timeout())
            return
        # A press that just misses the deadline must not end the next player's turn.
        self._last_press = turn.ended_at = deadline
        self._fire(Trigger.TIME_UP)
        if turn.typed:
            self._fire(Trigger.LATE_TILES)
        elif not self._expects_reports:
            self._lose_turn()

    def _timeout(self) -> Play:
        match = self._match
        left = match.clock.read(match.now()).left
        nobody_has_time = match.clock.control.kind is ClockKind.BANK and not any(
            left[player] for player in match.state.present
        )
        return Ended(ending=Ending.TIME) if nobody_has_time else TimedOut()

    def _lose_turn(self) -> None:
        sheet, watched = self._match.state, self._watched
        lying = (
            watched.own_tiles if self._turn.typed or not self._turn.late_tiles else self._late_tiles_left()
        )
        self._match.record(self._timeout(), at=self._turn.ended_at)
        self._timed_out, watched.withdrawn = (sheet, self._turn.typed), (*watched.withdrawn, *lying)

    def _late_tiles_left(self) -> Placements:
        """Once those that lay there at the deadline have gone, any others are the next player's."""
        late = self._turn.late_tiles
        return () if len(self._watched.gone(late)) == len(late) else self._watched.own_tiles

    def _count_late_move(self) -> None:
        if typed := self._turn.typed:
            self._match.record(typed)
        else:
            self._end_turn(self._turn.ended_at)

    def _take_first_picture(self, observation: Observation) -> None:
        """One picture alone can mistake print for tiles, so a watching input reads no move from it."""
        if observation is not self._recorder.first_picture and observation.turn in (None, self._turn.number):
            try:
                self._recorder.record_first_picture(observation)
                self._refusal = None
            except MalformedError as error:
                self._refusal = self._refusal if repr(error) == repr(self._refusal) else error

    def _lose_input(self, closed: bool) -> None:
        if self._fire(Trigger.INPUT_CLOSED if closed else Trigger.INPUT_LOST) and not closed:
            self._turn.before_loss = self._watched.placements
        self._watched.lose()
        if closed:
            self._expects_reports, self._refusal = False, None

    def _take_report(self, report: Report) -> None:
        watched, turn = self._watched, self._turn
        self._last_report, self._expects_reports = report.time, True
        watched.update(report)
        self._fire(Trigger.INPUT_BACK)
        self._fire(Trigger.TILES_SEEN if watched.placements else Trigger.NO_TILES)
        if self._phase is Phase.PRESSED:
            self._answer_press(report)
        elif self._phase is Phase.EXPIRED and report.time > turn.ended_at:
            self._judge_deadline()
        elif self._phase is Phase.LATE and turn.late_tiles and not turn.typed:
            if not watched.gone(turn.late_tiles):
                turn.late_tiles = watched.own_tiles if watched.settled else turn.late_tiles
            elif not self._late_tiles_left():
                self._lose_turn()
        elif self._phase is Phase.PROVISIONAL and self._provisional_is_withdrawn():
            self._confirm_ruling()
        elif self._hands_free and self._phase in (Phase.LAYING, Phase.PROVISIONAL) and watched.rested:
            self._end_rested_turn()

    def _answer_press(self, report: Report) -> None:
        """It waits for a later report: a camera that has just frozen would make a move look like a pass."""
        watched, turn = self._watched, self._turn
        if report.activity is Activity.FAULTY:
            # Kept waiting, it would end the turn while the faulty tile is off the board being changed.
            self._fire(Trigger.PRESS_DROPPED)
        elif report.time <= turn.ended_at:
            return
        elif watched.settled and self._is_as_pressed():
            self._end_turn(turn.ended_at)
        elif watched.settled or report.time - max(turn.ended_at, watched.steady_from) >= _PATIENCE:
            if watched.in_view and turn.before_loss is None:
                self._recorder.record_moves(watched.whole, turn.ended_at, ends_turn=True)
            else:
                turn.press_dropped = self._fire(Trigger.PRESS_DROPPED)

    def _is_as_pressed(self) -> bool:
        """Tiles found after a break may be the next player's, unless they complete an unfinished move."""
        before, table = self._turn.before_loss, self._watched.table
        if before is None or table is None or table.observation.time <= self._turn.ended_at + GRACE:
            return True
        now = table.move.placements
        if set(before) == set(now):
            return bool(now)
        return bool(before) and set(before) < set(now) and table.is_legal(now) and not table.is_legal(before)

    def _judge_deadline(self) -> None:
        watched = self._watched
        if not watched.settled:
            return
        if not watched.own_tiles:
            self._lose_turn()
        elif (
            self._hands_free and self._is_new_legal_move() and watched.first_seen.time <= self._turn.ended_at
        ):
            self._end_turn(watched.first_seen.time)
        else:
            self._turn.late_tiles = watched.own_tiles
            self._fire(Trigger.LATE_TILES)

    def _is_new_legal_move(self) -> bool:
        watched = self._watched
        ruling = watched.ruling
        # An illegal move that is mended after its turn is lost would score for the next player.
        mended = watched.own_tiles != watched.placements and not self._unattended
        return bool(ruling and ruling.verdict is Verdict.LEGAL) and not (mended or watched.already_ruled_on)

    def _end_rested_turn(self) -> None:
        watched, provisional = self._watched, self._turn.provisional
        table, ruling, since = watched.table, watched.ruling, watched.first_seen
        if table is None or watched.already_ruled_on or self._turn.press_dropped:
            return
        if self._unattended and self._are_several_moves(table):
            self._recorder.record_moves(
                table.observation, since.time, ends_turn=False, source=since.source, gap=Gap()
            )
            return
        if ruling is None:
            return
        last = self._recorder.last_illegal()
        wrong = provisional[0] if provisional and self._phase is Phase.PROVISIONAL else last and last.ruling
        rest = table.beside(wrong) if wrong and ruling.verdict is not Verdict.LEGAL else None
        if self._is_new_legal_move() or (rest and rest.ruling and rest.ruling.verdict is Verdict.LEGAL):
            if rest and self._phase is Phase.PROVISIONAL:
                # Play has gone on beside the wrong move.
                self._confirm_ruling()
            self._recorder.record_moves(table.observation, since.time, ends_turn=False, source=since.source)
            watched.ruled_on = table.move.placements
        elif watched.shows_wrong_move and not self._is_being_taken_back():
            self._fire(Trigger.WRONG_MOVE_RESTED)
            seen = replace(table.observation, time=since.time, source=since.source)
            self._turn.provisional, watched.ruled_on = (ruling, seen), table.move.placements
            if not self._shows_verdict():
                self._confirm_ruling()

    def _are_several_moves(self, table: Comparison) -> bool:
        """Quick players leave no pause between turns, and nobody is there to say so."""
        tiles, searched = table.move.placements, self._turn.searched
        self._turn.searched = tiles
        if tiles == searched or self._watched.illegal_left or table.is_legal(tiles):
            return False
        return count_legal_moves(table.game, table.position, tiles) > 1

    def _is_being_taken_back(self) -> bool:
        return {p.cell for p in self._watched.placements} < {p.cell for p in self._watched.ruled_on}

    def _provisional_is_withdrawn(self) -> bool:
        assert self._turn.provisional
        tiles, watched = self._turn.provisional[0].placements, self._watched
        return watched.mostly_gone(tiles) or (self._unattended and bool(watched.gone(tiles, replaced=False)))

    def _confirm_ruling(self) -> None:
        assert self._turn.provisional
        seen = self._turn.provisional[1]
        self._recorder.record_moves(seen, seen.time, ends_turn=False)

    def _end_turn(self, at: float) -> None:
        assert self._watched.table
        self._recorder.record_moves(self._watched.table.observation, at, ends_turn=True)
        self._watched.ruled_on = self._watched.placements

    def _follow_log(self) -> None:
        """Bring the turn up to date with whatever has been recorded."""
        match, before, watched = self._match, self._sheet, self._watched
        events = [logged.event for logged in match.log[self._logged :] if not isinstance(logged.event, Note)]
        self._logged, self._sheet = len(match.log), match.state
        if not events:
            return
        self._derived, after = None, match.state
        if not all(isinstance(event, Play) for event in events):
            lifted = tuple(p for p in before.position.tiles.placements if p.cell not in after.position.tiles)
            self._recorder.remembered |= {placement.cell: placement.piece for placement in lifted}
            earlier, self._withdrawn = self._withdrawn, self._withdrawn_tiles()
            if undone := isinstance(events[-1], Undone | Redone | Reopened):
                watched.ruled_on = lifted or watched.ruled_on
            kept = (p for p in watched.withdrawn if p in self._withdrawn or not (undone or p in earlier))
            watched.withdrawn = (*kept, *(self._withdrawn - earlier))
        if _turn_of(after) != _turn_of(before) or isinstance(events[-1], PositionTaken):
            self._begin_turn(before, isinstance(events[-1], Undone | Redone))
        watched.compare_again()

    def _begin_turn(self, before: State, undone: bool) -> None:
        after = self._match.state
        self._turn = _Turn(self._turn.number + 1)
        self._fire(Trigger.GAME_OVER if after.over else Trigger.NEW_TURN)
        self._watched.new_turn()
        self._holds.typing &= after.turns == before.turns
        # After an undo, the players need a moment to put the table back.
        self._holds.stopped &= not (undone or after.over)
        sheet, typed = self._timed_out
        if undone and after is sheet and typed:
            self._turn.typed = typed
            self._fire(Trigger.TIME_UP)
            self._fire(Trigger.LATE_TILES)

    def _withdrawn_tiles(self) -> set[Placement]:
        return {p for entry in self._match.entries if entry.standing.is_withdrawn for p in entry.placements}


def _turn_of(sheet: State) -> object:
    return sheet.moves, sheet.turns, sheet.player, sheet.over
