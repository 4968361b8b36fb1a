"""Tables to play on. With no board under the tiles, the table is the reader's background."""

import cv2
import numpy as np

from calibration.arrays import Array, Image
from tools.render.hexagons.artwork import paint
from tools.render.hexagons.boxes import Box
from tools.render.paint import Canvas, colour, mottle, rounded_square, table_top

REACH = 11.0  # From the middle of the table to the border of its picture, in cells.
KINDS = ("common", "planks", "plain", "matching", "stone", "dots", "gingham")


def invent_table(
    rng: np.random.Generator, box: Box, scale: float, kind: str | None = None, reach: float = REACH
) -> Canvas:
    kind = kind or str(rng.choice(KINDS, p=[0.44, 0.12, 0.12, 0.1, 0.1, 0.06, 0.06]))
    size = round(2 * reach * scale)
    canvas = Canvas(table_top(rng, (size, size), scale), scale, (-reach, -reach))
    if kind == "planks":
        for y in np.arange(-reach, reach, rng.uniform(1.2, 3)):
            canvas.stroke(np.array([(-reach, y), (reach, y + 2)]), colour(rng, "dark"), 0.03)
    elif kind in ("plain", "dots"):
        canvas.pixels[:] = colour(rng, str(rng.choice(["pale", "dark", "any"])))
    elif kind == "matching":
        felt = list(box.palette.values())[rng.integers(len(box.palette))] * rng.uniform(0.8, 1)
        canvas.pixels = _tinted(felt, 0.03 * mottle(rng, (size, size), (size // 3, size // 3)))
    elif kind == "stone":
        veins = sum(mottle(rng, (size, size), (n, n)) * 0.06 for n in (12, 50, 220))
        canvas.pixels = _tinted(np.array(colour(rng, "pale")) * rng.uniform(0.4, 0.9), np.asarray(veins))
    elif kind == "gingham":
        stripes = (np.arange(size) / scale / rng.uniform(0.2, 0.8)).astype(int) % 2
        dye = (stripes[:, None, None] + stripes[:, None]) * (np.array(colour(rng, "any")) - 235) / 2
        canvas.pixels = (235 + dye).astype(np.uint8)
    if kind == "dots":
        dot, ink = rounded_square(rng.uniform(0.12, 0.4), 1), paint(rng.uniform(0, 255, 3))
        steps = np.arange(-reach, reach, rng.uniform(0.7, 1.5))
        for place in np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2):
            canvas.fill(dot + place, ink)
    return canvas


def _tinted(ground: Array, texture: Array) -> Image:
    return cv2.merge([cv2.convertScaleAbs(1 + texture, alpha=channel) for channel in ground.tolist()])
