"""The players that a history knows, and which of them sat in each seat of each game.

A game keeps the names that it was played under. Its seats say whose they are, whatever those players are
called since.
"""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from uuid import uuid4

from companion.match.events import Refereeing
from companion.match.refusal import Refusal, RefusedError
from companion.match.setup import alphabetical, name_key, tidy_name

LONGEST_NAME = 24
MARKS = (
    *("cat", "owl", "rabbit", "turtle", "fish", "penguin", "elephant", "butterfly"),
    *("dog", "panda", "duck", "snail", "horse", "dolphin", "koala", "ladybug"),
)

_NUMBERED = re.compile(r"(player|joueur)\d")  # In each of the app's languages.
_NUMBER_ADDED = re.compile(r"\(\d+\)$")
_PLAYERS = "SELECT id, name, mark, refereeing FROM players"


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    mark: str
    refereeing: Refereeing | None = None  # Otherwise the game's.


@dataclass(frozen=True)
class PortablePlayer:
    """A player as another history knows them."""

    name: str
    mark: str
    keys: tuple[str, ...]  # One for each history in which they were first added.
    spellings: tuple[str, ...] = ()  # Former names, as `name_key` gives them.
    refereeing: Refereeing | None = None


def is_nobody(name: str) -> bool:
    return not name or _NUMBERED.fullmatch(name_key(name)) is not None


