"""Render the sample ALGORIX game that ships in the package: python -m tools.sample_algorix"""

from dataclasses import replace

import numpy as np

from companion.games.cells import square_named
from companion.games.pieces import Colour, Placement, Tile
from companion.match.match import Match
from companion.match.setup import Setup
from companion.samples import sample_folder
from tools.render.camera import Light, Sensor
from tools.render.fonts import bundled_fonts
from tools.render.squares.photos import Conditions, Table, photograph_game

# The rulebook's four worked examples, with a false equation before the third and a joker after the last.
MOVES = (
    "F8:1:green G8:+:red H8:1:white I8:=:white J8:2:blue",
    "G7:3:yellow G9:4:red G10:=:white G11:7:green",
    "H11:x:yellow I11:3:white J11:=:white K11:2:red L11:4:green",
    "H11:x:yellow I11:3:red J11:=:white K11:2:white L11:1:blue",
    "D10:2:green E10:/:blue F10:2:white H10:1:red H12:4:white H13:=:white H14:4:yellow",
    "J4:8:red J5:-:green J6::joker J7:=:white",
)
SEED = 11


def placements(move: str) -> list[Placement]:
    tiles = (tile.split(":") for tile in move.split())
    return [Placement(square_named(cell), Tile(face or None, Colour(colour))) for cell, face, colour in tiles]


def sample_game() -> Match:
    match = Match(Setup("algorix"))
    for move in MOVES:
        match.play(placements(move))
    return match


def sample_table(match: Match, conditions: Conditions) -> Table:
    table = Table(np.random.default_rng(SEED), match.layout.board, bundled_fonts(), conditions, "SAMPLE")
    table.light, table.sensor = Light(tint=(0.9, 0.95, 0.98), slope=(0.1, -0.1)), Sensor(noise=1, quality=72)
    table.camera = replace(table.camera, roll=-4, seat=10)
    return table


if __name__ == "__main__":
    game = sample_game()
    photograph_game(
        game,
        sample_table(game, Conditions(44, tilt=18, picture_size=(1200, 900))),
        sample_folder(game.game.name),
    )
