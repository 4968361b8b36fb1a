"""Labelled crops of square tiles, for the face reader."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.arrays import Image
from companion.vision.squares.rectified import face_crop
from tools.render.camera import Light
from tools.render.fonts import Fonts
from tools.render.paint import colour
from tools.render.squares.stock import (
    SQUARES,
    TILE_COLOURS,
    photographed,
    random_board,
    random_face,
    random_palette,
    random_tile,
)
from tools.render.squares.tiles import Shadows, TileStyle, draw_tiles


def face_samples(
    rng: np.random.Generator, fonts: Fonts, hard: bool = False
) -> list[tuple[Image, str, float]]:
    """Crops, each with its face and its clockwise turn in degrees. `hard` ones are smaller and softer."""
    scale = 48
    canvas, _ = random_board(rng, fonts, random_palette(rng), scale, margin=0)
    tiles = []
    for column, row in SQUARES:
        if rng.random() < 0.85:
            style = TileStyle.random(rng, fonts, distort=True)
            if rng.random() < 0.15:
                style = replace(style, glyph_height=rng.uniform(0.33, 0.45))
            body = colour(rng, str(rng.choice([*TILE_COLOURS, "white", "wood", "any"])))
            tiles.append(random_tile(rng, style, random_face(rng), body, (column, row), spin=0.3))
    lean = rng.normal(0, 0.35, 2)
    draw_tiles(canvas, tiles, lambda _: lean, Shadows.random(rng))
    if hard:
        canvas.pixels = cv2.GaussianBlur(canvas.pixels, (0, 0), rng.uniform(0.6, 1.5))
    picture = photographed(
        rng, canvas, rng.uniform(24, 38 if hard else 60), lean, Light.random(rng, 0.25, scale=2)
    )
    tops = (t.centre + lean * t.style.thickness + rng.normal(0, 0.03, 2) for t in tiles)
    return [(face_crop(picture, top, scale), t.face, t.degrees) for t, top in zip(tiles, tops, strict=True)]
