"""What goes wrong at a table: with the devices, the disk, the tablet and the program itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

import numpy as np

from companion.games.pieces import Cell, Colour, Placement, Tile
from companion.inputs.box.calibrator import Calibrator
from companion.inputs.grid import GridInput
from companion.inputs.live import LiveCamera
from companion.match.database import Database
from companion.match.match import Match
from companion.match.refusal import StoreError, StoreFailure
from companion.referee.referee import Referee
from companion.samples import sample_photos
from companion.ui.language import _
from companion.ui.widgets.scoreboard import Scoreboard
from firmware_bridge.link import Link
from firmware_bridge.protocol import Build, Hello, Sensor
from tools.random_run.checks import StagedError, require
from tools.random_run.day import Day
from tools.random_run.playing import play_on
from tools.random_run.touches import tap_a_key
from tools.screens.bench import SimulatedCamera

_ON_SCREEN = (
    (Referee, "send"),
    (Match, "record"),
    (Match, "keep_time"),
    (Scoreboard, "show_clocks"),
    (GridInput, "poll"),
    (Calibrator, "calibrate"),
    (LiveCamera, "see"),
)
_IN_DEVICES = ((Link, "poll"), (SimulatedCamera, "read"))


def upset_the_camera(day: Day) -> None:
    webcam, random = day.bench.webcam, day.random
    kind = random.choice(("unplug", "freeze", "cover", "hand", "other table", "other size"))
    day.diary.append(f"  {kind}")
    picture = webcam.picture
    assert picture is not None
    if kind == "unplug":
        webcam.picture = None
    elif kind == "freeze":
        webcam.freeze()
        webcam.patience = 0.05
    elif kind == "cover":
        webcam.picture = np.zeros_like(picture)
    elif kind == "hand":
        webcam.picture = picture.copy()
        webcam.picture[random.randrange(len(picture)) :, 300:520] = (120, 150, 200)
    elif kind == "other table":
        webcam.aim_at(random.choice(sample_photos(random.choice(("algorix", "hexaminos")))))
    else:
        webcam.picture = np.rot90(picture)[::2, ::2]
    day.hand.watch(1)
    tap_a_key(day)
    webcam.picture = picture
    webcam.thaw()
    day.hand.watch(1)


def upset_the_grid(day: Day) -> None:
    bench, random = day.bench, day.random
    kind = random.choice(
        ("unplug", "reboot", "stray tile", "lifted tile", "flicker", "button", "other build")
    )
    day.diary.append(f"  {kind}")
    cell = Cell(random.randrange(15), random.randrange(15))
    if kind == "unplug":
        bench.usb.unplug(after=random.randrange(200))
        day.hand.wait(1)
        play_on(day)
        bench.usb.plug()
    elif kind == "reboot":
        bench.board.reboot()
    elif kind == "lifted tile" and day.laid:
        _lift(day, random.choice(sorted(day.laid)))
    elif kind == "button":
        bench.board.press()
    elif kind == "other build":
        bench.board.hello = Hello(random.choice(list(Build)), 15, 15, button=random.random() < 0.5)
        bench.board.reboot()
    else:
        for _flicker in range(8 if kind == "flicker" else 0):
            _lay_a_stray(day, cell)
            day.hand.wait(0.25)
            _lift(day, cell)
            day.hand.wait(0.25)
        _lay_a_stray(day, cell)
    day.hand.wait(2)


def fill_the_disk(day: Day) -> None:
    """Reading still works."""
    transaction = Database.transaction

    @contextmanager
    def refusing(database: Database) -> Iterator[object]:
        with transaction(database) as sql:
            changes = sql.total_changes
            yield sql
            if sql.total_changes != changes:
                raise StoreError(StoreFailure.DISK_FULL, database.path)

    with patch.object(Database, "transaction", refusing):
        for act in day.random.choices((play_on, tap_a_key), k=3):
            act(day)


def stage_a_bug(day: Day) -> None:
    """One call, on the screen's thread or on a device's, fails as nobody foresaw."""
    owner, name = day.random.choice((*_ON_SCREEN, *_IN_DEVICES))
    day.diary.append(f"  {owner.__name__}.{name}")
    original, raised = getattr(owner, name), list[StagedError]()

    def failing_once(*arguments: object, **options: object) -> object:
        if not raised:
            raised.append(StagedError(day.hand.seconds))
            raise raised[0]
        return original(*arguments, **options)

    with patch.object(owner, name, failing_once):
        tap_a_key(day)
        day.hand.watch(0.5)
    if raised:
        day.hand.watch(1)
        require(raised[0].logged, "an unexpected error was not logged")
        titles = [dialog.title for dialog in day.hand.shell.dialogs]
        # A device's error shows as a lost device, which has come back by now.
        shown = (owner, name) in _IN_DEVICES or _("Something went wrong") in titles
        require(shown, "an unexpected error was not shown")


def let_time_pass(day: Day) -> None:
    day.hand.wait(day.random.choice((10, 30, 130)), step=10)


def suspend(day: Day) -> None:
    """A laptop's lid gives no warning. Android does."""
    warned = day.random.random() < 0.5
    if warned:
        day.hand.app.on_pause()
    day.hand.seconds += 600
    if warned:
        day.hand.app.on_resume()


def restart(day: Day) -> None:
    day.restart(crash=False)


def crash(day: Day) -> None:
    day.restart(crash=True)


def _lay_a_stray(day: Day, cell: Cell) -> None:
    day.bench.lay([Placement(cell, Tile(str(day.random.randrange(10)), Colour.BLUE))])
    day.laid.add(cell)


def _lift(day: Day, cell: Cell) -> None:
    day.bench.board.lift(Sensor(cell.row, cell.column))
    day.laid.remove(cell)
