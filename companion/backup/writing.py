"""Writing a backup, a game at a time."""

import errno
import json
import os
import shutil
import time
from collections.abc import Generator, Mapping
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from companion.backup import schema
from companion.backup.profiles import readable_profiles
from companion.backup.schema import Manifest, SavedGame, SavedPhoto
from companion.match.codec import encode
from companion.match.refusal import UNREADABLE_GAME, StoreError
from companion.match.roster import Player
from companion.match.store import Store, Summary

_LINES_IN_MEMORY = 2_000_000  # Bytes.


@dataclass(frozen=True)
class Written:
    games: int
    left_out: int  # Games that are damaged, or from a newer version.


def write_backup(store: Store, file: IO[bytes]) -> Generator[float, None, Written]:
    """Yields the share that is done. Raises `OSError` for the file, and `StoreError`."""
    with store.roster() as roster:
        players = {player: roster.portable(player) for player in roster.all()}
    places = {player: place for place, player in enumerate(players)}
    count, kept = store.count(), 0
    with (
        ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive,
        # A zip is written one member at a time, so the games wait for the last photo.
        SpooledTemporaryFile(_LINES_IN_MEMORY) as lines,
    ):
        with _member(archive, schema.PHOTOS, ZIP_STORED) as photos:
            for done, summary in enumerate(store.summaries(), 1):
                if saved := _line_and_photos(store, summary, places):
                    line, jpegs = saved
                    lines.write(line)
                    photos.writelines(jpegs)
                    kept += 1
                yield done / count
        with _member(archive, schema.GAMES, ZIP_DEFLATED) as games:
            lines.seek(0)
            shutil.copyfileobj(lines, games)
        profiles = readable_profiles(store.path.parent)
        for name in profiles:
            archive.write(store.path.parent / name, name)
        settings = {key: value for key, value in store.settings().items() if schema.SETTINGS.fullmatch(key)}
        manifest = Manifest(
            schema.FORMAT, schema.BACKUP_VERSION, kept, tuple(players.values()), profiles, settings
        )
        archive.writestr(schema.MANIFEST, json.dumps(encode(manifest), indent=1))
        # It must never be a file that restoring would refuse.
        size = sum(member.file_size for member in archive.infolist())
        if size > schema.MOST_BYTES or kept > schema.MOST_GAMES:
            raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
    return Written(kept, count - kept)


def _member(archive: ZipFile, name: str, compression: int) -> IO[bytes]:
    # A zip has no date before 1980, and a tablet that has lost its clock is in 1970.
    member = ZipInfo(name, max(time.localtime()[:6], (1980, 1, 1, 0, 0, 0)))
    member.compress_type = compression
    return archive.open(member, "w", force_zip64=True)


def _line_and_photos(
    store: Store, summary: Summary, places: Mapping[Player, int]
) -> tuple[bytes, list[bytes]] | None:
    """`None` for a game that can't be read whole, or that restoring would refuse."""
    try:
        stored, pictures = store.stored(summary.id), dict(store.journal(summary.id).pictures())
    except StoreError as error:
        if error.failure in UNREADABLE_GAME:
            return None
        raise
    with store.roster() as roster:
        seated = roster.seated(summary.id)
    game = SavedGame(
        stored.origin,
        stored.version,
        summary.totals,
        summary.over,
        tuple(places[seated[seat]] if seat in seated else None for seat in range(len(summary.players))),
        stored.setup,
        stored.log,
        tuple(
            SavedPhoto(number, len(picture.jpeg), picture.outlines) for number, picture in pictures.items()
        ),
        {key: value for key in schema.GAME_SETTINGS if (value := store.setting(f"{key}.{summary.id}"))},
    )
    line = json.dumps(encode(game), separators=(",", ":")).encode() + b"\n"
    jpegs = [picture.jpeg for picture in pictures.values()]
    return (line, jpegs) if max(map(len, (line, *jpegs))) <= schema.LARGEST_PART else None
