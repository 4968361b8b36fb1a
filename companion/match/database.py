"""The SQLite file: opening it safely, its schema, and what its failures mean."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.match.refusal import StoreError, StoreFailure

SCHEMA_VERSION = 1

_SCHEMA = (
    """CREATE TABLE matches (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        version INTEGER NOT NULL,
        setup TEXT NOT NULL,
        checksum INTEGER NOT NULL,
        game TEXT NOT NULL,
        players TEXT NOT NULL,
        totals TEXT NOT NULL,
        moves INTEGER NOT NULL DEFAULT 0,
        over INTEGER NOT NULL DEFAULT 0,
        started REAL NOT NULL,
        updated REAL NOT NULL,
        events INTEGER NOT NULL DEFAULT 0
    )""",
    """CREATE TABLE events (
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        number INTEGER NOT NULL,
        body TEXT NOT NULL,
        checksum INTEGER NOT NULL,
        PRIMARY KEY (match, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE pictures (
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        number INTEGER NOT NULL,
        outlines TEXT NOT NULL,
        jpeg BLOB NOT NULL,
        PRIMARY KEY (match, number)
    )""",
    "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)

_FAILURES = {
    sqlite3.SQLITE_FULL: StoreFailure.DISK_FULL,
    sqlite3.SQLITE_BUSY: StoreFailure.IN_USE,
    sqlite3.SQLITE_LOCKED: StoreFailure.IN_USE,
    sqlite3.SQLITE_CONSTRAINT: StoreFailure.IN_USE,  # The same game is open twice.
    sqlite3.SQLITE_CORRUPT: StoreFailure.DAMAGED,
    sqlite3.SQLITE_NOTADB: StoreFailure.DAMAGED,
    sqlite3.SQLITE_ERROR: StoreFailure.DAMAGED,  # A table or a column is missing.
    None: StoreFailure.DAMAGED,  # Text that doesn't decode.
}


class Database:
    """Holds the file's lock until it is closed. The system frees the lock if the process dies."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(path, timeout=0.2, isolation_level=None)
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of it is on the disk when the block ends, or none of it is."""
        with self._explained(), self._connection:
            self._connection.execute("BEGIN")
            yield self._connection

    def _prepare(self) -> None:
        execute = self._connection.execute
        # With `secure_delete`, a deleted game's photos leave the disk and not just the index.
        for pragma in (
            "locking_mode = EXCLUSIVE",
            "foreign_keys = ON",
            "synchronous = FULL",
            "secure_delete = ON",
        ):
            execute(f"PRAGMA {pragma}")
        version = execute("PRAGMA user_version").fetchone()[0]
        if version > SCHEMA_VERSION:
            raise StoreError(StoreFailure.NEWER_VERSION, self.path)
        if version < SCHEMA_VERSION and execute("SELECT 1 FROM sqlite_master").fetchone():
            raise StoreError(StoreFailure.DAMAGED, self.path)
        execute("PRAGMA journal_mode = TRUNCATE")
        if version < SCHEMA_VERSION:
            execute("PRAGMA auto_vacuum = FULL")
        with self._connection:
            execute("BEGIN EXCLUSIVE")
            for statement in _SCHEMA if version < SCHEMA_VERSION else ():
                execute(statement)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", None)
            primary = None if code is None else code & 0xFF
            raise StoreError(_FAILURES.get(primary, StoreFailure.UNWRITABLE), self.path) from error
        except OSError as error:
            failure = StoreFailure.DISK_FULL if error.errno == errno.ENOSPC else StoreFailure.UNWRITABLE
            raise StoreError(failure, self.path) from error


def read_setting(sql: sqlite3.Connection, key: str, default: str = "") -> str:
    row = sql.execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()
    return str(row[0]) if row else default


def write_setting(sql: sqlite3.Connection, key: str, value: str) -> None:
    sql.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, value))
