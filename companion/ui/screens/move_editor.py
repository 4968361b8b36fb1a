"""A board and a keypad away from the game: to correct a move, or to try one out."""

from collections.abc import Callable, Collection, Iterable

from kivy.uix.widget import Widget

from companion.games.interface import Game
from companion.games.pieces import Cell, Placement
from companion.games.position import Position
from companion.match.journal import Picture
from companion.match.view import MatchView
from companion.ui import theme
from companion.ui.entry.draft import Draft
from companion.ui.entry.surfaces import keypad_for
from companion.ui.language import _
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.containers import fill
from companion.ui.widgets.dialog import Answer
from companion.ui.widgets.photo import WidePhotoView
from companion.ui.widgets.rulings import finding_rows, working
from companion.words.rulings import headline
from companion.words.summaries import findings_of


class MoveEditorScreen(TitledPage):
    def __init__(
        self,
        shell: Shell,
        title: str,
        game: Game,
        position: Position,
        placements: Iterable[Placement] = (),
        done: Callable[[Draft], object] | None = None,
        *,
        one_move: bool = True,
    ) -> None:
        """`done` takes the draft, and leaves this screen if it is content. Without it, nothing is kept."""
        super().__init__(shell, title=title)
        self._game, self._position, self._done, self._one_move = game, position, done, one_move
        self.ids.done.text = _("Save") if done else _("Explain")
        self.ids.stage.caption = "" if done else _("Nothing here is recorded.")
        self._photo: Widget | None = None
        self._start(placements)

    def show_photo(self, picture: Picture | None, cells: Collection[Cell]) -> None:
        """The evidence to correct the tiles against, in place of the working."""
        if picture:
            self._photo = WidePhotoView(picture, cells, surroundings=0.6, size_hint_y=None)
            self.ids.scroller.bind(height=self._photo.setter("height"))
            self._show()

    def tap(self, cell: Cell) -> None:
        self.keypad.tap(cell)

    def clear(self) -> None:
        self._start(())

    def finish(self) -> None:
        draft = self.keypad.draft
        if self._done:
            self._done(draft)
        else:
            reasons = working(draft.ruling, self._position.tiles, self._game.surface)
            self.shell.ask(headline(draft.ruling), [reasons], Answer(_("OK"), tone="primary"))

    def _start(self, placements: Iterable[Placement]) -> None:
        self.keypad = keypad_for(self._game, self._position, self._show, placements, one_move=self._one_move)
        fill(self.ids.keypad, [self.keypad])
        self._show()

    def _show(self) -> None:
        draft = self.keypad.draft
        self.ids.stage.scene = draft.scene
        findings = findings_of(draft.ruling, self._game.surface) if draft.complete else ()
        fill(self.ids.findings, [self._photo] if self._photo else finding_rows(findings))
        # No tiles at all is a correction too: the player passed.
        self.ids.done.disabled = not draft.complete if draft.placements else self._done is None


def try_a_move(shell: Shell, match: MatchView) -> None:
    shell.open(MoveEditorScreen(shell, _("Is this move legal?"), match.game, match.position))


theme.load_layout(__file__)
