"""Labels that never clip. None uses markup, so whatever the players type stays text."""

from functools import cache, lru_cache

from kivy.core.text import Label as CoreLabel
from kivy.metrics import sp
from kivy.properties import NumericProperty
from kivy.uix.label import Label

from companion.ui import theme

_MEASURED_AT = 100  # Pixels. Widths scale with the font, so one size measures for all.
_LINE_HEIGHT = 1.22  # Of the font size, with the pixel that rounding may add.
_HINTING = 1.05  # Small letters are snapped to pixels, which can widen a word.
_SMALLEST = sp(11)


class Text(Label):
    """A paragraph, as tall as it needs to be."""


class Heading(Text):
    pass


class Note(Text):
    """A remark, in smaller and paler letters."""


class Fitted(Label):
    """Text in a box of a given size: it wraps, then shrinks from `largest`, and at last is shortened."""

    largest = NumericProperty(sp(18))

    def __init__(self, **properties: object) -> None:
        super().__init__(**properties)
        for name in ("text", "size", "largest", "bold", "font_name"):
            self.fbind(name, self._fit)
        self._fit()

    def _fit(self, *_changed: object) -> None:
        size = _fitting_size(self.text, self.font_name, self.bold, self.width, self.height, self.largest)
        self.shorten = size is None
        self.font_size = size or _SMALLEST


class Symbol(Label):
    """An icon."""


def text_width(text: str, size: float) -> float:
    """On one line, in bold."""
    return sum(_width(part, theme.TEXT_FONT, True) for word in text.split(" ") for part in (word, " ")) * size


def _fitting_size(text: str, font: str, bold: bool, width: float, height: float, size: float) -> int | None:
    words = [[_width(word, font, bold) for word in line.split(" ")] for line in text.split("\n")]
    space = _width(" ", font, bold)
    while size >= _SMALLEST:
        lines = sum(_lines_needed(line, space, width / size) for line in words)
        if lines * size * _LINE_HEIGHT <= height:
            return int(size)
        size = int(size * 0.96)
    return None


def _lines_needed(words: list[float], space: float, room: float) -> float:
    lines, used = 1, -space
    for word in words:
        if word > room:
            return float("inf")
        used += space + word
        if used > room:
            lines, used = lines + 1, word
    return lines


@lru_cache(maxsize=4096)
def _width(word: str, font: str, bold: bool) -> float:
    """In font sizes."""
    return float(_ruler(font, bold).get_extents(word)[0]) / _MEASURED_AT * _HINTING


@cache
def _ruler(font: str, bold: bool) -> CoreLabel:
    return CoreLabel(font_size=_MEASURED_AT, font_name=font, bold=bold)


theme.load_layout(__file__)
