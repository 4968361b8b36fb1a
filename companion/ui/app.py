"""The way in. It sets up the log and makes sure of a window before anything else of Kivy's is imported."""

import logging
import os
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from companion.errors import InputError
from companion.match.store import data_folder
from companion.ui import LOG_NAME, full_screen
from companion.ui.language import _

_LOG_BYTES = 500_000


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
        full_screen.ask_for_full_screen()
    from kivy.core.window import Window
    from kivy.utils import platform

    if Window is None:
        raise InputError(
            _("no display"), _("the app needs a screen. For the commands that don't, try --help")
        )
    if fullscreen or platform == "android":
        full_screen.scale_to(Window.size)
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
