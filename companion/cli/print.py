"""`companion print`: a game's board and tiles as a PDF."""

from pathlib import Path

import click

from companion.cli.shared_options import ANY_PATH, game_argument, writing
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
@click.option(
    "--save-ink",
    is_flag=True,
    help="White tiles and squares with coloured borders. For play by touch: the camera can't read them.",
)
def print(game: str, paper: str, output: Path | None, board: Path | None, save_ink: bool) -> None:
    """Write a PDF of a game's board, tiles and rules, at true scale."""
    chosen = GAMES[game]
    output = output or Path(f"{game}-{paper}{'-save-ink' if save_ink else ''}.pdf")
    if not chosen.contents:
        raise InputError(game, _("there is no printable box for this game"))
    if board and not chosen.layout.board:
        raise InputError("--board", _("this game has no board"))
    if output.suffix.lower() != ".pdf":
        raise InputError(output, _("the file's name must end in .pdf"))
    layout = MovesFile(board, chosen).match.layout if board else None
    pdf = printable(chosen, Paper(paper), layout, save_ink=save_ink)
    with writing(output):
        output.write_bytes(pdf)
    click.echo(_("Wrote {file}. Print it at actual size (100 %).").format(file=output))
