"""`companion print`: a game's board and tiles as a PDF."""

from pathlib import Path

import click

from companion.cli.options import ANY_PATH, game_argument, writing
from companion.errors import InputError
from companion.formats.moves_in import MovesFile
from companion.games.registry import GAMES
from companion.kit import Paper, printable
from companion.words.language import _


@click.command()
@game_argument
@click.option(
    "--paper",
    type=click.Choice([paper.value for paper in Paper], case_sensitive=False),
    default=Paper.A4.value,
    show_default=True,
)
@click.option(
    "--output", "-o", type=ANY_PATH, metavar="FILE", help="By default GAME-PAPER.pdf, in this folder."
)
@click.option(
    "--board", type=ANY_PATH, metavar="FILE", help="Print the board of this file of moves, not ours."
)
def print(game: str, paper: str, output: Path | None, board: Path | None) -> None:
    """Write a PDF of a game's board and tiles, at true scale."""
    chosen = GAMES[game]
    output = output or Path(f"{game}-{paper}.pdf")
    if not chosen.contents:
        raise InputError(game, _("there is no printable box for this game"))
    if board and not chosen.layout.board:
        raise InputError("--board", _("this game has no board"))
    if output.suffix.lower() != ".pdf":
        raise InputError(output, _("the file's name must end in .pdf"))
    pdf = printable(chosen, Paper(paper), MovesFile(board, chosen).match.layout if board else None)
    with writing(output):
        output.write_bytes(pdf)
    click.echo(_("Wrote {file}. Print it at actual size (100 %).").format(file=output))
