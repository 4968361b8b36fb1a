"""Tiles with thickness, shadows and print, as they look from one side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Image, Points
from tools.render.camera import Bgr
from tools.render.fonts import Fonts, glyph
from tools.render.paint import Canvas, mix, rounded_square, turned
from tools.render.squares.lettering import SIGN_VALUES, Lettering

_BLACK, _WHITE = (0.0, 0.0, 0.0), (255.0, 255.0, 255.0)


@dataclass(frozen=True)
class TileStyle:
    """Lengths are in cells."""

    lettering: Lettering
    width: float
    rounding: float
    thickness: float
    wall: float  # How much darker the sides are than the top.
    rim: float  # How much darker the top's edge is, or lighter if negative.
    ring: bool
    glyph_height: float
    glyph_offset: tuple[float, float]
    sign_scale: float
    value_at: tuple[float, float] | None  # Where a sign's small value is printed.

    @classmethod
    def random(cls, rng: np.random.Generator, fonts: Fonts, distort: bool = False) -> "TileStyle":
        rounding = float(rng.choice([0.03, rng.uniform(0.1, 0.45), 1.0], p=[0.25, 0.5, 0.25]))
        width = rng.uniform(0.8, 0.98)
        corner = width * rng.uniform(0.29, 0.36) * (0.78 if rounding == 1 else 1)
        places = [(corner, corner), (corner, corner), (0.0, 0.38 * width), (corner, -corner), None]
        return cls(
            lettering=Lettering.random(rng, fonts, distort),
            width=width,
            rounding=rounding,
            thickness=rng.uniform(0.03, 0.2),
            wall=rng.uniform(0.1, 0.5),
            rim=float(
                rng.choice([0, rng.uniform(0.05, 0.45), rng.uniform(-0.35, -0.05)], p=[0.25, 0.6, 0.15])
            ),
            ring=bool(rng.random() < 0.1),
            glyph_height=width * rng.uniform(0.42, 0.62 if rounding == 1 else 0.7),
            glyph_offset=(rng.normal(0, 0.01), rng.normal(-0.015, 0.02)),
            sign_scale=rng.uniform(0.95, 1.25),
            value_at=places[rng.integers(len(places))],
        )


@dataclass(frozen=True, eq=False)
class LaidTile:
    style: TileStyle
    face: str  # Empty for a blank tile.
    body: Bgr
    ink: Bgr
    centre: Points
    degrees: float
    emblem: Image | None = None  # Printed in place of the face.
    joined: tuple[int, int] = (0, 0)  # Towards the other half, if it is half of a domino.


@dataclass(frozen=True)
class Shadows:
    reach: tuple[float, float]  # For each cell of height.
    depth: float
    softness: float

    @classmethod
    def random(cls, rng: np.random.Generator) -> "Shadows":
        return cls(
            (rng.normal(0, 0.5), rng.normal(0, 0.5)), rng.uniform(0.15, 0.55), rng.uniform(0.015, 0.07)
        )

    @classmethod
    def from_any_lamp(cls, rng: np.random.Generator) -> "Shadows":
        """A low one makes them long and soft."""
        usual, stretch = cls.random(rng), rng.uniform(1, 3) if rng.random() < 0.4 else 1
        x, y = np.multiply(usual.reach, stretch)
        return cls((x, y), min(usual.depth * stretch**0.3, 0.7), usual.softness * stretch)


def draw_tiles(
    canvas: Canvas, tiles: Sequence[LaidTile], lean: Callable[[Points], Points], shadows: Shadows
) -> None:
    feet: list[Points] = [
        turned(rounded_square(t.style.width, t.style.rounding), t.degrees) + t.centre for t in tiles
    ]
    feet = [_with_other_half(tile, foot) for tile, foot in zip(tiles, feet, strict=True)]
    shade = canvas.blank()
    for tile, foot in zip(tiles, feet, strict=True):
        shade.sweep(foot, np.array(shadows.reach) * (tile.style.thickness + 0.02), _WHITE)
    canvas.darken(shade, shadows.depth, shadows.softness)
    rises = [lean(tile.centre) * tile.style.thickness for tile in tiles]
    for tile, foot, rise in zip(tiles, feet, rises, strict=True):
        canvas.sweep(foot, rise, mix(tile.body, _BLACK, tile.style.wall))
    for tile, foot, rise in zip(tiles, feet, rises, strict=True):
        _draw_top(canvas, tile, foot + rise, tile.centre + rise)


def _with_other_half(tile: LaidTile, foot: Points) -> Points:
    """Half a domino reaches the line between its two squares, with no rounding there."""
    if not any(tile.joined):
        return foot
    way, half = np.array(tile.joined), tile.style.width / 2
    ends = tile.centre + way / 2 + np.outer([-half, half], way[::-1])
    return np.asarray(cv2.convexHull(np.vstack([foot, ends]).astype(np.float32)).reshape(-1, 2))


def _draw_top(canvas: Canvas, tile: LaidTile, outline: Points, centre: Points) -> None:
    style = tile.style
    canvas.fill(outline, mix(tile.body, _BLACK if style.rim > 0 else _WHITE, abs(style.rim)))
    canvas.fill(centre + (outline - centre) * (0.93 + 0.06 * np.abs(tile.joined)), tile.body)
    if style.ring:
        canvas.stroke(centre + (outline - centre) * 0.88, mix(tile.body, tile.ink, 0.5), 0.015, closed=True)
    middle = centre + turned(np.array(style.glyph_offset), tile.degrees)
    if tile.emblem is not None:
        canvas.stamp(tile.emblem, middle, style.glyph_height, tile.degrees, tile.ink)
    elif tile.face:
        mask, stretch = style.lettering.mask(tile.face), style.lettering.stretch
        height = style.glyph_height * (style.sign_scale if tile.face in SIGN_VALUES else 1)
        if len(tile.face) == 2:
            # Two digits are narrowed and shrunk until they fit the tile.
            natural = np.count_nonzero(mask.any(axis=0)) / 42 * height * stretch
            squeeze = min(1, style.width * (0.72 if style.rounding == 1 else 0.84) / natural)
            height, stretch = height * squeeze**0.5, stretch * squeeze**0.5
        canvas.stamp(mask, middle, height, tile.degrees, tile.ink, 1 if tile.face in SIGN_VALUES else stretch)
    if tile.face in SIGN_VALUES and style.value_at:
        corner = centre + turned(np.array(style.value_at), tile.degrees)
        value = glyph(style.lettering.font, SIGN_VALUES[tile.face])
        canvas.stamp(value, corner, 0.16 * style.width, tile.degrees, tile.ink)
