"""Labels that never clip. None uses markup, so whatever the players type stays text."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from kivy.core.text import Label as CoreLabel
from kivy.metrics import dp
from kivy.properties import NumericProperty
from kivy.uix.label import Label

from companion.ui import fonts, theme

_MEASURED_AT = 100  # Pixels. Widths scale with the font, so one size measures for all.
_LINE_HEIGHT = 1.22  # Of the font size, with the pixel that rounding may add.
_HINTING = 1.05  # Small letters are snapped to pixels, which can widen a word.
_SMALLEST = dp(11)


class FallbackCoreLabel(CoreLabel):
    """Measures and draws a line run by run, each in a font that has its characters."""

    options: dict[str, Any]

    def get_extents(self, text: str) -> tuple[int, int]:
        measure = super().get_extents
        width, height = measure(text)
        if not fonts.is_latin(text):
            # Lines keep the height of the label's own font, whatever is written on them.
            width = sum(measure(run)[0] for run in self._each_in_its_font(text))
        return width, height

    def _render_text(self, text: str, x: int, y: int) -> None:
        if fonts.is_latin(text):
            super()._render_text(text, x, y)
            return
        baseline = y + self.get_ascent()
        for run in self._each_in_its_font(text):
            top = baseline - self.get_ascent()
            # A taller font would erase the tails of the line above. Under a line height of 1, Kivy blends.
            self.options["line_height"] = 0.99 if top < y else 1
            super()._render_text(run, x, top)
            x += super().get_extents(run)[0]

    def _each_in_its_font(self, text: str) -> Iterator[str]:
        own = self.options
        try:
            for run, file in fonts.runs(text, own["font_name_r"]):
                self.options = own | {"font_name_r": file}
                yield run
        finally:
            self.options = own


class _FallbackLabel(Label):
    def _create_label(self) -> None:
        super()._create_label()
        # Kivy has no setting for the class that it makes.
        self._label.__class__ = FallbackCoreLabel


class Text(_FallbackLabel):
    """A paragraph, as tall as it needs to be."""


class Heading(Text):
    pass


class Note(Text):
    """A remark."""


class Fitted(_FallbackLabel):
    """Text in a box of a given size: it wraps, then shrinks from `largest`, and at last is shortened."""

    largest = NumericProperty("18sp")

    def __init__(self, **properties: object) -> None:
        super().__init__(**properties)
        for name in ("text", "size", "largest", "bold", "font_name"):
            self.fbind(name, self._fit)
        self._fit()

    def _fit(self, *_changed: object) -> None:
        size = _fitting_size(self.text, self.font_name, self.bold, self.width, self.height, self.largest)
        self.shorten = size is None
        self.font_size = size or _SMALLEST


def dotted(*parts: str) -> str:
    """Short facts on one line. Empty ones are left out."""
    return "  ·  ".join(filter(None, parts))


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
def _ruler(font: str, bold: bool) -> FallbackCoreLabel:
    return FallbackCoreLabel(font_size=_MEASURED_AT, font_name=font, bold=bold)


theme.load_layout(__file__)
