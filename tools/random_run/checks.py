"""What must hold after every step."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from companion.backup.reading import Backup
from companion.backup.restoring import restore
from companion.backup.writing import write_backup
from companion.formats.exports import as_json
from companion.formats.moves_in import load_match
from companion.formats.reports import as_html
from companion.formats.spreadsheets import as_csv, games_csv
from companion.match.events import Note
from companion.match.journal import MemoryJournal
from companion.match.match import Match
from companion.match.selection import Selection
from companion.match.store import Store
from companion.players.records import fold_changed_games
from companion.words.pieces import number_text
from companion.words.summaries import duration
from tools.random_run.day import Day


class CheckError(Exception):
    pass


class StagedError(Exception):
    """A bug that the run plants, to see that the app survives it."""

    logged = False


def require(holds: object, fault: str) -> None:
    if not holds:
        raise CheckError(fault)


class Checks(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.replays = 0
        self._errors: list[BaseException] = []
        self._checked: tuple[Match, int] | None = None
        self._played: dict[int, Match] = {}  # A step may change one and then leave it.

    @contextmanager
    def listening(self) -> Iterator[None]:
        """For errors that the app survives, and for those that end a thread."""
        log = logging.getLogger("companion")
        log.addHandler(self)
        try:
            with patch.object(threading, "excepthook", lambda ended: self._errors.append(ended.exc_value)):
                yield
        finally:
            log.removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, StagedError):
            error.logged = True
        else:
            self._errors.append(error or CheckError(record.getMessage()))

    def after_a_step(self, day: Day) -> None:
        if self._errors:
            raise CheckError("an unexpected error") from self._errors[0]
        shell = day.hand.shell
        require(shell.page.parent is shell, "the top screen is not in the window")
        require(all(dialog.dismissable for dialog in shell.dialogs), "a dialog waits for work that has ended")
        if match := day.match:
            self._check_match(day, match)
        if day.table:
            _check_scoreboard(day)

    def at_the_end(self, day: Day) -> None:
        """Every game opens with the totals last seen, and comes back whole from an export."""
        store, export = day.hand.shell.store, day.home / "export.json"
        for summary in store.history(limit=-1):
            match = store.open(summary.id)
            seen = self._played.get(summary.id, match).totals
            require(match.totals == summary.totals == seen, "a saved game's totals have changed")
            _check_replay(match)
            export.write_text(as_json(match), encoding="utf-8")
            require(_sheet(load_match(export)) == _sheet(match), "an export imports as another game")
            as_csv(match)
            as_html(match)
        _check_backup(store, day.home)

    def _check_match(self, day: Day, match: Match) -> None:
        changes = sum(not isinstance(logged.event, Note) for logged in match.log)
        if self._checked == (match, changes):
            return
        self._checked = match, changes
        self.replays += 1
        _check_replay(match)
        if not isinstance(match.journal, MemoryJournal):
            store = day.hand.shell.store
            self._played[store.id_of(match)] = match
            require(_sheet(store.open(store.id_of(match))) == _sheet(match), "the saved game is another")


def _check_backup(store: Store, home: Path) -> None:
    """Restored elsewhere, it gives the same records."""

    def table(history: Store) -> str:
        list(fold_changed_games(history))
        return games_csv(history, Selection())

    with (path := home / "backup.zip").open("wb") as file:
        list(write_backup(store, file))
    with Backup(path) as backup, Store(home / "restored") as restored:
        list(restore(restored, backup, {}))
        require(table(restored) == table(store), "a restored backup has other records")


def _check_replay(match: Match) -> None:
    """Every event is ruled on afresh, without the results that were saved with it."""
    fresh = Match(match.first_setup)
    for logged in match.log:
        fresh.record(logged.event)
    require(_sheet(fresh) == _sheet(match), f"a replay gives {fresh.totals}, not {match.totals}")


def _check_scoreboard(day: Day) -> None:
    table = day.table
    assert table
    match, cards = table.match, table.scoreboard.cards
    if table.kind.has_scores:
        for card in cards:
            card.finish_counting()
        shown = [card.score for card in cards]
        require(
            shown == list(map(number_text, match.shown_totals)),
            f"the screen shows {shown}, not {match.shown_totals}",
        )
    to_play = match.uncounted[0].player if match.uncounted else match.player
    require([card.player for card in cards if card.to_play] == [to_play], "the wrong player is shown")
    if match.clock.running:
        seconds = match.clock.shown(match.player, match.now())
        near = {duration(max(0, round(seconds) + slack)) for slack in (-1, 0, 1)}
        require(cards[match.player].time in near, "the clock on screen has stopped")


def _sheet(match: Match) -> object:
    return match.state, [(entry.play, entry.standing, entry.result) for entry in match.entries]
