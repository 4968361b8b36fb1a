"""A folder of profiles, each under a key that outlasts its edits."""

import logging
from collections.abc import Callable
from pathlib import Path
from threading import RLock
from uuid import uuid4

from calibration.errors import ProfileError
from calibration.profile import Profile


def new_key() -> str:
    """It is never that of an existing file, so a profile that can't be read is never written over."""
    return uuid4().hex


class ProfileStore:
    """Any thread may use it. Writing raises `OSError`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = RLock()
        # Decoding a profile's labels is slow, and a screen may list the profiles several times.
        self._decoded: dict[str, tuple[tuple[int, int], Profile | None]] = {}

    def profiles(self) -> dict[str, Profile]:
        """By key. One that can't be read is logged and left out."""
        keys = (path.stem for path in sorted(self._folder.glob("*.json")))
        with self._lock:
            return {key: profile for key in keys if (profile := self._load(key))}

    def save(self, key: str, profile: Profile) -> None:
        with self._lock:
            # Some file systems keep times too coarsely to tell two saves apart.
            self._decoded.pop(key, None)
            profile.save(self._path(key))

    def update(self, key: str, change: Callable[[Profile], Profile]) -> None:
        """Change the profile as it now stands on disk. One that has gone, or can't be read, is left alone."""
        with self._lock:
            if (saved := self._load(key)) and (changed := change(saved)) != saved:
                self.save(key, changed)

    def delete(self, key: str) -> None:
        with self._lock:
            self._path(key).unlink(missing_ok=True)

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.json"

    def _load(self, key: str) -> Profile | None:
        path = self._path(key)
        try:
            status = path.stat()
        except OSError:
            return None
        stamp = status.st_mtime_ns, status.st_size
        if key not in self._decoded or self._decoded[key][0] != stamp:
            self._decoded[key] = stamp, _readable(path)
        return self._decoded[key][1]


def _readable(path: Path) -> Profile | None:
    try:
        return Profile.load(path)
    except (OSError, ProfileError) as error:
        logging.getLogger(__name__).warning("A profile is passed over: %s", error)
        return None
