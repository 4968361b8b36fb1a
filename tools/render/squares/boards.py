"""Invented boards: squares, lines, print, a frame and a fold."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Points
from tools.render.camera import Bgr
from tools.render.fonts import Fonts, glyph
from tools.render.paint import Canvas, colour, legible_ink, luminance, mix, mottle, rounded_square, table_top
from tools.render.squares.lettering import Lettering, foreign_mask

SQUARE_COLOURS = {"r": "red", "g": "green", "y": "yellow", "b": "blue"}
SQUARE_SIGNS = {"r": "+", "g": "-", "y": "x", "b": "/"}
_WHITE = (255.0, 255.0, 255.0)


@dataclass(frozen=True)
class BoardStyle:
    paints: dict[str, Bgr]  # By the letters of a board's rows.
    line: Bgr
    line_width: float
    rounding: float
    bevel: float
    frame: Bgr
    frame_width: float
    printing: str  # What the coloured squares say: "nothing", "double", "sign" or "digit".
    fold: float  # How much the crease shows.
    watermarks: int
    title: str = ""  # Six letters. Random ones if none are given.

    @classmethod
    def random(cls, rng: np.random.Generator, palette: dict[str, Bgr]) -> "BoardStyle":
        """`palette` is the tiles' colours, by name: squares have the same, or a paler tint."""
        plain = colour(rng, str(rng.choice(["pale", "white", "dark"], p=[0.65, 0.29, 0.06])))
        if rng.random() < 0.15:
            plain = mix(palette["white"], (0, 0, 0), rng.uniform(0.02, 0.08))
        paleness = rng.uniform(0, 0.45) * (rng.random() < 0.6)
        paints = {letter: mix(palette[name], _WHITE, paleness) for letter, name in SQUARE_COLOURS.items()}
        line = plain
        while abs(luminance(line) - luminance(plain)) < 25:
            line = mix(plain, colour(rng, str(rng.choice(["dark", "white", "any"]))), rng.uniform(0.3, 1))
        return cls(
            paints={**paints, ".": plain},
            line=line,
            line_width=rng.uniform(0.02, 0.07) if rng.random() < 0.7 else rng.uniform(0.07, 0.16),
            rounding=rng.uniform(0, 0.3) * (rng.random() < 0.3),
            bevel=rng.uniform(-0.2, 0.5) * (rng.random() < 0.2),
            frame=[line, plain, colour(rng, "any"), colour(rng, "dark")][rng.integers(4)],
            frame_width=rng.uniform(0.15, 1.8),
            printing=str(rng.choice(["nothing", "double", "sign"])),
            fold=rng.uniform(-0.5, 0.5) * (rng.random() < 0.6),
            watermarks=int(rng.integers(12)) * (rng.random() < 0.2),
        )


def random_rows(rng: np.random.Generator, size: int, most: float = 0.3) -> tuple[str, ...]:
    """Coloured squares, usually mirrored both ways as on most boards. `most` is their largest share."""
    share = rng.uniform(0.08, most)
    squares = rng.choice(list(".rgyb"), (size, size), p=[1 - share, *[share / 4] * 4])
    if rng.random() < 0.7:
        fold = np.minimum(np.arange(size), np.arange(size)[::-1])
        squares = squares[np.ix_(fold, fold)]
        if rng.random() < 0.6:
            squares = np.where(np.tri(size, dtype=bool), squares, squares.T)[np.ix_(fold, fold)]
    return tuple("".join(row) for row in squares)


