"""A player's finger on the real window. Touches go through Kivy's own input queue."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from kivy.base import EventLoop, ExceptionManager, runTouchApp
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glFinish, glReadPixels
from kivy.input import MotionEvent
from kivy.lang import Builder
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget
from PIL import Image

from companion.games.cells import square_named
from companion.games.pieces import Cell, Colour, Tile
from companion.inputs.camera_input import CameraInput
from companion.ui import animations
from companion.ui.drawing.geometry import Point
from companion.ui.entry.square_keypad import SquareKeypad
from companion.ui.language import _
from companion.ui.preferences import TEXT_SIZES
from companion.ui.speaker import Speaker, Tune
from companion.ui.widgets.board import BoardView
from companion.ui.widgets.containers import ProgressLine
from companion.ui.widgets.icon import Icon
from companion.ui.window import CompanionApp
from tools.screens.bench import Bench

LANDSCAPE, PORTRAIT = (1024, 600), (600, 1024)

_PATIENCE = 120.0  # Seconds, for a photo on a busy machine.
_TAP_TAKES = 0.5  # Seconds on the match's clock: longer than a bounce.
_LIVE_STEP = 0.1
_LONGEST_UNFILMED = 0.45  # Seconds on the match's clock: less than a countdown shows one number for.
_FRAME = 1 / 60  # Seconds on Kivy's clock.
_TICK = 0.12  # Seconds on Kivy's clock: longer than any screen's timer.
_PROMPT_FRAMES = 8  # Enough for Kivy's own delays. After these, a wait is for another thread or process.
_IDS = count()

Found = TypeVar("Found", bound=Widget)


class Touch(MotionEvent):
    def __init__(self, point: Point) -> None:
        super().__init__("finger", next(_IDS), point, is_touch=True, type_id="touch")

    def depack(self, point: Point) -> None:
        self.sx, self.sy = point[0] / (Window.width - 1), point[1] / (Window.height - 1)
        self.profile = ["pos"]
        super().depack(point)


class _SkippingClock:
    """Kivy's time. Where the app would sleep until its next frame, this skips ahead."""

    def __init__(self) -> None:
        self._real: Callable[[], float] = Clock.time
        self._skipped = 0.0

    def __call__(self) -> float:
        return self._real() + self._skipped

    def next_frame(self) -> None:
        if Clock.time is self:
            self._skipped += max(0.0, Clock.get_time() + _FRAME - self())
        run_frame()


Clock.time = _CLOCK = _SkippingClock()


class Listener(Speaker):
    def __init__(self) -> None:
        super().__init__()
        self.heard: list[Tune] = []
        self.said: list[str] = []

    def say(self, text: str) -> None:
        if self.speaks:
            self.said.append(text)

    def play(self, tune: Tune) -> None:
        if not self.muted:
            self.heard.append(tune)


