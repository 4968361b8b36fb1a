"""The cause of an error, in one line."""

from calibration.errors import CalibrationError, PictureError, PictureFlaw, ProfileError, ProfileFlaw, Trouble
from companion.games.cells import cell_name
from companion.games.malformed import Flaw, MalformedError
from companion.games.pieces import Surface
from companion.match.refusal import Refusal, RefusedError, StoreError, StoreFailure
from companion.observation import Spoilage
from companion.referee.photo_turns import RepeatedPhotoError, SpoiltPhotoError, StalePhotoError
from companion.words.language import _, later
from companion.words.rulebook import labelled

_LONGEST_QUOTE = 40  # Characters of a user's value that a message repeats.

_FLAWS = {
    Flaw.SHARED_CELL: later("two tiles on one cell"),
    Flaw.FOREIGN_PIECE: later("this tile belongs to another game"),
    Flaw.UNKNOWN_FACE: later("{detail} is not a face of this game's tiles"),
    Flaw.NO_FACE: later("a tile needs a face, unless it is a joker"),
    Flaw.SIGN_ON_WRONG_COLOUR: later(
        "the sign {detail} is on the wrong colour: + is red, − green, × yellow, ÷ blue and = white"
    ),
    Flaw.SEVERAL_HEXAGONS: later("a move lays one hexagon, not several"),
    Flaw.NOT_SIX_SIDES: later("a hexagon has six sides, not {detail}"),
    Flaw.NOT_A_DIGIT: later("{detail} is not a digit from 0 to 9"),
    Flaw.NOT_TWO_STARTING_TILES: later("the game starts with two tiles, not {detail}"),
    Flaw.RAGGED_BOARD: later("the board's rows are not all the same length"),
    Flaw.UNKNOWN_SQUARE: later("{detail} is not a square of the board: use . r g y or b"),
    Flaw.NO_CENTRE: later("a board of {detail} has no centre square"),
    Flaw.WRONG_BOARD_SIZE: later("this game is not played on a board of {detail}"),
    Flaw.RACK_TOO_LARGE: later("under these rules a rack holds at most {detail} tiles"),
    Flaw.NOT_A_RACK_TILE: later("a tile on a rack needs its colour and its digit, unless it is a joker"),
    Flaw.UNKNOWN_RACK_SIDE: later("a tile on a rack needs all six sides"),
}

_REFUSALS = {
    Refusal.GAME_OVER: later("The game is over."),
    Refusal.NOTHING_TO_UNDO: later("There is nothing to undo."),
    Refusal.NOTHING_TO_REDO: later("There is nothing to redo."),
    Refusal.NO_SUCH_ENTRY: later("That line is not on the score sheet."),
    Refusal.NO_SUCH_PLAYER: later("That player is not in this game."),
    Refusal.NOT_A_MOVE: later("That line of the score sheet is not a move."),
    Refusal.NO_CORRECTION: later("Say which tiles were really laid."),
    Refusal.CANNOT_EXCHANGE: later("A player can't exchange more tiles than a rack holds."),
    Refusal.NAME_TAKEN: later("Each player needs a name of their own."),
    Refusal.NO_FREE_SEAT: later("A game has four players at most."),
    Refusal.LAST_PLAYER: later("The last player can't leave. End the game instead."),
    Refusal.NOT_THE_LAST_TURN: later("Only the last turn can go on."),
    Refusal.TWO_PEOPLE: later("They have sat at one table, so they are two people."),
}

_STORE_FAILURES = {
    StoreFailure.DISK_FULL: later("the disk is full, so this was not saved. Free some space and try again"),
    StoreFailure.DAMAGED: later("the saved games are damaged. The file has been left as it is"),
    StoreFailure.NEWER_VERSION: later("this was saved by a newer version. Update the companion to open it"),
    StoreFailure.IN_USE: later("another copy of the companion is running. Close it and try again"),
    StoreFailure.UNWRITABLE: later(
        "the saved games can't be read or written. Check the disk and the folder's permissions"
    ),
    StoreFailure.NO_SUCH_GAME: later("that game is no longer in the history"),
}

