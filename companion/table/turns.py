"""Decides when a turn ends at a table that is watched all the time. It is driven by timestamps alone."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.games.pieces import Cell, Placement
from companion.games.questions import Question
from companion.games.ruling import Fault, Ruling, Verdict
from companion.match.events import ClockResumed, Moved, Undone
from companion.match.match import BOUNCE, Match
from companion.observation import CellView, Observation, Sight
from companion.table.tracker import Tracker, agrees

REST = 3.0  # Seconds for which a move lies clear of hands before it ends a turn by itself.
_REST_BESIDE_A_MOVING_HAND = 6.0
_PATIENCE = 4.0  # Seconds that a press waits for hands to leave.
# A move with only these faults is finished and wrong. Any other may be a player still thinking.
_FINISHED = {Fault.FALSE_EQUATION, Fault.DIVISION_BY_ZERO, Fault.COLOUR_MISMATCH}


@dataclass(frozen=True)
class Scene:
    """The latest word from an input. The same observation comes again until a newer one is made."""

    time: float
    observation: Observation | None = None  # Its own time is when the table came to look like that.
    still: bool = True  # Nothing has moved since the observation.


@dataclass(frozen=True)
class Provisional:
    """A finished, illegal move that costs nobody a turn until the players confirm it."""

    observation: Observation
    ruling: Ruling
    time: float
    taken_back: bool = False


class TurnKeeper:
    """Use it from the match's thread. `end_turn` records an observation as the end of a turn, at a time."""

    def __init__(
        self,
        match: Match,
        tracker: Tracker,
        end_turn: Callable[[Observation, float], object] | None = None,
        hands_free: bool = False,
    ) -> None:
        self.hands_free = hands_free
        self.laid: Ruling | None = None  # The move so far.
        self.provisional: Provisional | None = None
        self.news: tuple[Question, ...] = ()  # Older tiles that have gone, moved or changed.
        self.to_take_back: tuple[Cell, ...] = ()  # Tiles of an illegal move that still lie there.
        self._match, self._tracker = match, tracker
        self._end_turn = end_turn or self._record
        self._scene = Scene(0.0)
        self._studied: tuple[Observation | None, int] = (None, 0)
        self._clear: Observation | None = (
            None  # The last observation without its hands, if none is near the move.
        )
        self._placements: tuple[Placement, ...] = ()
        self._since = 0.0
        self._spent: tuple[Placement, ...] = ()  # Already ruled on: they don't end a second turn.
        self._pressed: float | None = None
        self._last_press = float("-inf")

    @property
    def waiting(self) -> bool:
        """The button was pressed, and a hand is still in the way."""
        return self._pressed is not None

    def watch(self, scene: Scene) -> None:
        self._scene = scene
        if scene.observation is None or self._match.state.over:
            self._clear, self._studied = None, (None, 0)
        elif self._studied[0] is not scene.observation or self._studied[1] != len(self._match.log):
            self._study(scene.observation)
        if self._pressed is not None:
            self._answer_press(self._pressed)
        elif self.hands_free and self._has_rested():
            self._end_unasked()

    def press(self, at: float) -> None:
        """The end-of-turn button. The clock stops at `at`, however long the hand takes to leave."""
        if self._pressed is None and at - self._last_press >= BOUNCE:
            self._pressed = self._last_press = at
            self.watch(replace(self._scene, time=max(at, self._scene.time)))

    def confirm(self) -> None:
        """The players agree that the provisional move loses the turn."""
        if provisional := self.provisional:
            self._end(provisional.observation, provisional.time, provisional.ruling.placements)
            if provisional.taken_back:
                self._spent = ()

    def dismiss(self) -> None:
        """The player hadn't finished."""
        self.provisional = None

    def reopen_turn(self) -> None:
        """Give the last move back to its player, tiles and all, so that further tiles join the same turn."""
        match, running = self._match, self._match.clock.running
        if not match.entries or not isinstance(match.entries[-1].play, Moved):
            return
        count, self._spent = len(match.entries), match.entries[-1].placements
        self._tracker.remember()
        while len(match.entries) == count and match.can_undo:
            match.record(Undone())
        if running:
            match.record(ClockResumed())

    def join_last_turns(self) -> None:
        """The last two moves were one, with a pause in it."""
        self.reopen_turn()
        self.reopen_turn()
        self.press(self._scene.time)

    def _study(self, observation: Observation) -> None:
        self._studied = (observation, len(self._match.log))
        was_clear = self._clear is not None
        bare, hazy = _without_hands(observation, self._match)
        placements = self._tracker.new_tiles(bare).placements
        self._clear = None if any(_around(p.cell) & hazy for p in placements) else bare
        if placements != self._placements or not was_clear:
            self._placements, self._since = placements, observation.time
        self.laid = self._tracker.ruling_on(placements) if placements else None
        self.news = self._tracker.older_tiles(bare)
        self.to_take_back = self._tracker.still_to_take_back(observation)
        if self._spent and _all_gone(self._spent, observation):
            self._spent = ()
        if (
            self.provisional
            and not self.provisional.taken_back
            and _any_gone(self.provisional.ruling.placements, observation)
        ):
            self.provisional = replace(self.provisional, taken_back=True)

    def _has_rested(self) -> bool:
        observation = self._scene.observation
        if self._clear is None or observation is None or not self._placements:
            return False
        if self._scene.still:
            return self._scene.time - self._since >= REST
        return observation.time - self._since >= (
            REST if self._clear is observation else _REST_BESIDE_A_MOVING_HAND
        )

    def _end_unasked(self) -> None:
        assert self._clear
        ruling, cells = self.laid, {p.cell for p in self._placements}
        if ruling is None or _same_tiles(self._placements, self._spent):
            return
        if ruling.verdict is Verdict.LEGAL:
            self._end(self._clear, self._since, self._placements)
        elif self._tracker.would_carry_on(self._clear, self.provisional.ruling if self.provisional else None):
            clear, since, placements = self._clear, self._since, self._placements
            self.confirm()
            self._end(clear, since, placements)
        elif set(ruling.faults) <= _FINISHED and not cells < {p.cell for p in self._spent}:
            self.provisional, self._spent = Provisional(self._clear, ruling, self._since), self._placements

    def _answer_press(self, pressed: float) -> None:
        scene = self._scene
        if scene.still and self._clear is not None and (self._clear is scene.observation or self._placements):
            self._end(self._clear, pressed, self._placements)
        elif scene.time - pressed >= _PATIENCE:
            self._pressed = None
            if scene.observation is not None and not self._match.state.over:
                self._end(scene.observation, pressed, self._placements)

    def _end(self, observation: Observation, at: float, placements: tuple[Placement, ...]) -> None:
        self._pressed = None
        self._end_turn(observation, at)
        self.provisional, self._spent = None, placements
        if self._scene.observation is not None:
            self._study(self._scene.observation)

    def _record(self, observation: Observation, at: float) -> None:
        for event in self._tracker.end_turn(observation):
            self._match.record(event, at=at)


