"""Reads photos into a match on the worker's thread, and says why when one can't be used."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from calibration.errors import CalibrationError, PictureError
from calibration.profile import Profile
from companion.games.malformed import MalformedError
from companion.games.pieces import Surface
from companion.match.match import Match
from companion.table.box.saved import Box
from companion.ui.box.saving import LessonSaver
from companion.ui.language import _
from companion.ui.shell import Shell
from companion.ui.widgets.dialog import Dialog
from companion.words import error_text
from companion.words.rulebook import labelled

if TYPE_CHECKING:
    from calibration.arrays import Image
    from companion.table.referee import CameraReferee, Sighting

    See = Callable[[CameraReferee], Sighting]


class PhotoReader:
    """What the players' corrections teach is saved with the `box`."""

    def __init__(self, shell: Shell, match: Match, profile: Profile, box: Box | None = None) -> None:
        self._shell, self._match = shell, match
        # The first picture has just been compared with the box, and the reader needn't do so again.
        self._profile = replace(profile, as_read=())
        self._referee: CameraReferee | None = None
        self._lessons = LessonSaver(shell, box)
        self.knows_table = False

    def read(self, path: Path, then: Callable[[bool], object]) -> None:
        """`then` is told whether the photo was recorded."""
        self._read(lambda referee: referee.see_file(path), path.name, then)

    def read_picture(self, picture: "Image", then: Callable[[bool], object]) -> None:
        self._read(lambda referee: referee.see(picture), "", then)

    def save_lessons(self) -> None:
        if self._referee:
            self._lessons.save(self._referee)

    def _read(self, see: "See", name: str, then: Callable[[bool], object]) -> None:
        self.save_lessons()
        veil = show_veil(self._shell, name)
        self._shell.worker.run(partial(self._see, see), partial(self._record, name, veil, then))

    def _see(self, see: "See") -> "Sighting":
        # Imported here, OpenCV loads off the screen's thread, and only for tables that use photos.
        from companion.table.referee import CameraReferee

        self._referee = self._referee or CameraReferee(self._match, self._profile)
        return see(self._referee)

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
            refuse_photo(self._shell, name or _("Camera"), error, self._match.game.surface)
        finally:
            then(recorded)


def show_veil(shell: Shell, name: str) -> Dialog:
    """It keeps the match from changing while a photo is read."""
    return shell.ask(_("Reading the photo…"), [name] if name else [], dismissable=False)


def refuse_photo(shell: Shell, name: str, error: Exception, surface: Surface) -> None:
    cause = labelled(name, error_text(error, surface))
    shell.tell(_("This photo can't be used"), cause, _("Nothing was recorded. Try another photo."))