class Roster:
    """Use it within a transaction. A change that isn't allowed raises `RefusedError`."""

    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql

    def all(self) -> list[Player]:
        return sorted(self._select(""), key=lambda player: alphabetical(player.name))

    def get(self, id: int) -> Player | None:
        return next(iter(self._select("WHERE id = ?", id)), None)

    def named(self, name: str) -> Player | None:
        """By their name, or by one that they had."""
        spelt = "WHERE id = (SELECT player FROM spellings WHERE spelling = ?)"
        return next(iter(self._select(spelt, name_key(name))), None)

    def owner(self, name: str) -> Player | None:
        """Whoever has this name now."""
        player = self.named(name)
        return player if player and name_key(player.name) == name_key(name) else None

    def seated(self, match: int) -> dict[int, Player]:
        rows = self._sql.execute("SELECT seat, player FROM seats WHERE match = ?", (match,)).fetchall()
        return {seat: player for seat, id in rows if id and (player := self.get(id))}

    def add(self, name: str) -> Player:
        return self._insert(self._free(name), listed=True)

    def add_all(self, names: Iterable[str]) -> list[Player]:
        """Those who aren't known yet."""
        return [self.add(name) for name in names if not is_nobody(name) and not self.named(name)]

    def keep(self, player: Player) -> None:
        """Save their name, mark and refereeing. They now stay on the list even with no game."""
        name = self._free(player.name, player.id)
        self._sql.execute(
            "UPDATE players SET name = ?, mark = ?, refereeing = ?, listed = 1 WHERE id = ?",
            (name, player.mark, player.refereeing, player.id),
        )
        self._spell(name, player.id)

    def have_met(self, player: Player, other: Player) -> bool:
        both = "SELECT 1 FROM seats a JOIN seats b USING (match) WHERE a.player = ? AND b.player = ?"
        return self._sql.execute(both, (player.id, other.id)).fetchone() is not None

    def merge(self, spelling: Player, into: Player) -> None:
        if self.have_met(spelling, into):
            raise RefusedError(Refusal.TWO_PEOPLE)
        for table in ("seats", "spellings", "player_keys"):
            self._sql.execute(f"UPDATE {table} SET player = ? WHERE player = ?", (into.id, spelling.id))
        self.forget(spelling)
        self.keep(into)

    def forget(self, player: Player) -> None:
        """Their seats become nobody's."""
        self._sql.execute("DELETE FROM players WHERE id = ?", (player.id,))

    def seat(self, match: int, names: Sequence[str]) -> None:
        """Give each seat whose name is new to the player of that name, who is added if there is none."""
        known = dict(self._sql.execute("SELECT seat, name FROM seats WHERE match = ?", (match,)))
        if known == (wanted := dict(enumerate(map(tidy_name, names)))):
            return
        gone = ((match, seat) for seat, _name in known.items() - wanted.items())
        self._sql.executemany("DELETE FROM seats WHERE match = ? AND seat = ?", gone)
        # A name goes to whoever has it now, before a former name of theirs can take their place.
        for seat, name in sorted(
            wanted.items() - known.items(), key=lambda new: (not self.owner(new[1]), new)
        ):
            player = None if is_nobody(name) else self.named(name) or self._insert(name, listed=False)
            if player in self.seated(match).values():
                # Somebody else plays beside them under their old name.
                player = None if self.owner(name) else self._insert(name, listed=False)
            self._sql.execute(
                "INSERT INTO seats VALUES (?, ?, ?, ?)", (match, seat, name, player and player.id)
            )
        if known:
            self.drop_unused()

    def seat_as(self, match: int, names: Sequence[str], players: Sequence[Player | None]) -> None:
        """As another history has them. A seat that is already somebody's stays so."""
        for seat, (name, player) in enumerate(zip(names, players, strict=True)):
            id = None if player is None or player in self.seated(match).values() else player.id
            self._sql.execute(
                "INSERT INTO seats VALUES (?, ?, ?, ?) ON CONFLICT (match, seat)"
                " DO UPDATE SET player = excluded.player WHERE player IS NULL AND name = excluded.name",
                (match, seat, tidy_name(name), id),
            )

    def drop_unused(self) -> None:
        """A name that only came from a game goes with it, as when a slip is mended in mid-game."""
        self._sql.execute(
            "DELETE FROM players WHERE NOT listed AND NOT EXISTS (SELECT 1 FROM seats WHERE player = id)"
        )

    def portable(self, player: Player) -> PortablePlayer:
        keys, spellings = (
            tuple(
                value for (value,) in self._sql.execute(f"{query} WHERE player = ? ORDER BY 1", (player.id,))
            )
            for query in ("SELECT key FROM player_keys", "SELECT spelling FROM spellings")
        )
        return PortablePlayer(player.name, player.mark, keys, spellings, player.refereeing)

    def same_as(self, other: PortablePlayer) -> Player | None:
        """The one who is known to be this person."""
        keyed = "WHERE id = (SELECT player FROM player_keys WHERE key = ?)"
        return next((player for key in other.keys for player in self._select(keyed, key)), None)

    def namesakes(self, others: Iterable[PortablePlayer]) -> dict[PortablePlayer, list[Player]]:
        """For each who isn't known here yet, the players here whom they may be."""
        same = {other: self.same_as(other) for other in others}
        by_spelling: dict[str, list[Player]] = {}
        for player in (player for player in self.all() if player not in same.values()):
            for spelling in _spellings(self.portable(player)):
                by_spelling.setdefault(spelling, []).append(player)
        found = {
            other: list(
                dict.fromkeys(p for spelling in _spellings(other) for p in by_spelling.get(spelling, ()))
            )
            for other, known in same.items()
            if known is None
        }
        return {other: players for other, players in found.items() if players}

    def take_in(self, other: PortablePlayer, same: Player | None) -> Player:
        """With no `same` they are a new player, with a number after their name if it is taken."""
        if same is None:
            names = (_numbered(other.name, number) if number > 1 else other.name for number in count(1))
            same = self._insert(next(name for name in names if not self.owner(name)), listed=True, like=other)
        elif self._has_newer_name(other, same):
            self.keep(same := Player(same.id, other.name, same.mark, same.refereeing))
        for table, values in (("player_keys", other.keys), ("spellings", other.spellings)):
            self._sql.executemany(
                f"INSERT OR IGNORE INTO {table} VALUES (?, ?)", ((v, same.id) for v in values)
            )
        return same

    def _has_newer_name(self, other: PortablePlayer, player: Player) -> bool:
        """Whether they have been renamed elsewhere, and not here."""
        return name_key(player.name) in other.spellings and self.named(other.name) is None

    def _select(self, clause: str, *values: object) -> list[Player]:
        rows = self._sql.execute(f"{_PLAYERS} {clause}", values)
        return [Player(id, name, mark, way and Refereeing(way)) for id, name, mark, way in rows]

    def _free(self, name: str, own: int | None = None) -> str:
        name = tidy_name(name)
        if is_nobody(name) or ((owner := self.owner(name)) and owner.id != own):
            raise RefusedError(Refusal.NAME_TAKEN)
        return name

    def _insert(self, name: str, listed: bool, like: PortablePlayer | None = None) -> Player:
        uses = Counter(dict(self._sql.execute("SELECT mark, count(*) FROM players GROUP BY mark").fetchall()))
        mark = like.mark if like and like.mark in MARKS else min(MARKS, key=uses.__getitem__)
        refereeing = like.refereeing if like else None
        inserted = self._sql.execute(
            "INSERT INTO players (name, mark, refereeing, listed) VALUES (?, ?, ?, ?)",
            (name, mark, refereeing, listed),
        )
        player = Player(inserted.lastrowid or 0, name, mark, refereeing)
        self._spell(name, player.id)
        if like is None:
            self._sql.execute("INSERT INTO player_keys VALUES (?, ?)", (uuid4().hex, player.id))
        return player

    def _spell(self, name: str, player: int) -> None:
        self._sql.execute("INSERT OR REPLACE INTO spellings VALUES (?, ?)", (name_key(name), player))


def _numbered(name: str, number: int) -> str:
    ending = f" ({number})"
    return name[: LONGEST_NAME - len(ending)].rstrip() + ending


def _spellings(player: PortablePlayer) -> list[str]:
    """Their own name's first, each without the number that told it from a namesake's."""
    return list(dict.fromkeys(_NUMBER_ADDED.sub("", s) for s in (name_key(player.name), *player.spellings)))
