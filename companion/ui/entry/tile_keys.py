"""A key for each face of a game's square tiles."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from kivy.metrics import sp
from kivy.uix.widget import Widget

from companion.games.interface import Game
from companion.games.pieces import Colour, Tile
from companion.ui.widgets.buttons import PushButton
from companion.ui.widgets.containers import ControlGrid, fill
from companion.ui.widgets.pieces import PieceKey

_SIGN_ORDER = "+-x/="
_DIGIT_ORDER = "1234567890"


class TileKeys(ControlGrid):
    """Digits have no colour until it matters. `first` and `second` end the two rows of digits.

    If the box has tiles of 10 or more, a `tens_key` makes one tile of the next two digits.
    """

    def __init__(
        self,
        game: Game,
        chosen: Callable[[Tile], object],
        first: Widget,
        second: Widget,
        line: float,
        tens_key: bool = True,
    ) -> None:
        super().__init__(cols=6, line=line)
        self._chosen = chosen
        self._tens: str | None = None  # While a two-digit tile is being typed.
        colours: dict[str | None, set[Colour | None]] = defaultdict(set)
        for tile in game.tiles:
            colours[tile.face].add(tile.colour)
        digits = [PieceKey(Tile(face), partial(self._type, face)) for face in _DIGIT_ORDER]
        signs = (Tile(face, *colours[face]) for face in (*_SIGN_ORDER, None) if face in colours)
        others: list[Widget] = [PieceKey(tile, partial(chosen, tile)) for tile in signs]
        self._two_digits = PushButton(text="10+", largest=sp(18), action=self._switch)
        others += [self._two_digits] * (tens_key and any(len(face or "") > 1 for face in colours))
        fill(self, (*digits[:5], first, *digits[5:], second, *others))

    def _type(self, digit: str) -> None:
        if self._tens == "":
            self._show(digit)
        else:
            face = str(int((self._tens or "") + digit))
            self._show(None)
            self._chosen(Tile(face))

    def _switch(self) -> None:
        self._show("" if self._tens is None else None)

    def _show(self, tens: str | None) -> None:
        self._tens, key = tens, self._two_digits
        key.text, key.tone = ("10+", "plain") if tens is None else (tens.ljust(2, "_"), "primary")
