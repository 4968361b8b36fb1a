"""Merging a backup into a history. It only ever adds, and all in one transaction."""

from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.backup import schema
from companion.backup.profiles import add_profiles
from companion.backup.reading import Backup
from companion.backup.schema import SavedGame
from companion.match.journal import Picture
from companion.match.roster import Player, PortablePlayer
from companion.match.setup import name_key
from companion.match.store import Arrival, Store

Joined = Mapping[PortablePlayer, Player]


@dataclass(frozen=True)
class Restored:
    games: Counter[Arrival]
    players: int  # Added, as are the boxes.
    boxes: int
    took_settings: bool  # Only a history with no games and no players does.


class Namesakes:
    """The backup's players who may be ones that the history has. Ask about each, and `answer`."""

    def __init__(self, store: Store, backup: Backup) -> None:
        with store.roster() as roster:
            self._open = roster.namesakes(backup.manifest.players)
        self.joined: dict[PortablePlayer, Player] = {}

    @property
    def questions(self) -> dict[PortablePlayer, list[Player]]:
        """Two players of one backup are two people, so nobody is offered who has been joined."""
        taken = set(self.joined.values())
        free = {newcomer: [p for p in players if p not in taken] for newcomer, players in self._open.items()}
        return {newcomer: players for newcomer, players in free.items() if players}

    def answer(self, newcomer: PortablePlayer, same: Player | None) -> None:
        del self._open[newcomer]
        if same:
            self.joined[newcomer] = same

    def join_all(self) -> None:
        """Those who have a player's very name, and then those with one candidate. The rest stay open."""
        for by_name in (True, False):
            for newcomer, players in self.questions.items():
                same = [p for p in players if not by_name or name_key(p.name) == name_key(newcomer.name)]
                if len(same) == 1 and same[0] not in self.joined.values():
                    self.answer(newcomer, same[0])


def restore(store: Store, backup: Backup, joined: Joined) -> Generator[float, None, Restored]:
    """Yields the share that is done. If it raises, or is closed early, it adds nothing."""
    manifest, folder, games = backup.manifest, store.path.parent, Counter[Arrival]()
    with store.roster() as roster, TemporaryDirectory() as unpacked:
        backup.unpack_profiles(Path(unpacked))
        before = len(roster.all())
        if is_new := not (before or store.count()):
            _take_settings(store, manifest.settings)
        players = [roster.take_in(own, roster.same_as(own) or joined.get(own)) for own in manifest.players]
        for done, (game, pictures) in enumerate(backup.games(), 1):
            games[_restore_game(store, backup, game, pictures, players)] += 1
            yield done / manifest.games
        # Files can't be rolled back, so they come once all has been read and checked.
        boxes = add_profiles(Path(unpacked), folder)
        return Restored(games, len(roster.all()) - before, boxes, is_new)


def _take_settings(store: Store, settings: Mapping[str, str]) -> None:
    for key, value in settings.items():
        if schema.SETTINGS.fullmatch(key) and not store.setting(key):
            store.set_setting(key, value)


def _restore_game(
    store: Store,
    backup: Backup,
    game: SavedGame,
    pictures: Iterator[tuple[int, Picture]],
    players: Sequence[Player],
) -> Arrival:
    seated = [None if place is None else players[place] for place in game.players]
    if (here := store.with_key(game.origin.key)) is None:
        match = backup.match(game)
        if (here := store.copy_of(match, game.origin)) is None:
            id = store.copy_in(match, game.origin, pictures, seated)
            for key in game.settings.keys() & schema.GAME_SETTINGS:
                store.set_setting(f"{key}.{id}", game.settings[key])
            return Arrival.ADDED
    if len(here.players) == len(seated):
        with store.roster() as roster:
            roster.seat_as(here.id, here.players, seated)
    return here.compared_with(game.totals, game.over)
