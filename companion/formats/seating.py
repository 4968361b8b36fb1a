"""Who is playing, from the names in a file and the names that the user gives."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.formats.values import FormatError, as_text, quoted
from companion.match.setup import MOST_PLAYERS, Turn, default_names, name_key, tidy_name
from companion.words.language import _

_USUAL_PLAYERS = 2
_SPREADSHEET_ROW = re.compile(r"\s*[^\W\d][^,;]*[,;]\s*[0-9]+\s*")  # `Fox,1` or `Team 2;7`.


@dataclass(frozen=True)
class Seating:
    names: tuple[str, ...]
    keys: tuple[str, ...]  # What the file calls each seat, whatever its case and spacing.

    def seat_of(self, name: str) -> int:
        if name_key(name) not in self.keys:
            raise FormatError(_("{name} would be one player too many").format(name=quoted(name)))
        return self.keys.index(name_key(name))


def read_name(value: object) -> str:
    """Empty where no name is given."""
    return "" if value is None else tidy_name(as_text(value))


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """The names that aren't empty, once sure that one game can seat them all."""
    listed = tuple(filter(None, names))
    if len(listed) > MOST_PLAYERS:
        raise FormatError(_("a game has 1 to 4 players"))
    if len(set(map(name_key, listed))) < len(listed):
        raise FormatError(_("two players have the same name"))
    return listed


def parse_players(text: str) -> tuple[str, ...]:
    """A number of players, or their names between commas or semicolons."""
    count = int(text) if re.fullmatch(r"\s*[0-9]{1,6}\s*", text) else None
    names = distinct(map(tidy_name, re.split("[,;]", text)))
    if not 1 <= (len(names) if count is None else count) <= MOST_PLAYERS:
        raise FormatError(_("a game has 1 to 4 players"))
    return names if count is None else default_names(count)


def seat(named: Iterable[str], given: Sequence[str] = (), *, complete: bool = False) -> Seating:
    """Seat the players that a file names, in the order in which they appear.

    Names that are `given` keep their own order, and rename the file's other players. Unless the file's
    names are `complete`, there are at least two players.
    """
    spellings: dict[str, str] = {}
    for name in filter(None, named):
        spellings.setdefault(name_key(name), name)
    numbered = list(map(name_key, default_names(MOST_PLAYERS)))
    if set(spellings) <= set(numbered):
        # Player 2 sits second, even if they play first.
        count = max((numbered.index(key) + 1 for key in spellings), default=0)
        keys = numbered[: max(count, 1 if complete and count else _USUAL_PLAYERS)]
    else:
        keys = list(spellings)[:MOST_PLAYERS]
    if given and tuple(given) != default_names(len(given)):
        others = iter(key for key in keys if key not in map(name_key, given))
        return Seating(tuple(given), tuple(k if k in keys else next(others, k) for k in map(name_key, given)))
    count = len(given) or max(len(keys), 1 if complete else _USUAL_PLAYERS)
    defaults = dict(zip(numbered, default_names(MOST_PLAYERS), strict=True))
    while len(keys) < count:
        keys.append(next(key for key in numbered[len(keys) :] + numbered if key not in keys))
    return Seating(tuple((defaults | spellings)[key] for key in keys[:count]), tuple(keys[:count]))


def renamed(players: tuple[str, ...], given: Sequence[str]) -> tuple[str, ...]:
    """The same seats under as many `given` names. Whoever is named again keeps their seat."""
    if tuple(given) == default_names(len(given)):
        return players
    spellings, seated = {name_key(name): name for name in given}, set(map(name_key, players))
    others = (name for name in given if name_key(name) not in seated)
    return tuple(spellings.get(name_key(name)) or next(others) for name in players)


def parse_turns(text: str) -> tuple[tuple[str, int], ...]:
    """Each turn's player, if named, and its first move: `1,7,13`, or `Fox 1, Owl 7`, or one on each line."""
    turns: list[tuple[str, int]] = []
    lines = [line for line in text.splitlines() if line.strip(" ,;")]
    # `Fox 1,7` alone is two turns.
    if len(lines) > 1 and all(map(_SPREADSHEET_ROW.fullmatch, lines)):
        text = re.sub("[,;]", " ", text)
    items = text.split() if re.fullmatch(r"[0-9\s]*", text) else re.split(r"[,;\r\n]", text)
    for item in filter(str.strip, items):
        parts = re.fullmatch(r"(?:(.*?)[\s:=]+)?([0-9]{1,6})", item.strip()[:200])
        if parts is None:
            raise FormatError(
                _("{turn} is not a move's number, or a name and a number").format(turn=quoted(item))
            )
        if int(parts[2]) <= (turns[-1][1] if turns else 0):
            raise FormatError(_("the moves at which turns start must rise from 1"))
        turns.append((tidy_name(parts[1] or ""), int(parts[2])))
    return tuple(turns)


def seat_turns(turns: Sequence[tuple[str, int]], seating: Seating) -> tuple[Turn, ...]:
    seated, player = [], 0
    for name, move in turns:
        player = seating.seat_of(name) if name else (player + (move > 1)) % len(seating.names)
        seated.append(Turn(move, player))
    return tuple(seated)
