"""How long the first screen takes to appear, beside an empty Kivy app.

    python -m tools.benchmarks.startup

Each start is a fresh process, with no display, that leaves once its first frame is drawn.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.benchmarks.history import fill

_ROUNDS = 7
_GAMES = 100

# Both programs start Kivy the same way, and print the processor's time, which other programs don't add to.
_LEAVE_AT_FIRST_FRAME = """
import os, time
import companion.ui
from kivy.core.window import Window

def leave(_window):
    Window.flip()
    print(time.process_time(), flush=True)
    os._exit(0)

Window.bind(on_flip=leave)
"""
_PROGRAMS = {
    "an empty Kivy app": "from kivy.app import App; App().run()",
    "the first screen": "from companion.cli import main; main([])",
}


def seconds_to_start(program: str, folder: Path) -> float:
    environment = os.environ | {"SDL_VIDEODRIVER": "offscreen", "COMPANION_DATA": str(folder)}
    command = [sys.executable, "-c", _LEAVE_AT_FIRST_FRAME + program]
    return float(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        fill(Path(scratch), _GAMES)
        # In turns, so that both see the same load on the machine.
        rounds = [
            [seconds_to_start(code, Path(scratch)) for code in _PROGRAMS.values()] for _ in range(_ROUNDS)
        ]
    empty, ours = medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for name, seconds in zip(_PROGRAMS, medians, strict=True):
        print(f"{name}: {seconds:.2f} s of processor time")
    print(f"{ours / empty:.2f} times as long, with {_GAMES} games in the history")


if __name__ == "__main__":
    main()
