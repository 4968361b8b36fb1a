"""Drive the real app at random, and stop at the first thing that is wrong.

python -m tools.random_run --seed 1 --steps 500 --runs 10
"""

import gc
import logging
import os
import random
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from companion.ui.grid.ports import PortsScreen
from companion.ui.grid.sensors import SensorsScreen
from tools.random_run import errands, mishaps, playing, touches
from tools.random_run.checks import Checks
from tools.random_run.day import Day

_ACTS: dict[Callable[[Day], None], float] = {
    touches.tap_a_button: 10,
    touches.tap_a_key: 22,
    touches.tap_twice: 3,
    touches.tap_with_two_fingers: 3,
    touches.tap_the_picture: 5,
    touches.drag_or_pinch: 2,
    touches.type_something: 4,
    touches.press_back: 3,
    touches.turn_the_tablet: 0.5,
    playing.start_a_game: 1.5,
    playing.play_on: 30,
    errands.undo_or_redo: 4,
    errands.amend_a_line: 6,
    errands.use_the_menu: 4,
    errands.search_a_rack: 2,
    errands.end_the_game: 1.5,
    errands.change_a_box: 1,
    errands.leave_the_table: 1.2,
    mishaps.upset_the_camera: 14,
    mishaps.upset_the_grid: 16,
    mishaps.fill_the_disk: 1.5,
    mishaps.stage_a_bug: 2,
    mishaps.let_time_pass: 3,
    mishaps.suspend: 1,
    mishaps.restart: 0.6,
    mishaps.crash: 0.6,
}
_PAINT_EVERY = 20  # Steps. In software, painting is most of a frame's cost.


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True, help="Of the first run. The next has the next.")
@click.option("--steps", default=300, show_default=True, help="In each run.")
@click.option("--runs", default=1, show_default=True, help="Each starts with an empty history.")
@click.option(
    "--input",
    "inputs",
    type=click.Choice(list(playing.INPUTS)),
    multiple=True,
    default=list(playing.INPUTS),
    help="What new games start with. Random taps may change it.",
)
def main(seed: int, steps: int, runs: int, inputs: Sequence[str]) -> None:
    # Kivy complains at length of a machine with no clipboard program.
    logging.getLogger("kivy").addHandler(logging.NullHandler())
    gc.freeze()  # Or most of a step would go on searching the modules for cycles.
    counts: dict[str, Counter[str]] = {name: Counter() for name in ("steps", "screens", "events", "in all")}
    failed = [number for number in range(seed, seed + runs) if not _run(number, steps, inputs, counts)]
    for name, counted in counts.items():
        click.echo(f"{name}: {', '.join(f'{kind} {count}' for kind, count in counted.most_common())}")
    if failed:
        sys.exit(f"failed seeds: {failed}")


def _run(seed: int, steps: int, inputs: Sequence[str], counts: dict[str, Counter[str]]) -> bool:
    random.seed(seed)  # The app draws who starts.
    with TemporaryDirectory() as temporary, (checks := Checks()).listening():
        home = Path(temporary)
        day = Day(_as_the_only_home(home), seed, inputs)
        try:
            for step in range(steps):
                _step(day, step, counts)
                checks.after_a_step(day)
            mishaps.crash(day)
            checks.at_the_end(day)
        except Exception:
            click.echo("\n".join([f"seed {seed}:", *day.diary, traceback.format_exc()]), err=True)
            return False
        else:
            store = day.hand.shell.store
            games = [store.open(summary.id) for summary in store.history(limit=-1)]
            counts["events"].update(type(logged.event).__name__ for game in games for logged in game.log)
            legal = sum(entry.on_table for game in games for entry in game.entries)
            counts["in all"].update(games=len(games), replays=checks.replays, moves=legal)
            return True
        finally:
            day.hand.close()


def _as_the_only_home(home: Path) -> Path:
    """Random taps save and delete files."""
    os.environ.update(
        HOME=str(home), USERPROFILE=str(home), COMPANION_DATA=str(home / ".data"), LANGUAGE="en"
    )
    return home


def _step(day: Day, step: int, counts: dict[str, Counter[str]]) -> None:
    hand = day.hand
    kind = getattr(getattr(hand.page, "kind", None), "name", "")
    idle: dict[object, bool] = {
        mishaps.upset_the_camera: not day.bench.webcam.in_use,
        mishaps.upset_the_grid: kind != "grid" and not isinstance(hand.page, PortsScreen | SensorsScreen),
        mishaps.let_time_pass: not kind,
        errands.undo_or_redo: not day.table,
        errands.amend_a_line: not day.table,
        errands.use_the_menu: not day.table,
        errands.search_a_rack: not day.table,
        errands.end_the_game: not day.table,
    }
    acts = {act: weight for act, weight in _ACTS.items() if not idle.get(act)}
    (act,) = day.random.choices(list(acts), list(acts.values()))
    screen = f"{type(hand.page).__name__.removesuffix('Screen')} {kind}".strip()
    day.diary.append(f"{step} {screen}: {act.__name__}")
    counts["steps"][act.__name__] += 1
    counts["screens"][screen] += 1
    taps = hand.taps
    act(day)
    counts["in all"].update(steps=1, touches=hand.taps - taps)
    day.hand.wait(0.25)
    if step % _PAINT_EVERY == 0:
        day.hand.photograph()


main()
