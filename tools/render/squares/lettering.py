"""How one maker prints digits, signs and other things on its tiles."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from calibration.arrays import Image
from tools.render.fonts import DIGIT_HEIGHT, MASK_SIZE, Fonts, glyph, pick_font
from tools.render.paint import Canvas, rounded_square, turned

PRINTED_SIGNS = {"+": "+", "-": "−", "x": "×", "/": "÷", "=": "="}
SIGN_VALUES = {"+": "1", "-": "2", "x": "5", "/": "10", "=": "0"}
_INK = (255.0, 255.0, 255.0)
_UNLIKE_DIGITS = "ACEFHKMNPRUVWYadefhkmnruwy?&@#%"


@dataclass(frozen=True)
class Lettering:
    font: Path
    stretch: float
    boldness: int  # Pixels added to each stroke of the mask.
    six_mark: str  # "none", "line" or "dot".
    mark_gap: float  # In digit heights, as are the two below.
    sign_length: float
    sign_stroke: float
    font_signs: bool
    squareness: float  # Pushes round bowls towards a rectangle, as many engraved tiles have them.

    @classmethod
    def random(cls, rng: np.random.Generator, fonts: Fonts, distort: bool = False) -> "Lettering":
        """`distort` makes new typefaces out of the font, for training."""
        return cls(
            font=pick_font(rng, fonts),
            stretch=rng.uniform(0.8, 1.2) if distort else 1.0,
            boldness=int(rng.choice([0, 0, 1, 2, 3])) if distort else 0,
            six_mark=str(rng.choice(["none", "line", "dot"])),
            mark_gap=rng.uniform(0.1, 0.24),
            sign_length=rng.uniform(0.6, 1.15),
            sign_stroke=rng.uniform(0.1, 0.22),
            font_signs=bool(rng.random() < 0.6),
            squareness=rng.uniform(0, 1) * (rng.random() < 0.25) if distort else 0.0,
        )

    def mask(self, face: str) -> Image:
        if face in PRINTED_SIGNS:
            return self._sign(face)
        mask = glyph(self.font, face)
        if self.squareness and face.isdigit():
            mask = self._squared(face)
        if self.boldness:
            mask = cv2.dilate(mask, np.ones((self.boldness + 1,) * 2, np.uint8))
        return self._marked(mask) if face in ("6", "9") and self.six_mark != "none" else mask

    def _squared(self, number: str) -> Image:
        digits = [_square_up(glyph(self.font, digit), self.squareness) for digit in number]
        row = np.hstack([np.pad(digit, ((0, 0), (3, 3))) for digit in digits])
        spare = max(MASK_SIZE - row.shape[1], 0)
        return np.pad(row, ((0, 0), (spare // 2, spare - spare // 2)))[:, :MASK_SIZE]

    def _marked(self, mask: Image) -> Image:
        canvas = _sheet(mask.copy())
        _, _, width, height = np.array(cv2.boundingRect(mask)) / DIGIT_HEIGHT
        if self.six_mark == "line":
            y = height / 2 + self.mark_gap
            canvas.stroke(np.array([(-width / 2, y), (width / 2, y)]), _INK, self.sign_stroke * 0.6)
        else:
            dot = 0.08 + self.sign_stroke * 0.6
            canvas.fill(
                rounded_square(dot, 1) + np.array([width / 2 + self.mark_gap, (height - dot) / 2]), _INK
            )
        return canvas.pixels

    def _sign(self, face: str) -> Image:
        printed = glyph(self.font, PRINTED_SIGNS[face])
        # A font that lacks the sign draws its placeholder, or nothing.
        if self.font_signs and printed.any() and not np.array_equal(printed, glyph(self.font, "\U000f0000")):
            return printed
        canvas = _sheet()
        bar = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (self.sign_length / 2, self.sign_stroke / 2)
        gap = np.array([0, self.sign_stroke * 0.6 + self.sign_length * 0.1])
        dot = rounded_square(self.sign_stroke * 1.35, 1)
        for part in {
            "+": [bar, turned(bar, 90)],
            "x": [turned(bar, 45), turned(bar, 135)],
            "-": [bar],
            "=": [bar - gap, bar + gap],
            "/": [bar, dot - 1.8 * gap, dot + 1.8 * gap],
        }[face]:
            canvas.fill(part, _INK)
        return canvas.pixels


def foreign_mask(rng: np.random.Generator, lettering: Lettering) -> Image:
    """Something that is neither a number nor a sign: a letter, a word, a shape or a scribble."""
    kind = rng.random()
    if kind < 0.3:
        return glyph(lettering.font, str(rng.choice(list(_UNLIKE_DIGITS))))
    if kind < 0.45:
        return glyph(lettering.font, str(rng.choice(["×2", "2×", "x2", "3x", "×3", "DL", "TW", "GO"])))
    canvas = _sheet()
    if kind < 0.9:
        points = int(rng.choice([3, 4, 4, 4, 5, 6, 8]))
        angles = np.linspace(0, 2 * np.pi, 2 * points * int(rng.choice([1, 1, 6])), endpoint=False)
        radii = rng.uniform(0.5, 0.8) * (
            1 - rng.choice([0, rng.uniform(0.1, 0.3)]) * (1 - np.cos(points * angles))
        )
        outline = radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
        canvas.fill(turned(outline, float(rng.choice([0, 45]))), _INK)
    else:
        canvas.stroke(rng.uniform(-0.7, 0.7, (7, 2)), _INK, rng.uniform(0.05, 0.2))
    return canvas.pixels


def _sheet(mask: Image | None = None) -> Canvas:
    corner = -MASK_SIZE / 2 / DIGIT_HEIGHT
    pixels = np.zeros((MASK_SIZE, MASK_SIZE), np.uint8) if mask is None else mask
    return Canvas(pixels, DIGIT_HEIGHT, (corner, corner))


def _square_up(mask: Image, amount: float) -> Image:
    """Map a digit's inscribed ellipse towards its bounding box, and trim the empty columns."""
    left, top, width, height = cv2.boundingRect(mask)
    columns, rows = np.meshgrid(np.arange(left - 1, left + width + 1), np.arange(MASK_SIZE))
    x, y = (2 * (columns - left) + 1) / width - 1, (2 * (rows - top) + 1) / height - 1
    pull_x, pull_y = (np.sqrt(1 - 0.33 * amount * np.minimum(other**2, 1)) for other in (y, x))
    source_x, source_y = left + ((x * pull_x + 1) * width - 1) / 2, top + ((y * pull_y + 1) * height - 1) / 2
    return cv2.remap(mask, source_x.astype(np.float32), source_y.astype(np.float32), cv2.INTER_LINEAR)
