"""`companion read`: what lies on a square grid in one photo."""

import json
from pathlib import Path

import click

from companion.cli.blame import blaming
from companion.cli.options import ANY_PATH, json_option
from companion.formats import FORMAT_VERSION
from companion.formats.tiles import write_placement
from companion.games.cells import cell_name
from companion.games.pieces import Placement, Surface
from companion.observation import Sight
from companion.table.photo_files import PhotoFiles
from companion.table.reading import SURE
from companion.vision.squares.reader import SquareReader
from companion.vision.squares.tiles import ANY_TILE
from companion.words.language import _
from companion.words.pieces import piece_text
from companion.words.questions import advice_text


@click.command()
@click.argument("photo", type=ANY_PATH)
@click.option("--since", type=ANY_PATH, metavar="EARLIER", help="Leave out the tiles that are in this photo.")
@json_option
def read(photo: Path, since: Path | None, as_json: bool) -> None:
    """Say what lies on a square grid, of any game, in one photo."""
    reader, files = SquareReader(ANY_TILE), PhotoFiles()
    with blaming(since or photo):
        observation = files.observe(since or photo, reader.begin)
    if since:
        with blaming(photo):
            observation = files.observe(photo, reader.look)
    views = sorted(observation.cells.items(), key=lambda item: item[0][::-1])
    tiles = {
        Placement(cell, view.readings[0].piece): view.certainty * view.readings[0].confidence
        for cell, view in views
        if view.sight is Sight.OCCUPIED
    }
    size = len(reader.layout.board)
    if as_json:
        listed = [
            write_placement(tile, Surface.SQUARES) | {"confidence": round(sure, 3)}
            for tile, sure in tiles.items()
        ]
        click.echo(
            json.dumps(
                {"format": FORMAT_VERSION, "size": size, "tiles": listed, "advice": observation.advice}
            )
        )
        return
    click.echo(_("A grid of {size} × {size}.").format(size=size))
    for tile, sure in tiles.items():
        click.echo(f"{cell_name(tile.cell):>4}  {piece_text(tile.piece)}" + f"  ({sure:.0%})" * (sure < SURE))
    for advice in observation.advice:
        click.echo(advice_text(advice))
