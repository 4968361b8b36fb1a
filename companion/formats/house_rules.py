"""Variants and house rules, to and from JSON and the command line."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.formats.values import (
    Json,
    as_integer,
    as_object,
    as_truth,
    as_word,
    parse_object,
    unexpected,
    within,
)
from companion.games.interface import Game
from companion.games.rules import RACK_SIZES, Direction, Order, Rules
from companion.words.pieces import one_of

_AS_USUAL = ("default", "normal", "standard", "usual")


def read_rules(value: object, base: Rules) -> Rules:
    """`base` with the rules that an object names. An unknown one is refused: it might change scores."""
    changes = {}
    for key, setting in as_object(value).items():
        if key not in _READERS:
            raise unexpected(key, one_of(list(_READERS)))
        if setting is not None:
            with within(key):
                changes[key] = _READERS[key](setting)
    return replace(base, **changes)


def parse_rules(text: str) -> Json:
    """The object that `rack=9,junior,no-doubling` stands for. JSON itself is taken too."""
    if text.lstrip().startswith("{"):
        return parse_object(text)
    rules: Json = {}
    for item in re.findall(r"[^ ,;]+", re.sub(" ?[=:] ?", "=", as_word(text))):
        key, has_value, value = item.partition("=")
        if has_value:
            rules[key] = value
        else:
            rules[key.removeprefix("no-")] = not key.startswith("no-")
    return rules


def write_rules(rules: Rules, game: Game) -> Json:
    return {option: getattr(rules, option) for option in game.options}


def _rack(value: object) -> int:
    if as_integer(value) not in RACK_SIZES:
        raise unexpected(value, one_of(list(map(str, RACK_SIZES))))
    return as_integer(value)


def _choice(usual: Order | Direction) -> Callable[[object], Order | Direction]:
    def read(value: object) -> Order | Direction:
        word = re.sub("[ _]", "-", as_word(value)) if isinstance(value, str) else ""
        try:
            return usual if word in _AS_USUAL else type(usual)(word)
        except ValueError:
            raise unexpected(value, one_of(list(type(usual)))) from None

    return read


_READERS: dict[str, Callable[[object], Any]] = {
    "rack": _rack,
    "doubling": as_truth,
    "junior": as_truth,
    "order": _choice(Order.PRECEDENCE),
    "direction": _choice(Direction.FORWARD),
}
