"""Spoils a photo as people do. `cell` is about how many pixels wide a tile is."""

from collections.abc import Callable

import cv2
import numpy as np

from calibration.arrays import Image
from tools.render.camera import Light
from tools.render.hands import Arm
from tools.render.paint import Canvas, table_top

Spoiler = Callable[[np.random.Generator, Image, float], Image]


def shot_again(rng: np.random.Generator, picture: Image, cell: float) -> Image:
    height, width = picture.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.normal(0, 1), rng.uniform(0.97, 1))
    turn = turn + np.column_stack([np.zeros((2, 2)), rng.normal(0, 0.1 * cell, 2)])
    return cv2.warpAffine(
        picture, turn, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )


def smeared(picture: Image, pixels: float, degrees: float) -> Image:
    side = 2 * int(pixels / 2) + 3
    ends = (side - 1) / 2 + np.outer(
        (-1, 1), (np.cos(np.radians(degrees)), np.sin(np.radians(degrees)))
    ) * pixels / 2
    start, end = (ends * 16).round().astype(int).tolist()
    path = cv2.line(np.zeros((side, side), np.uint8), start, end, 255, 1, cv2.LINE_AA, 4)
    return cv2.filter2D(picture, -1, path / path.sum())


def shaken(rng: np.random.Generator, picture: Image, cell: float) -> Image:
    return smeared(picture, cell * np.exp(rng.uniform(np.log(0.05), np.log(1.0))), rng.uniform(0, 180))


def out_of_focus(rng: np.random.Generator, picture: Image, cell: float) -> Image:
    return cv2.GaussianBlur(picture, (0, 0), cell * np.exp(rng.uniform(np.log(0.015), np.log(0.3))))


def under_a_hand(rng: np.random.Generator, picture: Image, cell: float) -> Image:
    canvas = Canvas(picture.copy(), cell, (0, 0))
    fingertip = np.array(picture.shape[1::-1]) / cell * rng.uniform(0.3, 0.7, 2)
    Arm.random(rng).draw(canvas, fingertip, rng.uniform(0, 360))
    return canvas.pixels


def flashed(rng: np.random.Generator, picture: Image, cell: float) -> Image:
    x, y = rng.uniform(0.35, 0.65, 2)
    gain, spot = rng.uniform(1, 1.4), (x, y, rng.uniform(0.03, 0.16))
    return Light((gain, gain, gain), glare=rng.uniform(0.4, 2), glare_spot=spot).fall_on(picture)


def cut_off(rng: np.random.Generator, picture: Image, cell: float) -> Image:
    quarters = int(rng.integers(4))
    turned = np.rot90(picture, quarters)
    return np.ascontiguousarray(np.rot90(turned[: int(len(turned) * rng.uniform(0.45, 0.8))], -quarters))


def something_else(rng: np.random.Generator, picture: Image, cell: float) -> Image:
    return table_top(rng, (picture.shape[0], picture.shape[1]), cell * rng.uniform(1, 5))


SPOILERS: tuple[Spoiler, ...] = (shaken, out_of_focus, under_a_hand, flashed, cut_off, something_else)
