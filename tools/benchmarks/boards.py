"""Read rendered publishers' boards, with margins and fonts that were kept out of training."""

import argparse
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.errors import CalibrationError
from calibration.pictures import load_picture
from companion.inputs.grid_reading import GridReading
from companion.vision.faces import FaceReader
from companion.vision.squares.reader import SquareReader
from companion.vision.squares.tiles import ANY_TILE
from tools.render.fonts import held_out_fonts
from tools.render.squares.board_samples import taken_squares
from tools.render.squares.boards import random_rows
from tools.render.squares.editions import Edition
from tools.render.squares.margins import HELD_OUT_MARGINS
from tools.render.squares.other_games import Square, TileSet
from tools.render.squares.photos import Conditions, Table
from tools.render.squares.tiles import draw_tiles

KINDS = ("four colours", "any colours", "puzzle")


def render(seed: int, number: int, folder: Path) -> None:
    """A board with any game's tiles on it and then, unless it is a puzzle, with one move more."""
    rng, kind, fonts = np.random.default_rng([seed, number]), KINDS[number % len(KINDS)], held_out_fonts()
    size = 9 if kind == "puzzle" else int(rng.choice([11, 13, 14, 15, 15, 17, 19]))
    rows = ("." * size,) * size if kind == "puzzle" else random_rows(rng, size, most=0.35)
    table = Table(rng, rows, fonts, Conditions(rng.uniform(30, 56), rng.uniform(0, 35)))
    edition = (
        Edition.puzzle(rng, table.paints, HELD_OUT_MARGINS)
        if kind == "puzzle"
        else Edition.random(rng, table.paints, HELD_OUT_MARGINS, any_colours=kind == "any colours")
    )
    table.reprint(edition)
    tile_set = TileSet.random(rng, fonts, table.paints, edition.style.paints["."])
    before = taken_squares(rng, size) if kind != "puzzle" and rng.random() < 0.6 else []
    move = [] if kind == "puzzle" else _move(rng, size, before)
    old, new = tile_set.laid(rng, before), tile_set.laid(rng, move)
    corners = table.camera.to_pixels(np.array([(0, 0), (size, 0), (size, size), (0, size)], float))
    low, high = np.zeros(2, int), np.array(table.camera.picture_size)
    if rng.random() < 0.3:
        spare = rng.uniform(2, 25, (2, 2))
        low, high = (corners.min(0) - spare[0]).clip(0).astype(int), (corners.max(0) + spare[1]).astype(int)
    # Some squares are printed a little taller than they are wide.
    stretch = np.array([1, rng.uniform(1, 1.12) if rng.random() < 0.3 else 1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, tiles in [("before", old), ("after", old | new)][: 1 + bool(move)]:
        canvas = table.flat()
        draw_tiles(canvas, list(tiles.values()), table.camera.lean, table.shadows)
        picture = table.seen(canvas)[low[1] : high[1], low[0] : high[0]]
        picture = cv2.resize(picture, None, fx=stretch[0], fy=stretch[1])
        (folder / f"{name}.jpg").write_bytes(table.sensor.jpeg(picture, rng))
        table.camera = replace(table.camera, roll=table.camera.roll + rng.normal(0, 0.2))
    truth = {"kind": kind, "board": rows, "corners": ((corners - low) * stretch).tolist()}
    (folder / "truth.json").write_text(json.dumps(truth | {"tiles": before, "move": move}))


def _move(rng: np.random.Generator, size: int, taken: list[Square]) -> list[Square]:
    line, start, across = int(rng.integers(size)), int(rng.integers(size - 6)), rng.random() < 0.5
    run = [(n, line) if across else (line, n) for n in range(start, start + 2 * int(rng.integers(1, 4)))]
    return [square for square in run if square not in taken]


def graded(folder: Path, faces: FaceReader) -> dict[str, Counter[str]]:
    truth, reader = json.loads((folder / "truth.json").read_text()), SquareReader(ANY_TILE, faces=faces)
    tallies = {"boards": Counter(total=1)} | ({"moves": Counter(total=1)} if truth["move"] else {})
    for task, name, see in (("boards", "before", reader.begin), ("moves", "after", reader.look)):
        if task not in tallies:
            break
        picture = load_picture(folder / f"{name}.jpg")
        try:
            reading = GridReading.of(reader, see(picture), max(picture.shape), is_move=task == "moves")
        except CalibrationError as error:
            print(f"{folder.name}, {truth['kind']}, {name}: refused, {error.trouble}")
            tallies[task].update(refused=1)
            break
        flaw, doubts = _flaw(truth, reading, task), Counter(str(q.doubt) for q in reading.questions)
        tallies[task].update(right=not flaw, silently_wrong=bool(flaw and not doubts), asked=bool(doubts))
        if flaw or doubts:
            print(f"{folder.name}, {truth['kind']}, {name}: {flaw or 'right'}; asked {dict(doubts)}")
    return tallies


def _flaw(truth: dict[str, Any], reading: GridReading, task: str) -> str:
    """Where the colours are the game's four, each letter is judged, and otherwise only which are plain."""
    wanted = np.array([list(row) for row in truth["board"]])
    seen = np.array([list(row) for row in reading.board])
    errors = [np.abs(np.roll(reading.corners, -n, axis=0) - truth["corners"]).max() for n in range(4)]
    side = np.linalg.norm(np.subtract(*truth["corners"][:2])) / len(wanted)
    if seen.shape != wanted.shape or min(errors) > side / 2:
        return f"WRONG EXTENT {seen.shape} for {wanted.shape}"
    quarters = int(np.argmin(errors))
    if task == "moves":
        found = np.rot90(_mask([tile.cell for tile in reading.tiles], len(seen)), quarters)
        wrong = found != _mask(truth["move"], len(seen))
    else:
        seen = np.rot90(seen, quarters)
        differing = seen != wanted if truth["kind"] == "four colours" else (seen == ".") != (wanted == ".")
        wrong = differing & ~_mask(truth["tiles"], len(seen))
    return f"WRONG at {np.argwhere(wrong)[:6, ::-1].tolist()} ({wrong.sum()})" if wrong.any() else ""


def _mask(squares: list[Any], size: int) -> Array:
    mask = np.zeros((size, size), bool)
    for column, row in squares:
        mask[row, column] = True
    return mask


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--boards", type=int, default=150)
    parser.add_argument("--cache", type=Path, default=Path("build/boards"), help="where the photos are kept")
    options, faces = parser.parse_args(), FaceReader()
    totals: dict[str, Counter[str]] = {"boards": Counter(), "moves": Counter()}
    for number in range(options.boards):
        folder = options.cache / f"{options.seed}-{number}"
        if not (folder / "truth.json").exists():
            render(options.seed, number, folder)
        for task, tally in graded(folder, faces).items():
            totals[task].update(tally)
    for task, total in totals.items():
        print(f"{task}:", ", ".join(f"{int(n)} {key.replace('_', ' ')}" for key, n in total.items()))


if __name__ == "__main__":
    main()
