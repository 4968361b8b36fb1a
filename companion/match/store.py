"""The history of games, in the user's data folder. Every method raises `StoreError`."""

import json
import operator
import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any, Self

from platformdirs import user_data_path

from companion.games.registry import GAMES
from companion.match.codec import RECORD_VERSION, decode, encode
from companion.match.database import Database
from companion.match.journal import Logged, Outline, Picture
from companion.match.match import Match
from companion.match.refusal import StoreError, StoreFailure
from companion.match.setup import Setup, default_names
from companion.match.sheet import State

_FILE_NAME = "games.sqlite3"
_MOST_NAMES = 24
_SUMMARY = "SELECT id, game, players, totals, moves, over, started, updated FROM matches"
_NAMES = "store.names"
_AT_THE_TABLE = "store.at-the-table"


@dataclass(frozen=True)
class Summary:
    """A row of the history. Its times are seconds since 1970."""

    id: int
    game: str
    players: tuple[str, ...]
    totals: tuple[int, ...]
    moves: int  # Moves and passes, or turns at a table that records none.
    over: bool
    started: float
    updated: float


def data_folder() -> Path:
    chosen = os.environ.get("COMPANION_DATA", "").strip()
    return Path(chosen).expanduser() if chosen else user_data_path("tabletop-companion", appauthor=False)


def set_aside(folder: Path | None = None) -> Path:
    """Rename a damaged history, so that a new one can start. Returns where the old one now is."""
    path = (folder or data_folder()) / _FILE_NAME
    kept = next(name for n in count(1) if not (name := path.with_stem(f"damaged-{n}")).exists())
    try:
        path.rename(kept)
        if (journal := Path(f"{path}-journal")).exists():
            journal.rename(f"{kept}-journal")
    except OSError as error:
        raise StoreError(StoreFailure.UNWRITABLE, path) from error
    return kept


class Store:
    """One process at a time may have it open, and uses it from one thread."""

    def __init__(self, folder: Path | None = None) -> None:
        self._database = Database((folder or data_folder()) / _FILE_NAME)
        self.path = self._database.path

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def create(self, setup: Setup, now: Callable[[], float] = time.monotonic, *, live: bool = True) -> Match:
        """A new match that saves each of its events. One that is `live` is offered back after a crash."""
        match = Match(setup, now=now)
        with self._database.transaction() as sql:
            match.journal = _Pages(self._database, self._insert(sql, match), live)
        return match

    def adopt(self, match: Match, now: Callable[[], float] = time.monotonic) -> Match:
        """Copy in the log of a match that was imported or held in memory, and open the copy."""
        with self._database.transaction() as sql:
            pages = _Pages(self._database, self._insert(sql, match), live=False)
            for logged in match.log:
                pages.write(sql, replace(logged, has_picture=False), None, match.state)
        return self.open(pages.id, now)

    def open(self, id: int, now: Callable[[], float] = time.monotonic) -> Match:
        """A match as it was at its last event, with its clocks paused."""
        with self._database.transaction() as sql:
            row = sql.execute(
                "SELECT version, game, setup, checksum, events FROM matches WHERE id = ?", (id,)
            ).fetchone()
            rows = sql.execute(
                "SELECT body, checksum FROM events WHERE match = ? ORDER BY number", (id,)
            ).fetchall()
        if row is None:
            raise StoreError(StoreFailure.NO_SUCH_GAME, self.path)
        version, game, setup, checksum, events = row
        with _undamaged(self.path):
            if version > RECORD_VERSION or game not in GAMES:
                raise StoreError(StoreFailure.NEWER_VERSION, self.path)
            past = [decode(_unsealed(*sealed), Logged) for sealed in rows]
            if [logged.number for logged in past] != list(range(events)):
                raise ValueError("events are missing")
            return Match(
                decode(_unsealed(setup, checksum), Setup), _Pages(self._database, id, True), now, past
            )

    def id_of(self, match: Match) -> int:
        if not isinstance(match.journal, _Pages):
            raise StoreError(StoreFailure.NO_SUCH_GAME, self.path)
        return match.journal.id

    def history(self, limit: int = 50, before: int | None = None) -> list[Summary]:
        """Newest first. For the next page, give the last summary's `id` as `before`."""
        newest = 2**63 - 1 if before is None else before
        return self._summaries("WHERE id < ? ORDER BY id DESC LIMIT ?", newest, limit)

    def unfinished(self) -> Summary | None:
        """The game that was last being played at the table, if it never ended."""
        found = self._summaries("WHERE id = ? AND NOT over", self.setting(_AT_THE_TABLE))
        return found[0] if found else None

    def delete(self, id: int) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM matches WHERE id = ?", (id,))

    def names(self) -> tuple[str, ...]:
        """The names of recent players, the latest first."""
        with self._database.transaction() as sql:
            return _names(sql)

    def setting(self, key: str, default: str = "") -> str:
        with self._database.transaction() as sql:
            return _setting(sql, key, default)

    def set_setting(self, key: str, value: str) -> None:
        with self._database.transaction() as sql:
            _set_setting(sql, key, value)

    def _insert(self, sql: sqlite3.Connection, match: Match) -> int:
        setup, today = match.setup, time.time()
        chosen = (name for name in setup.players if name not in default_names(len(setup.players)))
        _set_setting(sql, _NAMES, "\n".join(list(dict.fromkeys((*chosen, *_names(sql))))[:_MOST_NAMES]))
        sealed = _sealed(encode(setup, in_full=True))
        inserted = sql.execute(
            "INSERT INTO matches (version, setup, checksum, game, players, totals, started, updated)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                RECORD_VERSION,
                *sealed,
                setup.game,
                json.dumps(setup.players),
                json.dumps(match.totals),
                today,
                today,
            ),
        )
        return inserted.lastrowid or 0

    def _summaries(self, clause: str, *values: object) -> list[Summary]:
        with self._database.transaction() as sql:
            rows = sql.execute(f"{_SUMMARY} {clause}", values).fetchall()
        with _undamaged(self.path):
            return [
                Summary(
                    id, game, tuple(json.loads(players)), tuple(json.loads(totals)), moves, bool(over), *times
                )
                for id, game, players, totals, moves, over, *times in rows
            ]


