"""What the keypads of both surfaces share."""

from collections.abc import Callable

from kivy.metrics import dp

from companion.games.pieces import Cell
from companion.ui.entry.draft import Draft
from companion.ui.language import _
from companion.ui.widgets.containers import Column
from companion.ui.widgets.rulings import Banner, mood_of
from companion.words.rulings import headline


class Keypad(Column):
    """Keys that edit a draft, under its verdict so far. It calls `changed` after each."""

    draft: Draft

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__(spacing=dp(6))
        self._changed = changed
        self.banner = Banner()
        # For a move whose last key is known to be its last.
        self.finished: Callable[[], object] | None = None

    def tap(self, cell: Cell) -> None:
        self.edit(self.draft.tap, cell)

    def edit(self, change: Callable[..., object], *arguments: object) -> None:
        change(*arguments)
        self.refresh()
        self._changed()

    def refresh(self) -> None:
        ruling = self.draft.ruling
        if self.draft.shows_verdict:
            self.banner.show(headline(ruling), mood_of(ruling.verdict))
        else:
            self.banner.show(_("The verdict comes when the turn ends."))
