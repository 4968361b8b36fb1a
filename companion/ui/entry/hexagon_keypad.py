"""A key for each colour and digit, so that a side is one tap."""

from collections.abc import Callable, Iterable
from functools import partial

from kivy.metrics import dp, sp

from companion.games.pieces import WHITE_SIDE, Hexagon, Piece, Side
from companion.ui import theme
from companion.ui.drawing.paints import SIDE_PAINTS
from companion.ui.entry.hexagon_draft import HexagonDraft
from companion.ui.entry.keypad import Keypad
from companion.ui.language import _
from companion.ui.widgets.buttons import PushButton
from companion.ui.widgets.containers import ControlGrid, ControlRow, fill, holding
from companion.ui.widgets.pieces import PieceKey
from companion.words import colour_text

_COLUMNS = 6
_DIGITS: tuple[tuple[int, ...], ...] = ((1, 2, 3, 4, 5, 6), (7, 8, 9, 0))


def key_colours(laid: Iterable[Piece]) -> list[str]:
    """A colour that is on the table keeps its column. A rarer one takes over one that is still unused."""
    sides = (side for piece in laid if isinstance(piece, Hexagon) for side in piece.sides)
    seen = [
        colour for colour in dict.fromkeys(side.colour for side in sides) if colour not in ("", WHITE_SIDE)
    ]
    usual = list(SIDE_PAINTS)
    first = usual[:_COLUMNS]
    for count, colour in enumerate(seen):
        unused = [column for column, other in enumerate(first) if other not in seen[:count]]
        if colour not in first and unused:
            first[unused[-1]] = colour
    return list(dict.fromkeys((*first, *seen, *usual)))


class HexagonKeypad(Keypad):
    def __init__(self, draft: HexagonDraft, changed: Callable[[], object], colours: list[str]) -> None:
        super().__init__(changed)
        self.draft: HexagonDraft = draft
        self._colours, self._first_colour, self._digits = colours, 0, _DIGITS
        self._grid = ControlGrid(cols=_COLUMNS, line=theme.TARGET, spacing=dp(2))
        self._other_digits = PushButton(largest=sp(16), action=self._swap_digits)
        others = holding(
            ControlRow(spacing=dp(4)),
            PushButton(text=colour_text(WHITE_SIDE), action=partial(self._choose, Side(WHITE_SIDE, 0))),
            PushButton(text=_("More colours"), largest=sp(15), action=self._next_colours),
            self._other_digits,
            PushButton(icon="erase", action=partial(self.edit, draft.erase)),
        )
        self.banner.height = dp(44)
        fill(self, (self.banner, self._grid, others))
        self._show_keys()

    def refresh(self) -> None:
        draft, asked = self.draft, self.draft.asked
        if not draft.started:
            self.banner.show(_("Tap where the tile goes."))
        elif asked is None:
            super().refresh()
        elif asked[0] == draft.cell:
            self.banner.show(_("Which is the new tile's outlined side?"), "asking")
        else:
            self.banner.show(_("Which is the neighbour's outlined side?"), "asking")
        for key in self._grid.children:
            key.opacity = 1 if asked and draft.colour in (None, key.piece.colour) else 0.35

    def take_key(self, letter: str) -> bool:
        """A colour's initial, again for the next colour with that initial, and then a digit."""
        draft, named = self.draft, [c for c in self._colours if colour_text(c).startswith(letter)]
        if letter.isdecimal() and draft.colour:
            self._choose(Side(draft.colour, int(letter)))
        elif named:
            draft.colour = named[(named.index(draft.colour) + 1) % len(named) if draft.colour in named else 0]
            self.refresh()
            self.banner.show(colour_text(draft.colour), "asking")
        return letter.isdecimal() or bool(named)

    def _choose(self, side: Side) -> None:
        if self.draft.asked:
            self.edit(self.draft.choose_side, side)
            if self.finished and not self.draft.asked:
                self.finished()

    def _next_colours(self) -> None:
        following = self._first_colour + _COLUMNS
        self._first_colour = following if following < len(self._colours) else 0
        self._show_keys()

    def _swap_digits(self) -> None:
        self._digits = self._digits[::-1]
        self._show_keys()

    def _show_keys(self) -> None:
        colours, (digits, others) = self._colours[self._first_colour :][:_COLUMNS], self._digits
        sides = (Side(colour, digit) for digit in digits for colour in colours)
        self._grid.cols, self._other_digits.text = len(colours), " ".join(map(str, others))
        fill(self._grid, (PieceKey(side, partial(self._choose, side)) for side in sides))
        self.refresh()
