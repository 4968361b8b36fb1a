"""A finger that never insists: whatever it meant to tap may have gone meanwhile."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Event

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.widget import Widget

from companion import samples
from companion.ui import animations
from companion.ui.drawing.geometry import Point
from companion.ui.screens.files import FilesScreen
from tools.screens.bench import Bench
from tools.screens.finger import Finger, scroller_of

_STEP = 0.25  # Seconds: longer than a screen's tick, and than a list holds a touch back.
_CAMERA_PATIENCE = 5.0  # Real seconds.
_SAMPLES = Path(samples.__file__).parent


class Hand(Finger):
    """Kivy's clock keeps the match's time too, so that a seed gives the same run on a slower machine."""

    def __init__(self, folder: Path, bench: Bench, since: float, note: Callable[[str], object]) -> None:
        super().__init__(folder)
        self.seconds, self._note = since, note
        self.shell.devices = self.bench = bench
        animations.still = False
        Clock.time = lambda: self.seconds

    def stroke(self, *paths: Sequence[Point], takes: float = 0.5) -> None:
        self._stay_at_home()
        super().stroke(*paths, takes=takes)
        self._stay_at_home()

    def buttons(self) -> list[Widget]:
        return [w for w in self.widgets() if isinstance(w, ButtonBehavior) and not w.disabled]

    def offers(self, label: str) -> bool:
        try:
            return not self.button(label).disabled
        except LookupError:
            return False

    def tap(self, *labels: str) -> None:
        for label in labels:
            if not self.offers(label):
                return
            self.press(self.button(label))

    def tap_piece(self, piece: object) -> None:
        for key in self.buttons():
            if getattr(key, "piece", None) == piece:
                self.press(key)
                return

    def press(self, widget: Widget) -> None:
        self.stroke([self.aim(widget)])
        self.wait(_STEP)

    def aim(self, widget: Widget) -> Point:
        """Bring it into view."""
        if scroller := scroller_of(widget):
            scroller.scroll_to(widget, animate=False)
            self.settle()
        words = (getattr(widget, name, "") for name in ("text", "caption", "icon", "piece"))
        self._note(f"  {next(filter(None, words), type(widget).__name__)}")
        x, y = widget.to_window(*widget.center)
        return min(max(x, 0), Window.width - 1), min(max(y, 0), Window.height - 1)

    def wait(self, seconds: float, step: float = _STEP) -> None:
        for _step in range(round(seconds / step)):
            self.seconds += step
            self.settle()
            self.finish_work()

    def finish_work(self) -> None:
        """A job's result may start another."""
        while busy := [
            worker
            for worker in (self.shell.worker, getattr(self.page, "worker", None))
            if worker and worker.unfinished
        ]:
            done = Event()
            busy[0].run(done.set, lambda _future: None)
            done.wait()
            self.settle()

    def watch(self, seconds: float) -> None:
        """As `wait`, but a camera's threads are given the real time to see each moment."""
        for _step in range(round(seconds / (2 * _STEP))):
            self.seconds += _STEP
            deadline = time.monotonic() + _CAMERA_PATIENCE
            if self.bench.webcam.in_use:
                time.sleep(2 * self.bench.webcam.rest)
            while self.camera_lags() and not self.shell.dialogs and time.monotonic() < deadline:
                time.sleep(self.bench.webcam.rest)
                Clock.schedule_once(lambda _elapsed: self.page.tick())
                self.settle()
            self.wait(_STEP)

    def _stay_at_home(self) -> None:
        """Random taps must not browse the machine, let alone save files all over it."""
        page = self.page
        if isinstance(page, FilesScreen) and not any(
            map(page.folder.is_relative_to, (Path.home(), _SAMPLES))
        ):
            page.go(Path.home())
