"""The kit's colours. They differ in lightness as well as hue, so they stay apart for colour-blind players."""

from dataclasses import dataclass

BLACK = "#111111"
WHITE = "#ffffff"
GREY = "#666666"
PLAIN_SQUARE = "#d6d6d6"  # Darker than a white tile, so that a blank joker shows on it.


@dataclass(frozen=True)
class Ink:
    ground: str
    lettering: str
    square: str = PLAIN_SQUARE  # Paler than the tile, so that a tile shows on a square of its own colour.


INKS = {
    "red": Ink("#b8251c", WHITE, "#e8968c"),
    "green": Ink("#3fb67c", BLACK, "#9fdcb4"),
    "yellow": Ink("#fbd92b", BLACK, "#f6e88c"),
    "blue": Ink("#1c5cc4", WHITE, "#93b8ee"),
    "white": Ink(WHITE, BLACK),
    "joker": Ink(WHITE, BLACK),
}
