"""Digits, signs and the joker."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from kivy.metrics import dp, sp
from kivy.uix.widget import Widget

from companion.games.pieces import ACROSS, Colour, Tile
from companion.games.protocol import Game
from companion.games.questions import Question
from companion.games.ruling import Fault
from companion.ui.entry.keypad import Keypad
from companion.ui.entry.square_draft import SquareDraft
from companion.ui.language import _
from companion.ui.widgets.boxes import Grid, Row, fill, holding
from companion.ui.widgets.buttons import Push
from companion.ui.widgets.pieces import PieceKey
from companion.ui.widgets.text import Fitted
from companion.words import colour_text

_SIGN_ORDER = "+-x/="
_DIGIT_ORDER = "1234567890"


class SquareKeypad(Keypad):
    def __init__(self, draft: SquareDraft, changed: Callable[[], object]) -> None:
        super().__init__(changed)
        self.draft: SquareDraft = draft
        digits, others = (
            [PieceKey(tile, partial(self.edit, draft.lay, tile)) for tile in tiles]
            for tiles in keys_of(draft.game)
        )
        self._turn = Push(tone="primary", largest=sp(24), action=partial(self.edit, draft.turn))
        erase = Push(icon="⌫", largest=sp(20), action=partial(self.edit, draft.erase))
        self._keys = holding(Grid(cols=6, line=dp(56)), *digits[:5], erase, *digits[5:], self._turn, *others)
        self.refresh()

    def refresh(self) -> None:
        draft, ruling = self.draft, self.draft.ruling
        self._turn.icon = "→" if draft.direction == ACROSS else "↓"
        if not draft.placements:
            self.banner.show(
                _("Type the tiles. The arrow changes direction.")
                if draft.started
                else _("Tap the first square.")
            )
        elif Fault.NOT_AN_EQUATION in ruling.faults:
            self.banner.show(_("Not an equation yet"), "asking")
        else:
            super().refresh()
        question = draft.question
        fill(self, (self._colour_choices(question) if question else None, self.banner, self._keys))

    def _colour_choices(self, question: Question) -> Widget:
        keys = (
            PieceKey(
                tile, partial(self.edit, self.draft.answer, question, tile), colour_text(tile.colour or "")
            )
            for tile in question.choices
            if isinstance(tile, Tile)
        )
        prompt = Fitted(text=_("Which colour?"), bold=True, largest=sp(16), size_hint_x=1.3)
        return holding(Row(height=dp(68), spacing=dp(4)), prompt, *keys)


def keys_of(game: Game) -> tuple[list[Tile], list[Tile]]:
    """Digits, with no colour until it matters; then the faces that come in one colour, and the joker."""
    colours: dict[str | None, set[Colour | None]] = defaultdict(set)
    for tile in game.tiles:
        colours[tile.face].add(tile.colour)
    digits = [Tile(face) for face in _DIGIT_ORDER if face in colours]
    return digits, [Tile(face, *colours[face]) for face in (*_SIGN_ORDER, None) if face in colours]
