"""What the players' corrections have taught about the print in one box."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from calibration.arrays import Array, Image
from calibration.profile import Lesson
from companion.vision.faces import CROP_SIZE, FACES, TURNS, FaceReader
from companion.vision.prints import likeness, prints_of

_MOST_OF_A_FACE = 3
_SAME_PRINT = 0.88  # Correlation at which a lesson and the network count equally.
_SAME_PRINT_IF_NEVER_WRONG = 0.975  # Small, blurred signs are all much alike.
_SAME_PRINT_SPREAD = 0.015
_RIVALRY = 0.012  # A lesson that correlates this much less than another counts e times less.
_MOST_TRUST = 0.985  # The network keeps a voice, so that a wrong lesson can still raise a question.
# Prints are compared at any angle, so a lesson can't tell these apart. The bars need a lesson each.
_ONE_SHAPE = {"6": "9", "9": "6", "+": "x", "x": "+"}
_BARS = {"1": "-", "-": "1"}


class Lessons:
    """A tile that looks just like one that the players named is taken for the same face, at any angle."""

    def __init__(self, lessons: Iterable[Lesson] = ()) -> None:
        self.kept: tuple[Lesson, ...] = ()
        for lesson in lessons:
            self.add(lesson)

    def add(self, lesson: Lesson) -> None:
        if lesson.face not in FACES or len(lesson.pixels) != CROP_SIZE * CROP_SIZE * 3:
            return
        # The newer word on the same picture replaces the older.
        kept = [other for other in self.kept if other.pixels != lesson.pixels]
        alike = [other for other in kept if other.face == lesson.face]
        if len(alike) >= _MOST_OF_A_FACE:
            if not lesson.corrected:
                return
            kept.remove(min(alike, key=lambda other: other.corrected))
        self.kept = (*kept, lesson)

    def applied(self, crops: Image, odds: Array) -> Array:
        """The network's odds for each turn and face, moved towards the lessons that the crops resemble."""
        kept = self.kept
        if not any(lesson.corrected for lesson in kept):
            return odds
        alike = likeness(prints_of(crops), np.array([_print_of(lesson.pixels) for lesson in kept]))
        best = alike.max(axis=1, keepdims=True)
        votes = np.exp((alike - best) / _RIVALRY)
        votes /= votes.sum(axis=1, keepdims=True)
        twins = _ONE_SHAPE if _BARS.keys() <= {lesson.face for lesson in kept} else _ONE_SHAPE | _BARS
        given = [_as_either(odds, lesson.face, twins.get(lesson.face, lesson.face)) for lesson in kept]
        taught = np.einsum("nl,nltf->ntf", votes, np.stack(given, axis=1))
        needed = votes @ [_SAME_PRINT if lesson.corrected else _SAME_PRINT_IF_NEVER_WRONG for lesson in kept]
        trust = (_MOST_TRUST / (1 + np.exp((needed[:, None] - best) / _SAME_PRINT_SPREAD)))[..., None]
        return np.asarray((1 - trust) * odds + trust * taught, np.float32)


class TaughtFaceReader(FaceReader):
    def __init__(self, lessons: Lessons) -> None:
        super().__init__()
        self._lessons = lessons

    def read(self, crops: Image) -> Array:
        odds = super().read(crops)
        return self._lessons.applied(crops, odds) if len(crops) else odds


def _as_either(odds: Array, face: str, twin: str) -> Array:
    """The odds given that it is one of two faces. Which, and its turn, are left to the network."""
    faces = [FACES.index(face), FACES.index(twin)]
    given = np.zeros_like(odds)
    given[..., faces] = odds[..., faces] + 0.01 / TURNS
    return np.asarray(given / given.sum(axis=(1, 2), keepdims=True))


@lru_cache(maxsize=_MOST_OF_A_FACE * 50)
def _print_of(pixels: bytes) -> Array:
    return np.asarray(prints_of(np.frombuffer(pixels, np.uint8).reshape(1, CROP_SIZE, CROP_SIZE, 3))[0])
