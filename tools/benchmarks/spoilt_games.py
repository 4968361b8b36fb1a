"""Spoil rendered games at random, and count those whose totals go wrong without a word."""

import argparse
import shutil
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from calibration.arrays import Image
from calibration.pictures import encode_jpeg, load_picture, photos_in
from companion.cli.photo_scoring import play_pictures
from companion.formats.moves_in import load_match
from companion.games.questions import Doubt
from companion.games.ruling import Verdict
from companion.inputs.attempt import Job
from companion.match.setup import Setup
from companion.referee.comparison import rule
from companion.referee.referee import Referee
from tools.render.fonts import held_out_fonts
from tools.render.hexagons.boxes import invent_box
from tools.render.hexagons.folders import write_game
from tools.render.hexagons.play import play
from tools.render.hexagons.scene import invent_scene
from tools.render.spoiling import SPOILERS, shot_again
from tools.render.squares.boards import random_rows
from tools.render.squares.photos import Conditions, Table, photograph_game
from tools.render.squares.play import invent_game

MOVES_A_GAME = 7
SPOILINGS_A_GAME = 4
_OTHER_MISHAPS = ("second shot", "forgotten", "swapped", "mirrored")


class Outcome(NamedTuple):
    right: bool  # Each player's total.
    same_scores: bool  # Of the moves, whoever they were given to.
    told: bool  # By a question, a warning or an error.


def rendered(seed: int, number: int, cache: Path) -> tuple[Path, float]:
    """A folder of clean photos, and a tile's width in them. Every third game is of hexagons."""
    rng, folder = np.random.default_rng([seed, number]), cache / f"clean-{seed}-{number}"
    is_cached = folder.with_suffix(".json").exists()
    if number % 3 == 2:
        scene = invent_scene(rng, held_out_fonts(), box=invent_box(rng, held_out_fonts()))
        if not is_cached:
            write_game(folder, scene, play(rng, scene.box, MOVES_A_GAME))
        return folder, scene.camera.cell_pixels * 0.6
    conditions = Conditions(rng.uniform(36, 56), rng.uniform(0, 35), handheld=bool(rng.random() < 0.6))
    if not is_cached:
        rows = random_rows(rng, int(rng.choice([13, 15, 17])))
        table = Table(rng, rows, held_out_fonts(), conditions)
        photograph_game(invent_game(rng, rows, MOVES_A_GAME), table, folder)
    return folder, conditions.cell_pixels


def spoil(rng: np.random.Generator, clean: Path, cell: float, folder: Path) -> list[str]:
    """One or two mishaps, each to any photo. Half of the spoilt photos are taken again.

    The files are numbered as a camera would, so a photo that was never taken leaves no gap in their names.
    """
    shots: list[list[Image]] = [[load_picture(photo)] for photo in photos_in(clean)]
    mishaps = []
    for number in rng.choice(len(shots), rng.integers(1, 3), replace=False).tolist():
        (picture,), kind = shots[number], int(rng.integers(len(SPOILERS) + len(_OTHER_MISHAPS)))
        if kind < len(SPOILERS):
            retaken = rng.random() < 0.5
            shots[number] = [SPOILERS[kind](rng, shot_again(rng, picture, cell), cell), *[picture] * retaken]
            mishaps.append(f"{SPOILERS[kind].__name__}{', retaken' * retaken}@{number}")
            continue
        name = _OTHER_MISHAPS[kind - len(SPOILERS)]
        if name == "second shot":
            shots[number].append(shot_again(rng, picture, cell))
        elif name == "forgotten" and 0 < number < len(shots) - 1:
            shots[number] = []
        elif name == "forgotten":
            continue
        mishaps.append(f"{name}@{number}")
    if not mishaps:
        return spoil(rng, clean, cell, folder)
    for number in (int(mishap.partition("@")[2]) for mishap in mishaps if mishap.startswith("swapped")):
        other = (number + int(rng.integers(1, len(shots)))) % len(shots)
        shots[number], shots[other] = shots[other], shots[number]
    mirrored = any(mishap.startswith("mirrored") for mishap in mishaps)
    for number, picture in enumerate(picture for turn in shots for picture in turn):
        (folder / f"IMG_{number + 1:04}.jpg").write_bytes(
            encode_jpeg(cv2.flip(picture, 1) if mirrored else picture, 92)
        )
    return mishaps


def scored(folder: Path, truth: Path) -> Outcome:
    wanted = load_match(truth)
    attempt = play_pictures([folder], Job(partial(Referee.start, Setup(wanted.game.name), unattended=True)))
    match = attempt.referee.match
    asked = any(question.doubt is not Doubt.JOKER for _, question in match.questions)
    scores = [sorted(entry.score for entry in each.entries if entry.score) for each in (match, wanted)]
    return Outcome(
        match.totals == wanted.totals,
        scores[0] == scores[1],
        bool(asked or attempt.warnings or attempt.error),
    )


def leaves_no_trace(mishaps: list[str], truth: Path) -> bool:
    """Whether a forgotten photo leaves those of another possible game.

    It was of a pass or of an illegal move, or its move and the next are together one legal move.
    """
    match = load_match(truth)
    for number in (int(mishap.partition("@")[2]) for mishap in mishaps if mishap.startswith("forgotten")):
        lost, following = match.entries[number - 1 : number + 1]
        both = (
            rule(match.game, lost.before.position, lost.placements + following.placements)
            if lost.on_table
            else None
        )
        if not lost.on_table or (both and both.verdict is Verdict.LEGAL):
            return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--games", type=int, default=200, help=f"each box is spoilt in {SPOILINGS_A_GAME} ways"
    )
    parser.add_argument(
        "--cache", type=Path, default=Path("build/accuracy"), help="where the photos are kept"
    )
    options = parser.parse_args()
    total, by_kind = Counter[str](), dict[str, Counter[str]]()
    for game in range(options.games):
        clean, cell = rendered(options.seed, game // SPOILINGS_A_GAME, options.cache)
        truth = clean.with_suffix(".json")
        with tempfile.TemporaryDirectory() as scratch:
            mishaps = spoil(
                np.random.default_rng([options.seed, game, 1]), clean, cell, folder := Path(scratch)
            )
            right, same_scores, told = scored(folder, truth)
            silent = "wrong in silence" + ", with no trace to see" * leaves_no_trace(mishaps, truth)
            wrong = "wrong players" if same_scores else "wrong scores"
            result = "right" if right else f"{wrong}, and told" if told else silent
            if not right:
                kept = options.cache / f"spoilt-{options.seed}-{game}"
                shutil.copytree(folder, kept, dirs_exist_ok=True)
                print(f"{kept.name} of {clean.name}: {result}: {'; '.join(mishaps)}", flush=True)
        total[result] += 1
        for mishap in mishaps:
            by_kind.setdefault(mishap.partition("@")[0], Counter())[result] += 1
    for kind, results in (*sorted(by_kind.items()), ("all games", total)):
        print(f"{kind}: " + "; ".join(f"{count} {result}" for result, count in results.most_common()))


if __name__ == "__main__":
    main()
