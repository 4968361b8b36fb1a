"""The boxes and the sensor grids' calibrations in a data folder."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from calibration.errors import ProfileError
from calibration.profile import Profile
from calibration.sensors.profile import SensorProfile
from companion.backup.schema import PROFILES


def load_profile(folder: Path, name: str) -> Profile | SensorProfile:
    """Raises `ProfileError` or `OSError`."""
    return (Profile if name.startswith("profiles/") else SensorProfile).load(folder / name)


def readable_profiles(folder: Path) -> tuple[str, ...]:
    return tuple(name for name, _profile in _profiles(folder))


def add_profiles(source: Path, folder: Path) -> int:
    """Those that the folder lacks. Returns how many are boxes. Six tablets that share one box make one."""
    known, boxes = [_identity(profile) for _name, profile in _profiles(folder)], 0
    for name, profile in _profiles(source):
        if not (folder / name).exists() and _identity(profile) not in known:
            profile.save(folder / name)
            boxes += isinstance(profile, Profile)
    return boxes


def _profiles(folder: Path) -> Iterator[tuple[str, Profile | SensorProfile]]:
    paths = (*folder.glob("*.json"), *folder.glob("profiles/*.json"))
    for name in filter(PROFILES.fullmatch, sorted(path.relative_to(folder).as_posix() for path in paths)):
        with suppress(OSError, ProfileError):
            yield name, load_profile(folder, name)


def _identity(profile: Profile | SensorProfile) -> object:
    return (profile.name, profile.board, profile.palette) if isinstance(profile, Profile) else object()
