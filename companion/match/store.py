"""The history of games, in the user's data folder. Every method raises `StoreError`."""

import hashlib
import json
import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import count
from pathlib import Path
from typing import Any, Self
from uuid import uuid4

from platformdirs import user_data_path

from companion.games.registry import GAMES
from companion.match.codec import RECORD_VERSION, Kind, decode, encode, version_needed
from companion.match.database import Database, read_setting, write_setting
from companion.match.events import ClockRead
from companion.match.journal import Logged, Origin, Picture
from companion.match.match import Match
from companion.match.refusal import StoreError, StoreFailure
from companion.match.roster import Player, Roster
from companion.match.selection import EVERY_GAME, Selection
from companion.match.setup import Setup
from companion.match.sqlite_journal import SqliteJournal, sealed, undamaged, unsealed
from companion.match.view import MatchView

_FILE_NAME = "games.sqlite3"
_SUMMARY = "SELECT id, game, players, totals, moves, over, started, updated FROM matches"
_BY_CONTENT = "log-"  # Begins the key of a game that came with none.
_PAGE = 200
_RESUMABLE = f"WHERE over = 0 AND game IN {tuple(GAMES)}"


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

    def compared_with(self, totals: tuple[int, ...], over: bool) -> "Arrival":
        """For another copy of this game."""
        return Arrival.PRESENT if (self.totals, self.over) == (totals, over) else Arrival.DIFFERS


@dataclass(frozen=True)
class StoredGame:
    """As JSON values whose checksums hold."""

    origin: Origin
    version: int
    setup: Any
    log: list[Any]


