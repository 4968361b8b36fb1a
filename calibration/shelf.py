"""The profiles that a user has saved, and which of them a board belongs to."""

import logging
from hashlib import sha256
from pathlib import Path

import numpy as np

from calibration.errors import ProfileError
from calibration.profile import Profile

_SAME_BOARD = 0.75  # The share of the coloured squares seen that must agree. Tiles and glare hide the rest.


class Shelf:
    """A profile without a board is the one for hexagons."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def keep(self, profile: Profile, replacing: Profile | None = None) -> None:
        path = self._path(profile)
        if path.exists() and _opened(path) is None:
            # It may be a newer version's, or one slip away from all that its players taught it.
            path.replace(path.with_suffix(".unread"))
        profile.save(path)
        if replacing and self._path(replacing) != path:
            self._path(replacing).unlink(missing_ok=True)

    def recognise(self, board: tuple[str, ...]) -> Profile | None:
        """The profile of the board that looks most like this one, whichever way round it lies."""
        likeness = {profile: _likeness(board, profile.board) for profile in self.profiles()}
        best = max(likeness, key=likeness.__getitem__, default=None)
        return best if best and likeness[best] >= _SAME_BOARD else None

    def profiles(self) -> list[Profile]:
        """One that can't be read is passed over."""
        return list(filter(None, map(_opened, sorted(self._folder.glob("*.json")))))

    def _path(self, profile: Profile) -> Path:
        name = (
            min("".join(squares.ravel()) for squares in _ways_round(profile.board)) if profile.board else ""
        )
        return self._folder / f"{len(profile.board)}-{sha256(name.encode()).hexdigest()[:10]}.json"


def _opened(path: Path) -> Profile | None:
    try:
        return Profile.load(path)
    except (OSError, ProfileError) as error:
        logging.getLogger(__name__).warning("A profile is passed over: %s", error)
        return None


def _ways_round(board: tuple[str, ...]) -> list[np.ndarray]:
    return [np.rot90([list(row) for row in board], quarters) for quarters in range(4)]


def _likeness(seen: tuple[str, ...], saved: tuple[str, ...]) -> float:
    if len(seen) != len(saved) or not seen:
        return float(seen == saved)
    squares = _ways_round(seen)[0]
    coloured = squares != "."
    if coloured.sum() < 0.3 * np.count_nonzero(_ways_round(saved)[0] != ".") or not coloured.any():
        return float(seen == saved)
    return max(float((way == squares)[coloured].mean()) for way in _ways_round(saved))
