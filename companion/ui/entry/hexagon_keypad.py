"""A colour and a digit for each side that touches."""

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp, sp

from companion.games.pieces import WHITE_SIDE
from companion.ui.drawing.paints import SIDE_PAINTS, side_paint
from companion.ui.entry.hexagon_draft import HexagonDraft
from companion.ui.entry.keypad import Keypad
from companion.ui.language import _
from companion.ui.widgets.buttons import PushButton
from companion.ui.widgets.containers import ControlGrid, fill, holding
from companion.ui.widgets.pieces import PaintKey
from companion.words import colour_text

_COLOURS_AT_A_TIME = 6  # White is always beside them.


class HexagonKeypad(Keypad):
    """The colours already on the table come first. One key leafs through the others."""

    def __init__(self, draft: HexagonDraft, changed: Callable[[], object]) -> None:
        super().__init__(changed)
        self.draft: HexagonDraft = draft
        seen = draft.colours_seen
        known = dict.fromkeys((*SIDE_PAINTS, *sorted(seen)))
        self._palette = sorted((c for c in known if c != WHITE_SIDE), key=lambda colour: colour not in seen)
        self._colours = ControlGrid(rows=1, line=dp(68), spacing=dp(4))
        self._digits = [
            PushButton(text=digit, largest=sp(26), action=partial(self.edit, draft.choose_digit, int(digit)))
            for digit in "1234567890"
        ]
        erase = PushButton(icon="⌫", largest=sp(20), action=partial(self.edit, draft.erase))
        more = PushButton(text=_("More colours"), largest=sp(12), action=self._leaf)
        keys = holding(ControlGrid(cols=6, line=dp(54)), *self._digits[:5], erase, *self._digits[5:], more)
        fill(self, (self.banner, self._colours, keys))
        self._show_colours()

    def refresh(self) -> None:
        draft, asked = self.draft, self.draft.asked
        if not draft.started:
            self.banner.show(_("Tap where the tile goes."))
        elif asked is None:
            super().refresh()
        elif asked[0] == draft.cell:
            self.banner.show(_("The new tile's outlined side"), "asking")
        else:
            self.banner.show(_("The neighbour's outlined side"), "asking")
        for key in self._digits:
            key.disabled = asked is None or draft.colour is None
        for colour, key in self._colour_keys.items():
            key.select(asked is not None and colour == draft.colour)

    def _leaf(self) -> None:
        self._palette = self._palette[_COLOURS_AT_A_TIME:] + self._palette[:_COLOURS_AT_A_TIME]
        self._show_colours()

    def _show_colours(self) -> None:
        self._colour_keys = {
            colour: PaintKey(
                side_paint(colour), colour_text(colour), partial(self.edit, self.draft.choose_colour, colour)
            )
            for colour in (*self._palette[:_COLOURS_AT_A_TIME], WHITE_SIDE)
        }
        fill(self._colours, self._colour_keys.values())
        self.refresh()
