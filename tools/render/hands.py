"""A hand and a sleeve reaching over the table."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Image, Points
from tools.render.camera import Bgr
from tools.render.paint import Canvas, colour, mix, mottle, rounded_square, turned

_PALE_SKIN, _DARK_SKIN = (185.0, 205.0, 245.0), (28.0, 42.0, 70.0)


@dataclass(frozen=True)
class Arm:
    skin: Bgr
    sleeve: Bgr
    palm: float  # Its width, in cells.
    stripes: bool
    seed: int

    @classmethod
    def random(cls, rng: np.random.Generator) -> "Arm":
        skin = mix(_PALE_SKIN, _DARK_SKIN, rng.random())
        sleeve = [skin, colour(rng, "any"), colour(rng, "any"), colour(rng, "pale")][rng.integers(4)]
        return cls(skin, sleeve, rng.uniform(1.6, 3.8), bool(rng.random() < 0.2), int(rng.integers(2**31)))

    def draw(self, canvas: Canvas, fingertip: Points, degrees: float) -> Image:
        """Reach to `fingertip` from the direction `degrees`, and return a mask of what is covered."""
        rng = np.random.default_rng(self.seed)
        limbs = [((1.2, 0.0), (1.6, 0.0), 1.0, self.skin), ((1.6, 0.0), (3.0, 0.0), 0.7, self.skin)]
        for across in (-0.36, -0.12, 0.12, 0.36, 0.7):
            tip = (rng.uniform(0, 0.45) + max(across - 0.4, 0) * 2, across * rng.uniform(0.9, 1.6))
            limbs.append(((1.2, across * 0.9), tip, 0.22, self.skin))
        limbs.append(((rng.uniform(2.3, 3.2), 0.0), (14.0, 0.0), rng.uniform(0.85, 1.3), self.sleeve))
        cover, shade, arm = canvas.blank(), canvas.blank(), canvas.copy()
        fall = rng.normal(0, 0.5, 2)
        for start, end, width, paint in limbs:
            first, last = turned(np.array([start, end]) * self.palm, degrees) + fingertip
            joint = rounded_square(width * self.palm, 1) + first
            arm.sweep(joint, last - first, paint)
            cover.sweep(joint, last - first, (255, 255, 255))
            shade.sweep(joint + fall, last - first, (255, 255, 255))
        canvas.darken(shade, rng.uniform(0.1, 0.45), rng.uniform(0.08, 0.3))
        height, width = cover.pixels.shape
        grains = (int(height / canvas.scale), int(width / canvas.scale * (4 if self.stripes else 1)))
        folds = 1 + rng.uniform(0, 0.15 if self.stripes else 0.06) * mottle(rng, (height, width), grains)
        part, soft = cover.blurred(rng.uniform(0.01, 0.1) * canvas.scale)
        alpha = soft * np.float32(1 / 255)
        folded = cv2.convertScaleAbs(arm.pixels[part] * folds[part][..., None])
        canvas.pixels[part] = cv2.blendLinear(folded, canvas.pixels[part], alpha, 1 - alpha)
        return cover.pixels
