"""Named texts, kept in the same file as the games."""

import sqlite3


def read_setting(sql: sqlite3.Connection, key: str, default: str = "") -> str:
    row = sql.execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()
    return str(row[0]) if row else default


def write_setting(sql: sqlite3.Connection, key: str, value: str) -> None:
    sql.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, value))
