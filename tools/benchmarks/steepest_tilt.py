"""Score the same rendered games from lower and lower, as a tablet propped beside the board would see them."""

import argparse
from collections import Counter
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import numpy as np

from tools.benchmarks.algorix_accuracy import graded
from tools.render.fonts import held_out_fonts
from tools.render.squares.boards import random_rows
from tools.render.squares.photos import Conditions, Table, photograph_game
from tools.render.squares.play import invent_game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--cache", type=Path, default=Path("build/accuracy"), help="where the photos are kept"
    )
    parser.add_argument("--boxes", type=int, default=5)
    options = parser.parse_args()
    for tilt in (40, 50, 55, 60, 65):
        total: Counter[str] = Counter()
        for box in range(options.boxes):
            folder, rng = options.cache / f"tilt-{tilt}-{box}", np.random.default_rng([7, box])
            if not folder.with_suffix(".json").exists():
                rows = random_rows(rng, 15)
                table = Table(rng, rows, held_out_fonts(), Conditions(90, tilt, picture_size=(1920, 1440)))
                photograph_game(invent_game(rng, rows, 8), table, folder)
            with redirect_stdout(StringIO()):
                total.update(graded(folder))
        counts = (f"{total[key]} {key}" for key in ("moves", "right", "silently_wrong", "asked", "unread"))
        print(f"{tilt}°:", ", ".join(counts), flush=True)


if __name__ == "__main__":
    main()
