"""The way in. It sets up the log and makes sure of a window before anything else of Kivy's is imported."""

import logging
import os
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from companion.errors import InputError
from companion.match.store import data_folder
from companion.ui import LOG_NAME
from companion.ui.language import _
from companion.words.language import language

_LOG_BYTES = 500_000

_DESIGNED_FOR = (600, 1024)  # Every screen is checked at this size, both ways round.


def run(demo: str | None = None, fullscreen: bool = False) -> None:
    """Show the app until it is closed. `demo` names a game whose sample plays at once.

    Raises `InputError` if there is no display.
    """
    folder = data_folder()
    _log_to(folder / LOG_NAME)
    if sys.platform == "linux":
        # Left to choose, SDL would fall back on a window that nobody can see, and wait there for ever.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,wayland,kmsdrm")
    if fullscreen:
        _ask_for_full_screen()
    from kivy.core.window import Window
    from kivy.utils import platform

    if Window is None:
        raise InputError(
            _("no display"), _("the app needs a screen. For the commands that don't, try --help")
        )
    if fullscreen or platform == "android":
        scale_to(Window.size)
    from companion.ui.window import CompanionApp

    CompanionApp(folder, demo=demo).run()


def _log_to(path: Path) -> None:
    # With any handler in place, Kivy's complaints about optional parts stay off the terminal.
    log = logging.getLogger()
    log.addHandler(logging.NullHandler())
    # A folder that can't be written is reported on screen, when the history fails to open.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(path, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
        file.setLevel(logging.WARNING)
        file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        log.addHandler(file)


def _ask_for_full_screen() -> None:
    """Before the window opens. The screen may be of any size, and have no keyboard."""
    from kivy.config import Config

    Config.setall("graphics", {"fullscreen": "auto", "minimum_width": 0, "minimum_height": 0})
    # SDL brings up the system's keyboard on Android only.
    layout = "azerty" if language() == "fr" else "qwerty"
    Config.setall("kivy", {"keyboard_mode": "systemanddock", "keyboard_layout": layout})


def scale_to(size: tuple[int, int]) -> None:
    """Before the theme is imported. Linux reports no density, and a small tablet's leaves too little room."""
    from kivy.metrics import Metrics

    Metrics.density = min(side / needed for side, needed in zip(sorted(size), _DESIGNED_FOR, strict=True))
