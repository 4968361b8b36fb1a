"""Colours, textures and a canvas that is drawn on in cells."""

import colorsys
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array, Image, Points
from tools.render.camera import Bgr
from tools.render.fonts import DIGIT_HEIGHT

# Degrees of hue, then ranges of saturation and value, that a maker would call by each name.
NAMED_COLOURS = {
    "red": ((-14, 12), (0.6, 0.95), (0.62, 0.95)),
    "yellow": ((40, 58), (0.55, 0.97), (0.82, 1.0)),
    "green": ((88, 158), (0.45, 0.92), (0.42, 0.82)),
    "blue": ((196, 232), (0.45, 0.92), (0.52, 0.92)),
    "white": ((25, 65), (0.0, 0.11), (0.88, 1.0)),
    "wood": ((22, 42), (0.12, 0.5), (0.65, 0.95)),
    "pale": ((0, 360), (0.0, 0.16), (0.72, 1.0)),
    "dark": ((0, 360), (0.0, 0.6), (0.03, 0.25)),
    "any": ((0, 360), (0.0, 1.0), (0.15, 1.0)),
}
_SUBPIXEL_BITS = 4


def colour(rng: np.random.Generator, name: str) -> Bgr:
    hue, saturation, value = (rng.uniform(*span) for span in NAMED_COLOURS[name])
    red, green, blue = colorsys.hsv_to_rgb(hue % 360 / 360, saturation, value)
    return 255 * blue, 255 * green, 255 * red


def mix(first: Bgr, second: Bgr, share: float) -> Bgr:
    blue, green, red = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return blue, green, red


def luminance(paint: Bgr) -> float:
    return 0.114 * paint[0] + 0.587 * paint[1] + 0.299 * paint[2]


def legible_ink(rng: np.random.Generator, ground: Bgr) -> Bgr:
    light = luminance(ground) < rng.uniform(85, 150)
    return colour(rng, "white" if light else "dark")


def mottle(rng: np.random.Generator, shape: tuple[int, int], grains: tuple[int, int]) -> Array:
    """Smooth noise of about unit spread, with so many grains down and across."""
    seeds = rng.standard_normal((max(grains[0], 2), max(grains[1], 2)), dtype=np.float32)
    return cv2.resize(seeds, shape[::-1], interpolation=cv2.INTER_CUBIC)


def table_top(rng: np.random.Generator, shape: tuple[int, int], scale: float) -> Image:
    """Wood, cloth or a checked tablecloth, at `scale` pixels a cell."""
    kind = rng.choice(["wood", "cloth", "checks"], p=[0.6, 0.3, 0.1])
    cells = (shape[0] / scale, shape[1] / scale)
    if kind == "wood":
        ground = mix(colour(rng, "wood"), (10, 30, 80), rng.uniform(0, 0.8))
        along, across = rng.permutation([0.3, rng.uniform(2, 8)])
        texture = mottle(rng, shape, (int(cells[0] * along), int(cells[1] * across))) * rng.uniform(0.02, 0.1)
    else:
        ground = colour(rng, "any")
        texture = mottle(rng, shape, (int(cells[0] * 6), int(cells[1] * 6))) * 0.02
    if kind == "checks":
        period = scale * rng.uniform(0.5, 4)
        down, across = (np.arange(n) % period < period / 2 for n in shape)
        texture = texture - 0.18 * (down[:, None].astype(np.float32) + across)
    return cv2.merge([cv2.convertScaleAbs(1 + texture, alpha=channel) for channel in ground])


def rounded_square(width: float, rounding: float) -> Points:
    """An outline about the origin. A `rounding` of 1 makes a circle."""
    radius = rounding * width / 2
    angles = np.radians(np.arange(4)[:, None] * 90 + np.linspace(0, 90, 7))
    centres = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * (width / 2 - radius)
    return np.asarray(centres[:, None] + radius * np.stack([np.cos(angles), np.sin(angles)], -1)).reshape(
        -1, 2
    )


def turned(points: Points, degrees: float) -> Points:
    """Clockwise, as seen."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.asarray(points @ np.array([[cos, sin], [-sin, cos]]))


@dataclass
class Canvas:
    pixels: Image
    scale: float  # Pixels a cell.
    origin: tuple[float, float]  # The top left corner, in cells.

    def copy(self) -> "Canvas":
        return Canvas(self.pixels.copy(), self.scale, self.origin)

    def blank(self) -> "Canvas":
        return Canvas(np.zeros(self.pixels.shape[:2], np.uint8), self.scale, self.origin)

    def fill(self, outline: Points, paint: Bgr) -> None:
        cv2.fillPoly(self.pixels, [self._fixed_point(outline)], paint, cv2.LINE_AA, _SUBPIXEL_BITS)

    def sweep(self, outline: Points, shift: Points, paint: Bgr) -> None:
        """Fill all that a convex outline passes over as it shifts."""
        hull = cv2.convexHull(np.vstack([outline, outline + shift]).astype(np.float32))
        self.fill(np.asarray(hull, np.float32).reshape(-1, 2), paint)

    def stroke(self, path: Points, paint: Bgr, width: float, closed: bool = False) -> None:
        thickness = max(1, round(width * self.scale))
        cv2.polylines(
            self.pixels, [self._fixed_point(path)], closed, paint, thickness, cv2.LINE_AA, _SUBPIXEL_BITS
        )

    def stamp(
        self, mask: Image, centre: Points, height: float, degrees: float, ink: Bgr, stretch: float = 1
    ) -> None:
        """Print a glyph mask so that a digit would be `height` cells tall."""
        zoom = height * self.scale / DIGIT_HEIGHT
        while zoom < 0.6:
            mask, zoom = cv2.resize(mask, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), zoom * 2
        middle = (centre - self.origin) * self.scale - 0.5
        reach = int(zoom * len(mask) / 2) + 1
        left, top = np.maximum(middle.astype(int) - reach, 0)
        patch = self.pixels[top : max(int(middle[1]) + reach, 0), left : max(int(middle[0]) + reach, 0)]
        if patch.size == 0:
            return
        linear = turned(np.diag([zoom * stretch, zoom]), degrees).T
        shift = middle - (left, top) - linear @ np.full(2, (len(mask) - 1) / 2)
        alpha = cv2.warpAffine(mask, np.column_stack([linear, shift]), patch.shape[1::-1]) * np.float32(
            1 / 255
        )
        patch[:] = cv2.blendLinear(np.full(patch.shape, ink, np.uint8), patch, alpha, 1 - alpha)

    def darken(self, shade: "Canvas", depth: float, softness: float) -> None:
        part, soft = shade.blurred(max(softness * self.scale, 0.5))
        light = cv2.convertScaleAbs(soft, alpha=-depth, beta=255)
        self.pixels = self.pixels.copy()
        self.pixels[part] = cv2.multiply(self.pixels[part], cv2.merge([light] * 3), scale=1 / 255)

    def blurred(self, sigma: float) -> tuple[tuple[slice, slice], Image]:
        """The part of a mask that a blur leaves anything in, and what it leaves there."""
        left, top, width, height = cv2.boundingRect(self.pixels)
        reach = int(3 * sigma) + 3  # Past OpenCV's kernel.
        part = np.s_[max(top - reach, 0) : top + height + reach, max(left - reach, 0) : left + width + reach]
        return part, cv2.GaussianBlur(self.pixels[part], (0, 0), sigma)

    def _fixed_point(self, points: Points) -> Points:
        return (
            np.asarray(((points - self.origin) * self.scale - 0.5) * 2**_SUBPIXEL_BITS)
            .round()
            .astype(np.int32)
        )
