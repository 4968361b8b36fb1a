"""The photos of one game, as people hand them over: a folder, a zip, or files named one by one."""

import hashlib
import mimetypes
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from calibration.errors import PictureError, PictureFlaw
from calibration.file_types import BOUNDED_COMPRESSIONS, MOST_PHOTOS, RAW_SUFFIXES, VIDEO_SUFFIXES
from calibration.pictures import (
    DAMAGED,
    MOST_PHOTO_BYTES,
    PhotoPath,
    flaw_of,
    in_natural_order,
    is_photo,
    longer_side,
    time_taken,
)
from companion.formats.notices import Notice
from companion.words import error_text
from companion.words.language import _

MOST_ZIPPED_FILES = 10_000
MOST_UNPACKED = 4_000_000_000  # Bytes.
_HEAD = 65_536  # Bytes, in which nearly any two photos differ.
_ENCRYPTED = 0x1  # A zipped file's flag.
_COUNTER = re.compile(r"(\D*)(\d{1,6})")
_LEAST_SHARE_COUNTED = 0.7  # Of the steps between names that go up by one, for the names to be a counter.


@dataclass(frozen=True, eq=False)
class PhotoFile:
    path: PhotoPath
    taken_at: float | None
    follows_gap: bool = False  # Its name skips a number.

    @property
    def name(self) -> str:
        return self.path.name


@dataclass(frozen=True)
class PhotoSet:
    photos: tuple[PhotoFile, ...]  # In natural order, without copies.
    warnings: tuple[Notice, ...]


@contextmanager
def open_photos(sources: Sequence[Path]) -> Iterator[PhotoSet]:
    """Raises `PictureError`. A zip's photos are read from it as they are needed, and never unpacked."""
    with ExitStack() as stack:
        files: Sequence[PhotoPath] = sources
        try:
            if len(sources) > 1:
                for source in sources:
                    source.stat()
            elif (source := sources[0]).is_dir():
                files = [path for path in source.iterdir() if not path.is_dir()]
            else:
                files = _members(source, stack.enter_context(zipfile.ZipFile(source)))
        except DAMAGED as error:
            raise PictureError(source, flaw_of(error, PictureFlaw.NOT_A_ZIP)) from error
        yield _photo_set(sources[0], [file for file in files if not file.name.startswith(".")])


def _members(source: Path, archive: zipfile.ZipFile) -> list[zipfile.Path]:
    """`zipfile` reads no more of a file than its entry declares, so these limits hold."""
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    if len(entries) > MOST_ZIPPED_FILES or sum(entry.file_size for entry in entries) > MOST_UNPACKED:
        raise PictureError(source, PictureFlaw.ZIP_TOO_LARGE)
    members = {entry: zipfile.Path(archive, entry.filename) for entry in entries}
    photos = {entry: path for entry, path in members.items() if is_photo(path)}
    folders = {entry.filename.rpartition("/")[0] for entry in photos}
    for failing, flaw in (
        (any(entry.file_size > MOST_PHOTO_BYTES for entry in photos), PictureFlaw.ZIP_TOO_LARGE),
        (any(entry.flag_bits & _ENCRYPTED for entry in photos), PictureFlaw.LOCKED_ZIP),
        (any(entry.compress_type not in BOUNDED_COMPRESSIONS for entry in entries), PictureFlaw.UNUSUAL_ZIP),
        (len(folders) > 1, PictureFlaw.SEVERAL_FOLDERS),
    ):
        if failing:
            raise PictureError(source, flaw)
    return [path for entry, path in members.items() if entry.file_size <= MOST_PHOTO_BYTES]


def _photo_set(source: Path, files: list[PhotoPath]) -> PhotoSet:
    if sum(map(is_photo, files)) > MOST_PHOTOS:
        raise PictureError(source, PictureFlaw.TOO_MANY)
    paths, warnings = list[PhotoPath](), list[Notice]()
    for file in in_natural_order(files):
        if is_photo(file) or _opens_as_a_picture(file):
            paths.append(file)
        elif _looks_like_a_picture(file):
            warnings.append(
                passed_over(file.name, error_text(PictureError(file, PictureFlaw.UNKNOWN_FORMAT)))
            )
    if not paths:
        raise PictureError(source, PictureFlaw.UNKNOWN_FORMAT if warnings else PictureFlaw.NO_PHOTOS)
    if len(paths) > MOST_PHOTOS:
        raise PictureError(source, PictureFlaw.TOO_MANY)
    gaps, copies = set(_after_missing_numbers(paths)), _copies(paths)
    for number, original in copies.items():
        warnings.append(
            passed_over(paths[number].name, _("it is a copy of {name}").format(name=original.name))
        )
    kept = (PhotoFile(path, time_taken(path), n in gaps) for n, path in enumerate(paths) if n not in copies)
    return PhotoSet(tuple(kept), tuple(warnings))


def passed_over(name: str, cause: str) -> Notice:
    return Notice(name, _("passed over: {cause}").format(cause=cause))


def _opens_as_a_picture(file: PhotoPath) -> bool:
    if file.suffix.lower() in (*RAW_SUFFIXES, *VIDEO_SUFFIXES, ".ico") or not file.is_file():
        return False
    with suppress(PictureError):
        return longer_side(file) > 0
    return False


def _looks_like_a_picture(file: PhotoPath) -> bool:
    kind = mimetypes.guess_type(f"file{file.suffix}")[0] or ""
    return file.suffix.lower() in (*RAW_SUFFIXES, ".jxl", ".eps") or kind.startswith("image/")


def _after_missing_numbers(paths: list[PhotoPath]) -> Iterator[int]:
    """Where names that count up by one skip a number, or two."""
    names = [_COUNTER.match(path.stem) for path in paths]
    steps = {
        number: int(second[2]) - int(first[2])
        for number, (first, second) in enumerate(pairwise(names), 1)
        if first and second and first[1] == second[1]
    }
    if sum(step == 1 for step in steps.values()) >= _LEAST_SHARE_COUNTED * sum(map(bool, steps.values())):
        yield from (number for number, step in steps.items() if step in (2, 3))


def _copies(paths: list[PhotoPath]) -> dict[int, PhotoPath]:
    """By its place, each copy's original. That has the shorter name, since "Copy of 2" may sort anywhere."""
    alike: dict[bytes | None, list[int]] = {}
    for number in sorted(range(len(paths)), key=lambda number: len(paths[number].name)):
        alike.setdefault(_digest(paths[number], whole=False), []).append(number)
    copies, originals = {}, dict[bytes, PhotoPath]()
    for number in (n for head, numbers in alike.items() if head and len(numbers) > 1 for n in numbers):
        if (digest := _digest(paths[number], whole=True)) in originals:
            copies[number] = originals[digest]
        elif digest:
            originals[digest] = paths[number]
    return dict(sorted(copies.items()))


def _digest(path: PhotoPath, whole: bool) -> bytes | None:
    """`None` for a file that is empty or can't be read. Decoding it gives the cause."""
    with suppress(*DAMAGED), path.open("rb") as file:
        if head := file.read(_HEAD):
            digest = hashlib.sha256(head)
            while whole and (more := file.read(_HEAD)):
                digest.update(more)
            return digest.digest()
    return None
