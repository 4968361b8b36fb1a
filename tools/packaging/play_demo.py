"""Run `companion demo GAME` to its results in Kivy's own loop, and check the scores.

    SDL_VIDEODRIVER=offscreen python -P tools/packaging/play_demo.py [GAME]

With no game, it runs `companion` and checks that the first screen opens.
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


def first_screen_opens() -> bool:
    opened = False

    def look(_elapsed: float) -> None:
        nonlocal opened
        from companion.ui.screens.home import HomeScreen

        app = App.get_running_app()
        opened = isinstance(app.shell.page, HomeScreen) and not app.shell.dialogs
        app.stop()

    Clock.schedule_once(look, 1)
    main([], standalone_mode=False)
    return opened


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


def check_demo(game: str) -> None:
    moves = json.loads(sample_folder(game).with_suffix(".json").read_bytes())["moves"]
    truth = [move["score"] for move in moves]
    if (played := play(game)) != truth:
        sys.exit(f"The {game} demo scored {played}, and not {truth}.")
    print(f"The {game} demo scored {played}.")


if __name__ == "__main__":
    logging.getLogger("companion").addHandler(logging.StreamHandler())
    if sys.argv[1:]:
        check_demo(sys.argv[1])
    elif first_screen_opens():
        print("The app opened on its first screen.")
    else:
        sys.exit("The app didn't open on its first screen.")
