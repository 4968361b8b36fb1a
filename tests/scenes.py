"""Rendered tables for tests, in the fonts that come with Kivy."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.grid.finding import find_board
from calibration.grid.labels import CellLabeller
from companion.games.registry import GAMES
from tests.memo import memoised
from tools.render.camera import Light, Sensor
from tools.render.fonts import bundled_fonts
from tools.render.hands import Arm
from tools.render.squares.editions import Edition
from tools.render.squares.photos import Conditions, Table

OUR_BOARD = GAMES["algorix"].layout.board


@memoised
def table(seed=11, rows=OUR_BOARD, **conditions):
    """An evenly lit table, seen from the side at which the digits stand upright."""
    made = Table(
        np.random.default_rng(seed), rows, bundled_fonts(), Conditions(**{"cell_pixels": 38, **conditions})
    )
    made.light, made.sensor = Light(tint=(0.88, 0.92, 0.95)), Sensor()
    return aimed(made, roll=0)


def edition(seed, margins, rows=OUR_BOARD, **changes):
    """The same with a publisher's board, bare of artwork unless `changes` say otherwise."""
    made = table(seed, rows)
    printed = Edition.random(np.random.default_rng(seed), made.paints, margins)
    made.reprint(replace(printed, **{"logo": False, **changes}))
    return made


def find_grid(pyramid):
    return find_board(pyramid, CellLabeller()).grid


def aimed(made, **pose):
    """With room round the board, so that it stays in view however the camera is turned."""
    side = round(2 * made.camera.target[0] * made.camera.cell_pixels * (1.25 if pose == {"roll": 0} else 1.7))
    made.camera = replace(made.camera, picture_size=(side + 64, side), **pose)
    return made


@memoised
def picture(made, arm_at=None):
    canvas = made.flat()
    if arm_at:
        Arm.random(np.random.default_rng(5)).draw(canvas, np.array(arm_at), 200)
    return made.sensor.record(made.seen(canvas), np.random.default_rng(0))


def save(path, image):
    path.write_bytes(cv2.imencode(".jpg", image)[1].tobytes())
    return path
