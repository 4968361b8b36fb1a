"""Plays a folder of photos, or a video, into a match."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2

from calibration.pictures import photos_in
from calibration.profile import Profile
from companion.cli.blame import blaming
from companion.errors import InputError
from companion.match.match import Match
from companion.match.sheet import Entry
from companion.observation import Observation
from companion.table.annotation import annotated
from companion.table.live import LiveReferee
from companion.table.referee import CameraReferee
from companion.table.video import Video, play_video
from companion.words.language import _

_SILENT = 0  # OpenCV's log level.

Progress = Callable[[int, int], None]
Turn = tuple[str, Observation, Entry | None]  # With a name for its annotated picture.


def score_photos(
    match: Match,
    source: Path,
    *,
    pictures: Path | None,
    profile: Path | None,
    progress: Progress,
) -> None:
    """Raises `InputError` at the first picture that can't be read. The moves before it stay in the match."""
    if pictures and pictures.resolve() == source.resolve():
        raise InputError(pictures, _("the annotated pictures need a folder of their own"))
    play = _play_folder if source.is_dir() else _play_video
    for name, observation, entry in play(match, source, _loaded(profile), progress):
        if pictures:
            _write_annotated(pictures / f"{name}.jpg", observation, entry, match)


def _play_folder(match: Match, folder: Path, profile: Profile | None, progress: Progress) -> Iterator[Turn]:
    with blaming(folder):
        photos = photos_in(folder)
    referee = CameraReferee(match, profile)
    for number, photo in enumerate(photos):
        referee.learn_from_players()
        with blaming(photo):
            sighting = referee.see_file(photo)
            entry = referee.record(sighting, photo.name)
        progress(number + 1, len(photos))
        yield f"{number:03}-{photo.stem}", sighting.observation, entry


def _play_video(match: Match, path: Path, profile: Profile | None, progress: Progress) -> Iterator[Turn]:
    # FFmpeg and OpenCV would add lines of their own to the one that names a bad file.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    getattr(cv2.utils, "logging", cv2).setLogLevel(_SILENT)  # In OpenCV 4.12 it is `cv2.setLogLevel`.
    turns: deque[Turn] = deque()
    referee = LiveReferee(match, profile)
    referee.name_source = lambda seconds: f"{int(seconds) // 60}:{int(seconds) % 60:02}"
    referee.on_turn = lambda observation, entry: turns.append((f"{entry.index + 1:03}", observation, entry))
    with blaming(path):
        video = Video(path)
        for scene in play_video(video, referee):
            progress(int(scene.time), int(video.seconds))
            while turns:
                yield turns.popleft()
    yield from turns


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
