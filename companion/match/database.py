"""The SQLite file: opening it safely, upgrading it, and what its failures mean."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.match.refusal import StoreError, StoreFailure
from companion.match.schema import SCHEMA_VERSION, STEPS

_UPGRADED = "store.upgraded"  # Set by the upgrade itself, so the copy is never deleted unless it succeeded.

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
        """All of it is on the disk when the block ends, or none. One within another is part of that."""
        if self._connection.in_transaction:
            with self._explained():
                yield self._connection
            return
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
            "fullfsync = ON",  # On macOS, `fsync` alone stops at the drive's cache.
            "secure_delete = ON",
        ):
            execute(f"PRAGMA {pragma}")
        version = execute("PRAGMA user_version").fetchone()[0]
        if version > SCHEMA_VERSION:
            raise StoreError(StoreFailure.NEWER_VERSION, self.path)
        if version <= 0 and execute("SELECT 1 FROM sqlite_master").fetchone():
            raise StoreError(StoreFailure.DAMAGED, self.path)
        execute("PRAGMA journal_mode = TRUNCATE")
        if version == 0:
            execute("PRAGMA auto_vacuum = FULL")
        with self._connection:
            execute("BEGIN EXCLUSIVE")
        copy = self.path.with_stem(f"{self.path.stem}-before-upgrade")
        if 0 < version < SCHEMA_VERSION:
            self._copy_to(copy)
        with self.transaction() as sql:
            for step in STEPS[version:]:
                step(sql)
                execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
            if 0 < version < SCHEMA_VERSION:
                write_setting(sql, _UPGRADED, "yes")
        if copy.exists() and read_setting(self._connection, _UPGRADED):
            copy.unlink()

    def _copy_to(self, copy: Path) -> None:
        """Through SQLite, since closing any other handle on the file would give up the lock."""
        draft = copy.with_suffix(".new")
        draft.unlink(missing_ok=True)
        try:
            with closing(sqlite3.connect(draft)) as target:
                target.execute("PRAGMA journal_mode = OFF")
                self._connection.backup(target)
            draft.replace(copy)
        finally:
            draft.unlink(missing_ok=True)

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
