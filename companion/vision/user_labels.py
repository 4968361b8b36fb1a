"""What the players' corrections have taught about the print in one box."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from calibration.arrays import Array, Image
from calibration.profile import UserLabel
from companion.vision.faces import CROP_SIZE, EIGHTH_TURNS, FACES, HALF_TURNS, TURNS, FaceReader
from companion.vision.glyph_matching import glyph_spectra, likeness

_MOST_OF_A_FACE = 3
_SAME_PRINT = 0.88  # Correlation at which a label and the network count equally.
_SAME_PRINT_IF_NEVER_WRONG = 0.975  # Small, blurred signs are all much alike.
_SAME_PRINT_SPREAD = 0.015
_RIVALRY = 0.012  # A label that correlates this much less than another counts e times less.
_MOST_TRUST = 0.985  # The network keeps a voice, so that a wrong label can still raise a question.
# Prints are compared at any angle, so a label can't tell these apart. The bars need a label each.
_ONE_SHAPE = HALF_TURNS | EIGHTH_TURNS
_BARS = {"1": "-", "-": "1"}


class UserLabels:
    """A tile that looks just like one that the players named is taken for the same face, at any angle."""

    def __init__(self, user_labels: Iterable[UserLabel] = ()) -> None:
        self.kept: tuple[UserLabel, ...] = ()
        for label in user_labels:
            self.add(label)

    def add(self, label: UserLabel) -> None:
        if label.face not in FACES or len(label.pixels) != CROP_SIZE * CROP_SIZE * 3:
            return
        # The newer word on the same picture replaces the older.
        kept = [other for other in self.kept if other.pixels != label.pixels]
        alike = [other for other in kept if other.face == label.face]
        if len(alike) >= _MOST_OF_A_FACE:
            if not label.corrected:
                return
            kept.remove(min(alike, key=lambda other: other.corrected))
        self.kept = (*kept, label)

    def applied(self, crops: Image, odds: Array) -> Array:
        """The network's odds for each turn and face, moved towards the labels that the crops resemble."""
        kept = self.kept
        if not any(label.corrected for label in kept):
            return odds
        alike = likeness(glyph_spectra(crops), np.array([_print_of(label.pixels) for label in kept]))
        best = alike.max(axis=1, keepdims=True)
        votes = np.exp((alike - best) / _RIVALRY)
        votes /= votes.sum(axis=1, keepdims=True)
        twins = _ONE_SHAPE if _BARS.keys() <= {label.face for label in kept} else _ONE_SHAPE | _BARS
        given = [_as_either(odds, label.face, twins.get(label.face, label.face)) for label in kept]
        taught = np.einsum("nl,nltf->ntf", votes, np.stack(given, axis=1))
        needed = votes @ [_SAME_PRINT if label.corrected else _SAME_PRINT_IF_NEVER_WRONG for label in kept]
        trust = (_MOST_TRUST / (1 + np.exp((needed[:, None] - best) / _SAME_PRINT_SPREAD)))[..., None]
        return np.asarray((1 - trust) * odds + trust * taught, np.float32)


class AdaptedFaceReader(FaceReader):
    def __init__(self, user_labels: UserLabels) -> None:
        super().__init__()
        self._user_labels = user_labels

    def read(self, crops: Image) -> Array:
        odds = super().read(crops)
        return self._user_labels.applied(crops, odds) if len(crops) else odds


def _as_either(odds: Array, face: str, twin: str) -> Array:
    """The odds given that it is one of two faces. Which, and its turn, are left to the network."""
    faces = [FACES.index(face), FACES.index(twin)]
    given = np.zeros_like(odds)
    given[..., faces] = odds[..., faces] + 0.01 / TURNS
    return np.asarray(given / given.sum(axis=(1, 2), keepdims=True))


@lru_cache(maxsize=_MOST_OF_A_FACE * 50)
def _print_of(pixels: bytes) -> Array:
    return np.asarray(glyph_spectra(np.frombuffer(pixels, np.uint8).reshape(1, CROP_SIZE, CROP_SIZE, 3))[0])
