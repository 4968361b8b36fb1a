"""Backing up everything, and restoring a backup."""

from collections.abc import Generator
from datetime import date
from functools import partial
from pathlib import Path
from typing import IO

from companion.backup.reading import Backup
from companion.backup.restoring import Namesakes, Restored, restore
from companion.backup.schema import SUFFIX
from companion.backup.writing import write_backup
from companion.match.roster import Player, PortablePlayer
from companion.match.selection import Selection
from companion.ui.language import _
from companion.ui.players.exports import save_games_csv
from companion.ui.preferences import apply_preferences
from companion.ui.saving import ask_where, file_stem
from companion.ui.screens.files import choose_backup
from companion.ui.screens.home import HomeScreen
from companion.ui.shell import Shell
from companion.ui.steps import with_progress
from companion.ui.widgets.buttons import Action, ListItem
from companion.ui.widgets.dialog import Answer
from companion.words.records import backed_up_lines, restored_lines


def offer_backups(shell: Shell, selection: Selection, restored: Action) -> None:
    def restore_from(path: Path) -> None:
        _Restoring(shell, path, restored).ask()

    shell.offer(
        _("Backup"),
        [
            ("backup", _("Back up everything, in one file"), partial(_back_up, shell)),
            (
                "restore",
                _("Restore a backup, or add another tablet's"),
                partial(choose_backup, shell, restore_from),
            ),
            ("sheet", _("These games, for a spreadsheet (CSV)"), partial(save_games_csv, shell, selection)),
        ],
    )


def _back_up(shell: Shell) -> None:
    def steps(file: IO[bytes]) -> Generator[float, None, list[str]]:
        written = yield from write_backup(shell.store, file)
        return list(backed_up_lines(written.games, written.left_out))

    stem = file_stem(_("Companion backup"), str(date.today()))
    ask_where(shell, stem, SUFFIX, lambda target: target.save_in_steps(_("Backing up…"), steps))


class _Restoring:
    """Nothing changes until every question is answered."""

    def __init__(self, shell: Shell, path: Path, done: Action) -> None:
        self._shell, self._path, self._done = shell, path, done
        with Backup(path) as backup:
            self._namesakes = Namesakes(shell.store, backup)

    def ask(self) -> None:
        if not (questions := self._namesakes.questions):
            with_progress(self._shell, _("Restoring…"), self._steps(), self._restored)
            return
        newcomer, candidates = next(iter(questions.items()))
        choices: list[tuple[str, str, Action]] = [
            (
                player.mark,
                _("Yes, it is {name}").format(name=player.name),
                partial(self._answer, newcomer, player),
            )
            for player in candidates
        ]
        choices.append(("add-player", _("No, it is somebody else"), partial(self._answer, newcomer, None)))
        if len(questions) > 1:
            choices.append(("players", _("Yes, for every name that matches"), self._join_all))
        title = _("The backup has a player called {name}. Are they here already?").format(name=newcomer.name)
        dialog = self._shell.ask(title, [], Answer(_("Cancel")))
        for icon, text, action in choices:
            dialog.ids.body.add_widget(
                ListItem(icon=icon, text=text, action=partial(dialog.close_then, action))
            )

    def _answer(self, newcomer: PortablePlayer, same: Player | None) -> None:
        self._namesakes.answer(newcomer, same)
        self.ask()

    def _join_all(self) -> None:
        self._namesakes.join_all()
        self.ask()

    def _steps(self) -> Generator[float, None, Restored]:
        with Backup(self._path) as backup:
            return (yield from restore(self._shell.store, backup, self._namesakes.joined))

    def _restored(self, restored: Restored) -> None:
        if restored.took_settings:
            # A screen takes its words and their size as it is built.
            apply_preferences(self._shell)
            self._shell.start_at(HomeScreen(self._shell))
        else:
            self._done()
        self._shell.tell(_("Restored"), *restored_lines(restored.games, restored.players, restored.boxes))
