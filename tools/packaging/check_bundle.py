"""Use the Windows bundle as its owner would: run its commands, then open its window and close it.

    python -m tools.packaging.check_bundle FOLDER SCREENSHOT

It needs Windows or Wine, and a Python that has the project, as `build/venv-bundle` does.
"""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from subprocess import Popen
from tempfile import TemporaryDirectory

import win32con  # type: ignore[import-untyped]
import win32gui  # type: ignore[import-untyped]
from PIL import Image, ImageGrab

from companion.ui import LOG_NAME, TITLE
from tools.packaging.check_commands import Program, check_commands, require

_PATIENCE = 300  # Seconds.
_LEAST_COLOURS = 200  # Text and icons are smoothed, so they make many. An empty window has a few.


def check_window(app: Program, screenshot: Path) -> None:
    with app.start() as process:
        try:
            window = _wait_until_drawn(process, screenshot)
            require(window, f"its window opens, as in {screenshot}")
            win32gui.PostMessage(window, win32con.WM_CLOSE, 0, 0)
            process.communicate(timeout=_PATIENCE)
            require(process.returncode == 0, "and closes")
        finally:
            process.kill()
            log = ""
            with suppress(FileNotFoundError):
                log = (app.folder / "data" / LOG_NAME).read_text("utf-8")
            print(log, end="")
    require(" ERROR companion" not in log, "with no error of ours in its log")


def _wait_until_drawn(process: Popen[str], screenshot: Path) -> int:
    """Returns the window's handle, or 0."""
    deadline = time.monotonic() + _PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        time.sleep(1)
        if window := win32gui.FindWindow("SDL_app", TITLE):
            (picture := _photograph(window)).save(screenshot)
            if win32gui.IsWindowVisible(window) and picture.getcolors(_LEAST_COLOURS) is None:
                return int(window)
    return 0


def _photograph(window: int) -> Image.Image:
    size = win32gui.GetClientRect(window)[2:]
    return ImageGrab.grab((*win32gui.ClientToScreen(window, (0, 0)), *win32gui.ClientToScreen(window, size)))


if __name__ == "__main__":
    bundle, screenshot = (Path(argument).resolve() for argument in sys.argv[1:])
    # A library that the bundle lacks must not be found in this computer's Python.
    os.environ["PATH"] = str(Path(os.environ["SYSTEMROOT"], "System32"))
    with TemporaryDirectory() as scratch:
        check_commands(Program(bundle / "companion.exe", Path(scratch)))
        check_window(Program(bundle / f"{TITLE}.exe", Path(scratch)), screenshot)
