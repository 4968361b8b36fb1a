"""`companion read`: what lies on a square grid in one photo."""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from calibration.pictures import longer_side
from companion.cli.file_errors import blaming
from companion.cli.shared_options import ANY_PATH, json_option
from companion.formats import FORMAT_VERSION
from companion.formats.moves_out import write_question
from companion.formats.tiles import write_placement
from companion.games.cells import cell_name
from companion.games.pieces import Surface
from companion.inputs.grid_reading import GridReading
from companion.inputs.photo_files import PhotoFiles
from companion.observation import SURE
from companion.vision.squares.reader import SquareReader
from companion.vision.squares.tiles import ANY_TILE
from companion.words.pieces import board_size_text, piece_text
from companion.words.questions import advice_text, question_text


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
    reading = GridReading.of(reader, observation, longer_side(photo), is_move=bool(since))
    click.echo(json.dumps(_as_json(reading)) if as_json else "\n".join(_lines(reading)))


def _as_json(reading: GridReading) -> dict[str, object]:
    return {
        "format": FORMAT_VERSION,
        "size": len(reading.board),
        "board": reading.board,
        "corners": reading.corners.round(1).tolist(),
        "tiles": [
            write_placement(tile, Surface.SQUARES) | {"confidence": round(sure, 3)}
            for tile, sure in reading.tiles.items()
        ],
        "questions": [write_question(question, Surface.SQUARES) for question in reading.questions],
        "advice": reading.advice,
    }


def _lines(reading: GridReading) -> Iterator[str]:
    yield board_size_text(reading.board)
    for tile, sure in reading.tiles.items():
        yield f"{cell_name(tile.cell):>4}  {piece_text(tile.piece)}" + f"  ({sure:.0%})" * (sure < SURE)
    for question in reading.questions:
        yield question_text(question, choices=True)
    yield from map(advice_text, reading.advice)
