"""Invents a game of ALGORIX or HEXAMINOS and films it, with its truth in a JSON file beside the video."""

import json
from functools import partial
from pathlib import Path

import numpy as np

from calibration.lattice.geometry import centres
from tools.render.film import Film, Laying
from tools.render.fonts import Fonts
from tools.render.hexagons.folders import truth_of
from tools.render.hexagons.play import play
from tools.render.hexagons.scene import invent_scene
from tools.render.squares.boards import random_rows
from tools.render.squares.photos import Conditions, Table, write_truth
from tools.render.squares.play import invent_game


def film_algorix(
    rng: np.random.Generator, fonts: Fonts, moves: int, path: Path, cell_pixels: int = 38
) -> None:
    rows = random_rows(rng, int(rng.choice([13, 15])))
    match = invent_game(rng, rows, moves, false_share=0.2, pass_share=0)
    table = Table(rng, rows, fonts, Conditions(cell_pixels, tilt=rng.uniform(0, 30)))
    script = [
        (
            [
                Laying(np.add(p.cell, 0.5), partial(table.lay, [p]), partial(table.lift, [p]))
                for p in entry.placements
            ],
            entry.on_table,
        )
        for entry in match.entries
    ]
    film = Film(rng, table.flat, table.camera, table.light, table.sensor, palm=rng.uniform(2.2, 3.4))
    film.save(film.game(script), path)
    write_truth(match, path.with_suffix(".json"))


def film_hexaminos(rng: np.random.Generator, fonts: Fonts, moves: int, path: Path) -> None:
    scene = invent_scene(rng, fonts)
    game = play(rng, scene.box, moves)
    position = dict(game.start)
    script = [
        (
            [
                Laying(
                    centres([turn.cell])[0],
                    partial(position.update, {turn.cell: turn.tile}),
                    partial(position.pop, turn.cell),
                )
            ],
            turn.verdict == "legal",
        )
        for turn in game.turns
        if turn.cell and turn.tile
    ]
    film = Film(
        rng, lambda: scene.flat(position), scene.camera, scene.light, scene.sensor, palm=rng.uniform(1.3, 1.9)
    )
    film.save(film.game(script), path)
    truth = truth_of(game)
    # A pass can't be seen in a video.
    path.with_suffix(".json").write_text(
        json.dumps(truth | {"moves": [m for m in truth["moves"] if m["tiles"]]})
    )
