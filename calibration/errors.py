"""Why a picture could not be tied to the table."""

from enum import StrEnum


class Trouble(StrEnum):
    NO_BOARD = "no board in view"
    NO_STARTING_TILES = "no starting tiles in view"
    OTHER_TABLE = "it doesn't show the same table as the picture before it"
    BLURRED = "too blurred to read"
    TOO_FAR = "the tiles are too small to read: move closer"
    TOO_DARK = "too dark to read"
    CUT_OFF = "part of the board is out of the picture"


class CalibrationError(Exception):
    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble.value)
        self.trouble = trouble