@dataclass(frozen=True)
class _Pages:
    """One match's `Journal`."""

    database: Database
    id: int
    live: bool

    def append(self, logged: Logged, picture: Picture | None, state: State) -> None:
        with self.database.transaction() as sql:
            self.write(sql, logged, picture, state)

    def write(self, sql: sqlite3.Connection, logged: Logged, picture: Picture | None, state: State) -> None:
        summary = (json.dumps(state.totals), state.moves or state.turns, state.over, time.time())
        updated = sql.execute(
            "UPDATE matches SET totals = ?, moves = ?, over = ?, updated = ?, events = ? WHERE id = ?",
            (*summary, logged.number + 1, self.id),
        )
        if not updated.rowcount:
            raise StoreError(StoreFailure.NO_SUCH_GAME, self.database.path)
        key = (self.id, logged.number)
        sql.execute("INSERT INTO events VALUES (?, ?, ?, ?)", (*key, *_sealed(encode(logged))))
        if picture is not None:
            outlines = json.dumps([encode(outline) for outline in picture.outlines], default=float)
            sql.execute("INSERT INTO pictures VALUES (?, ?, ?, ?)", (*key, outlines, picture.jpeg))
        if self.live:
            _set_setting(sql, _AT_THE_TABLE, str(self.id))

    def picture(self, number: int) -> Picture | None:
        with self.database.transaction() as sql:
            query = "SELECT jpeg, outlines FROM pictures WHERE match = ? AND number = ?"
            row = sql.execute(query, (self.id, number)).fetchone()
        with _undamaged(self.database.path):
            return Picture(row[0], decode(json.loads(row[1]), tuple[Outline, ...])) if row else None


@contextmanager
def _undamaged(path: Path) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError) as error:
        raise StoreError(StoreFailure.DAMAGED, path) from error


def _sealed(data: object) -> tuple[str, int]:
    """Text and its checksum. SQLite notices damage to its own structure, but not to a score."""
    # A reader's cells and digits may be NumPy's integers.
    text = json.dumps(data, separators=(",", ":"), default=operator.index)
    return text, zlib.crc32(text.encode())


def _unsealed(text: object, checksum: int) -> Any:
    if not isinstance(text, str) or zlib.crc32(text.encode()) != checksum:
        raise ValueError("the checksum is wrong")
    return json.loads(text)


def _names(sql: sqlite3.Connection) -> tuple[str, ...]:
    return tuple(_setting(sql, _NAMES).splitlines())


def _setting(sql: sqlite3.Connection, key: str, default: str = "") -> str:
    row = sql.execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()
    return str(row[0]) if row else default


def _set_setting(sql: sqlite3.Connection, key: str, value: str) -> None:
    sql.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, value))
