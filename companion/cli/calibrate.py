"""`companion calibrate`: save what one photo shows of a board, or where the starting hexagons lie."""

import re
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from calibration.arrays import Image, Points
from calibration.grid.geometry import LARGEST_SIZE, SMALLEST_SIZE
from calibration.overlay import grid_overlay, outlined
from calibration.pictures import encode_jpeg, load_picture, longer_side
from calibration.profile import Corners, Marks, Profile
from companion.cli.file_errors import blaming
from companion.cli.shared_options import ANY_PATH, writing
from companion.errors import InputError
from companion.games.questions import Doubt, square_question
from companion.vision.squares.reader import SquareReader
from companion.vision.squares.tiles import ANY_TILE
from companion.words.language import _
from companion.words.pieces import board_size_text
from companion.words.questions import advice_text, question_text

_DETAIL = 3_000  # Pixels. A calibration is made once, so it can afford more than a move.


@click.command()
@click.argument("photo", type=ANY_PATH)
@click.option(
    "--out", type=ANY_PATH, default="profile.json", show_default=True, help="Where to save the profile."
)
@click.option(
    "--size", type=click.IntRange(SMALLEST_SIZE, LARGEST_SIZE), help="How many squares wide the board is."
)
@click.option(
    "--rows", type=click.IntRange(SMALLEST_SIZE, LARGEST_SIZE), help="How many squares high, if it is oblong."
)
@click.option(
    "--corners", metavar="POINTS", help="The four outer corners of the squares, in pixels: 'x,y x,y x,y x,y'."
)
@click.option(
    "--starting-tiles", metavar="POINTS", help="For hexagons, the two tiles' centres, in pixels: 'x,y x,y'."
)
def calibrate(
    photo: Path,
    out: Path,
    size: int | None,
    rows: int | None,
    corners: str | None,
    starting_tiles: str | None,
) -> None:
    """Save a profile for `score --profile`, and beside it a picture of what was found."""
    overlay_path = out.with_name(f"{out.stem}-overlay.jpg")
    if photo.resolve() in (out.resolve(), overlay_path.resolve()):
        raise InputError(out, _("this would overwrite the photo"))
    with blaming(photo):
        picture = load_picture(photo, _DETAIL)
        zoom = max(picture.shape) / longer_side(photo)
        if starting_tiles:
            profile, overlay = _hexagons(picture, _points("--starting-tiles", starting_tiles, 2) * zoom)
        else:
            profile, overlay = _squares(
                picture, size, rows, _points("--corners", corners, 4) * zoom if corners else None
            )
    with writing(out):
        profile.save(out)
        overlay_path.write_bytes(encode_jpeg(overlay))
    click.echo(_("Saved {profile}. Check {overlay}.").format(profile=out, overlay=overlay_path))


def _squares(
    picture: Image, size: int | None, rows: int | None, corners: Points | None
) -> tuple[Profile, Image]:
    if size is None and (rows or corners is not None):
        raise InputError("--rows" if rows else "--corners", _("give --size too"))
    profile = Profile(size=size, rows=rows if rows != size else None)
    if corners is not None:
        first, second, third, fourth = ((x, y) for x, y in corners.tolist())
        try:
            profile = replace(profile, corners=Corners(picture.shape[1::-1], (first, second, third, fourth)))
        except ValueError as error:
            raise InputError("--corners", _("the four corners don't enclose a board")) from error
    reader = SquareReader(ANY_TILE, profile)
    observation = reader.begin(picture)
    board, unsure = reader.layout.board, observation.unsure_squares
    questions = [question for question in observation.questions if question.doubt is Doubt.BOARD_EXTENT]
    questions += [square_question(cell, letters) for cell, letters in unsure.items()]
    lines = [
        board_size_text(board),
        *map(" ".join, board),
        *(question_text(question, choices=True) for question in questions),
        *map(advice_text, observation.advice),
    ]
    click.echo("\n".join(lines))
    profile = replace(Profile().with_board(board), corners=profile.corners)
    return profile, grid_overlay(picture, reader.view.grid, board, unsure)


def _hexagons(picture: Image, centres: Points) -> tuple[Profile, Image]:
    from companion.vision.faces import FaceReader
    from companion.vision.hexagons import HexagonReader

    first, second = ((x, y) for x, y in (centres / picture.shape[1::-1]).tolist())
    try:
        marks = Marks(first, second)
    except ValueError as error:
        raise InputError("--starting-tiles", _("mark two different tiles, inside the picture")) from error
    evidence = HexagonReader(FaceReader(), marks).begin(picture).evidence
    assert evidence
    return Profile(starting_tiles=marks), outlined(evidence.picture, list(evidence.outlines.values()))


def _points(option: str, text: str, count: int) -> Points:
    numbers = re.findall(r"-?\d{1,6}(?:\.\d+)?", text.replace("−", "-"))
    if len(numbers) != 2 * count:
        raise InputError(option, _("give {count} points, each as x,y").format(count=count))
    return np.array(numbers, float).reshape(count, 2)
