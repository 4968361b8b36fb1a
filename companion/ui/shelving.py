"""Saves what was learnt about the players' box, away from the screen's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING

from companion.ui.language import _
from companion.ui.shell import Shell

if TYPE_CHECKING:
    from companion.table.referee import CameraReferee


def shelve(shell: Shell, save: Callable[[], object]) -> None:
    def finished(saved: Future[object]) -> None:
        try:
            saved.result()
        except OSError as error:
            shell.tell(_("The calibration could not be saved"), error.strerror or "", _("The game goes on."))

    shell.worker.run(save, finished)


class LessonKeeper:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._kept_at: object = None

    def keep(self, referee: "CameraReferee") -> None:
        """Call it as often as you like: it saves only when the score sheet has changed."""
        from companion.table.keeping import keep_lessons

        match, shell = referee.match, self._shell
        if referee.knows_table and match.state is not self._kept_at:
            self._kept_at, board = match.state, match.layout.board
            referee.learn_from_players()
            shelve(shell, lambda: keep_lessons(shell.shelf, board, referee.profile.lessons))
