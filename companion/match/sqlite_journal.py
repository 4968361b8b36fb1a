"""One match's events and photos in the history."""

import json
import operator
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.match.codec import decode, encode, version_needed
from companion.match.database import Database
from companion.match.journal import Logged, Outline, Picture
from companion.match.refusal import StoreError, StoreFailure
from companion.match.roster import Roster
from companion.match.sheet import State


@dataclass(frozen=True)
class SqliteJournal:
    """One match's `Journal`."""

    database: Database
    id: int

    def append(self, logged: Logged, picture: Picture | None, state: State) -> None:
        with self.database.transaction() as sql:
            self.write(sql, logged, state)
            if picture is not None:
                self.write_picture(sql, logged.number, picture)
            Roster(sql).seat(self.id, state.names)

    def write(self, sql: sqlite3.Connection, logged: Logged, state: State) -> None:
        summary = (
            json.dumps(state.names),
            json.dumps(state.totals),
            state.moves or state.turns,
            state.over,
            time.time(),
        )
        updated = sql.execute(
            "UPDATE matches SET players = ?, totals = ?, moves = ?, over = ?, updated = ?, events = ?,"
            " version = max(version, ?) WHERE id = ?",
            (*summary, logged.number + 1, version_needed([logged.event]), self.id),
        )
        if not updated.rowcount:
            raise StoreError(StoreFailure.NO_SUCH_GAME, self.database.path)
        key = (self.id, logged.number)
        sql.execute("INSERT INTO events VALUES (?, ?, ?, ?)", (*key, *sealed(encode(logged))))

    def write_picture(self, sql: sqlite3.Connection, number: int, picture: Picture) -> None:
        outlines = json.dumps([encode(outline) for outline in picture.outlines], default=float)
        sql.execute("INSERT INTO pictures VALUES (?, ?, ?, ?)", (self.id, number, outlines, picture.jpeg))

    def pictures(self) -> Iterator[tuple[int, Picture]]:
        """Each with its event's number. Only one is in memory at a time."""
        with self.database.transaction() as sql:
            numbers = sql.execute(
                "SELECT number FROM pictures WHERE match = ? ORDER BY 1", (self.id,)
            ).fetchall()
        return ((number, picture) for (number,) in numbers if (picture := self.picture(number)))

    def picture(self, number: int) -> Picture | None:
        with self.database.transaction() as sql:
            query = "SELECT jpeg, outlines FROM pictures WHERE match = ? AND number = ?"
            row = sql.execute(query, (self.id, number)).fetchone()
        with undamaged(self.database.path):
            return Picture(row[0], decode(json.loads(row[1]), tuple[Outline, ...])) if row else None


@contextmanager
def undamaged(path: Path) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError) as error:
        raise StoreError(StoreFailure.DAMAGED, path) from error


def sealed(data: object) -> tuple[str, int]:
    """Text and its checksum. SQLite notices damage to its own structure, but not to a score."""
    # A reader's cells and digits may be NumPy's integers.
    text = json.dumps(data, separators=(",", ":"), default=operator.index)
    return text, zlib.crc32(text.encode())


def unsealed(text: object, checksum: int) -> Any:
    if not isinstance(text, str) or zlib.crc32(text.encode()) != checksum:
        raise ValueError("the checksum is wrong")
    return json.loads(text)
