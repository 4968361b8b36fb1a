"""Tells which resistor gave a reading. One that falls between two bands is nobody's."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

_REACH = 0.35  # Of the way to the nearest other centre, which leaves the middle 30% of each gap unclaimed.
_NARROWEST_GAP = 16  # ADC counts: twice what a tile's reading may wander by.


@dataclass(frozen=True)
class Bands:
    centres: Mapping[str, int]  # Each label's usual reading.

    def __post_init__(self) -> None:
        ordered = sorted(self.centres.values())
        if len(ordered) < 2 or any(high - low < _NARROWEST_GAP for low, high in pairwise(ordered)):
            raise ValueError("bands need two centres or more, well apart")

    def label(self, reading: int) -> str | None:
        label, centre = min(self.centres.items(), key=lambda band: abs(band[1] - reading))
        gap = min(abs(other - centre) for other in self.centres.values() if other != centre)
        return label if abs(reading - centre) <= _REACH * gap else None

    def confused(self, readings: Mapping[str, int]) -> set[str]:
        """The labels whose new readings are too close to a neighbour's, or on the wrong side of it."""
        ladder = sorted(self.centres, key=self.centres.__getitem__)
        steps = (pair for pair in pairwise(ladder) if readings[pair[1]] - readings[pair[0]] < _NARROWEST_GAP)
        return {label for pair in steps for label in pair}
