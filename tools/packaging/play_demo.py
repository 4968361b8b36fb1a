"""Run `companion demo GAME` to its results in Kivy's own loop, and check the scores.

    SDL_VIDEODRIVER=offscreen python -P tools/packaging/play_demo.py GAME

It imports nothing from the checkout, so it tests whichever installation that Python has.
"""

import json
import logging
import sys

import companion.ui  # noqa: F401  It tells Kivy how to start.

# isort: split
from kivy.app import App
from kivy.clock import Clock

from companion.cli import main
from companion.samples import sample_folder

_PATIENCE = 600  # Seconds.


def play(game: str) -> list[int]:
    scores: list[int] = []

    def hurry(_elapsed: float) -> None:
        from companion.ui.inputs.demo import DemoPanel
        from companion.ui.screens.dispute import DisputeScreen
        from companion.ui.screens.results import ResultsScreen

        app = App.get_running_app()
        page = app.shell.page
        if app.shell.dialogs:
            app.stop()
        elif isinstance(page, ResultsScreen):
            scores.extend(entry.score for entry in page.match.entries[:-1])
            app.stop()
        elif isinstance(page, DisputeScreen):
            page.uphold()
        elif isinstance(panel := getattr(page, "panel", None), DemoPanel):
            panel.step()

    Clock.schedule_interval(hurry, 0.5)
    Clock.schedule_once(lambda _elapsed: App.get_running_app().stop(), _PATIENCE)
    main(["demo", game], standalone_mode=False)
    return scores


if __name__ == "__main__":
    logging.getLogger("companion").addHandler(logging.StreamHandler())
    (name,) = sys.argv[1:]
    truth = [
        move["score"] for move in json.loads(sample_folder(name).with_suffix(".json").read_text())["moves"]
    ]
    if (played := play(name)) != truth:
        sys.exit(f"The {name} demo scored {played}, and not {truth}.")
    print(f"The {name} demo scored {played}.")
