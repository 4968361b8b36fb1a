"""A misread report: a zip of a game's cropped pictures and its export, with the players' corrections."""

import json
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from calibration.file_types import BOUNDED_COMPRESSIONS, MOST_PHOTOS, ZIP_DAMAGE, folder_holding
from companion.errors import InputError
from companion.formats.exports import as_json
from companion.formats.moves_in import MovesFile
from companion.formats.record import replay
from companion.formats.values import (
    MOST_BYTES,
    FormatError,
    as_integer,
    as_list,
    as_object,
    as_text,
    check_version,
    naming,
    parse_object,
    required,
    within,
)
from companion.games.interface import Game
from companion.match.codec import encode
from companion.match.events import Adjusted, Edited, Event, Moved, PlayerJoined, Renamed
from companion.match.setup import default_names, name_key
from companion.match.sheet import Standing
from companion.match.view import MatchView
from companion.words.errors import excerpt
from companion.words.language import _
from companion.words.rulebook import labelled

MISREAD_VERSION = 1
_CONTENTS, _GAME = "misread.json", "game.json"
_LARGEST_PICTURE = 50_000_000  # Bytes.

Kind = TypeVar("Kind", bound=Event)


@dataclass(frozen=True)
class ReportedPicture:
    file: Path | zipfile.Path
    lines: tuple[int, ...]  # The entries that were read from it. The table's first picture has none.


@dataclass(frozen=True)
class MisreadReport:
    match: MatchView
    pictures: tuple[ReportedPicture, ...]


def write_report(match: MatchView, disputed: int) -> bytes:
    """It holds no name, no date and nothing that a player typed."""
    jpegs, lines = list[bytes](), list[list[int]]()
    if opening := match.pictures_around(0)[0]:
        jpegs, lines = [opening.jpeg], [[]]
    for entry in match.entries:
        if entry.standing is not Standing.REWOUND and (picture := match.picture(entry.line.picture)):
            # Several moves that were read from one picture each keep it.
            if jpegs[-1:] != [picture.jpeg]:
                jpegs.append(picture.jpeg)
                lines.append([])
            lines[-1].append(entry.index)
    names = [f"{number:03}.jpg" for number in range(len(jpegs))]
    contents = {
        "format": MISREAD_VERSION,
        "companion": version("tabletop-companion"),
        "disputed": disputed,
        "pictures": [{"file": name, "lines": own} for name, own in zip(names, lines, strict=True)],
    }
    files = {_CONTENTS: json.dumps(contents).encode(), _GAME: as_json(_anonymous(match)).encode()}
    with zipfile.ZipFile(zipped := BytesIO(), "w") as archive:
        for name, data in (files | dict(zip(names, jpegs, strict=True))).items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return zipped.getvalue()


def is_report(source: Path) -> bool:
    with _opened(source) as folder:
        return folder is not None


@contextmanager
def open_report(source: Path, game: Game | None = None) -> Iterator[MisreadReport]:
    """The zip, or the folder that it unpacks to. Raises `InputError`."""
    with _opened(source) as folder:
        if folder is None:
            raise InputError(source, _("it is not a report of a misreading"))
        with naming(source):
            with within(_CONTENTS):
                contents = parse_object(_read(folder / _CONTENTS))
                check_version(as_integer(required(contents, "format")), MISREAD_VERSION)
            match = MovesFile(source, game, content=_read(folder / _GAME)).play()
            with within(_CONTENTS):
                pictures = _pictures(required(contents, "pictures"), folder, len(match.entries))
        yield MisreadReport(match, pictures)


def _read(file: Path | zipfile.Path) -> bytes:
    try:
        with file.open("rb") as opened:
            if len(data := opened.read(MOST_BYTES + 1)) <= MOST_BYTES:
                return data
    except ZIP_DAMAGE as error:
        raise FormatError(_("{name} is missing or damaged").format(name=file.name)) from error
    raise FormatError(labelled(file.name, _("it is larger than 10 MB")))


def _pictures(listed: object, folder: Path | zipfile.Path, entries: int) -> tuple[ReportedPicture, ...]:
    files, pictures = {file.name: file for file in folder.iterdir()}, []
    if len(as_list(listed)) > MOST_PHOTOS:
        raise FormatError(_("it lists too many pictures"))
    for picture in map(as_object, as_list(listed)):
        name = as_text(required(picture, "file"))
        lines = tuple(map(as_integer, as_list(required(picture, "lines"))))
        if name not in files:
            raise FormatError(_("{name} is missing or damaged").format(name=excerpt(name)))
        if not all(0 <= line < entries for line in lines):
            raise FormatError(_("{name} is of a move that the game doesn't have").format(name=excerpt(name)))
        pictures.append(ReportedPicture(files[name], lines))
    return tuple(pictures)


@contextmanager
def _opened(source: Path) -> Iterator[Path | zipfile.Path | None]:
    """The folder that holds the report, if there is one."""
    with ExitStack() as stack:
        folder: Path | zipfile.Path | None = None
        with suppress(*ZIP_DAMAGE):
            if source.is_dir():
                folder = source if (source / _CONTENTS).is_file() else None
            elif source.is_file():  # Opening a named pipe would use up the moves in it.
                archive = stack.enter_context(zipfile.ZipFile(source))
                if (prefix := folder_holding(archive, _CONTENTS)) is not None:
                    _check_members(source, archive)
                    folder = zipfile.Path(archive, prefix)
        yield folder


def _check_members(source: Path, archive: zipfile.ZipFile) -> None:
    for member in archive.infolist():
        if member.file_size > _LARGEST_PICTURE or member.compress_type not in BOUNDED_COMPRESSIONS:
            cause = _("{name} is too large, or packed in an unusual way. Unpack the zip first")
            raise InputError(source, cause.format(name=excerpt(member.filename)))


def _anonymous(match: MatchView) -> MatchView:
    """The same sheet, with numbered players, and without typed reasons, photos' names or the date."""
    numbered: dict[str, str] = {}

    def name(real: str) -> str:
        return numbered.setdefault(name_key(real), default_names(len(numbered) + 1)[-1])

    def cleaned(event: Kind) -> Kind:
        match event:
            case PlayerJoined() | Renamed():
                return replace(event, name=name(event.name))
            case Adjusted():
                return replace(event, reason="")
            case Moved():
                return replace(event, source="")
            case Edited():
                return replace(event, play=cleaned(event.play))
        return event

    setup = replace(match.first_setup, players=tuple(map(name, match.first_setup.players)))
    log = [encode(replace(logged, event=cleaned(logged.event))) for logged in match.log]
    return replay(encode(setup), log)