class Finger:
    """Opens the app on a data folder. The match's clocks move only with taps and with `wait`."""

    def __init__(
        self, folder: Path, size: tuple[int, int] = LANDSCAPE, demo: str | None = None, text_size: str = ""
    ) -> None:
        if EventLoop.status != "started":
            runTouchApp(embedded=True)
        self.seconds, self.taps, self.speaker = 0.0, 0, Listener()
        self.app = CompanionApp(folder, demo, self.speaker, lambda: self.seconds)
        self.shell = self.app.shell
        self.shell.devices = self.bench = Bench(lambda: self.seconds)
        self.turn(size)
        TEXT_SIZES[""] = float(text_size or 1)  # As if it were the system's.
        Window.add_widget(self.app.build())
        animations.still = True  # So that what is on screen doesn't depend on the machine's speed.
        self.settle()

    def close(self) -> None:
        Window.remove_widget(self.shell)
        self.app.on_stop()

    def turn(self, size: tuple[int, int]) -> None:
        Window.size = size
        Window.mainloop()
        self.settle()

    @property
    def page(self) -> Any:
        return self.shell.page

    def widgets(self) -> Iterator[Widget]:
        """Those that can be reached: the top dialog's, or else the screen's."""
        yield from (self.shell.dialogs or [self.shell.page])[0].walk(restrict=True)

    def all(self, kind: type[Found]) -> list[Found]:
        return [widget for widget in self.widgets() if isinstance(widget, kind)]

    def text(self) -> str:
        shown = (w.text for w in self.widgets() if hasattr(w, "texture_size") and not isinstance(w, Icon))
        return "\n".join(filter(None, shown)).replace("\N{NO-BREAK SPACE}", " ")

    def button(self, label: str, nth: int = 0, within: Widget | None = None) -> Widget:
        """By its English words, the start of them, or its icon."""
        pool = within.walk(restrict=True) if within else self.widgets()
        buttons = [widget for widget in pool if isinstance(widget, ButtonBehavior)]
        words = [
            getattr(b, "text", "") or getattr(b, "caption", "") or getattr(b, "icon", "") for b in buttons
        ]
        for matches in (str.__eq__, str.startswith):
            if found := [b for b, own in zip(buttons, words, strict=True) if matches(own, _(label))]:
                return found[nth]
        raise LookupError(f"no {label!r} among {words}")

    def tap(self, *labels: str) -> None:
        for label in labels:
            self.press(self.button(label))

    def press(self, widget: Widget) -> None:
        scroller = scroller_of(widget)
        if scroller:
            scroller.scroll_to(widget, animate=False)
            self.settle()
        released: list[Widget] = []
        if isinstance(widget, ButtonBehavior) and not widget.disabled:
            # A button that acts as it is pressed may be gone before it is released.
            widget.fbind("on_release" if scroller else "on_press", released.append)
            self.stroke([widget.to_window(*widget.center)])
            # A list that scrolls holds a touch back for a moment, in case it is a swipe.
            self.until(lambda: bool(released), 5)
        else:
            self.stroke([widget.to_window(*widget.center)])

    def tap_cell(self, cell: Cell | str) -> None:
        view = self.all(BoardView)[0]
        cell = square_named(cell) if isinstance(cell, str) else cell
        if not view.collide_point(*view.point_of(cell)):
            self.tap("fit")
        self.stroke([view.to_window(*view.point_of(cell))])

    def tap_piece(self, piece: object) -> None:
        keys = (widget for widget in self.widgets() if isinstance(widget, ButtonBehavior))
        self.press(next(key for key in keys if getattr(key, "piece", None) == piece))

    def type_tiles(self, faces: str) -> None:
        """`?` is a joker that is left open, and `*` one whose face follows."""
        signs = dict(zip("+-x/=", Colour, strict=False))
        for face in faces:
            self.tap_piece(Tile(None, Colour.JOKER) if face in "?*" else Tile(face, signs.get(face)))
            if face == "?" and any(keypad.draft.unnamed_joker for keypad in self.all(SquareKeypad)):
                self.tap_piece(Tile(None, Colour.JOKER))

    def type_text(self, text: str) -> None:
        Window.dispatch("on_textinput", text)
        self.settle()

    def key(self, code: int, *modifiers: str, text: str = "", repeats: int = 0) -> None:
        """In the order of `WindowSDL.mainloop`, where a held key comes down again and again."""
        for _time in range(1 + repeats):
            self.seconds += _TAP_TAKES
            if not Window.dispatch("on_key_down", code, 0, None, list(modifiers)):
                Window.dispatch("on_keyboard", code, 0, None, list(modifiers))
            if text:
                self.type_text(text)
        Window.dispatch("on_key_up", code, 0)
        self.settle()

    def stroke(self, *paths: Sequence[Point], takes: float = _TAP_TAKES) -> None:
        """One finger along each path, all together. A path of one point is a tap."""
        self.taps += 1
        self.seconds += takes
        touches = [Touch(path[0]) for path in paths]
        self._send("begin", touches)
        for points in list(zip(*paths, strict=True))[1:]:
            for touch, point in zip(touches, points, strict=True):
                touch.move(point)
            self._send("update", touches)
        self._send("end", touches)
        self.settle()

    @contextmanager
    def holding(self, point: Point) -> Iterator[None]:
        touches = [Touch(point)]
        self._send("begin", touches)
        yield
        self._send("end", touches)
        self.settle()

    def wait(self, seconds: float) -> None:
        """Let the match's clocks run, in steps too short to be taken for a suspend."""
        while seconds > 0:
            self.seconds, seconds = self.seconds + min(seconds, 15), seconds - 15
            self.tick()

    def tick(self) -> None:
        start = _CLOCK()
        self.until(lambda: _CLOCK() > start + _TICK)

    def until(self, condition: Callable[[], object], patience: float = _PATIENCE) -> None:
        deadline, frames = time.monotonic() + patience, count()
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"still waiting, at:\n{self.text()}")
            if next(frames) >= _PROMPT_FRAMES:
                time.sleep(_FRAME)
            _CLOCK.next_frame()
        self.settle()

    def live_until(self, condition: Callable[[], object]) -> None:
        """Let the match's time run, as a device needs, in steps that don't wait for the real clock."""

        def step() -> object:
            if not (met := condition()):
                if not self.camera_lags():
                    self.seconds += _LIVE_STEP
                getattr(self.page, "tick", lambda: None)()
            return met

        self.until(step)

    def camera_lags(self) -> bool:
        """Whether its threads are behind the match's time, as they are on a busy machine."""
        panel = getattr(self.page, "panel", None)
        for camera in vars(panel).values() if panel else ():
            if isinstance(camera, CameraInput) and (frame := camera.feed.frame):
                unfilmed = self.bench.webcam.filming and self.seconds > frame.time + _LONGEST_UNFILMED
                return unfilmed or camera.report is None or camera.report.time < frame.time
        return False

    def finish_work(self) -> None:
        self.until(
            lambda: not any(getattr(o, "worker", self.shell.worker).unfinished for o in (self, self.page))
        )
        self.until(lambda: not (self.shell.dialogs and self.all(ProgressLine)))

    def settle(self) -> None:
        for _pass in range(4):
            _CLOCK.next_frame()

    def photograph(self) -> Image.Image:
        self.settle()
        paint()
        pixels = glReadPixels(0, 0, *Window.size, GL_RGBA, GL_UNSIGNED_BYTE)
        image = Image.frombytes("RGBA", tuple(Window.size), pixels).convert("RGB")
        return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def _send(self, kind: str, touches: Sequence[Touch]) -> None:
        EventLoop.input_events.extend((kind, touch) for touch in touches)
        _CLOCK.next_frame()


def run_frame(tap: Callable[[], object] | None = None) -> None:
    """One turn of Kivy's loop, less the painting: in software that is most of its cost."""
    try:
        Clock.tick()
        (tap or EventLoop.dispatch_input)()
        Builder.sync()
        Clock.tick_draw()
    except Exception as error:
        if ExceptionManager.handle_exception(error) == ExceptionManager.RAISE:
            raise


def paint() -> None:
    Window.dispatch("on_draw")
    glFinish()


def scroller_of(widget: Widget) -> ScrollView | None:
    while isinstance(widget := widget.parent, Widget):
        if isinstance(widget, ScrollView) and widget.do_scroll_y:
            return widget
    return None
