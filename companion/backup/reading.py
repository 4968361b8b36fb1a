"""Reading a backup, a game or a photo at a time. Whatever is wrong with it raises `InputError`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, Self
from zipfile import ZipFile

from calibration.errors import ProfileError, ProfileFlaw
from calibration.file_types import BOUNDED_COMPRESSIONS, ZIP_DAMAGE, folder_holding
from companion.backup import schema
from companion.backup.profiles import load_profile
from companion.backup.schema import Manifest, SavedGame
from companion.errors import InputError
from companion.formats.record import replay
from companion.formats.values import reading
from companion.games.registry import GAMES
from companion.match.codec import RECORD_VERSION, decode
from companion.match.journal import Picture
from companion.match.roster import is_nobody
from companion.match.setup import tidy_name
from companion.match.view import MatchView
from companion.words.language import _

# What `zipfile`, `json` and a match raise for bytes that were changed.
_DAMAGE = (*ZIP_DAMAGE, ArithmeticError, AttributeError, LookupError, TypeError)


class Backup:
    """Opening it reads the manifest alone, so that one that is too large or too new is refused at once."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with reading(path):
            self._file = path.open("rb")
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    def games(self) -> Iterator[tuple[SavedGame, Iterator[tuple[int, Picture]]]]:
        """Each with its photos, to take before the next game or not at all. The checksums come last."""
        with (
            self._undamaged(),
            self._member(schema.GAMES) as lines,
            self._member(schema.PHOTOS) as photos,
        ):
            for _number in range(self.manifest.games):
                game = decode(json.loads(lines.readline(schema.LARGEST_PART)), SavedGame)
                if game.version > RECORD_VERSION or game.setup["game"] not in GAMES:
                    raise self._newer()
                if any(at is not None and not 0 <= at < len(self.manifest.players) for at in game.players):
                    raise ValueError("no such player")
                pictures = self._pictures(game, photos)
                yield game, pictures
                for _skipped in pictures:
                    pass
            if lines.read(1) or photos.read(1):
                raise ValueError("more than the manifest lists")

    def match(self, game: SavedGame) -> MatchView:
        with self._undamaged():
            match = replay(game.setup, game.log)
            with_photos = [logged.number for logged in match.log if logged.has_picture]
            if (len(match.totals), with_photos) != (len(game.players), [p.number for p in game.photos]):
                raise ValueError("its players or its photos don't fit its log")
            return match

    def unpack_profiles(self, folder: Path) -> None:
        (folder / "profiles").mkdir()
        for name in self.manifest.profiles:
            with self._undamaged():
                if not schema.PROFILES.fullmatch(name):
                    raise ValueError("not a profile's name")
                data = self._whole(name)
            (folder / name).write_bytes(data)
            try:
                load_profile(folder, name)
            except ProfileError as error:
                raise (self._newer() if error.flaw is ProfileFlaw.NEWER else self._damaged()) from error

    def _open(self) -> None:
        foreign = InputError(self.path, _("it is not a backup made by the companion"))
        with self._undamaged():
            if self._file.read(2) != b"PK":
                raise foreign
            self._archive = ZipFile(self._file)
            if (folder := folder_holding(self._archive, schema.MANIFEST)) is None:
                raise foreign
            self._folder = folder
            if sum(member.file_size for member in self._archive.infolist()) > schema.MOST_BYTES:
                raise self._too_large()
            data = json.loads(self._whole(schema.MANIFEST))
            if data.get("format") != schema.FORMAT:
                raise foreign
            if data["version"] > schema.BACKUP_VERSION:
                raise self._newer()
            manifest = decode(data, Manifest)
            if manifest.games > schema.MOST_GAMES:
                raise self._too_large()
            players = tuple(replace(player, name=tidy_name(player.name)) for player in manifest.players)
            if any(is_nobody(player.name) or not player.keys for player in players):
                raise ValueError("a player has no name or no key")
            # Half of a surrogate pair is valid JSON, and can't be stored.
            json.dumps(data, ensure_ascii=False).encode()
            self.manifest = replace(manifest, players=players)

    def _pictures(self, game: SavedGame, photos: IO[bytes]) -> Iterator[tuple[int, Picture]]:
        for photo in game.photos:
            with self._undamaged():
                if (
                    not 0 <= photo.size <= schema.LARGEST_PART
                    or len(jpeg := photos.read(photo.size)) < photo.size
                ):
                    raise ValueError("a photo is missing")
            yield photo.number, Picture(jpeg, photo.outlines)

    def _member(self, name: str) -> IO[bytes]:
        member = self._archive.getinfo(self._folder + name)
        # `zipfile` unpacks the other kinds with no bound on memory.
        if member.compress_type not in BOUNDED_COMPRESSIONS:
            raise ValueError("not a kind of compression that a backup has")
        return self._archive.open(member)

    def _whole(self, name: str) -> bytes:
        if self._archive.getinfo(self._folder + name).file_size > schema.LARGEST_PART:
            raise self._too_large()
        with self._member(name) as member:
            return member.read(schema.LARGEST_PART)

    @contextmanager
    def _undamaged(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            raise self._damaged() from error

    def _damaged(self) -> InputError:
        return InputError(self.path, _("this backup is damaged or cut short, so nothing was restored"))

    def _newer(self) -> InputError:
        return InputError(self.path, _("this was saved by a newer version. Update the companion to open it"))

    def _too_large(self) -> InputError:
        return InputError(self.path, _("it is too large: a backup holds 32 GB and 100,000 games at most"))
