"""Saving a box to print, as a PDF."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from companion.games.protocol import Game
from companion.kit import Paper, printable
from companion.ui.language import _
from companion.ui.screens.exporting import ask_where, save_new
from companion.ui.shell import Shell


def offer_printing(shell: Shell, game: Game) -> None:
    def draw(paper: Paper, folder: Path) -> None:
        shell.worker.run(partial(printable, game, paper), partial(save, paper, folder))

    def save(paper: Paper, folder: Path, drawn: Future[bytes]) -> None:
        advice = _("Print it at actual size, and check the ruler on the page before you cut.")
        save_new(shell, folder, f"{game.name}-{paper.name.lower()}", ".pdf", drawn.result(), advice)

    papers = {Paper.A4: "A4", Paper.LETTER: _("US Letter")}
    shell.offer(
        _("Which paper?"),
        [("▯", name, partial(ask_where, shell, partial(draw, paper))) for paper, name in papers.items()],
    )
