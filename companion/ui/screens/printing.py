"""Saving a box to print, as a PDF."""

from functools import partial

from companion.games.protocol import Game
from companion.kit import Paper, printable
from companion.ui.language import _
from companion.ui.screens.exporting import Save, ask_where
from companion.ui.shell import Shell


def offer_printing(shell: Shell, game: Game) -> None:
    def choose(paper: Paper) -> None:
        ask_where(shell, f"{game.name}-{paper.name.lower()}", ".pdf", partial(draw, paper))

    def draw(paper: Paper, save: Save) -> None:
        advice = _("Print it at actual size, and check the ruler on the page before you cut.")
        shell.worker.run(partial(printable, game, paper), lambda drawn: save(drawn.result(), advice))

    papers = {Paper.A4: "A4", Paper.LETTER: _("US Letter")}
    shell.offer(
        _("Which paper?"),
        [("▯", name, partial(choose, paper)) for paper, name in papers.items()],
    )
