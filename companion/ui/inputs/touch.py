"""Moves entered on the screen."""

from collections.abc import Iterator
from functools import partial

from kivy.metrics import dp, sp
from kivy.uix.widget import Widget

from companion.games.pieces import Cell
from companion.games.ruling import Verdict
from companion.match.events import Moved, Passed
from companion.ui import theme
from companion.ui.drawing.scene import Scene
from companion.ui.entry.keypad import Keypad
from companion.ui.entry.surfaces import keypad_for
from companion.ui.figures import signed
from companion.ui.inputs.panel import InputPanel, Table
from companion.ui.language import _
from companion.ui.widgets.boxes import Card, Grid, fill, holding
from companion.ui.widgets.buttons import Push
from companion.ui.widgets.dialog import Answer
from companion.ui.widgets.rulings import tally
from companion.ui.widgets.text import Note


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
        if self._keypad and self._drafted_for != self._turn():
            self._keypad = None
        self._show()

    def cell_tapped(self, cell: Cell) -> None:
        if self._keypad is None:
            self._keypad = keypad_for(self.table.match.game, self.table.match.position, self._edited)
            self._drafted_for = self._turn()
        self._keypad.tap(cell)

    def end_turn(self) -> None:
        if self._keypad:
            draft = self._keypad.draft
            self.table.press(Moved(tuple(draft.placements), revealed=draft.revealed))

    def pass_or_clear(self) -> None:
        if self._keypad:
            self._keypad = None
            self._edited()
        else:
            ask_to_pass(self.table)

    def _turn(self) -> tuple[int, int]:
        """A draft lasts until a turn ends, is undone, or the tiles under it change."""
        return self.table.match.state.turns, id(self.table.match.position)

    def _edited(self) -> None:
        if self._keypad and not self._keypad.draft.started:
            self._keypad = None
        self._show()
        self.table.show_draft()

    def _show(self) -> None:
        keypad, big = self._keypad, self.ids.end_turn
        if self.ids.keypad.children != [keypad or self._hint]:
            fill(self.ids.keypad, [keypad or self._hint])
        self.ids.other.text = _("Clear") if keypad else _("Pass")
        big.disabled = keypad is None or not keypad.draft.complete
        big.tone, big.text = "accent", _("End turn")
        if keypad and not big.disabled:
            ruling = keypad.draft.ruling
            if ruling.verdict is Verdict.LEGAL:
                big.text = f"{big.text}  {signed(ruling.score)}"
            else:
                big.tone, big.text = "plain", _("Record as illegal")


def ask_to_pass(table: Table) -> None:
    """Pass, or exchange in a game whose racks can be."""
    match = table.match
    counts = Grid(rows=1, line=dp(60), spacing=dp(4))
    can_exchange = "rack" in match.game.options
    dialog = table.shell.ask(
        _("Pass the turn?"),
        [_("To exchange tiles as well, tap how many."), counts] if can_exchange else [],
        Answer(_("Cancel")),
        Answer(_("Pass"), partial(table.press, Passed()), "primary"),
    )
    for count in range(1, match.setup.rules.rack + 1):
        exchange = partial(dialog.close_then, partial(table.press, Passed(count)))
        counts.add_widget(Push(text=str(count), largest=sp(24), action=exchange))


theme.load_layout(__file__)