def draw_board(
    rng: np.random.Generator, style: BoardStyle, rows: tuple[str, ...], fonts: Fonts, scale: int, margin: int
) -> Canvas:
    size = np.array([len(rows[0]), len(rows)])
    width, height = ((size + 2 * margin) * scale).tolist()
    canvas = Canvas(table_top(rng, (height, width), scale), scale, (-margin, -margin))
    canvas.fill(rounded_square(1, 0) * (size + 2 * style.frame_width) + size / 2, style.frame)
    canvas.fill(rounded_square(1, 0) * (size + style.line_width) + size / 2, style.line)
    lettering = Lettering.random(rng, fonts)
    # A filled outline spills most of a pixel, which would swallow thin lines.
    square = rounded_square(1 - style.line_width - 1.4 / scale, style.rounding)
    for row, letters in enumerate(rows):
        for column, letter in enumerate(letters):
            centre, paint = np.array([column, row]) + 0.5, style.paints[letter]
            canvas.fill(
                square + centre, mix(paint, _WHITE if style.bevel > 0 else (0, 0, 0), abs(style.bevel))
            )
            if style.bevel:
                canvas.fill(square * 0.86 + centre, paint)
    print_squares(rng, canvas, style, rows, lettering)
    for _ in range(style.watermarks):
        tint = mix(style.paints["."], style.line, rng.uniform(0.1, 0.3))
        spot = rng.integers(size, size=2)
        if rows[spot[1]][spot[0]] == ".":
            canvas.stamp(
                foreign_mask(rng, lettering), spot + rng.uniform(0.4, 0.6, 2), 0.5, rng.uniform(0, 360), tint
            )
    if style.frame_width > 0.7:
        ink = legible_ink(rng, style.frame)
        jumble = rng.choice(list("ABEGLMORTX1234"), 6)
        for place, letter in enumerate(style.title or jumble):
            centre = np.array([size[0] / 2 + 0.6 * (place - 3), size[1] + style.frame_width / 2])
            canvas.stamp(glyph(lettering.font, str(letter)), centre, 0.45, 0, ink)
    crease(rng, canvas, style, size)
    grain = 1 + rng.uniform(0, 0.025) * mottle(rng, (height, width), (len(rows), len(rows[0])))
    canvas.pixels = cv2.convertScaleAbs(canvas.pixels * grain[..., None])
    return canvas


def print_squares(
    rng: np.random.Generator,
    canvas: Canvas,
    style: BoardStyle,
    rows: tuple[str, ...],
    lettering: Lettering,
    zoom: float = 1,
) -> None:
    height, strength, angle = (
        zoom * rng.uniform(0.28, 0.5),
        rng.uniform(0.3, 1),
        float(rng.choice([0, 0, 45])),
    )
    double = str(rng.choice(["×2", "2×", "x2"]))
    inks = {letter: mix(paint, legible_ink(rng, paint), strength) for letter, paint in style.paints.items()}
    for row, letters in enumerate(rows):
        for column, letter in enumerate(letters):
            centre = np.array([column, row]) + 0.5
            if letter == "." or style.printing == "nothing":
                if row == column == len(rows) // 2 and rng.random() < 0.5:
                    canvas.stamp(foreign_mask(rng, lettering), centre, height, 0, inks[letter])
            elif style.printing == "double":
                canvas.stamp(glyph(lettering.font, double), centre, 0.75 * height, angle, inks[letter])
            elif style.printing == "sign":
                canvas.stamp(lettering.mask(SQUARE_SIGNS[letter]), centre, 1.2 * height, 0, inks[letter])
            else:
                canvas.stamp(
                    lettering.mask(str(rng.integers(1, 5))), centre, 1.2 * height, angle, inks[letter]
                )


def crease(rng: np.random.Generator, canvas: Canvas, style: BoardStyle, size: Points) -> None:
    creased = canvas.copy()
    across, down = (size / 2 + np.outer([-1, 1], way * (size / 2 + style.frame_width)) for way in np.eye(2))
    for path in [[across], [down], [across, down]][rng.integers(3)]:
        creased.stroke(path, _WHITE if style.fold > 0 else (0, 0, 0), rng.uniform(0.02, 0.07))
    canvas.pixels = cv2.addWeighted(canvas.pixels, 1 - abs(style.fold), creased.pixels, abs(style.fold), 0)
