"""Training crops for the digit reader, cut from hexagons as the hexagon reader cuts them."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.arrays import Image, Points
from calibration.lattice.geometry import CORNERS, NORMALS, patch_frame, rigid, warp
from tools.render.camera import Light, Sensor
from tools.render.fonts import Fonts
from tools.render.hexagons.artwork import digit_turn, has_digit, lay, print_face
from tools.render.hexagons.boxes import Box, invent_box, invent_tile
from tools.render.paint import Canvas, table_top
from tools.render.squares.lettering import Lettering

CROP = 32
_PLACES = np.array([(0.0, 0.0), NORMALS[0], NORMALS[1]]) - (0.5, 0.29)
_REACH = 1.35


def hexagon_samples(
    rng: np.random.Generator, fonts: Fonts, hard: bool = False
) -> list[tuple[Image, str, float]]:
    """Crops of three touching tiles, each with its face ("" blank, "?" no digit) and clockwise turn.

    `hard` ones are smaller and softer.
    """
    box = replace(invent_box(rng, fonts), digits=range(10), lettering=Lettering.random(rng, fonts, True))
    scale = rng.uniform(11, 26) / box.digit_height
    size = round(2 * _REACH * scale)
    canvas = Canvas(table_top(rng, (size, size), scale), scale, (-_REACH, -_REACH))
    tiles = [(invent_tile(rng, box), int(rng.integers(6))) for _ in _PLACES]
    for place, (tile, tile_turn) in zip(_PLACES, tiles, strict=True):
        lay(canvas, box, print_face(box, tile, scale, tile_turn), place, 0, rng.uniform(0.97, 1))
    zoom = min(1.0, rng.uniform(8, 14 if hard else 26) / (box.digit_height * scale))
    if hard:
        canvas.pixels = cv2.GaussianBlur(canvas.pixels, (0, 0), rng.uniform(0.3, 0.7) / zoom)
    picture = _photograph(rng, canvas.pixels, zoom)
    samples = []
    for place, (tile, tile_turn) in zip(_PLACES, tiles, strict=True):
        for k, side in enumerate(tile.sides):
            crop_turn = 60 * k - 90 + rng.normal(0, 3) if rng.random() < 0.6 else rng.uniform(0, 360)
            crop = _cut(rng, picture, box, place + NORMALS[k] * box.digit_radius, crop_turn)
            face = str(side.digit) if has_digit(box, side) else ""
            samples.append((crop, face, float(digit_turn(box, k, tile_turn) - crop_turn) % 360))
    # A plain middle or a corner between like colours would be blank, so only busy places count as clutter.
    for place in (_PLACES[0], _PLACES[0] + CORNERS[rng.integers(6)]):
        crop = _cut(rng, picture, box, place, rng.uniform(0, 360))
        if crop[10:22, 10:22].std(axis=(0, 1)).max() > 20:
            samples.append((crop, "?", 0.0))
    return samples


def _photograph(rng: np.random.Generator, flat: Image, zoom: float) -> Image:
    small = cv2.resize(flat, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    return Sensor.random(rng).record(Light.random(rng, scale=5).fall_on(small), rng)


def _cut(rng: np.random.Generator, picture: Image, box: Box, centre: Points, degrees: float) -> Image:
    scale = float(np.clip(rng.normal(17.5, 3), 11, 24)) / box.digit_height
    x, y = centre + np.clip(rng.normal(0, 1.7, 2), -4, 4) / scale
    middle = (len(picture) - 1) / 2
    to_picture = rigid(middle, middle, scale=len(picture) / (2 * _REACH))
    skew = np.eye(3)
    skew[:2, :2] += rng.normal(0, 0.03, (2, 2))
    from_crop = patch_frame(CROP / 2 / scale, scale)[0]
    return warp(picture, to_picture @ rigid(x, y, degrees) @ skew @ from_crop, (CROP, CROP))
