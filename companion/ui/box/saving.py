"""Saves boxes and what was learnt about them. If the disk refuses, the players are told and play on."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from companion.games.protocol import Game
from companion.table.box.saved import Box, SavedBoxes
from companion.ui.language import _
from companion.ui.shell import Shell

if TYPE_CHECKING:
    from companion.table.referee import CameraReferee


def saved_boxes(shell: Shell, game: Game) -> SavedBoxes:
    return SavedBoxes(game, shell.profiles, shell.store)


def try_saving(shell: Shell, save: Callable[[], object]) -> None:
    try:
        save()
    except OSError as error:
        shell.tell(_("Your box could not be saved"), error.strerror or "", _("The game goes on."))


class LessonSaver:
    def __init__(self, shell: Shell, box: Box | None) -> None:
        self._shell, self._box = shell, box
        self._saved_at: object = None

    def save(self, referee: "CameraReferee") -> None:
        """Call it as often as you like: it saves only when the score sheet has changed."""
        match, shell, box = referee.match, self._shell, self._box
        if box and referee.knows_table and match.state is not self._saved_at:
            self._saved_at = match.state
            referee.learn_from_players()
            shell.worker.run(partial(self._write, box, referee), self._written)

    def _write(self, box: Box, referee: "CameraReferee") -> None:
        self._shell.profiles.update(box.key, partial(replace, lessons=referee.profile.lessons))

    def _written(self, writing: Future[None]) -> None:
        try_saving(self._shell, writing.result)
