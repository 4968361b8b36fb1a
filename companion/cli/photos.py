"""Plays a folder of photos, or a video, into a match."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2

from calibration.errors import CalibrationError, Trouble
from calibration.pictures import photos_in
from calibration.profile import Profile
from companion.cli.file_errors import blaming
from companion.errors import InputError
from companion.inputs.annotation import annotated
from companion.inputs.camera import Camera
from companion.inputs.live import LiveCamera
from companion.inputs.video import Video
from companion.match.sheet import Entry
from companion.match.view import MatchView
from companion.observation import Observation
from companion.referee.commands import Choice, Choose, Command, Photo, SetHandsFree
from companion.referee.referee import Referee
from companion.words.language import _

_SILENT = 0  # OpenCV's log level.
_LOST_FOR = 10.0  # Seconds without the table at the end of a video, which is more than putting a phone down.

Progress = Callable[[int, int], None]
Turn = tuple[str, Observation, Entry | None]  # With a name for its annotated picture.


def score_photos(
    referee: Referee,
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
    match = referee.match
    for name, observation, entry in play(referee, Camera(match.game, _loaded(profile)), source, progress):
        if pictures:
            _write_annotated(pictures / f"{name}.jpg", observation, entry, match)


def _play_folder(referee: Referee, camera: Camera, folder: Path, progress: Progress) -> Iterator[Turn]:
    with blaming(folder):
        photos = photos_in(folder)
    for number, photo in enumerate(photos):
        count = len(referee.match.entries)
        with blaming(photo):
            observation = camera.see_file(photo, referee.state)
            referee.send(Photo(observation, one_move=True))
        progress(number + 1, len(photos))
        yield f"{number:03}-{photo.stem}", observation, next(reversed(referee.match.entries[count:]), None)


def _play_video(referee: Referee, camera: Camera, path: Path, progress: Progress) -> Iterator[Turn]:
    # FFmpeg and OpenCV would add lines of their own to the one that names a bad file.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    getattr(cv2.utils, "logging", cv2).setLogLevel(_SILENT)  # In OpenCV 4.12 it is `cv2.setLogLevel`.
    live = LiveCamera(camera, lambda seconds: f"{int(seconds) // 60}:{int(seconds) % 60:02}")
    trouble, last_seen, time = Trouble.NO_BOARD, float("-inf"), 0.0

    def send(command: Command) -> list[Turn]:
        earlier = referee.state.recorded
        referee.send(command)
        moves = (r for r in referee.state.recorded if r not in earlier and not r.observation.first)
        return [(f"{r.entries.stop:03}", r.observation, referee.match.entries[r.entries[-1]]) for r in moves]

    referee.send(SetHandsFree(True))
    with blaming(path):
        video = Video(path)
        try:
            for frame, time in video.frames():
                yield from send(report := live.see(frame, time, referee.state))
                trouble, last_seen = report.trouble or trouble, time if report.observation else last_seen
                progress(int(time), int(video.seconds))
        finally:
            last = send(Choose(referee.state.turn, Choice.CONFIRM_RULING))
        yield from last
        if referee.state.refusal:
            raise referee.state.refusal
        if time - last_seen > _LOST_FOR:
            raise CalibrationError(trouble)


def _loaded(profile: Path | None) -> Profile | None:
    if profile is None:
        return None
    with blaming(profile):
        return Profile.load(profile)


def _write_annotated(path: Path, observation: Observation, entry: Entry | None, match: MatchView) -> None:
    if observation.evidence:
        with blaming(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            annotated(observation.evidence, entry, match).save(path, quality=88)
