"""Options that several commands share."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import click

from companion.errors import InputError
from companion.formats.house_rules import parse_rules, read_rules
from companion.formats.moves_in import Choices
from companion.formats.seating import parse_players, parse_turns
from companion.formats.values import Json, as_object, naming, read_bytes
from companion.games.registry import GAMES
from companion.games.rules import Rules
from companion.words.language import _

Parsed = TypeVar("Parsed")

_TEXT_FILES = (".json", ".txt", ".csv")

# Left unchecked, since opening it gives the cause in one line and in the user's language.
ANY_PATH = click.Path(path_type=Path, readable=False)

game_argument = click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False))
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")
separator_option = click.option(
    "--separator",
    type=click.Choice([",", ";"]),
    default=",",
    help="Between a CSV file's columns. A French spreadsheet expects semicolons.",
)
rules_option = click.option(
    "--rules",
    multiple=True,
    metavar="RULES",
    help="Variants and house rules, between commas: rack=9, junior, no-doubling, order=left-to-right, "
    "direction=either. Or a JSON file of them.",
)


_players_option = click.option(
    "--players", metavar="NAMES", help="How many play, or their names between commas, in turn order."
)
_turns_option = click.option(
    "--turns",
    metavar="TURNS",
    help="The move that starts each turn of several moves: 1,7,13 or 'Fox 1, Owl 7', or a file.",
)


def match_options(command: Callable[..., None]) -> Callable[..., None]:
    """Those that `read_choices` takes."""
    return _players_option(rules_option(_turns_option(command)))


def read_choices(players: str | None, rules: tuple[str, ...], turns: str | None) -> Choices:
    with naming("--players"):
        names = () if players is None else parse_players(players)
    return Choices(names, chosen_rules(rules), parsed("--turns", turns or "", parse_turns))


def parsed(option: str, value: str, parse: Callable[[str], Parsed]) -> Parsed:
    """An option's value, or the text of the file that it names."""
    # `Path.is_file` would raise on a long value.
    if not (os.path.isfile(value) or value.lower().endswith(_TEXT_FILES)):  # noqa: PTH113
        with naming(option):
            return parse(value)
    try:
        text = read_bytes(Path(value)).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(value, _("it is not UTF-8 text")) from error
    if not text.strip():
        raise InputError(value, _("it is empty"))
    with naming(value):
        return parse(text)


def chosen_rules(values: tuple[str, ...]) -> Json:
    rules: Json = {}
    for value in values:
        rules |= parsed("--rules", value, _checked_rules)
    return rules


def _checked_rules(text: str) -> Json:
    """Those of a whole file of moves will do too."""
    given = parse_rules(text)
    rules = as_object(given.get("rules", given))
    read_rules(rules, Rules())
    return rules


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(path, _("it can't be written ({cause})").format(cause=error.strerror)) from error
