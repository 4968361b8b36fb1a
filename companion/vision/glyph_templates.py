"""This box's own print of each face, from accepted tiles, as a second opinion on the face reader's.

Across all typefaces a bar may be a 1 or a minus. In one box it is the same thing every time. The players'
corrections land here too, so a font's lookalikes are confused less as the game goes on.
"""

from abc import ABC, abstractmethod
from collections import deque

import numpy as np

from calibration.arrays import Array
from companion.vision.faces import FACES

_KEPT = 4  # Of each face.
_USUAL_AT_FIRST = (0.05,) * 2
_REMEMBERED = 40
_CLOSEST = 0.004  # Two prints never match better than this except by luck.
_AS_IF_UNSEEN = 2.0  # Times the usual mismatch, at which a template speaks neither for its face nor against.
_SHARPNESS = 4.5


class GlyphTemplates(ABC):
    """Each shape of tile has its own way of laying one print over another."""

    def __init__(self, most_say: float) -> None:
        """`most_say` is the logarithm of the odds, either way. The face reader overrules it when sure."""
        self._most_say = most_say
        self._templates: dict[int, deque[Array]] = {}
        self._mismatches = deque(_USUAL_AT_FIRST, maxlen=_REMEMBERED)  # Between two tiles of one face.

    def weights(self, glyphs: Array) -> Array:
        """For each print, what the chance of each of `FACES` is to be multiplied by."""
        say, neutral = np.zeros((len(glyphs), len(FACES))), _AS_IF_UNSEEN * np.median(self._mismatches)
        for face in self._templates:
            say[:, face] = _SHARPNESS * np.log(neutral / self._mismatch(glyphs, face))
        say -= np.maximum(say.max(axis=1, keepdims=True) - self._most_say, 0) * (say != 0)
        return np.asarray(np.exp(np.maximum(say, -self._most_say)))

    def learn(self, glyph: Array, name: str) -> None:
        face = FACES.index(name)
        if kept := self._templates.setdefault(face, deque(maxlen=_KEPT)):
            self._mismatches.append(float(self._mismatch(glyph[None], face)[0]))
        kept.append(self._template(glyph, np.array(kept)))

    def _mismatch(self, glyphs: Array, face: int) -> Array:
        return np.asarray(1 + _CLOSEST - self._likeness(glyphs, np.array(self._templates[face])).max(axis=1))

    @abstractmethod
    def _likeness(self, glyphs: Array, templates: Array) -> Array:
        """The correlation of each print with each template, where they fit best."""

    @abstractmethod
    def _template(self, glyph: Array, others: Array) -> Array:
        """What to keep of a print, given the other templates of its face."""
