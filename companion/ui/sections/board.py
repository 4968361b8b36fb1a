"""The board to play on."""

from collections.abc import Iterator

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.games.pieces import Layout
from companion.ui.drawing.scene import Scene
from companion.ui.language import _
from companion.ui.screens.board_editor import BoardEditorScreen
from companion.ui.sections.section import Section
from companion.ui.widgets.board import BoardView
from companion.ui.widgets.buttons import Push
from companion.ui.widgets.choices import note


class BoardSection(Section):
    icon = "⊞"

    @property
    def title(self) -> str:
        return _("Board")

    def summary(self) -> str:
        board = self.plan.layout.board
        whose = _("Your board") if self.plan.game in self.plan.boards else _("Our board")
        return f"{whose}  ·  {len(board[0])} × {len(board)}"

    def controls(self) -> Iterator[Widget]:
        game = self.plan.chosen_game
        scene = Scene(game.surface, self.plan.layout)
        yield BoardView(scene=scene, movable=False, size_hint_y=None, height=dp(270))
        yield note(
            _("Our board is our own design, not the published one. With photos, yours is learnt at once.")
        )
        yield Push(
            text=_("Edit the board"),
            icon="✎",
            size_hint_y=None,
            height=dp(56),
            action=lambda: self.shell.open(BoardEditorScreen(self.shell, game, scene, self._use)),
        )

    def _use(self, layout: Layout) -> None:
        self.plan.boards[self.plan.game] = layout.board
        if layout.board == self.plan.chosen_game.layout.board:
            del self.plan.boards[self.plan.game]
