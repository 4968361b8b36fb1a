"""Reads photos into a match on the worker's thread, and says why when one can't be used."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from calibration.errors import CalibrationError, PictureError
from companion.games.malformed import MalformedError
from companion.games.pieces import Surface
from companion.observation import Observation
from companion.referee.commands import Photo, PhotoLost
from companion.referee.photo_turns import RepeatedPhotoError, SpoiltPhotoError
from companion.referee.referee import Referee
from companion.ui.language import _
from companion.ui.shell import Shell
from companion.ui.widgets.dialog import Answer, Dialog
from companion.words import error_text
from companion.words.rulebook import labelled

if TYPE_CHECKING:
    from calibration.arrays import Image
    from calibration.pictures import PhotoBytes
    from companion.inputs.camera import Camera


def read_photo(
    shell: Shell,
    referee: Referee,
    camera: "Camera",
    photo: "Path | PhotoBytes | Image",
    then: Callable[[bool], object],
) -> None:
    """`then` is told whether the photo was recorded, and again if the players then insist on it."""
    from calibration.pictures import PhotoBytes, time_taken

    file = photo if isinstance(photo, Path | PhotoBytes) else None
    name, match, state = file.name if file else "", referee.match, referee.state
    veil = show_veil(shell, name)

    def see() -> Observation:
        return (
            camera.see_file(photo, state)
            if isinstance(photo, Path | PhotoBytes)
            else camera.see(photo, state)
        )

    def record(seen: Future[Observation], anyway: bool = False) -> None:
        recorded, source = False, name or _("Camera")
        veil.close()
        try:
            taken_at = time_taken(file) if file else None
            referee.send(Photo(seen.result(), taken_at=taken_at, anyway=anyway))
            shell.speaker.announce(match.entries[len(state.entries) :])
            recorded = True
        except SpoiltPhotoError as error:
            shell.ask(
                _("Take the photo again"),
                [
                    labelled(source, error_text(error)),
                    _("Nothing was recorded. Leave the tiles as they are."),
                ],
                Answer(_("Use it anyway"), partial(record, seen, anyway=True)),
                Answer(_("Take it again"), tone="primary"),
            )
        except RepeatedPhotoError as error:
            shell.tell(_("Nothing was recorded"), labelled(source, error_text(error)))
        except (CalibrationError, MalformedError, PictureError) as error:
            referee.send(PhotoLost())
            refuse_photo(shell, source, error, match.game.surface)
        finally:
            then(recorded)

    shell.worker.run(see, record)


def show_veil(shell: Shell, name: str) -> Dialog:
    """It keeps the match from changing while a photo is read."""
    return shell.ask(_("Reading the photo…"), [name] if name else [], dismissable=False)


def refuse_photo(shell: Shell, name: str, error: Exception, surface: Surface) -> None:
    cause = labelled(name, error_text(error, surface))
    shell.tell(
        _("This photo can't be used"),
        cause,
        _("Nothing was recorded. Leave the tiles as they are, and try another photo."),
    )
