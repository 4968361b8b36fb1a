"""What a backup holds, and its limits. The names of these classes' fields are the format.

Games and photos are one member each, since a zip's directory is held in memory.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from companion.match.journal import Origin, Outline
from companion.match.roster import PortablePlayer

FORMAT = "companion-backup"
BACKUP_VERSION = 1
SUFFIX = ".zip"

MANIFEST = "backup.json"
GAMES = "games.jsonl"  # A `SavedGame` a line.
PHOTOS = "photos.bin"  # Their JPEG files, end to end.
PROFILES = re.compile(r"profiles/[\w-]{1,64}\.json|sensor-grid-[\w-]{1,64}\.json", re.ASCII)

MOST_BYTES = 32_000_000_000  # Unpacked.
MOST_GAMES = 100_000
LARGEST_PART = 20_000_000  # Bytes of the manifest, of one game's log or of one photo.

GAME_SETTINGS = ("ui.input", "ui.hints")  # Each is followed by its game's id.
# Not the camera's address, which may hold a password, nor this device's ports and folders.
SETTINGS = re.compile(r"box\.\w+|ui\.(language|text-size|muted|speaks|still|hands-free|facing|facing\.clock)")


@dataclass(frozen=True)
class Manifest:
    format: str
    version: int
    games: int
    players: tuple[PortablePlayer, ...]
    profiles: tuple[str, ...]  # Their members' names.
    settings: dict[str, str]


@dataclass(frozen=True)
class SavedPhoto:
    number: int  # Of its event.
    size: int
    outlines: tuple[Outline, ...] = ()


@dataclass(frozen=True)
class SavedGame:
    origin: Origin
    version: int  # Of its log.
    totals: tuple[int, ...]
    over: bool
    players: tuple[int | None, ...]  # For each seat, an index in the manifest's.
    setup: Any
    log: Any
    photos: tuple[SavedPhoto, ...] = ()
    settings: dict[str, str] = field(default_factory=dict)
