"""Plays a folder of photos into a match."""

from collections.abc import Callable
from pathlib import Path

from calibration.pictures import photos_in
from calibration.profile import Profile
from companion.cli.blame import blaming
from companion.errors import InputError
from companion.match.match import Match
from companion.match.sheet import Entry
from companion.observation import Observation
from companion.table.annotation import annotated
from companion.table.referee import CameraReferee
from companion.words.language import _


def score_photos(
    match: Match,
    source: Path,
    *,
    pictures: Path | None,
    profile: Path | None,
    progress: Callable[[int, int], None],
) -> None:
    """Raises `InputError` at the first photo that can't be read. The moves before it stay in the match."""
    referee = CameraReferee(match, _loaded(profile))
    if pictures and pictures.resolve() == source.resolve():
        raise InputError(pictures, _("the annotated pictures need a folder of their own"))
    with blaming(source):
        photos = photos_in(source)
    for done, photo in enumerate(photos, 1):
        with blaming(photo):
            sighting = referee.see_file(photo)
            entry = referee.record(sighting, photo.name)
        if pictures:
            _write_annotated(pictures / f"{done - 1:03}-{photo.stem}.jpg", sighting.observation, entry, match)
        progress(done, len(photos))


def _loaded(profile: Path | None) -> Profile | None:
    if profile is None:
        return None
    with blaming(profile):
        return Profile.load(profile)


def _write_annotated(path: Path, observation: Observation, entry: Entry | None, match: Match) -> None:
    if observation.evidence:
        with blaming(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            annotated(observation.evidence, entry, match).save(path, quality=88)
