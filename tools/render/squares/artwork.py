"""What publishers print besides squares: text, shapes, logos and pictures."""

from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as PillowImage
from PIL import ImageDraw, ImageFont

from calibration.arrays import Image, Points
from tools.render.camera import Bgr
from tools.render.fonts import Fonts, glyph, pick_font
from tools.render.paint import Canvas, colour, mix, mottle, rounded_square, turned

CAPITALS = list("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
_LINE_PIXELS, _PAGE = 20, (480, 240)


def rectangle(left: float, top: float, right: float, bottom: float) -> Points:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])


def emblem_outline(rng: np.random.Generator) -> Points:
    """A disc, diamond, star or smaller square, about one cell wide."""
    kind = rng.integers(4)
    if kind == 0:
        return rounded_square(rng.uniform(0.65, 0.95), 1)
    if kind == 1:
        return rounded_square(rng.uniform(0.6, 0.8), rng.uniform(0, 0.5))
    points = 4 if kind == 2 else int(rng.choice([5, 6, 8]))
    radii = np.tile([1, rng.uniform(0.5, 0.75)], points) * rng.uniform(0.48, 0.62)
    angles = np.linspace(0, 2 * np.pi, 2 * points, endpoint=False)
    return np.asarray(radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)]))


def pips(count: int) -> Points:
    """Where the dots of a die's face lie, from -1 to 1."""
    pairs = np.array([(1, 1), (1, -1), (1, 0), (0, 1)], float)[: count // 2]
    return np.vstack([pairs, -pairs, np.zeros((count % 2, 2))])


def print_text(
    rng: np.random.Generator, canvas: Canvas, font: Path, box: Points, line_height: float, ink: Bgr
) -> None:
    """Fill a rectangle, given by two corners, with lines of invented words."""
    (left, top), (right, bottom) = ((box - canvas.origin) * canvas.scale).round().astype(int).clip(0)
    patch = canvas.pixels[top:bottom, left:right]
    if patch.size == 0:
        return
    page = _page(font, capitals=bool(rng.random() < 0.4))
    height, width = np.ceil(np.multiply(patch.shape[:2], _LINE_PIXELS / line_height / canvas.scale)).astype(
        int
    )
    first_line = _LINE_PIXELS * rng.integers(len(page) // _LINE_PIXELS)
    part = page.take(range(first_line, first_line + height), 0, mode="wrap")
    part = part.take(np.arange(width) + rng.integers(_PAGE[0]), 1, mode="wrap")
    alpha = cv2.resize(part, patch.shape[1::-1], interpolation=cv2.INTER_AREA) * np.float32(1 / 255)
    patch[:] = cv2.blendLinear(np.full(patch.shape, ink, np.uint8), patch, alpha, 1 - alpha)


def print_logo(rng: np.random.Generator, canvas: Canvas, fonts: Fonts, centre: Points) -> None:
    """A word or two in large outlined letters, perhaps on a plate."""
    degrees = rng.normal(0, 12) * (rng.random() < 0.6) + 90 * rng.integers(4)
    if rng.random() < 0.3:
        plate = rounded_square(1, rng.uniform(0, 1)) * (rng.uniform(2, 5), rng.uniform(1.2, 3))
        canvas.fill(turned(plate, degrees) + centre, colour(rng, "any"))
    for line in range(lines := rng.integers(1, 4)):
        font, height, count = pick_font(rng, fonts), rng.uniform(0.5, 1.3), rng.integers(3, 9)
        ink, edge = (colour(rng, str(rng.choice(["any", "white", "dark"]))) for _ in range(2))
        if rng.random() < 0.3:
            # Lettered as if on tiles, though these have no thickness and no shadow.
            plate = rounded_square(1, 0.15) * (0.65 * height * count + 0.1, rng.uniform(0.9, 1.1))
            canvas.fill(
                turned(np.add(plate, (0, line - lines / 2 + 0.5)), degrees) + centre,
                edge := colour(rng, "white"),
            )
            ink = colour(rng, "dark")
        for place, letter in enumerate(rng.choice(CAPITALS + list("aeimnorsu"), count)):
            offset = np.array([(place - count / 2 + 0.5) * 0.65 * height, line - lines / 2 + 0.5])
            mask, where = glyph(font, str(letter)), centre + turned(offset, degrees)
            canvas.stamp(cv2.dilate(mask, np.ones((7, 7), np.uint8)), where, height, degrees, edge)
            canvas.stamp(mask, where, height, degrees, ink)


def print_shapes(rng: np.random.Generator, canvas: Canvas, box: Points, count: int) -> None:
    """Stands for an illustration, or for things that lie on a table."""
    paints = [colour(rng, str(rng.choice(["any", "any", "dark", "white"]))) for _ in range(3)]
    for _ in range(count):
        centre, paint, size = rng.uniform(*box), paints[rng.integers(3)], rng.uniform(0.2, 1.6)
        if rng.random() < 0.3:
            canvas.stroke(centre + rng.normal(0, size / 2, (4, 2)), paint, rng.uniform(0.03, 0.2))
        else:
            outline = emblem_outline(rng) * size * (1, rng.uniform(0.4, 2))
            canvas.fill(turned(outline, rng.uniform(0, 360)) + centre, paint)


def textured(rng: np.random.Generator, canvas: Canvas, depth: float) -> Image:
    """Marbled, clouded or speckled, as printed grounds are."""
    shape = canvas.pixels.shape[:2]
    grains = np.divide(shape, canvas.scale) * np.exp(rng.uniform(-1.5, 1.8) + rng.normal(0, 0.4, 2))
    gain = 1 + depth * mottle(rng, (shape[0], shape[1]), (int(grains[0]), int(grains[1])))
    return np.asarray(cv2.multiply(canvas.pixels, cv2.merge([gain] * 3), dtype=cv2.CV_8U))


def shade_of(rng: np.random.Generator, paint: Bgr, most: float) -> Bgr:
    return mix(paint, colour(rng, str(rng.choice(["white", "dark", "any"]))), rng.uniform(0, most))


@lru_cache(maxsize=1_000)
def _page(font: Path, capitals: bool) -> Image:
    rng, page = np.random.default_rng(0), PillowImage.new("L", _PAGE)
    typeface = ImageFont.truetype(font, 0.85 * _LINE_PIXELS)
    for top in range(0, _PAGE[1], _LINE_PIXELS):
        line = "".join(rng.choice(list("aabcdeeefghiilmnooprsttu12-     "), 80))
        ImageDraw.Draw(page).text((0, top), line.upper() if capitals else line, fill=255, font=typeface)
    return np.asarray(page)
