"""Reads photos into a match on the worker's thread, and says why when one can't be used."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING

from calibration.errors import CalibrationError, PictureError
from companion.games.malformed import MalformedError
from companion.games.pieces import Surface
from companion.observation import Observation
from companion.referee.commands import Photo
from companion.referee.referee import Referee
from companion.ui.language import _
from companion.ui.shell import Shell
from companion.ui.widgets.dialog import Dialog
from companion.words import error_text
from companion.words.rulebook import labelled

if TYPE_CHECKING:
    from calibration.arrays import Image
    from companion.inputs.camera import Camera


def read_photo(
    shell: Shell, referee: Referee, camera: "Camera", photo: "Path | Image", then: Callable[[bool], object]
) -> None:
    """`then` is told whether the photo was recorded."""
    name, match, state = photo.name if isinstance(photo, Path) else "", referee.match, referee.state
    veil = show_veil(shell, name)

    def see() -> Observation:
        return camera.see_file(photo, state) if isinstance(photo, Path) else camera.see(photo, state)

    def record(seen: Future[Observation]) -> None:
        recorded = False
        veil.close()
        try:
            referee.send(Photo(seen.result()))
            shell.speaker.announce(match.entries[len(state.entries) :])
            recorded = True
        except (CalibrationError, MalformedError, PictureError) as error:
            refuse_photo(shell, name or _("Camera"), error, match.game.surface)
        finally:
            then(recorded)

    shell.worker.run(see, record)


def show_veil(shell: Shell, name: str) -> Dialog:
    """It keeps the match from changing while a photo is read."""
    return shell.ask(_("Reading the photo…"), [name] if name else [], dismissable=False)


def refuse_photo(shell: Shell, name: str, error: Exception, surface: Surface) -> None:
    cause = labelled(name, error_text(error, surface))
    shell.tell(_("This photo can't be used"), cause, _("Nothing was recorded. Try another photo."))
