"""What a player does to the picture on the confirmation screen."""

import math

from companion.games.pieces import Cell
from companion.inputs.box.handles import Place
from companion.ui.camera.camera_view import CameraView
from companion.ui.language import _
from companion.ui.widgets.choices import Stepper
from tools.screens.finger import Finger


def tap_square(finger: Finger, cell: Cell) -> None:
    finger.stroke([finger.all(CameraView)[0].point_of(finger.page.result.squares[cell])])


def drag_ring_to(finger: Finger, place: Place) -> None:
    """The nearest one."""
    view = finger.all(CameraView)[0]
    ring = min(view.overlay.handles, key=lambda handle: math.dist(handle, place))
    finger.stroke([view.point_of(ring), view.point_of(place)])
    finger.finish_work()


def resize(finger: Finger, side: str, sign: str) -> None:
    (stepper,) = (stepper for stepper in finger.all(Stepper) if stepper.title == _(side))
    finger.press(finger.button(sign, within=stepper))
    finger.finish_work()
