"""Colours, fonts and icons. Every colour with a meaning has a word or a symbol beside it on screen."""

from pathlib import Path

from kivy.lang import Builder
from kivy.metrics import dp
from kivy.utils import get_color_from_hex

Rgba = tuple[float, float, float, float]


def rgba(code: str, alpha: float = 1.0) -> Rgba:
    red, green, blue = get_color_from_hex(code)[:3]
    return red, green, blue, alpha


def mixed(first: Rgba, second: Rgba, share: float) -> Rgba:
    """`first`, moved `share` of the way to `second`."""
    red, green, blue = (a + (b - a) * share for a, b in zip(first[:3], second[:3], strict=True))
    return red, green, blue, first[3]


def load_layout(module_file: str) -> None:
    """Load the KV file that lies beside a module."""
    Builder.load_file(str(Path(module_file).with_suffix(".kv")))


PAPER = rgba("#F4ECDB")
CARD = rgba("#FFFCF5")
SUNKEN = rgba("#EBE1CA")
EDGE = rgba("#DDD0B4")
INK = rgba("#22303A")
MUTED = rgba("#5E6A70")
WHITE = rgba("#FFFFFF")
CLEAR = rgba("#FFFFFF", 0)
SHADE = rgba("#0B1F1C", 0.62)
FELT = rgba("#1D5A4F")
DEEP_FELT = rgba("#143F38")
TEAL = rgba("#15756A")
AMBER = rgba("#F7B733")
PALE_AMBER = rgba("#FDEFC8")
RIGHT = rgba("#1E7A3C")
PALE_RIGHT = rgba("#DFF1DF")
WRONG = rgba("#BE2F2A")
PALE_WRONG = rgba("#FBE2DC")

# A button's face and lettering.
TONES = {
    "plain": (CARD, INK),
    "primary": (TEAL, WHITE),
    "accent": (AMBER, INK),
    "danger": (WRONG, WHITE),
    "felt": (FELT, WHITE),
    "dark": (DEEP_FELT, PAPER),
}

# A verdict's background, lettering and symbol.
MOODS = {
    "neutral": (CARD, INK, ""),
    "right": (PALE_RIGHT, RIGHT, "✓"),
    "wrong": (PALE_WRONG, WRONG, "✗"),
    "asking": (PALE_AMBER, INK, "✎"),
}

PLAYER_COLOURS = (rgba("#1F6FB2"), rgba("#C4501B"), rgba("#7A4FA3"), rgba("#2E7D4F"))
PLAYER_SYMBOLS = ("●", "▲", "■", "◆")

TEXT_FONT = "Roboto"
SYMBOL_FONT = "data/fonts/DejaVuSans.ttf"  # Kivy bundles it, and Roboto has no arrows or ticks.

TARGET = dp(48)  # The least that a finger is asked to hit.
GAP = dp(8)
