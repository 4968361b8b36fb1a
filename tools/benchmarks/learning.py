"""How much the players' corrections help, on a font that the reader gets wrong.

Two games are played with one box. The players answer every question and correct every misread tile.
"""

import argparse
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import cv2
import numpy as np

from calibration.profile import Profile
from companion.games.pieces import Placement
from companion.match.events import Answered, Disputed, Outcome
from companion.match.match import Match
from companion.match.setup import Setup
from companion.referee.comparison import agrees, as_printed
from companion.vision.user_labels import UserLabels
from tools.photo_game import PhotoGame
from tools.render.fonts import bundled_fonts
from tools.render.squares.boards import random_rows
from tools.render.squares.photos import Conditions, Table
from tools.render.squares.play import invent_game


def play(font: Path, game: int, moves: int, profile: Profile) -> tuple[int, int, int, Profile]:
    """Tiles laid, tiles misread, questions asked, and the profile afterwards."""
    rng = np.random.default_rng(11)
    rows = random_rows(rng, 15)
    table = Table(rng, rows, bundled_fonts(), Conditions(44))
    table.tile_style = replace(
        table.tile_style, lettering=replace(table.tile_style.lettering, font=font, font_signs=False)
    )
    table.camera = replace(table.camera, roll=0)
    match = Match(Setup("algorix"))
    played = PhotoGame(match, profile)
    laid = misread = asked = 0
    for truth in [None, *invent_game(np.random.default_rng(game), rows, moves, 0, 0).entries]:
        table.lay(truth.placements if truth else ())
        photo = cv2.imdecode(np.frombuffer(table.photo(), np.uint8), cv2.IMREAD_COLOR)
        entry = played.take(np.asarray(photo))
        if truth is None or entry is None:
            continue
        real = {p.cell: as_printed(p.piece) for p in truth.placements}
        read = {p.cell: p.piece for p in entry.placements}
        wrong = sum(cell not in read or not agrees(read[cell], piece) for cell, piece in real.items())
        laid, misread, asked = laid + len(real), misread + wrong, asked + len(entry.questions)
        for question in entry.questions:
            match.record(
                Answered(entry.index, question, real.get(question.cells[0]) if question.choices else None)
            )
        if wrong:
            match.record(
                Disputed(entry.index, Outcome.CORRECT, tuple(Placement(*tile) for tile in real.items()))
            )
        played.learn()
    return laid, misread, asked, played.camera.profile


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", nargs="+", type=Path)
    for font in parser.parse_args().fonts:
        print(font.stem)
        for learning in (False, True):
            profile = Profile()
            for game in (1, 2):
                with nullcontext() if learning else patch.object(UserLabels, "add"):
                    laid, misread, asked, profile = play(font, game, 14, profile)
                mode = "learning" if learning else "not learning"
                print(f"  {mode}, game {game}: {misread} of {laid} tiles misread, {asked} questions")


if __name__ == "__main__":
    main()
