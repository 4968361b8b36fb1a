"""Making the board on screen match the one on the table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.metrics import dp

from companion.games.pieces import SQUARE_COLOURS, Cell, Colour, Layout
from companion.games.protocol import Game
from companion.match.match import Match
from companion.match.setup import Setup
from companion.ui import theme
from companion.ui.drawing.palette import TILE_PAINTS
from companion.ui.drawing.scene import Scene
from companion.ui.entry.board_draft import PLAIN, BoardDraft
from companion.ui.language import _
from companion.ui.photo_reader import read_once
from companion.ui.screens.files import choose_photo
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.boxes import Grid, fill, holding
from companion.ui.widgets.buttons import Push
from companion.ui.widgets.choices import Stepper, Toggle
from companion.ui.widgets.pieces import PaintKey
from companion.words import colour_text

_SIZES = range(5, 26, 2)  # Odd, for a centre square.


class BoardEditorScreen(TitledPage):
    def __init__(self, shell: Shell, game: Game, scene: Scene, save: Callable[[Layout], object]) -> None:
        """With tiles in the scene, only the colours can change: another size would move the centre."""
        super().__init__(shell, title=_("The board"))
        self._game, self._scene, self._save = game, scene, save
        self.draft = BoardDraft(scene.layout.board)
        blank = TILE_PAINTS[Colour.WHITE]._replace(symbol="")
        brushes = {PLAIN: (blank, _("plain"))}
        brushes |= {letter: (TILE_PAINTS[c], colour_text(c)) for letter, c in SQUARE_COLOURS.items()}
        self._brushes = {
            letter: PaintKey(paint, name, partial(self._take, letter))
            for letter, (paint, name) in brushes.items()
        }
        fill(self.ids.brushes, self._brushes.values())
        self._take(next(iter(SQUARE_COLOURS)))
        self._load(scene.layout.board)

    def paint(self, cell: Cell) -> None:
        self._change(self.draft.paint, cell)

    def save(self) -> None:
        self._save(self._game.check_layout(Layout(self.draft.board, self._scene.layout.start)))
        self.shell.back()

    def _take(self, letter: str) -> None:
        self.draft.brush = letter
        for own, key in self._brushes.items():
            key.select(own == letter)

    def _load(self, board: tuple[str, ...]) -> None:
        draft = self.draft
        self._change(draft.load, board)
        mirror = Toggle(_("Mirror each tap"), "", draft.mirrored, partial(setattr, draft, "mirrored"))
        if self._scene.tiles:
            fill(self.ids.controls, [mirror])
            return
        starts = holding(
            Grid(cols=3, line=dp(56)),
            Push(text=_("Our board"), action=partial(self._load, self._game.layout.board)),
            Push(text=_("Blank"), action=partial(self._change, draft.wipe)),
            Push(text=_("From a photo"), action=partial(choose_photo, self.shell, self._learn)),
        )
        width = Stepper(_("Width"), _SIZES, len(board[0]), partial(self._change, draft.set_width))
        height = Stepper(_("Height"), _SIZES, len(board), partial(self._change, draft.set_height))
        fill(self.ids.controls, (mirror, width, height, starts))

    def _learn(self, photo: Path) -> None:
        seen = Match(Setup(self._game.name))
        read_once(self.shell, seen, photo, lambda: self._load(seen.layout.board))

    def _change(self, change: Callable[..., object], *arguments: object) -> None:
        change(*arguments)
        self.ids.stage.scene = Scene(self._scene.surface, Layout(self.draft.board), self._scene.tiles)


theme.load_layout(__file__)
