"""Plays photos or a video into a match, and writes their annotated copies."""

from collections.abc import Sequence
from pathlib import Path

from calibration.errors import PictureError
from calibration.file_types import VIDEO_SUFFIXES
from calibration.profile import Profile
from companion.cli.file_errors import blaming
from companion.errors import InputError
from companion.inputs.attempt import Attempt, Job
from companion.inputs.photo_play import play_photos
from companion.inputs.photo_sets import open_photos
from companion.inputs.video_play import play_video
from companion.words import error_text


def play_pictures(sources: Sequence[Path], job: Job) -> Attempt:
    """Raises `InputError` if there is nothing to read. A later failure is the attempt's `error`."""
    if is_video(sources):
        return play_video(sources[0], job)
    try:
        with open_photos(sources) as found:
            attempt = play_photos(found.photos, job)
    except PictureError as error:
        raise InputError(error.path, error_text(error)) from error
    attempt.warnings += found.warnings
    return attempt


def is_video(sources: Sequence[Path]) -> bool:
    return len(sources) == 1 and sources[0].suffix.lower() in VIDEO_SUFFIXES and not sources[0].is_dir()


def load_profile(path: Path | None) -> Profile | None:
    if path is None:
        return None
    with blaming(path):
        return Profile.load(path)


def write_annotated(attempt: Attempt, folder: Path) -> dict[str, Path]:
    """Returns the file that each source's picture is in."""
    written = {}
    for source, (name, jpeg) in attempt.pictures.items():
        written[source] = path = folder / f"{name}.jpg"
        with blaming(path):
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(jpeg)
    return written


def picture_place(sources: Sequence[Path], source: str) -> str:
    """Where a move's picture is, given the source on its line of the sheet."""
    if is_video(sources):
        return f"{sources[0]}, {source}"
    return str(
        next((path for path in sources if len(sources) > 1 and path.name == source), sources[0] / source)
    )
