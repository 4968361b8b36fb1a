"""Why the camera's picture can't be used, in the players' words."""

from calibration.errors import PictureError
from companion.inputs.sources.device import Outage, SourceError
from companion.ui.language import _
from companion.words import error_text
from companion.words.language import later
from companion.words.rulebook import labelled

_OUTAGES = {
    Outage.OPENING: later("Opening the camera…"),
    Outage.UNREACHABLE: later("Camera lost: it doesn't answer. Trying again…"),
    Outage.NEEDS_PASSWORD: later(
        "The camera wants a password, or refuses this one. Write name:password@ before its host."
    ),
    Outage.WRONG_PATH_OR_PASSWORD: later(
        "The camera answers, but gives no video. Check the end of its address, and the password."
    ),
    Outage.WEB_PAGE: later("That address is a web page. Give that of its video, which often ends in /video."),
    Outage.STALLED: later("Camera lost: its pictures have stopped. Trying again…"),
    Outage.FROZEN: later("Camera lost: its picture has frozen. Trying again…"),
    Outage.ENDED: later("The video has ended."),
    Outage.BROKEN: later("Camera lost: something went wrong, and is in the log. Trying again…"),
}


def trouble_line(trouble: Exception) -> str:
    if isinstance(trouble, SourceError):
        return _(_OUTAGES[trouble.outage])
    subject = trouble.path.name if isinstance(trouble, PictureError) else _("Camera")
    return labelled(subject, error_text(trouble))


def trouble_mood(trouble: Exception) -> str:
    is_routine = isinstance(trouble, SourceError) and trouble.outage in (Outage.OPENING, Outage.ENDED)
    return "neutral" if is_routine else "wrong"


def no_camera_text(allowed: bool) -> str:
    if allowed:
        return _("No camera answers. Plug one in, and allow the app to use it.")
    return _("Allow the app to use the camera. If nothing asks you, do it in the device's settings.")
