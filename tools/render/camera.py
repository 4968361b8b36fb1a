"""An invented camera: where it stands, its lens, the light on the table and the flaws of its sensor."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array, Image, Points

Bgr = tuple[float, float, float]


@dataclass(frozen=True)
class Camera:
    """Looks at `target` on the table. Lengths are in cells and angles in degrees."""

    picture_size: tuple[int, int]
    target: tuple[float, float]
    cell_pixels: float  # At the target, across the line of sight.
    tilt: float = 0.0
    seat: float = 0.0  # Which way it leans from the vertical.
    roll: float = 0.0
    focal: float = 0.8  # In picture widths.
    barrel: float = 0.0  # How far the picture's corner is displaced, as a share of its radius.

    @property
    def position(self) -> Array:
        """Over the table: x, y and height."""
        tilt, seat = np.radians([self.tilt, self.seat])
        away = np.array([np.sin(tilt) * np.sin(seat), np.sin(tilt) * np.cos(seat), np.cos(tilt)])
        return np.asarray([*self.target, 0.0] + away * self._focal_pixels / self.cell_pixels)

    def lean(self, points: Points) -> Points:
        """How far the top of something one cell tall seems displaced from its foot."""
        return np.asarray((points - self.position[:2]) / self.position[2])

    def to_table(self, pixels: Points) -> Points:
        centred = pixels - np.array(self.picture_size) / 2
        radius_squared = (centred**2).sum(axis=-1, keepdims=True) / (np.hypot(*self.picture_size) / 2) ** 2
        ideal = centred * (1 + self.barrel * radius_squared) / self._focal_pixels
        rays = np.concatenate([ideal, np.ones_like(ideal[..., :1])], axis=-1) @ self._axes
        return np.asarray(
            self.position[:2] + rays[..., :2] * self.position[2] / np.maximum(rays[..., 2:], 0.05)
        )

    def to_pixels(self, points: Points) -> Points:
        depth = np.full_like(points[..., :1], self.position[2], dtype=float)
        seen = np.concatenate([points - self.position[:2], depth], axis=-1) @ self._axes.T
        ideal = centred = seen[..., :2] / seen[..., 2:] * self._focal_pixels
        for _ in range(5):
            radius_squared = (centred**2).sum(axis=-1, keepdims=True) / (
                np.hypot(*self.picture_size) / 2
            ) ** 2
            centred = ideal / (1 + self.barrel * np.minimum(radius_squared, 2))
        return np.asarray(centred + np.array(self.picture_size) / 2)

    def view(self, flat: Image, scale: float, origin: tuple[float, float]) -> Image:
        """Look at a picture of the table that has `scale` pixels a cell and `origin` at its top left."""
        step = 8
        width, height = self.picture_size
        xs, ys = (np.arange(-1, extent // step + 2) * step + step / 2 for extent in (width, height))
        coarse = (self.to_table(np.stack(np.meshgrid(xs, ys), axis=-1)) - origin) * scale - 0.5
        dense = cv2.resize(coarse.astype(np.float32), None, fx=step, fy=step)
        source = dense[step : step + height, step : step + width]
        if scale > 1.2 * self.cell_pixels:
            flat = cv2.GaussianBlur(flat, (0, 0), 0.35 * scale / self.cell_pixels)
        return cv2.remap(
            flat, source[..., 0], source[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT
        )

    @property
    def _focal_pixels(self) -> float:
        return self.focal * max(self.picture_size)

    @property
    def _axes(self) -> Array:
        """The camera's right, down and forward, as rows, where z runs down into the table."""
        tilt, seat, roll = np.radians([self.tilt, self.seat, self.roll])
        leaning = cv2.Rodrigues(tilt * np.array([np.cos(seat), -np.sin(seat), 0]))[0]
        return np.asarray((leaning @ cv2.Rodrigues(np.array([0, 0, roll]))[0]).T)


