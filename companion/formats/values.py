"""JSON as people and their editors write it, read into plain values or refused with the cause."""

import json
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from companion.errors import InputError
from companion.words.errors import excerpt
from companion.words.language import _
from companion.words.rulebook import labelled

Json = dict[str, Any]

MOST_BYTES = 10_000_000

# Not all of NFKC, which would read 2² as 22.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_TRUTHS = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


class FormatError(ValueError):
    """What is wrong with a value, in the user's language."""


@contextmanager
def within(place: str) -> Iterator[None]:
    """Say where a value that turns out wrong was found."""
    try:
        yield
    except FormatError as error:
        raise FormatError(labelled(place, str(error))) from error


@contextmanager
def naming(source: Path | str) -> Iterator[None]:
    """Blame a wrong value on the option or the file that gave it."""
    try:
        yield
    except FormatError as error:
        raise InputError(source, str(error)) from error


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """A file that the system won't give is refused as bad input, with the cause."""
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(path, _("no such file or folder")) from error
    except OSError as error:
        raise InputError(path, _("it can't be read ({cause})").format(cause=error.strerror)) from error


def read_bytes(path: Path) -> bytes:
    with reading(path), path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise InputError(path, _("it is larger than 10 MB"))
    return data


def parse_object(data: bytes | str) -> Json:
    """A JSON object. All keys within it are in lower case."""
    if not data.strip():
        raise FormatError(_("it is empty"))
    try:
        return as_object(json.loads(data, object_pairs_hook=_tidy_keys))
    except json.JSONDecodeError as error:
        text = _("it is not valid JSON at line {line}, column {column} ({cause})")
        raise FormatError(text.format(line=error.lineno, column=error.colno, cause=error.msg)) from error
    except UnicodeDecodeError as error:
        raise FormatError(_("it is not UTF-8 text: save it as JSON in UTF-8")) from error
    except FormatError:
        raise
    except (RecursionError, ValueError) as error:
        raise FormatError(_("it is nested too deeply, or holds too long a number")) from error


def quoted(value: object) -> str:
    if isinstance(value, dict | list):
        return "{…}" if isinstance(value, dict) else "[…]"
    return excerpt(json.dumps(value, ensure_ascii=False))


def unexpected(value: object, wanted: str) -> FormatError:
    return FormatError(_("expected {wanted}, found {value}").format(wanted=wanted, value=quoted(value)))


def as_object(value: object) -> Json:
    if not isinstance(value, dict):
        raise unexpected(value, _("an object in braces"))
    return value


def as_list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise unexpected(value, _("a list in brackets"))
    return value


def as_text(value: object) -> str:
    """Text, or a whole number written without its quotes."""
    if isinstance(value, str):
        return value
    if type(value) is int or (type(value) is float and value.is_integer()):
        return str(int(value))
    raise unexpected(value, _("text"))


def as_word(value: object) -> str:
    """Text whose case and spacing carry no meaning."""
    return " ".join(unicodedata.normalize("NFC", as_text(value)).translate(_FULL_WIDTH).split()).casefold()


def as_integer(value: object) -> int:
    try:
        return int(as_word(value).replace("−", "-"))
    except ValueError:
        raise unexpected(value, _("a whole number")) from None


def as_truth(value: object) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str | int) and as_word(value) in _TRUTHS:
        return _TRUTHS[as_word(value)]
    raise unexpected(value, _("true or false"))


def optional(data: Json, key: str, default: object) -> Any:
    return default if data.get(key) is None else data[key]


def required(data: Json, key: str) -> Any:
    if key not in data:
        raise FormatError(_('"{key}" is missing').format(key=key))
    return data[key]


def check_version(version: int, newest: int) -> None:
    if version > newest:
        raise FormatError(_("this was saved by a newer version. Update the companion to open it"))


def _tidy_keys(pairs: list[tuple[str, Any]]) -> Json:
    tidy: Json = {}
    for written, value in pairs:
        key = written.strip().lower()
        if key in tidy and tidy[key] != value:
            raise FormatError(_("{key} is given twice in one object").format(key=quoted(written)))
        tidy[key] = value
    return tidy