class Arrival(Enum):
    """What became of a game from elsewhere."""

    ADDED = auto()
    PRESENT = auto()
    DIFFERS = auto()  # It is here with another score, and stays so.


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

    def transaction(self) -> AbstractContextManager[sqlite3.Connection]:
        """Whatever is done within it is kept whole, or not at all."""
        return self._database.transaction()

    @contextmanager
    def roster(self) -> Iterator[Roster]:
        with self.transaction() as sql:
            yield Roster(sql)

    def create(self, setup: Setup, now: Callable[[], float] = time.monotonic) -> Match:
        """A new match that saves each of its events."""
        match = Match(setup, now=now)
        match.origin = Origin(uuid4().hex, time.time())
        match.journal = self.journal(self.copy_in(match, match.origin))
        return match

    def adopt(self, match: MatchView, now: Callable[[], float] = time.monotonic) -> Match:
        """Copy in the log of a match that was held in memory, as a new game, and open the copy."""
        return self.open(self.copy_in(match, Origin(uuid4().hex, time.time())), now)

    def take_in(self, match: MatchView) -> Arrival:
        """Add a match from a file, unless it is here already."""
        origin = match.origin or Origin(_content_key(match), time.time())
        if (here := self.copy_of(match, origin)) is None:
            self.copy_in(match, origin)
            return Arrival.ADDED
        return here.compared_with(match.totals, match.state.over)

    def copy_of(self, match: MatchView, origin: Origin) -> Summary | None:
        """By its key. A game that came with none, here or there, is known by its log."""
        if here := self.with_key(origin.key):
            return here
        keys = f"{'' if origin.key.startswith(_BY_CONTENT) else _BY_CONTENT}%"
        clause = "WHERE totals = ? AND players = ? AND key LIKE ?"
        alike = self._summaries(clause, json.dumps(match.totals), json.dumps(match.state.names), keys)
        content = _content_key(match) if alike else None
        for here in alike:
            with suppress(StoreError):
                if _content_key(self.open(here.id)) == content:
                    return here
        return None

    def with_key(self, key: str) -> Summary | None:
        return next(iter(self._summaries("WHERE key = ?", key)), None)

    def copy_in(
        self,
        match: MatchView,
        origin: Origin,
        pictures: Iterable[tuple[int, Picture]] | None = None,
        seated: Sequence[Player | None] | None = None,
    ) -> int:
        """Returns its id. Its players are found by their names, unless they are `seated`."""
        with self.transaction() as sql:
            journal = self.journal(self._insert(sql, match, origin))
            for logged in match.log:
                has_picture = logged.has_picture and pictures is not None
                journal.write(sql, replace(logged, has_picture=has_picture), match.state)
            for number, picture in pictures or ():
                journal.write_picture(sql, number, picture)
            # A game from last month is not the last one played.
            sql.execute("UPDATE matches SET updated = started WHERE id = ?", (journal.id,))
            if seated is None:
                Roster(sql).seat(journal.id, match.state.names)
            else:
                Roster(sql).seat_as(journal.id, match.state.names, seated)
        return journal.id

    def open(self, id: int, now: Callable[[], float] = time.monotonic) -> Match:
        """A match as it was at its last event, with its clocks paused."""
        stored = self.stored(id)
        with undamaged(self.path):
            past = [decode(logged, Logged) for logged in stored.log]
            match = Match(decode(stored.setup, Setup), self.journal(id), now, past)
        match.origin = stored.origin
        return match

    def stored(self, id: int) -> StoredGame:
        with self.transaction() as sql:
            row = sql.execute(
                "SELECT version, game, setup, checksum, events, key, started FROM matches WHERE id = ?", (id,)
            ).fetchone()
            rows = sql.execute(
                "SELECT body, checksum FROM events WHERE match = ? ORDER BY number", (id,)
            ).fetchall()
        if row is None:
            raise StoreError(StoreFailure.NO_SUCH_GAME, self.path)
        version, game, setup, checksum, events, key, started = row
        with undamaged(self.path):
            if version > RECORD_VERSION or game not in GAMES:
                raise StoreError(StoreFailure.NEWER_VERSION, self.path)
            if len(rows) != events:
                raise ValueError("events are missing")
            log = [unsealed(*logged) for logged in rows]
            return StoredGame(Origin(key, started), version, unsealed(setup, checksum), log)

    def journal(self, id: int) -> SqliteJournal:
        return SqliteJournal(self._database, id)

    def id_of(self, match: MatchView) -> int:
        if not isinstance(match.journal, SqliteJournal):
            raise StoreError(StoreFailure.NO_SUCH_GAME, self.path)
        return match.journal.id

    def history(
        self, limit: int = 50, before: int | None = None, among: Selection = EVERY_GAME
    ) -> list[Summary]:
        """Newest first. For the next page, give the last summary's `id` as `before`."""
        clause, values = among.as_sql()
        if before is not None:
            clause += " AND (started, id) < (SELECT started, id FROM matches WHERE id = ?)"
            values.append(before)
        return self._summaries(f"WHERE {clause} ORDER BY started DESC, id DESC LIMIT ?", *values, limit)

    def summaries(self, among: Selection = EVERY_GAME) -> Iterator[Summary]:
        """Newest first, read a page at a time."""
        before = None
        while page := self.history(_PAGE, before, among):
            yield from page
            before = page[-1].id

    def count(self, unfinished: bool = False) -> int:
        with self.transaction() as sql:
            return int(sql.execute(f"SELECT count(*) FROM matches {_RESUMABLE * unfinished}").fetchone()[0])

    def unfinished(self, limit: int = -1) -> list[Summary]:
        """The last played first."""
        return self._summaries(f"{_RESUMABLE} ORDER BY updated DESC, id DESC LIMIT ?", limit)

    def delete(self, id: int) -> None:
        with self.transaction() as sql:
            sql.execute("DELETE FROM matches WHERE id = ?", (id,))
            Roster(sql).drop_unused()

    def settings(self) -> dict[str, str]:
        with self.transaction() as sql:
            return dict(sql.execute("SELECT key, value FROM settings"))

    def setting(self, key: str, default: str = "") -> str:
        with self.transaction() as sql:
            return read_setting(sql, key, default)

    def set_setting(self, key: str, value: str) -> None:
        with self.transaction() as sql:
            write_setting(sql, key, value)

    def recall(self, key: str, kind: type[Kind]) -> Kind | None:
        """A remembered choice, unless there is none or it no longer reads."""
        try:
            return decode(json.loads(self.setting(key)), kind)
        except ValueError:
            return None

    def remember(self, key: str, choice: object) -> None:
        self.set_setting(key, json.dumps(encode(choice)))

    def _insert(self, sql: sqlite3.Connection, match: MatchView, origin: Origin) -> int:
        setup = match.setup
        stored = sealed(encode(match.first_setup, in_full=True))
        inserted = sql.execute(
            "INSERT INTO matches (version, setup, checksum, game, players, totals, key, started, updated)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)",
            (
                version_needed(logged.event for logged in match.log),
                *stored,
                setup.game,
                json.dumps(setup.players),
                json.dumps(match.totals),
                origin.key,
                origin.started,
            ),
        )
        return inserted.lastrowid or 0

    def _summaries(self, clause: str, *values: object) -> list[Summary]:
        with self.transaction() as sql:
            rows = sql.execute(f"{_SUMMARY} {clause}", values).fetchall()
        with undamaged(self.path):
            return [
                Summary(
                    id, game, tuple(json.loads(players)), tuple(json.loads(totals)), moves, bool(over), *times
                )
                for id, game, players, totals, moves, over, *times in rows
            ]


def _content_key(match: MatchView) -> str:
    """The same for a game and its export, which leaves out the clocks' checkpoints."""
    events = [
        [type(e.event).__name__, encode(e.event)] for e in match.log if not isinstance(e.event, ClockRead)
    ]
    text, _checksum = sealed([encode(match.first_setup, in_full=True), events])
    return _BY_CONTENT + hashlib.sha256(text.encode()).hexdigest()[:32]
