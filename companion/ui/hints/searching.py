"""Runs a search for moves away from the screen's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from companion.games.search import Search
from companion.ui.language import _
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.dialog import Answer

Finding = TypeVar("Finding")


class SearchingPage(TitledPage):
    def __init__(self, shell: Shell, title: str) -> None:
        super().__init__(shell, title=title)
        self._search = Search()

    def closed(self) -> None:
        self._search.cancel()

    def search(self, question: Callable[[Search], Finding], answered: Callable[[Finding], object]) -> None:
        """A search that is stopped answers with its best so far."""
        self._search = search = Search(most=1)
        veil = self.shell.ask(_("Searching…"), [], Answer(_("Stop"), search.cancel), dismissable=False)

        def finished(finding: Future[Finding]) -> None:
            veil.close()
            if self.shell.page is self:
                answered(finding.result())

        self.shell.worker.run(partial(question, search), finished)
