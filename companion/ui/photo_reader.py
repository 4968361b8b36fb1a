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
from companion.ui.shelving import LessonKeeper
from companion.ui.widgets.buttons import Action
from companion.ui.widgets.dialog import Dialog
from companion.words import error_text
from companion.words.rulebook import labelled

if TYPE_CHECKING:
    from calibration.arrays import Image
    from calibration.profile import Profile
    from companion.table.referee import CameraReferee, Sighting

    See = Callable[[CameraReferee], Sighting]


class PhotoReader:
    """Without a `profile`, the first photo is looked up among the saved ones."""

    def __init__(self, shell: Shell, match: Match, profile: "Profile | None" = None) -> None:
        self._shell, self._match, self._profile = shell, match, profile
        self._referee: CameraReferee | None = None
        self._lessons = LessonKeeper(shell)
        self.knows_table = False

    def read(self, path: Path, then: Callable[[bool], object]) -> None:
        """`then` is told whether the photo was recorded."""
        self._read(lambda referee: referee.see_file(path), path.name, then)

    def read_picture(self, picture: "Image", then: Callable[[bool], object]) -> None:
        self._read(lambda referee: referee.see(picture), "", then)

    def keep_lessons(self) -> None:
        if self._referee:
            self._lessons.keep(self._referee)

    def _read(self, see: "See", name: str, then: Callable[[bool], object]) -> None:
        self.keep_lessons()
        # The veil keeps the match from changing meanwhile.
        veil = self._shell.ask(_("Reading the photo…"), [name] if name else [], dismissable=False)
        self._shell.worker.run(partial(self._see, see), partial(self._record, name, veil, then))

    def _see(self, see: "See") -> "Sighting":
        # Imported here, OpenCV loads off the screen's thread, and only for tables that use photos.
        from companion.table.keeping import for_any_camera
        from companion.table.referee import CameraReferee

        self._referee = self._referee or CameraReferee(self._match, self._profile)
        sighting = see(self._referee)
        layout = sighting.observation.layout
        if (
            sighting.first
            and layout
            and not self._profile
            and (saved := self._shell.shelf.recognise(layout.board))
        ):
            self._referee = CameraReferee(self._match, for_any_camera(saved))
            return see(self._referee)
        return sighting

    def _record(
        self, name: str, veil: Dialog, then: Callable[[bool], object], seen: "Future[Sighting]"
    ) -> None:
        recorded = False
        veil.close()
        try:
            sighting = seen.result()
            assert self._referee is not None
            if entry := self._referee.record(sighting, name):
                self._shell.speaker.announce(entry)
            recorded = self.knows_table = True
        except (CalibrationError, MalformedError, PictureError) as error:
            cause = labelled(name or _("Camera"), error_text(error, self._match.game.surface))
            self._shell.tell(
                _("This photo can't be used"), cause, _("Nothing was recorded. Try another photo.")
            )
        finally:
            then(recorded)


def read_once(shell: Shell, match: Match, path: Path, then: Action) -> None:
    """Learn a table from one photo."""
    PhotoReader(shell, match).read(path, lambda recorded: recorded and then())
