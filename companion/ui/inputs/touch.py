"""Moves entered on the screen."""

from collections.abc import Iterable, Iterator
from functools import partial

from kivy.metrics import dp, sp
from kivy.uix.widget import Widget

from companion.games.pieces import Cell, Placement
from companion.games.ruling import Verdict
from companion.match.events import Moved, Passed, TurnEnded
from companion.referee.commands import Choice, Choose, EndTurn, Typed
from companion.referee.turn import Phase
from companion.ui import theme
from companion.ui.drawing.scene import Scene
from companion.ui.entry.keypad import Keypad
from companion.ui.entry.surfaces import keypad_for
from companion.ui.inputs.panel import InputPanel, Table
from companion.ui.language import _
from companion.ui.widgets.buttons import PushButton
from companion.ui.widgets.containers import Card, ControlGrid, fill, holding
from companion.ui.widgets.dialog import Answer
from companion.ui.widgets.rulings import tally
from companion.ui.widgets.text import Note
from companion.words.summaries import signed


class TouchPanel(InputPanel):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._keypad: Keypad | None = None
        self._drafted_for = self._turn()
        self._hint = Note(text=_("Tap the table where the move begins."), halign="center")

    @property
    def drafting(self) -> bool:
        return self._keypad is not None

    @property
    def scene(self) -> Scene | None:
        return self._keypad.draft.scene if self._keypad else None

    def report(self) -> Iterator[Widget]:
        if self._keypad and (draft := self._keypad.draft).complete and draft.ruling.score:
            yield holding(Card(padding=(dp(12), dp(8))), tally(draft.ruling, draft.position.tiles))

    def refresh(self) -> None:
        if self._drafted_for != self._turn():
            self._keypad = None
        if self._keypad is None and isinstance(typed := self.state.typed, Moved):
            self._start((*typed.revealed, *typed.placements))
        self._show()

    def cell_tapped(self, cell: Cell) -> None:
        (self._keypad or self._start(())).tap(cell)

    def end_turn(self) -> None:
        self.press(self._typed() or TurnEnded())

    def pass_or_clear(self) -> None:
        if (state := self.state).phase is Phase.LATE:
            self.table.send(Choose(state.turn, Choice.LOSE_TURN))
        elif self._keypad:
            self._keypad = None
            self._edited()
        else:
            ask_to_pass(self.table)

    def _start(self, placements: Iterable[Placement]) -> Keypad:
        self._keypad = keypad_for(self.table.match.game, self.table.match.position, self._edited, placements)
        self._drafted_for = self._turn()
        return self._keypad

    def _turn(self) -> tuple[int, int]:
        """A draft lasts until a turn ends, is undone, or the tiles under it change."""
        return self.state.turn, id(self.table.match.position)

    def _typed(self) -> Moved | None:
        draft = self._keypad.draft if self._keypad else None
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
            keypad.banner.show(_("Time is up. Count the move, or lose the turn."), "wrong")
        elif keypad and self.table.match.game.keeps_turn(Verdict.LEGAL):
            big.text = _("Lay the tile")
        if keypad and not big.disabled:
            ruling = keypad.draft.ruling
            if ruling.verdict is Verdict.LEGAL:
                big.text = f"{big.text}  {signed(ruling.score)}"
            else:
                big.tone, big.text = "plain", _("Record as illegal")


def ask_to_pass(table: Table) -> None:
    """Pass, or exchange in a game whose racks can be."""
    match, turn = table.match, table.referee.state.turn
    counts = ControlGrid(rows=1, line=dp(60), spacing=dp(4))
    dialog = table.shell.ask(
        _("Pass the turn?"),
        [_("To exchange tiles as well, tap how many."), counts] if match.game.exchanges else [],
        Answer(_("Cancel")),
        Answer(_("Pass"), partial(table.send, EndTurn(turn, Passed())), "primary"),
    )
    for count in range(1, match.game.rack_size(match.setup.rules) + 1):
        exchange = partial(dialog.close_then, partial(table.send, EndTurn(turn, Passed(count))))
        counts.add_widget(PushButton(text=str(count), largest=sp(24), action=exchange))


theme.load_layout(__file__)
