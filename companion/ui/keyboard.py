"""Playing from a keyboard. Tab and Enter reach every button, and a control takes the keys that it names."""

from collections.abc import Iterator, Sequence

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics import Canvas, Color, SmoothLine
from kivy.metrics import dp
from kivy.uix.scrollview import ScrollView
from kivy.uix.textinput import TextInput
from kivy.uix.widget import Widget
from kivy.utils import platform

from companion.ui import theme
from companion.ui.shell import Shell
from companion.ui.widgets.board import BoardView
from companion.ui.widgets.touches import Tappable

ENTERS = (13, 271)  # The second is the number pad's.
BACKSPACE, TAB, ESCAPE = 8, 9, 27  # Escape is Android's Back button too.
UP, DOWN, RIGHT, LEFT = 273, 274, 275, 276
_SPACE, _PAGE_UP, _PAGE_DOWN = 32, 280, 281
_STEPS = {UP: (0, -1), DOWN: (0, 1), RIGHT: (1, 0), LEFT: (-1, 0)}
_PAGES = {_PAGE_UP: 1, _PAGE_DOWN: -1}


def listen_for_text() -> None:
    """Kivy stops SDL's text events as a field is left. On Android, starting them shows the keyboard."""
    if platform != "android":
        Window._win.show_keyboard(Window._system_keyboard, "", "text")


class Keyboard:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        # Its screen, itself, and its place in the order.
        self._focus: tuple[Widget, Widget, int] | None = None
        self._ring = Canvas()
        self._drawn: object = None
        self._follow = Clock.create_trigger(self._draw_ring, 1 / 30, interval=True)
        shell.canvas.after.add(self._ring)
        self._held: int | None = None
        self._repeats = False
        self._handlers = {
            "on_keyboard": self._on_key,
            "on_key_up": self._on_key_up,
            "on_textinput": self._on_text,
            "on_touch_down": self._on_touch,
        }
        Window.bind(**self._handlers)

    def close(self) -> None:
        self._follow.cancel()
        Window.unbind(**self._handlers)

    @property
    def focused(self) -> Widget | None:
        """A control that has been rebuilt hands the focus to the one in its place."""
        if self._focus is None or not self._shell.pages or self._focus[0] is not self._layer:
            return None
        _layer, widget, place = self._focus
        controls = self._controls()
        return widget if widget in controls else next(iter(controls[place:]), None)

    @property
    def _layer(self) -> Widget:
        return (self._shell.dialogs or [self._shell.page])[0]

    def _widgets(self) -> Iterator[Widget]:
        return (widget for widget in self._layer.walk(restrict=True) if not widget.disabled)

    def _controls(self) -> list[Widget]:
        return [
            widget
            for widget in self._widgets()
            if isinstance(widget, Tappable | TextInput) or (isinstance(widget, BoardView) and widget.tapped)
        ]

    def _on_key(self, _window: object, key: int, _scan: int, _text: object, modifiers: Sequence[str]) -> bool:
        # A key that is held down repeats, and must not end turn after turn.
        self._repeats, self._held = key == self._held and key in (_SPACE, *ENTERS), key
        if key == ESCAPE:
            return self._shell.escape()
        if self._repeats or self._is_in_a_field():
            return False
        if key == TAB:
            self._tab(-1 if "shift" in modifiers else 1)
        elif key in ENTERS:
            self._enter()
        elif key in _STEPS:
            self._arrow(*_STEPS[key])
        elif key in _PAGES:
            self._scroll(_PAGES[key])
        elif key == BACKSPACE:
            self._on_text(None, "\b")
        return False

    def _on_text(self, _window: object, text: str) -> None:
        for letter in "" if self._repeats or self._is_in_a_field() else text.lower():
            any(widget.take_key(letter) for widget in list(self._widgets()) if hasattr(widget, "take_key"))

    def _on_key_up(self, _window: object, *_key: object) -> None:
        self._held, self._repeats = None, False

    def _on_touch(self, _window: object, _touch: object) -> None:
        self._focus = None

    def _is_in_a_field(self) -> bool:
        return any(isinstance(widget, TextInput) and widget.focus for widget in self._widgets())

    def _tab(self, by: int) -> None:
        if controls := self._controls():
            place = controls.index(self.focused) + by if self.focused else min(0, by)
            self._focus_on(controls[place % len(controls)])

    def _enter(self) -> None:
        """With nothing in focus, it is for the screen's main button."""
        main = (widget for widget in self._controls() if getattr(widget, "tone", "") in ("accent", "primary"))
        widget = self.focused or next(reversed(list(main)), None)
        if isinstance(widget, TextInput):
            widget.focus = True
        elif widget:
            widget.activate()

    def _arrow(self, columns: int, rows: int) -> None:
        if board := next((widget for widget in self._controls() if isinstance(widget, BoardView)), None):
            board.move_pointer(*((columns, rows) if board is self.focused else (0, 0)))
            self._focus_on(board)
        else:
            self._tab(columns + rows)

    def _scroll(self, pages: int) -> None:
        for view in self._widgets():
            if isinstance(view, ScrollView) and view.do_scroll_y:
                share = view.convert_distance_to_scroll(0, view.height * 0.8)[1]
                view.scroll_y = min(1, max(0, view.scroll_y + pages * share))

    def _focus_on(self, widget: Widget) -> None:
        self._focus, parent = (self._layer, widget, self._controls().index(widget)), widget
        while isinstance(parent := parent.parent, Widget):
            if isinstance(parent, ScrollView) and parent.do_scroll_y:
                parent.scroll_to(widget, animate=False)
        self._follow()

    def _draw_ring(self, _elapsed: float) -> None:
        widget, box = self.focused, None
        if widget is None:
            self._follow.cancel()
        else:
            x, y, width, height = (
                widget.pointer_box if isinstance(widget, BoardView) else (*widget.pos, *widget.size)
            )
            box = (*widget.to_window(x, y), max(width, dp(24)), max(height, dp(24)), dp(10))
        if box != self._drawn:
            self._drawn = box
            self._ring.clear()
            with self._ring:
                for colour, width in ((theme.INK, dp(4)), (theme.AMBER, dp(2))) if box else ():
                    Color(*colour)
                    SmoothLine(rounded_rectangle=box, width=width)
