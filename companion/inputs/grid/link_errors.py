"""What went wrong with the link to a grid, and what to do about it."""

from companion.words.language import _, later
from firmware_bridge.transport import Failure

_REMEDIES = {
    Failure.NOT_FOUND: later("No device is on this port. Plug the grid in, or choose another port."),
    Failure.BAD_ADDRESS: later("This address isn't understood. One looks like socket://localhost:7777."),
    Failure.PERMISSION: later(
        "You aren't allowed to open this port. "
        "On Linux, run `sudo usermod -aG dialout $USER` and log in again."
    ),
    Failure.AWAITING_PERMISSION: later(
        "Allow the app to use the USB device. To be asked again, unplug the grid and plug it back in."
    ),
    Failure.BUSY: later("Another program has this port open. Close it: it may be Arduino's serial monitor."),
    Failure.NO_ANSWER: later("Nothing answers on this port. Check the port, and upload the grid's sketch."),
    Failure.NOT_OUR_FIRMWARE: later(
        "The device on this port isn't a sensor grid. Choose another port, or upload the grid's sketch."
    ),
    Failure.OTHER_VERSION: later(
        "The grid's sketch is of another version. Upload the one that came with this app."
    ),
    Failure.LOST: later(
        "The grid is lost. Check its cable: tiles laid meanwhile are picked up when it returns."
    ),
}


def failure_text(failure: Failure) -> str:
    return _(_REMEDIES[failure])