@dataclass(frozen=True)
class Light:
    """Places are shares of the picture, from 0 to 1."""

    tint: Bgr = (1.0, 1.0, 1.0)  # Exposure included.
    slope: tuple[float, float] = (0.0, 0.0)
    shadow: float = 0.0  # The share of the light that it takes.
    shadow_edge: tuple[float, float, float] = (0.0, 0.0, 0.05)  # Angle, offset and softness.
    glare: float = 0.0  # The share of white that it adds.
    glare_spot: tuple[float, float, float] = (0.5, 0.5, 0.1)  # x, y and radius.

    @classmethod
    def random(cls, rng: np.random.Generator, dimmest: float = 0.35, scale: float = 1.0) -> "Light":
        """`scale` widens shadows' edges and glare, for a picture that shows only part of a table."""
        warmth, green = rng.normal(0.03, 0.08), rng.normal(0, 0.02)
        exposure = rng.uniform(dimmest, 0.7) if rng.random() < 0.3 else rng.uniform(0.7, 1.08)
        return cls(
            tint=(exposure * (1 - 1.3 * warmth), exposure * (1 + green), exposure * (1 + 0.7 * warmth)),
            slope=(rng.normal(0, 0.15), rng.normal(0, 0.15)),
            shadow=rng.uniform(0.2, 0.55) * (rng.random() < 0.4),
            shadow_edge=(
                rng.uniform(0, 2 * np.pi),
                rng.uniform(-0.25, 0.25),
                scale * rng.uniform(0.004, 0.06),
            ),
            glare=rng.uniform(0.1, 0.42) * (rng.random() < 0.4),
            glare_spot=(rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8), scale * rng.uniform(0.04, 0.14)),
        )

    def fall_on(self, picture: Image) -> Image:
        height, width = picture.shape[:2]
        x, y = np.meshgrid(*(np.linspace(-0.5, 0.5, n // 6, dtype=np.float32) for n in (width, height)))
        angle, offset, softness = self.shadow_edge
        shade = 0.5 + 0.5 * np.tanh((x * np.cos(angle) + y * np.sin(angle) - offset) / softness)
        gain = (1 + self.slope[0] * x + self.slope[1] * y) * (1 - self.shadow * shade)
        spot_x, spot_y, radius = self.glare_spot
        glare = self.glare * np.exp(-((x + 0.5 - spot_x) ** 2 + (y + 0.5 - spot_y) ** 2) / (2 * radius**2))
        gains, veil = (
            cv2.resize(cv2.merge([(field * t).astype(np.float32) for t in self.tint]), (width, height))
            for field in (gain, 255 * glare)
        )
        return np.asarray(
            cv2.convertScaleAbs(cv2.multiply(picture, cv2.max(gains, 0.0), dtype=cv2.CV_32F) + veil)
        )


@dataclass(frozen=True)
class Sensor:
    blur: float = 0.7  # Pixels.
    noise: float = 2.0  # Grey levels.
    sharpen: float = 0.0
    quality: int = 88

    @classmethod
    def random(cls, rng: np.random.Generator) -> "Sensor":
        sharpen = rng.uniform(0, 1.2) * (rng.random() < 0.4)
        return cls(rng.uniform(0.4, 1.2), rng.uniform(0.5, 6), sharpen, int(rng.integers(60, 95)))

    def jpeg(self, picture: Image, rng: np.random.Generator) -> bytes:
        soft = cv2.GaussianBlur(picture, (0, 0), self.blur)
        cv2.setRNGSeed(int(rng.integers(2**31)))
        grain = np.empty(soft.shape, np.int16)
        cv2.randn(grain, np.zeros(3), np.full(3, self.noise))
        noisy = cv2.add(soft, grain, dtype=cv2.CV_8U)
        if self.sharpen:
            noisy = cv2.addWeighted(
                noisy, 1 + self.sharpen, cv2.GaussianBlur(noisy, (0, 0), 1.5), -self.sharpen, 0
            )
        return cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, self.quality])[1].tobytes()

    def record(self, picture: Image, rng: np.random.Generator) -> Image:
        decoded = cv2.imdecode(np.frombuffer(self.jpeg(picture, rng), np.uint8), cv2.IMREAD_COLOR)
        assert decoded is not None
        return decoded
