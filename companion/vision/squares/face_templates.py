"""The templates of square tiles, whose print may face any way."""

from calibration.arrays import Array
from companion.vision.faces import NINE, SIX
from companion.vision.glyph_matching import likeness
from companion.vision.glyph_templates import GlyphTemplates

_MOST_SAY = 3.0


class FaceTemplates(GlyphTemplates):
    """Prints are compared at any angle, so a 6 and a 9 are one."""

    def __init__(self) -> None:
        super().__init__(_MOST_SAY)

    def weights(self, glyphs: Array) -> Array:
        weights = super().weights(glyphs)
        weights[:, NINE] = weights[:, SIX]
        return weights

    def learn(self, glyph: Array, name: str) -> None:
        super().learn(glyph, "6" if name == "9" else name)

    def _likeness(self, glyphs: Array, templates: Array) -> Array:
        return likeness(glyphs, templates)

    def _template(self, glyph: Array, others: Array) -> Array:
        return glyph
