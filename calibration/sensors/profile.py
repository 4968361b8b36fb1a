"""What is kept about one sensor grid from game to game."""

from dataclasses import dataclass
from pathlib import Path

from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter

from calibration.errors import ProfileError
from calibration.sensors.bands import Bands
from calibration.sensors.orientation import Orientation, Spot

FORMAT, VERSION = "companion-sensor-profile", 1
_MOST_BYTES = 100_000

_JSON = make_converter()


@dataclass(frozen=True)
class SensorProfile:
    orientation: Orientation
    bands: tuple[Bands, ...] = ()  # One for each value that a sensor gives. A reed switch needs none.
    dead: tuple[Spot, ...] = ()  # Never felt a tile.
    stuck: tuple[Spot, ...] = ()  # Feel one on an empty board.

    @classmethod
    def load(cls, path: Path) -> "SensorProfile":
        """Raises `ProfileError` or `OSError`."""
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES)
        try:
            fields = _JSON.loads(data, dict)
            if fields.get("format") != FORMAT or fields["version"] > VERSION:
                raise ProfileError(path, newer=fields.get("format") == FORMAT)
            return _JSON.structure(fields, cls)
        except (
            BaseValidationError,
            KeyError,
            ValueError,
            TypeError,
            AttributeError,
            RecursionError,
        ) as error:
            raise ProfileError(path) from error

    def save(self, path: Path) -> None:
        fields = {"format": FORMAT, "version": VERSION, **_JSON.unstructure(self)}
        path.parent.mkdir(parents=True, exist_ok=True)
        # Written aside first, so that a full disk leaves the old profile whole.
        draft = path.with_name(f".{path.name}.new")
        draft.write_text(_JSON.dumps(fields, indent=1), encoding="utf-8")
        draft.replace(path)
