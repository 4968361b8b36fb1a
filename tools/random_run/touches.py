"""What careless fingers do, on whatever screen is in view."""

from kivy.core.window import Window
from kivy.uix.textinput import TextInput
from kivy.uix.widget import Widget

from companion.ui.camera.camera_view import CameraView
from companion.ui.drawing.geometry import Point
from companion.ui.widgets.board import BoardView
from tools.random_run.day import Day
from tools.screens.finger import LANDSCAPE, PORTRAIT

_ESCAPE = 27
# None is an address, so nothing is ever connected to.
_TEXTS = (
    *("Zoé", "ZOÉ", "Fox", " Fox ", "Player 2", "Joueur 1", "", "0", "=1+1"),
    *("[b]x[/b]", "{name} {0} %s", "a\tb", "名前", "🎲", "x" * 600),
)
_ZOOM = ("zoom-in", "zoom-out", "fit")


def tap_a_button(day: Day) -> None:
    if buttons := day.hand.buttons():
        day.hand.press(day.random.choice(buttons))


def tap_a_key(day: Day) -> None:
    """Any but the ways out, so that some screens are seen to their end."""
    hand = day.hand
    ways_out = [
        hand.button(label) for label in ("back", "Home", "Cancel", "Close", *_ZOOM) if hand.offers(label)
    ]
    if buttons := [button for button in hand.buttons() if button not in ways_out]:
        hand.press(day.random.choice(buttons))


def tap_twice(day: Day) -> None:
    """The second touch lands on whatever has taken the button's place."""
    if buttons := day.hand.buttons():
        point = day.hand.aim(day.random.choice(buttons))
        day.hand.stroke([point])
        day.hand.stroke([point], takes=0.125)


def tap_with_two_fingers(day: Day) -> None:
    if buttons := day.hand.buttons():
        day.hand.stroke(*([day.hand.aim(button)] for button in day.random.choices(buttons, k=2)))


def tap_the_picture(day: Day) -> None:
    day.hand.stroke([_somewhere(day)])


def drag_or_pinch(day: Day) -> None:
    fingers = day.random.choice((1, 1, 2))
    day.hand.stroke(*([_somewhere(day) for _point in range(3)] for _finger in range(fingers)))


def type_something(day: Day) -> None:
    for field in day.hand.all(TextInput)[:1]:
        field.focus = True
        day.diary.append(f"  {(text := day.random.choice(_TEXTS))!r:.40}")
        day.hand.type_text(text)


def press_back(day: Day) -> None:
    if len(day.hand.shell.pages) > 1 or day.hand.shell.dialogs:
        day.hand.key(_ESCAPE)


def go_home(day: Day) -> None:
    for _layer in range(len(day.hand.shell.pages) + len(day.hand.shell.dialogs)):
        press_back(day)


def turn_the_tablet(day: Day) -> None:
    day.hand.turn(day.random.choice((LANDSCAPE, PORTRAIT)))


def _somewhere(day: Day) -> Point:
    """On a board or a camera's picture if there is one, and mostly near its middle."""
    views: list[Widget] = [*day.hand.all(BoardView), *day.hand.all(CameraView)]
    view = views[0] if views else day.hand.page
    left, bottom = view.to_window(*view.pos)
    x, y = (day.random.triangular(0, side) for side in view.size)
    return min(left + x, Window.width - 1), min(bottom + y, Window.height - 1)