def _without_hands(observation: Observation, match: Match) -> tuple[Observation, set[Cell]]:
    """The observation as if the hidden cells were untouched, and the cells too near a hand to be trusted."""
    if not (hidden := observation.hidden):
        return observation, set()
    hazy = set().union(*map(_around, hidden))
    cells = {cell: view for cell, view in observation.cells.items() if cell not in hazy}
    cells |= {cell: CellView(Sight.OCCUPIED) for cell in match.position.tiles if cell in hazy}
    return replace(observation, cells=cells), hazy


def _around(cell: Cell) -> set[Cell]:
    """The cell and its neighbours, on squares or on hexagons."""
    return {Cell(cell.column + x, cell.row + y) for x in (-1, 0, 1) for y in (-1, 0, 1)}


def _is_gone(placement: Placement, observation: Observation) -> bool:
    view = observation.cells.get(placement.cell)
    return view is None or view.sight is Sight.EMPTY


def _any_gone(placements: tuple[Placement, ...], observation: Observation) -> bool:
    return any(_is_gone(placement, observation) for placement in placements)


def _all_gone(placements: tuple[Placement, ...], observation: Observation) -> bool:
    return all(_is_gone(placement, observation) for placement in placements)


def _same_tiles(first: tuple[Placement, ...], second: tuple[Placement, ...]) -> bool:
    pieces = {placement.cell: placement.piece for placement in second}
    return len(first) == len(second) and all(
        p.cell in pieces and agrees(pieces[p.cell], p.piece) for p in first
    )
