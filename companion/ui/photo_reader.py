"""Reads photos into a match on the worker's thread, and says why when one can't be used."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from calibration.errors import CalibrationError, PictureError
from companion.games.malformed import MalformedError
from companion.match.match import Match
from companion.ui.language import _
from companion.ui.shell import Shell
from companion.ui.widgets.buttons import Action
from companion.ui.widgets.dialog import Dialog
from companion.words import error_text
from companion.words.rulebook import labelled

if TYPE_CHECKING:
    from companion.table.referee import CameraReferee, Sighting


class PhotoReader:
    def __init__(self, shell: Shell, match: Match) -> None:
        self._shell, self._match = shell, match
        self._referee: CameraReferee | None = None
        self.knows_table = False

    def read(self, path: Path, then: Callable[[bool], object], *, veiled: bool = True) -> None:
        """`then` is told whether the photo was recorded. A veil keeps the match from changing meanwhile."""
        veil = self._shell.ask(_("Reading the photo…"), [path.name], dismissable=False) if veiled else None
        self._shell.worker.run(partial(self._see, path), partial(self._record, path, veil, then))

    def _see(self, path: Path) -> "Sighting":
        # Imported here, OpenCV loads off the screen's thread, and only for tables that use photos.
        from companion.table.referee import CameraReferee

        self._referee = self._referee or CameraReferee(self._match)
        return self._referee.see_file(path)

    def _record(
        self, path: Path, veil: Dialog | None, then: Callable[[bool], object], seen: "Future[Sighting]"
    ) -> None:
        recorded = False
        if veil:
            veil.close()
        try:
            sighting = seen.result()
            assert self._referee is not None
            self._referee.record(sighting, path.name)
            recorded = self.knows_table = True
        except (CalibrationError, MalformedError, PictureError) as error:
            named = labelled(path.name, error_text(error, self._match.game.surface))
            self._shell.tell(
                _("This photo can't be used"), named, _("Nothing was recorded. Try another photo.")
            )
        finally:
            then(recorded)


def read_once(shell: Shell, match: Match, path: Path, then: Action) -> None:
    """Learn a table from one photo."""
    PhotoReader(shell, match).read(path, lambda recorded: recorded and then())
