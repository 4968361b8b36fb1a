"""How the light differs from side to side, judged from the nearby tiles whose colours are known.

The camera sees a side's colour times a gain, plus a veil of glare. Both vary smoothly over the table, as
Gaussian processes. Colours are BGR from 0 to 1.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from calibration.arrays import Array, Points
from calibration.colours import OVEREXPOSED


class LightingModel(NamedTuple):
    """Spreads of what the light may be doing, each with the distance in cells over which it changes."""

    prior: float
    gain: float
    gain_reach: float
    veil: float
    veil_reach: float
    noise: float  # Between two sides of one colour in one light.


LIGHTINGS = (
    LightingModel(0.62, 0.05, 2.0, 0.02, 2.0, 0.006),  # Even light on a clean print.
    LightingModel(0.3, 0.12, 1.2, 0.10, 1.2, 0.012),  # Soft shadows and glare.
    LightingModel(0.02, 0.05, 2.0, 0.10, 0.5, 0.008),  # A lamp's small reflection.
    LightingModel(0.005, 0.30, 0.4, 0.03, 1.0, 0.012),  # A ragged shadow, as of fingers.
    LightingModel(0.003, 0.25, 0.6, 0.12, 0.8, 0.028),  # All of these, or a worn tile.
)
# Spreads of what all sides share: exposure, white balance, and a veil with a tint of its own.
SHARED_GAIN, SHARED_TINT, SHARED_VEIL, VEIL_TINT = 0.3, 0.12, 0.15, 0.3
SIDE_GAIN = 0.015  # Of one side alone: blur mixes a small patch with its ink and its ground.
TINT_OF_SHADOW = 0.08  # Of the gain's own spread.
CLIPPED_EXCESS, CLIPPED_SPREAD = 0.1, 0.12
UNEVEN_SIDE = 0.15  # The share of a side's own unevenness that counts as error in its colour.


@dataclass(frozen=True, eq=False)
class SideSamples:
    """Sides as the camera saw them."""

    places: Points  # In cells.
    colours: Array
    unevenness: Array

    @property
    def unclipped(self) -> Array:
        return np.asarray(self.colours + (self.colours >= OVEREXPOSED / 255) * CLIPPED_EXCESS)

    def __add__(self, other: "SideSamples") -> "SideSamples":
        return SideSamples(
            np.vstack([self.places, other.places]),
            np.vstack([self.colours, other.colours]),
            np.concatenate([self.unevenness, other.unevenness]),
        )


NO_SAMPLES = SideSamples(np.zeros((0, 2)), np.zeros((0, 3)), np.zeros(0))


def light_covariances(samples: SideSamples, exposure: Array, first: bool) -> tuple[Array, Array]:
    """For each lighting, how the gains vary together over each channel of each side, and how the veils do.

    The veils include each side's own noise. The `first` sides' average light is the palette's by definition.
    """
    apart = ((samples.places[:, None] - samples.places) ** 2).sum(axis=-1)[:, None, :, None]
    _, gain, gain_reach, veil, veil_reach, noise = np.array(LIGHTINGS).T.reshape(6, -1, 1, 1, 1, 1)
    same_channel = np.eye(3)[:, None, :]
    shape = (len(LIGHTINGS), samples.colours.size, samples.colours.size)
    local_gain = gain**2 * np.exp(-apart / (2 * gain_reach**2)) + SIDE_GAIN**2 * (apart == 0)
    gains = SHARED_GAIN**2 + local_gain + (SHARED_TINT**2 + TINT_OF_SHADOW**2 * local_gain) * same_channel
    veils = SHARED_VEIL**2 + veil**2 * np.exp(-apart / (2 * veil_reach**2))
    veils = (veils * (1 + VEIL_TINT**2 * same_channel)).reshape(shape)
    gains = gains.reshape(shape)
    if first:
        count = len(samples.places)
        less_mean = np.kron(np.eye(count) - 1 / count, np.eye(3))
        gains, veils = less_mean @ gains @ less_mean, less_mean @ veils @ less_mean
    # Unevenness well beyond that of the other sides is no noise: part of the sample lies on something else.
    mixed = np.maximum(samples.unevenness - 1.5 * np.median(samples.unevenness), 0)
    own = (exposure**2 * ((UNEVEN_SIDE * samples.unevenness + mixed)[:, None] ** 2 + 255**-2)).ravel()
    own += (samples.colours.ravel() >= OVEREXPOSED / 255) * CLIPPED_SPREAD**2
    diagonal = np.arange(shape[1])
    veils[:, diagonal, diagonal] += noise.reshape(-1, 1) ** 2 + own
    return gains, veils
