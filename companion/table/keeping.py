"""What goes on the shelf for the next game with the same box. All of it touches the disk."""

from dataclasses import replace

from calibration.profile import Lesson, Profile
from calibration.shelf import Shelf


def keep_calibration(shelf: Shelf, profile: Profile) -> None:
    """Starting tiles never lie in the same place twice, so their marks are left out."""
    shelf.keep(replace(profile, starting_tiles=None), replacing=shelf.recognise(profile.board))


def keep_lessons(shelf: Shelf, board: tuple[str, ...], lessons: tuple[Lesson, ...]) -> None:
    saved = shelf.recognise(board) or Profile(len(board) or None, board)
    if lessons != saved.lessons:
        shelf.keep(replace(saved, lessons=lessons))


def for_any_camera(profile: Profile) -> Profile:
    """Without what holds only for a camera that stays where it was."""
    return replace(profile, corners=None, starting_tiles=None)
