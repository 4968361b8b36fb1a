"""Making the board on screen match the one on the table."""

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from calibration.board_matching import PLAIN
from companion.games.interface import Game
from companion.games.pieces import SQUARE_COLOURS, Cell, Colour, Layout
from companion.ui import theme
from companion.ui.drawing.paints import TILE_PAINTS
from companion.ui.drawing.scene import Scene
from companion.ui.entry.board_draft import BoardDraft, board_sides
from companion.ui.language import _
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.buttons import PushButton
from companion.ui.widgets.choices import Stepper, Toggle
from companion.ui.widgets.containers import ControlGrid, fill, holding
from companion.ui.widgets.pieces import PaintKey
from companion.words import colour_text


class BoardEditorScreen(TitledPage):
    def __init__(
        self,
        shell: Shell,
        game: Game,
        scene: Scene,
        save: Callable[[Layout], object],
        name: Widget | None = None,
    ) -> None:
        """With tiles in the scene, only the colours can change: another size would move the centre."""
        super().__init__(shell, title=_("The board"))
        self._game, self._scene, self._save, self._name = game, scene, save, name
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
        layout = self._game.check_layout(Layout(self.draft.board, self._scene.layout.start))
        self.shell.back()
        self._save(layout)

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
            ControlGrid(cols=2, line=dp(48)),
            PushButton(text=_("The app's own board"), action=partial(self._load, self._game.layout.board)),
            PushButton(text=_("Blank"), action=partial(self._change, draft.wipe)),
        )
        sides = board_sides(self._game)
        width = Stepper(_("Width"), sides, len(board[0]), partial(self._change, draft.set_width))
        height = Stepper(_("Height"), sides, len(board), partial(self._change, draft.set_height))
        fill(self.ids.controls, (mirror, width, height, starts, self._name))

    def _change(self, change: Callable[..., object], *arguments: object) -> None:
        change(*arguments)
        self.ids.stage.scene = Scene(self._scene.surface, Layout(self.draft.board), self._scene.tiles)


theme.load_layout(__file__)
