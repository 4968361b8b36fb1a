"""Compare a late HEXAMINOS move with an early one, and with an ALGORIX move in pictures of the same size.

python -m tools.benchmarks.hexaminos_speed CACHE
"""

import time
from dataclasses import replace
from pathlib import Path
from statistics import median

import click
import cv2
import numpy as np

from calibration.pictures import photos_in
from companion.match.match import Match
from companion.match.setup import Setup
from tools.photo_game import PhotoGame
from tools.render.fonts import bundled_fonts
from tools.render.hexagons.folders import write_game
from tools.render.hexagons.play import play
from tools.render.hexagons.sample import plain_box
from tools.render.hexagons.scene import Mount, deal, steady_scene
from tools.render.squares.boards import random_rows
from tools.render.squares.photos import Conditions, Table, photograph_game
from tools.render.squares.play import invent_game

PICTURE_SIZE = (1920, 1440)
TILT = 15


def hexaminos_photos(cache: Path, mount: Mount) -> Path:
    folder = cache / f"hexaminos-{mount}"
    if not folder.with_suffix(".json").exists():
        rng = np.random.default_rng(1)
        scene = steady_scene(rng, plain_box(rng), PICTURE_SIZE, 100)
        scene.camera, scene.mount = replace(scene.camera, tilt=TILT), mount
        deal(scene)
        write_game(folder, scene, play(rng, scene.box, slips=False))
    return folder


def algorix_photos(cache: Path, mount: Mount) -> Path:
    folder = cache / f"algorix-{mount}"
    if not folder.with_suffix(".json").exists():
        rng = np.random.default_rng(1)
        rows = random_rows(rng, 15)
        conditions = Conditions(65, TILT, handheld=mount is not Mount.FIXED, picture_size=PICTURE_SIZE)
        photograph_game(invent_game(rng, rows, 16), Table(rng, rows, bundled_fonts(), conditions), folder)
    return folder


def milliseconds(game: str, folder: Path) -> list[float]:
    """Processor time from each file to its recorded ruling. The first photo sets up the table."""
    played, times = PhotoGame(Match(Setup(game))), [time.process_time()]
    for photo in photos_in(folder):
        played.take(photo)
        times.append(time.process_time())
    return [1000 * float(seconds) for seconds in np.diff(times)]


@click.command()
@click.argument("cache", type=click.Path(path_type=Path))
@click.option("--repeats", default=3, help="Each photo's least time over this many runs counts.")
def main(cache: Path, repeats: int) -> None:
    cv2.setNumThreads(1)
    for mount in Mount:
        folders = {"hexaminos": hexaminos_photos(cache, mount), "algorix": algorix_photos(cache, mount)}
        runs = [[milliseconds(*pair) for pair in folders.items()] for _ in range(repeats)]
        hexaminos, algorix = (np.min(times, axis=0).tolist() for times in zip(*runs, strict=True))
        move, other = median(hexaminos[1:]), median(algorix[1:])
        click.echo(
            f"{mount}: 5th tile {hexaminos[5]:.0f} ms, 48th {hexaminos[48]:.0f} ms "
            f"({hexaminos[48] / hexaminos[5]:.2f} times); "
            f"last five over first five {median(hexaminos[-5:]) / median(hexaminos[1:6]):.2f}; "
            f"a move {move:.0f} ms, in ALGORIX {other:.0f} ms ({move / other:.2f} times); "
            f"first photo {hexaminos[0]:.0f} ms ({hexaminos[0] / move:.1f} times a move), "
            f"in ALGORIX {algorix[0] / other:.1f} times"
        )


if __name__ == "__main__":
    main()
