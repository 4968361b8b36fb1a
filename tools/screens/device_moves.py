"""The taps and the waiting that make up play with a camera or a grid."""

from companion.formats.moves_in import load_match
from companion.match.sheet import Entry
from companion.samples import sample_folder
from companion.ui.camera.calibration import CalibrationScreen
from companion.ui.inputs.watching import WatchingPanel
from companion.ui.language import _
from companion.ui.screens.files import Thumbnail
from companion.words import colour_text
from tools.screens.finger import Finger


def sample_moves(game: str) -> list[Entry]:
    return list(load_match(sample_folder(game).with_suffix(".json")).entries)


def wait_for(finger: Finger, words: str) -> None:
    """By their English, up to any field."""
    start = _(words).split("{")[0].replace("\N{NO-BREAK SPACE}", " ")
    finger.live_until(lambda: start in finger.text())


def choose_camera(finger: Finger, mount: str) -> None:
    wait_for(finger, "Where is the camera?")
    finger.tap(mount)
    finger.finish_work()
    finger.press(finger.all(Thumbnail)[0])


def wait_for_calibration(finger: Finger) -> None:
    finger.live_until(lambda: isinstance(finger.page, CalibrationScreen))
    finger.until(lambda: finger.page.result and not finger.shell.worker.unfinished)


def confirm_calibration(finger: Finger) -> None:
    wait_for_calibration(finger)
    finger.tap("That's right")
    wait_until_watched(finger)


def wait_until_watched(finger: Finger) -> None:
    finger.live_until(lambda: any(panel.status.usable for panel in finger.all(WatchingPanel)))


def wait_for_tiles(finger: Finger, count: int) -> None:
    panel = finger.page.panel
    finger.live_until(lambda: (laid := panel.state.laid) and len(laid.placements) == count)


def wait_for_entries(finger: Finger, count: int) -> None:
    match = finger.page.match
    finger.live_until(lambda: len(match.entries) == count)


def end_turn(finger: Finger) -> None:
    count = len(finger.page.match.entries)
    finger.tap("End turn")
    wait_for_entries(finger, count + 1)


def connect_grid(finger: Finger) -> None:
    wait_for(finger, "Choose the port that the grid is plugged into.")
    finger.finish_work()
    finger.tap(finger.bench.usb.name)
    finger.live_until(lambda: not finger.button("Use this grid").disabled)


def let_settle(finger: Finger, seconds: float = 1.0) -> None:
    until = finger.seconds + seconds
    finger.live_until(lambda: finger.seconds >= until)


def enter_rack(finger: Finger, rack: str) -> None:
    """Colours and digits, such as `red 1 1 white 2 joker`."""
    finger.tap(*map(colour_text, rack.split()))
