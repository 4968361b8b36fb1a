"""The keys that enter a rack, and the rack so far."""

from collections.abc import Callable, Iterator
from functools import partial

from kivy.metrics import dp, sp
from kivy.uix.widget import Widget

from companion.games.interface import Game
from companion.games.pieces import Hexagon, Piece, Tile
from companion.ui.entry.tile_keys import TileKeys
from companion.ui.hints.rack_draft import RackDraft
from companion.ui.widgets.buttons import Action, PushButton
from companion.ui.widgets.choices import note
from companion.ui.widgets.containers import Column, ControlGrid, fill, holding
from companion.ui.widgets.pieces import PaintKey, PieceKey, PieceView
from companion.words import colour_text


class RackKeypad(Column):
    def __init__(self, game: Game, draft: RackDraft, changed: Action) -> None:
        super().__init__(spacing=dp(6))
        self._draft, self._changed = draft, changed
        self._colours = {
            colour: PaintKey(paint, colour_text(colour), partial(self._edit, draft.choose_colour, colour))
            for colour, paint in draft.paints.items()
        }
        self._digits = [
            PushButton(text=digit, largest=sp(26), action=partial(self._edit, draft.choose_digit, int(digit)))
            for digit in "1234567890"
        ]
        erase = PushButton(icon="erase", largest=sp(20), action=partial(self._edit, draft.erase))
        if draft.paints:
            colours = holding(ControlGrid(cols=6, line=dp(60)), *self._colours.values())
            digits = holding(ControlGrid(cols=6, line=dp(50)), *self._digits[:5], erase, *self._digits[5:])
            fill(self, (note(draft.prompt), colours, digits))
        else:
            fill(self, (note(draft.prompt), TileKeys(game, self._add, erase, Widget(), line=dp(56))))
        self.refresh()

    def _add(self, tile: Tile) -> None:
        self._edit(self._draft.choose_digit, int(tile.face or 0))

    def _edit(self, change: Callable[..., object], *arguments: object) -> None:
        change(*arguments)
        self.refresh()
        self._changed()

    def refresh(self) -> None:
        for colour, key in self._colours.items():
            key.select(colour == self._draft.colour)
        for digit in self._digits:
            digit.disabled = self._draft.colour is None or self._draft.full


def rack_views(draft: RackDraft, tapped: Callable[[Piece], object] | None = None) -> Iterator[Widget]:
    """For a row, in which they shrink to fit."""
    for piece in filter(None, (*draft.pieces, draft.unfinished)):
        widest = dp(84 if isinstance(piece, Hexagon) else 52)
        if tapped and piece in draft.pieces:
            key = PieceKey(piece, partial(tapped, piece), size_hint_max_x=widest)
            key.keys = ""  # A typed digit adds a tile.
            yield key
        else:
            yield PieceView(piece, size_hint_max_x=widest)