_TROUBLES = {
    Trouble.NO_BOARD: later("no board in view"),
    Trouble.NO_STARTING_TILES: later("no starting tiles in view"),
    Trouble.OTHER_TABLE: later("it doesn't show the same table as the picture before it"),
    Trouble.OTHER_GAME: later("it doesn't show the board and the tiles of this game"),
    Trouble.BLURRED: later("too blurred to read"),
    Trouble.TOO_FAR: later("the tiles are too small to read: move closer"),
    Trouble.TOO_DARK: later("too dark to read"),
    Trouble.CUT_OFF: later("part of the board is out of the picture"),
}

_SPOILAGE = {
    Spoilage.BLURRED: later("too blurred to trust"),
    Spoilage.GLARE: later("a flash or a lamp washes out part of the table"),
    Spoilage.COVERED: later("part of the table is covered, or out of the picture"),
}

_PICTURE_FLAWS = {
    PictureFlaw.MISSING: later("no such file or folder"),
    PictureFlaw.FORBIDDEN: later("permission to read it is denied"),
    PictureFlaw.NO_PHOTOS: later("there are no photos in this folder"),
    PictureFlaw.TOO_MANY: later("more than 2,000 photos"),
    PictureFlaw.NOT_A_ZIP: later("not a zip file, or a damaged one"),
    PictureFlaw.LOCKED_ZIP: later("the zip file needs a password. Unpack it first"),
    PictureFlaw.UNUSUAL_ZIP: later("the zip file is packed in an unusual way. Unpack it first"),
    PictureFlaw.ZIP_TOO_LARGE: later(
        "unpacked, it is over 10,000 files, 4 GB in all or 200 MB for one photo"
    ),
    PictureFlaw.SEVERAL_FOLDERS: later("its photos are in several folders. Give one game at a time"),
    PictureFlaw.UNKNOWN_FORMAT: later("this kind of picture can't be read: export it as JPEG"),
    PictureFlaw.NOT_A_PICTURE: later("not a picture"),
    PictureFlaw.TRUNCATED: later("the picture is truncated or damaged"),
    PictureFlaw.NOT_A_VIDEO: later("not a video, or a damaged one"),
    PictureFlaw.TRUNCATED_VIDEO: later("the video is cut short"),
    PictureFlaw.TOO_LARGE: later("more than 100 megapixels"),
    PictureFlaw.NEEDS_HEIC: later(
        "HEIC photos need the 'heic' extra (pip install pillow-heif), or export them as JPEG"
    ),
}

_PROFILE_FLAWS = {
    ProfileFlaw.FOREIGN: later("not a profile: make one with `companion calibrate`"),
    ProfileFlaw.NEWER: _STORE_FAILURES[StoreFailure.NEWER_VERSION],
    ProfileFlaw.EMPTY: later("it is empty"),
    ProfileFlaw.TOO_LARGE: later("it is larger than 10 MB"),
    ProfileFlaw.NOT_JSON: later("it is not valid JSON at line {place}"),
    ProfileFlaw.WRONG_VALUE: later("{place} is missing, or has a value that no profile can have"),
}


def trouble_text(trouble: Trouble) -> str:
    return _(_TROUBLES.get(trouble, trouble.value))


def error_text(error: Exception, surface: Surface = Surface.SQUARES) -> str:
    """Any of the program's own errors, translated. Others are given as they are.

    A picture's or a profile's error gives its cause alone, and the caller names the file.
    """
    match error:
        case MalformedError():
            text = _(_FLAWS[error.flaw]).format(detail=excerpt(error.detail))
            return text if error.cell is None else labelled(cell_name(error.cell, surface), text)
        case RefusedError():
            return _(_REFUSALS[error.refusal])
        case StoreError():
            return labelled(str(error.path), _(_STORE_FAILURES[error.failure]))
        case CalibrationError():
            return trouble_text(error.trouble)
        case SpoiltPhotoError():
            return _(_SPOILAGE[error.spoilage])
        case RepeatedPhotoError():
            return _("it shows the same turn as the photo before it")
        case StalePhotoError():
            return _("that turn had already ended")
        case PictureError():
            return _(_PICTURE_FLAWS.get(error.flaw, error.flaw.value))
        case ProfileError():
            return _(_PROFILE_FLAWS[error.flaw]).format(place=excerpt(error.place))
    return str(error)


def excerpt(text: str) -> str:
    """Enough of a user's value to recognise it, with nothing in it that a terminal would act on."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:_LONGEST_QUOTE])
    return shown + "…" * (len(text) > _LONGEST_QUOTE)
