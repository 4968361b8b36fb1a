"""The names in a class list, as a spreadsheet saves it or as it is pasted."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from companion.formats.values import FormatError, naming, quoted, read_bytes
from companion.match.roster import LONGEST_NAME, is_nobody
from companion.match.setup import alphabetical, name_key, tidy_name
from companion.words.language import _

MOST_NAMES = 500
_MOST_LETTERS = 500_000
_SEPARATORS = "\t;,|"

# Headings and titles are matched in lower case, with no accents, and with spaces for punctuation.
_OF_A_PUPIL = r"( (de l eleve|de eleve|eleve|des eleves|d usage|usuel))?"
_FIRST_NAME = re.compile(rf"(prenoms?( s| 1)?|(first|given) ?names?|forenames?){_OF_A_PUPIL}")
_LAST_NAME = re.compile(rf"(noms?( de famille)?|(last|family) ?names?|surnames?){_OF_A_PUPIL}")
_WHOLE_NAME = re.compile(
    r"((full|pupil|student|player|child)( s)? ?)?names?|child(ren)?"
    r"|(eleve|joueur|enfant|pupil|student|player)s?"
    rf"|(noms? (et )?prenoms?|prenoms? (et )?noms?|nom complet){_OF_A_PUPIL}"
)
_TITLE = re.compile(
    r"\b(class|classe|list|liste|roster|register|club|ecole|school|annee|year|grade|eleves|pupils|students"
    r"|joueurs|players|cp|ce1|ce2|cm1|cm2|total|effectif|report|export|exported|20\d\d)\b"
)
# A number, a date, a sex or a school year.
_NOT_A_NAME = re.compile(r"[\W\d_]*|[fgm]|cp|c[em][12]|\d ?(e|eme)? ?[a-z]?")


class _Row(NamedTuple):
    line: int
    cells: list[str]


def load_class_list(path: Path) -> list[str]:
    """Raises `InputError`."""
    data = read_bytes(path)
    with naming(path):
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise FormatError(_("this is a spreadsheet's own file. Save it as CSV"))
        # Excel's plain CSV is in Windows' encoding.
        text = from_bytes(
            data[: _MOST_LETTERS * 4], threshold=1.0, cp_isolation=["utf_8", "utf_16", "cp1252"]
        ).best()
        if text is None:
            raise FormatError(_("it is not UTF-8 text"))
        return read_class_list(str(text))


def read_class_list(text: str) -> list[str]:
    """In the list's order, each as "First Last". Raises `FormatError`."""
    too_long = FormatError(_("a list has {count} names at most").format(count=MOST_NAMES))
    if len(text) > _MOST_LETTERS:
        raise too_long
    lines: dict[str, int] = {}
    names = []
    for line, name in _names(_rows(text.lstrip("\ufeff"))):
        if is_nobody(name):
            continue
        _check(line, name)
        if name_key(name) in lines:
            twice = _("{name} is on lines {first} and {second}. Add an initial to tell them apart")
            raise FormatError(twice.format(name=quoted(name), first=lines[name_key(name)], second=line))
        lines[name_key(name)] = line
        names.append(name)
    if len(names) > MOST_NAMES:
        raise too_long
    if not names:
        raise FormatError(_("there is no name in it"))
    return names


def _rows(text: str) -> list[_Row]:
    """Those with anything in them, split at the separator that most lines have."""

    def split(separator: str) -> list[_Row]:
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
        rows = (_Row(reader.line_num, list(map(tidy_name, cells))) for cells in reader)
        return [row for row in rows if any(row.cells) and not row.cells[0].lower().startswith(("sep=", "#"))]

    try:
        rows = max(map(split, _SEPARATORS), key=lambda rows: sum(len(row.cells) > 1 for row in rows))
        # Under a lone heading, a comma is part of a name.
        is_one_column = (heading := _heading(rows)) is not None and len(rows[heading].cells) == 1
        return split("\t") if is_one_column else rows
    except csv.Error as error:
        raise FormatError(_("it is not a list of names")) from error


def _heading(rows: list[_Row]) -> int | None:
    """Its index. A title such as "Pupils" may stand above it."""
    found = next((at for at, row in enumerate(rows) if _name_columns(row)), None)
    if found is None or sum(map(bool, rows[found].cells)) > 1:
        return found
    return found + any(map(_name_columns, rows[found + 1 : found + 2]))


def _names(rows: list[_Row]) -> Iterator[tuple[int, str]]:
    if (at := _heading(rows)) is not None:
        heading = rows[at]
        columns, rows = _name_columns(heading), [row for row in rows[at:] if row.cells != heading.cells]
    else:
        rows = _without_title(rows)
        if len(rows) == 1:
            yield from ((rows[0].line, cell) for cell in rows[0].cells if _is_a_name(cell))
            return
        columns = sorted({at for row in rows for at, cell in enumerate(row.cells) if _is_a_name(cell)})
        if len(columns) > 1:
            raise FormatError(
                _(
                    "it has several columns and no heading. "
                    "Write “Name”, or “First name” and “Last name”, above the names"
                )
            )
    for line, cells in rows:
        parts = [cells[at].strip(",; ") for at in columns if at < len(cells) and _is_a_name(cells[at])]
        if parts and _plain(parts[0]).partition(" ")[0] not in ("total", "effectif"):
            whole = " ".join(parts)
            yield line, f"{parts[0]} {parts[1][0]}." if len(whole) > LONGEST_NAME and parts[1:] else whole


def _name_columns(row: _Row) -> list[int]:
    """If it is a row of headings: the first name's column, and then the last name's."""
    first, last, whole = (
        [at for at, cell in enumerate(row.cells) if heading.fullmatch(_plain(cell))][:1]
        for heading in (_FIRST_NAME, _LAST_NAME, _WHOLE_NAME)
    )
    return [*first, *last] if first and last else [*whole, *last] if whole else first or last


def _without_title(rows: list[_Row]) -> list[_Row]:
    """With no heading, only its words tell a title from a name."""
    while rows and _TITLE.search(_plain(" ".join(filter(_is_a_name, rows[0].cells)) or rows[0].cells[0])):
        rows = rows[1:]
    if len(rows) > 2 and rows[1].line > rows[0].line + 1 and rows[-1].line - rows[1].line == len(rows) - 2:
        doubt = _("{text} may be a title or a name. Write “Name” just above the first name")
        raise FormatError(doubt.format(text=quoted(next(filter(None, rows[0].cells)))))
    return rows


def _check(line: int, name: str) -> None:
    # Lost accents, or those of another encoding.
    if re.search(r"[\ufffd?]|Ã[\x80-\xbf]|[a-z][\u017d\u2018\u2022\u201a\u0160\u2030]", name):
        fault = _("line {line}: the accents of {name} are garbled. Save the list as CSV UTF-8")
    elif len(name) > LONGEST_NAME:
        fault = _("line {line}: {name} is longer than {count} letters")
    else:
        return
    raise FormatError(fault.format(line=line, name=quoted(name), count=LONGEST_NAME))


def _is_a_name(cell: str) -> bool:
    return not _NOT_A_NAME.fullmatch(alphabetical(cell))


def _plain(cell: str) -> str:
    return " ".join(re.split(r"[\W_]+", alphabetical(cell))).strip()
