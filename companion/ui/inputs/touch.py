"""Moves entered on the screen."""

from collections.abc import Iterable, Iterator
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.games.pieces import Cell, Placement
from companion.games.ruling import Fault, Verdict
from companion.match.events import Moved, TurnEnded
from companion.referee.commands import Choice, Choose, EndTurn, Typed
from companion.referee.turn import Phase
from companion.ui import theme
from companion.ui.drawing.scene import Scene
from companion.ui.entry.draft import Draft
from companion.ui.entry.hexagon_draft import HexagonDraft
from companion.ui.entry.keypad import Keypad
from companion.ui.entry.surfaces import keypad_for
from companion.ui.inputs.panel import InputPanel, Table
from companion.ui.language import _
from companion.ui.widgets.containers import Card, fill, holding
from companion.ui.widgets.dialog import Answer
from companion.ui.widgets.rulings import Banner, tally
from companion.words.rulings import headline
from companion.words.summaries import signed


class TouchPanel(InputPanel):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._keypad: Keypad | None = None
        self._drafted_for = self._turn()
        self._hint = Banner(text=_("On the screen, tap where the move begins."))

    @property
    def drafting(self) -> bool:
        return self._keypad is not None

    @property
    def scene(self) -> Scene | None:
        return self._keypad.draft.scene if self._keypad else None

    def report(self) -> Iterator[Widget]:
        draft = self._draft
        if draft and draft.shows_verdict and draft.complete and draft.ruling.score:
            yield holding(Card(padding=(dp(12), dp(8))), tally(draft.ruling, draft.position.tiles))

    def refresh(self) -> None:
        typed = self.state.typed
        if self._drafted_for != self._turn() or (typed and typed != self._typed()):
            self._keypad = None
        if self._keypad is None and isinstance(typed, Moved):
            draft = self._start((*typed.revealed, *typed.placements)).draft
            if isinstance(draft, HexagonDraft):
                draft.skip_known_sides()
        if self._keypad:
            self._keypad.draft.shows_verdict = self.state.shows_verdict
            self._keypad.refresh()
        self._show()

    def cell_tapped(self, cell: Cell) -> None:
        (self._keypad or self._start(())).tap(cell)

    def end_turn(self) -> None:
        """An equation is wrong until its last tile, so a tap that comes too soon mustn't cost the turn."""
        record = partial(self._record, self.state.turn, self._typed())
        draft = self._draft
        faults = draft.ruling.faults if draft and self.state.phase is not Phase.LATE else ()
        if draft and faults and draft.shows_verdict:
            title, answer = headline(draft.ruling), _("Record as illegal")
        elif (
            draft
            and Fault.NOT_AN_EQUATION in faults
            and self.table.match.game.most_tiles(draft.position.rules) > 1
        ):
            title, answer = _("Not an equation yet"), _("End the turn anyway")
        else:
            record()
            return
        self.table.shell.ask(title, [], Answer(answer, record), Answer(_("Keep typing"), tone="primary"))

    def _record(self, turn: int, move: Moved | None) -> None:
        match, before = self.table.match, self.table.match.first_try
        self.table.send(EndTurn(turn, move or TurnEnded()))
        if match.first_try and match.first_try is not before:
            # A learner mends the move, and needn't type it again.
            self.table.send(Typed(self.state.turn, move))

    def _last_side_entered(self) -> None:
        assert self._keypad
        draft = self._keypad.draft
        if self.state.phase is not Phase.LATE and not (draft.shows_verdict and draft.ruling.faults):
            self.end_turn()

    def pass_or_clear(self) -> None:
        if (state := self.state).phase is Phase.LATE:
            self.table.send(Choose(state.turn, Choice.LOSE_TURN))
        elif self._keypad:
            self._keypad = None
            self._edited()
        else:
            self.pass_turn()

    def _start(self, placements: Iterable[Placement]) -> Keypad:
        match = self.table.match
        moves = (entry.play for entry in match.entries if isinstance(entry.play, Moved))
        self._keypad = keypad_for(
            match.game,
            match.position,
            self._edited,
            placements,
            shows_verdict=self.state.shows_verdict,
            history=(placement.piece for move in moves for placement in (*move.revealed, *move.placements)),
        )
        self._keypad.finished = self._last_side_entered
        self._drafted_for = self._turn()
        return self._keypad

    @property
    def _draft(self) -> Draft | None:
        return self._keypad.draft if self._keypad else None

    def _turn(self) -> tuple[int, int]:
        """A draft lasts until a turn ends, is undone, or the tiles under it change."""
        return self.state.turn, id(self.table.match.position)

    def _typed(self) -> Moved | None:
        draft = self._draft
        return Moved(tuple(draft.placements), revealed=draft.revealed) if draft and draft.placements else None

    def _edited(self) -> None:
        if self._keypad and not self._keypad.draft.started:
            self._keypad = None
        self.table.referee.send(Typed(self.state.turn, self._typed()))
        self._show()
        self.table.show_draft()

    def _show(self) -> None:
        keypad, big, other, state = self._keypad, self.ids.end_turn, self.ids.other, self.state
        late = state.phase is Phase.LATE
        if self.ids.keypad.children != [keypad or self._hint]:
            fill(self.ids.keypad, [keypad or self._hint])
        other.text = _("Lose the turn") if late else _("Clear") if keypad else _("Pass")
        big.disabled = not (keypad.draft.complete if keypad else state.mid_turn)
        big.tone, big.text = "accent", _("End turn")
        if keypad and late:
            big.text = _("Count it")
            if keypad.draft.complete:
                keypad.banner.show(_("Time is up. Count the move, or lose the turn."), "wrong")
        elif keypad and self.table.match.game.keeps_turn(Verdict.LEGAL):
            big.text = _("Lay the tile")
        if keypad and not big.disabled and state.shows_verdict:
            ruling = keypad.draft.ruling
            if ruling.verdict is Verdict.LEGAL:
                big.text = f"{big.text}  {signed(ruling.score)}"
            else:
                big.tone = "plain"


theme.load_layout(__file__)
