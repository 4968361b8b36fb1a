"""What is kept about one sensor grid from game to game."""

from dataclasses import dataclass
from pathlib import Path

from calibration.profile_files import ProfileFormat
from calibration.sensors.bands import Bands
from calibration.sensors.orientation import Orientation, Spot


@dataclass(frozen=True)
class SensorProfile:
    orientation: Orientation
    bands: tuple[Bands, ...] = ()  # One for each value that a sensor gives. A reed switch needs none.
    dead: tuple[Spot, ...] = ()  # Never felt a tile.
    stuck: tuple[Spot, ...] = ()  # Feel one on an empty board.

    @classmethod
    def load(cls, path: Path) -> "SensorProfile":
        """Raises `ProfileError` or `OSError`."""
        return _FORMAT.load(path)

    def save(self, path: Path) -> None:
        _FORMAT.save(self, path)


_FORMAT = ProfileFormat(SensorProfile, "companion-sensor-profile", version=1)
