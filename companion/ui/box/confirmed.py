"""The picture that a box was confirmed in, if there was one. A game by photos or by camera starts from it."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from calibration.profile import Profile
from companion.inputs.box.saved import Box

if TYPE_CHECKING:
    from calibration.pictures import PhotoBytes
    from companion.ui.camera.calibration import Calibrated


class ConfirmedPhoto(NamedTuple):
    box: Box
    profile: Profile  # For reading this photo, and those after it.
    path: "Path | PhotoBytes"


Confirmed: TypeAlias = "ConfirmedPhoto | Calibrated | None"
