"""Compare scoring 12-megapixel photos with decoding them, and measure the memory that scoring takes."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean, median

import cv2
import numpy as np

from calibration.pictures import photos_in
from companion.match.match import Match
from companion.match.setup import Setup
from tools.photo_game import PhotoGame
from tools.render.fonts import bundled_fonts
from tools.render.squares.boards import random_rows
from tools.render.squares.photos import Conditions, Table, photograph_game
from tools.render.squares.play import invent_game

TWELVE_MEGAPIXELS = (4032, 3024)


def rendered(folder: Path, handheld: bool) -> Path:
    if not folder.with_suffix(".json").exists():
        rng = np.random.default_rng(3)
        rows = random_rows(rng, 15)
        conditions = Conditions(140, tilt=20, handheld=handheld, picture_size=TWELVE_MEGAPIXELS)
        photograph_game(invent_game(rng, rows, 16), Table(rng, rows, bundled_fonts(), conditions), folder)
    return folder


def measure(game: str, folder: Path) -> None:
    """In processor time on one thread, so that neither a busy machine nor a second core flatters it."""
    played, decoding, scoring = PhotoGame(Match(Setup(game))), [], []
    for photo in photos_in(folder):
        started = time.process_time()
        cv2.imread(str(photo))
        decoded = time.process_time()
        played.take(photo)
        decoding.append(decoded - started)
        scoring.append(time.process_time() - decoded)
    print(f"{folder.name}: {len(scoring)} photos, decoded in {1000 * median(decoding):.0f} ms each")
    print(f"  scoring, its own decoding included: {median(scoring[1:]) / median(decoding):.2f} times that")
    print(f"  the first photo: {scoring[0] / median(scoring[1:]):.1f} times a later one")
    print(f"  the whole game, finding the grid included: {mean(scoring) / mean(decoding):.2f} times")
    print(f"  peak memory of `companion score`: {peak_megabytes(game, folder):.0f} MB")


def peak_megabytes(game: str, folder: Path) -> float:
    # Linux's own figure for the process: that of `getrusage` would include this one's, from before the fork.
    report = "import atexit; atexit.register(lambda: print(open('/proc/self/status').read()))"
    program = f"{report}; from companion.cli import main; main()"
    command = [sys.executable, "-c", program, "score", game, os.fspath(folder)]
    status = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, default=Path("build/speed"), help="where the photos are kept")
    parser.add_argument("--also", nargs=2, metavar=("GAME", "FOLDER"), help="measure these photos too")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    measure("algorix", rendered(options.cache / "on-a-stand", handheld=False))
    measure("algorix", rendered(options.cache / "handheld", handheld=True))
    if options.also:
        measure(options.also[0], Path(options.also[1]))


if __name__ == "__main__":
    main()
