"""Why a picture or a profile could not be used."""

from enum import StrEnum
from pathlib import Path


class Trouble(StrEnum):
    NO_BOARD = "no board in view"
    NO_STARTING_TILES = "no starting tiles in view"
    OTHER_TABLE = "it doesn't show the same table as the picture before it"
    OTHER_GAME = "it doesn't show the board and the tiles of this game"
    BLURRED = "too blurred to read"
    TOO_FAR = "the tiles are too small to read: move closer"
    TOO_DARK = "too dark to read"
    CUT_OFF = "part of the board is out of the picture"


class CalibrationError(Exception):
    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble.value)
        self.trouble = trouble


class PictureFlaw(StrEnum):
    MISSING = "no such file or folder"
    FORBIDDEN = "permission to read it is denied"
    NO_PHOTOS = "there are no photos in this folder"
    TOO_MANY = "more than 2,000 photos"
    NOT_A_ZIP = "not a zip file, or a damaged one"
    LOCKED_ZIP = "the zip file needs a password"
    UNUSUAL_ZIP = "the zip file is packed in an unusual way: unpack it first"
    ZIP_TOO_LARGE = "too large once unpacked"
    SEVERAL_FOLDERS = "its photos are in several folders"
    UNKNOWN_FORMAT = "this kind of picture can't be read"
    NOT_A_PICTURE = "not a picture"
    TRUNCATED = "the picture is truncated or damaged"
    NOT_A_VIDEO = "not a video, or a damaged one"
    TRUNCATED_VIDEO = "the video is cut short"
    TOO_LARGE = "more than 100 megapixels"
    NEEDS_HEIC = "HEIC photos need the 'heic' extra (pip install pillow-heif), or export them as JPEG"


class PictureError(Exception):
    def __init__(self, path: object, flaw: PictureFlaw) -> None:
        """`path` is anything whose text names the picture."""
        super().__init__(f"{path}: {flaw}")
        self.path = Path(str(path))
        self.flaw = flaw


class ProfileFlaw(StrEnum):
    FOREIGN = "not a profile"
    NEWER = "saved by a newer version"
    EMPTY = "it is empty"
    TOO_LARGE = "it is larger than 10 MB"
    NOT_JSON = "it is not valid JSON at line {place}"
    WRONG_VALUE = "{place} is missing, or has a value that no profile can have"


class ProfileError(Exception):
    def __init__(self, path: Path, flaw: ProfileFlaw, place: str = "") -> None:
        super().__init__(f"{path}: {flaw.format(place=place)}")
        self.path = path
        self.flaw = flaw
        self.place = place
