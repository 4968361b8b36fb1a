"""A touch belongs to what it began on, which another finger or a timeout may have taken away since."""

from kivy.base import EventLoop
from kivy.input import MotionEvent
from kivy.properties import StringProperty
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.widget import Widget


def in_reach(widget: Widget) -> bool:
    """Whether it is enabled, and on the screen or the dialog that is now on top."""
    layer = shell = widget
    while isinstance(shell.parent, Widget):
        layer, shell = shell, shell.parent
    return not widget.disabled and shell.parent is not None and layer is shell.children[0]


def is_being_touched(area: Widget) -> bool:
    """A list holds a tap back for a moment, so a button in it is still down after the finger has left."""
    if any(area.collide_point(*area.parent.to_widget(*touch.opos)) for touch in EventLoop.touches):
        return True
    return any(isinstance(widget, Tappable) and widget.state == "down" for widget in area.walk(restrict=True))


class Tappable(ButtonBehavior):
    keys = StringProperty()  # The characters that press it from a keyboard.

    def take_key(self, letter: str) -> bool:
        if taken := letter in self.keys:
            self.activate()
        return taken

    def activate(self) -> None:
        self.dispatch("on_press")
        self.dispatch("on_release")

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is self and not in_reach(self):
            touch.ungrab(self)
            self.state = "normal"
            return True
        return bool(super().on_touch_up(touch))
