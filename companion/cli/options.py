"""Options that several commands share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from companion.errors import InputError
from companion.formats.house_rules import parse_rules, read_rules
from companion.formats.values import FormatError, Json, as_object, read_bytes
from companion.games.rules import Rules
from companion.words.language import _

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")
rules_option = click.option(
    "--rules",
    multiple=True,
    metavar="RULES",
    help="Variants and house rules, between commas: rack=9, junior, no-doubling, order=left-to-right, "
    "direction=either. Or a JSON file of them.",
)


@contextmanager
def naming(source: Path | str) -> Iterator[None]:
    """Blame a wrong value on the option or the file that gave it."""
    try:
        yield
    except FormatError as error:
        raise InputError(source, str(error)) from error


def text_or_file(value: str) -> str:
    """An option's value, or the text of the file that it names."""
    if not os.path.isfile(value):  # noqa: PTH113 - `Path.is_file` raises on a long value.
        return value
    try:
        return read_bytes(Path(value)).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(value, _("it is not UTF-8 text")) from error


def chosen_rules(values: tuple[str, ...]) -> Json:
    rules: Json = {}
    for value in values:
        text = text_or_file(value)
        with naming("--rules" if text == value else value):
            given = parse_rules(text)
            rules |= as_object(given.get("rules", given))
            read_rules(rules, Rules())
    return rules
