"""Small random boards and tiles, and a camera for them: what both kinds of training sample are made of."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.arrays import Image, Points
from companion.vision.faces import BLANK, OTHER, SIGNS
from tools.render.camera import Bgr, Light, Sensor
from tools.render.fonts import Fonts
from tools.render.paint import Canvas, colour, legible_ink, luminance, mix
from tools.render.squares.boards import SQUARE_COLOURS, BoardStyle, draw_board, random_rows
from tools.render.squares.lettering import foreign_mask
from tools.render.squares.tiles import LaidTile, TileStyle

TILE_COLOURS = ("red", "green", "yellow", "blue", "white")
BOARD_SIZE = 8
SQUARES = [(column, row) for row in range(BOARD_SIZE) for column in range(BOARD_SIZE)]


def random_palette(rng: np.random.Generator) -> dict[str, Bgr]:
    return {name: colour(rng, name) for name in TILE_COLOURS}


def random_board(
    rng: np.random.Generator,
    fonts: Fonts,
    palette: dict[str, Bgr],
    scale: int,
    margin: int,
    hard: bool = False,
) -> tuple[Canvas, tuple[str, ...]]:
    style = BoardStyle.random(rng, palette)
    if rng.random() < 0.25:
        paints = {**style.paints, **{letter: colour(rng, "any") for letter in rng.choice(list("rgyb."), 2)}}
        style = replace(style, paints=paints, printing=str(rng.choice(["digit", "sign", "double"])))
    elif hard and rng.random() < 0.5:
        paints = {**style.paints, **{letter: palette[name] for letter, name in SQUARE_COLOURS.items()}}
        if rng.random() < 0.5:
            paints["."] = mix(palette["white"], (0, 0, 0), rng.uniform(0, 0.08))
        style = replace(style, paints=paints, printing="sign", rounding=rng.uniform(0, 0.3) * rng.integers(2))
    rows = random_rows(rng, BOARD_SIZE)
    return draw_board(rng, style, rows, fonts, scale, margin), rows


def random_face(rng: np.random.Generator) -> str:
    kind = rng.random()
    if kind < 0.48:
        return str(rng.choice(list("0112345667899")))
    if kind < 0.68:
        return str(rng.choice([*SIGNS, "-", "/"]))
    if kind < 0.9:
        return str(rng.integers(10, 100 if rng.random() < 0.75 else 22))
    return BLANK if kind < 0.94 else OTHER


def random_tile(
    rng: np.random.Generator,
    style: TileStyle,
    face: str,
    body: Bgr,
    square: tuple[int, int],
    spin: float,
    sloppiness: float = 0.035,
) -> LaidTile:
    """`spin` is the chance that the tile is a round one lying at any angle."""
    degrees = float(90 * rng.integers(4) + rng.normal(0, 100 * sloppiness + 1))
    if rng.random() < spin:
        style, degrees = (
            replace(style, rounding=1.0, glyph_height=min(style.glyph_height, 0.6 * style.width)),
            rng.uniform(0, 360),
        )
    ink = legible_ink(rng, body)
    if rng.random() < 0.2 and abs(luminance(tinted := colour(rng, "any")) - luminance(body)) > 45:
        ink = tinted
    centre = np.array(square) + 0.5 + rng.normal(0, sloppiness, 2).clip(-0.15, 0.15)
    emblem = foreign_mask(rng, style.lettering) if face == OTHER else None
    return LaidTile(style, face, mix(body, (0, 0, 0), rng.uniform(0, 0.04)), ink, centre, degrees, emblem)


def photographed(
    rng: np.random.Generator, canvas: Canvas, cell_pixels: float, lean: Points, light: Light
) -> Image:
    """Through a camera that sees `cell_pixels` a square, fewer along the line of sight, and back."""
    height, width = canvas.pixels.shape[:2]
    zoom = min(cell_pixels / canvas.scale, 1.0) / np.sqrt(1 + np.minimum(lean**2, 0.7))
    small = cv2.resize(canvas.pixels, None, fx=zoom[0], fy=zoom[1], interpolation=cv2.INTER_AREA)
    sensor = Sensor.random(rng)
    sensor = replace(
        sensor, blur=max(0.3, sensor.blur * min(1, canvas.scale / cell_pixels, cell_pixels / 34))
    )
    return cv2.resize(sensor.record(light.fall_on(small), rng), (width, height))
