from dataclasses import replace
from itertools import product
from threading import Event, current_thread

import pytest

from calibration.sensors.profile import SensorProfile
from companion.games.cells import square_named
from companion.games.pieces import Cell, Tile
from companion.inputs.grid import CalibrationGuide, CalibrationStep, SensorGrid
from companion.inputs.grid.device import profile_path
from companion.inputs.grid.grid_view import as_designed
from companion.inputs.grid.link_errors import failure_text
from companion.inputs.grid.resistors import resistors_of
from firmware_bridge.circuit import Resistors
from firmware_bridge.protocol import Build, Hello, Sensor
from firmware_bridge.transport import Failure, LinkError
from tests.inputs.grid.bench import Bench
from tests.notation import across

STUCK, DEAD = square_named("C1"), square_named("K8")
SQUARES = [Cell(*square) for square in product(range(15), repeat=2)]


class HomeMade:
    """Turned a quarter, with a stuck and a dead sensor, and resistors that all read 15% high."""

    def __init__(self, build=Build.IDENTITY):
        self.bench = Bench(build)
        self.guide = CalibrationGuide(self.bench.grid)
        self.down = set()
        self.show({})

    def show(self, tiles):
        for sensor in self.down:
            self.bench.board.lift(sensor)
        self.down = set()
        for cell, tile in {**tiles, STUCK: Tile("0")}.items():
            if cell != DEAD:
                ideal = resistors_of(tile or Tile("0"))
                self.down.add(sensor := Sensor(14 - cell.column, cell.row))
                self.bench.board.lay(sensor, Resistors(ideal.symbol * 1.15, ideal.colour * 1.15))
        self.bench.run()

    def advance(self, tiles):
        self.show(tiles)
        self.guide.advance()
        return self.guide.step

    def reach(self, step):
        layouts = {
            CalibrationStep.FIRST_CORNER: [Cell(0, 0)],
            CalibrationStep.SECOND_CORNER: [Cell(14, 0)],
            CalibrationStep.SWEEP: SQUARES,
        }
        while self.guide.step is not step:
            marks = self.guide.marks if self.guide.step is CalibrationStep.SAMPLES else {}
            self.advance(marks or dict.fromkeys(layouts.get(self.guide.step, [])))
            assert self.guide.problem == ""


def test_a_calibrated_grid_reads_tiles_that_it_could_not_before_and_remembers():
    table = HomeMade()
    tiles = {placement.cell: placement.piece for placement in across("F8", "9x1=9", "bygwr")}
    table.show(tiles)
    assert None in table.bench.grid.view().cells.values()
    table.reach(CalibrationStep.DONE)
    table.bench.grid = SensorGrid(table.bench.ports.name, table.bench.time, table.bench.ports)
    table.show(tiles)
    table.bench.run()
    view = table.bench.grid.view()
    assert (view.cells, view.blind, view.calibrated) == (tiles, {STUCK, DEAD}, True)


def test_a_dead_square_beside_a_move_is_asked_about():
    table = HomeMade()
    table.reach(CalibrationStep.DONE)
    table.show({placement.cell: placement.piece for placement in across("F8", "9+1=10")})
    table.bench.press()
    assert (table.bench.scores, table.bench.input.needs_face) == ([], (DEAD,))
    table.bench.input.tell({DEAD: Tile("0")})
    table.bench.run()
    assert (table.bench.scores, table.bench.state.older_tiles) == ([12], ())


@pytest.mark.parametrize(
    ("step", "cells", "problem"),
    [
        (CalibrationStep.EMPTY, SQUARES[:40], "Too many squares feel a tile"),
        (CalibrationStep.FIRST_CORNER, [], "exactly one"),
        (CalibrationStep.FIRST_CORNER, [Cell(1, 1)], "isn't on the corner"),
        (CalibrationStep.SECOND_CORNER, [Cell(14, 14)], "isn't on the corner"),
        (CalibrationStep.SWEEP, SQUARES[:100], "felt nothing"),
        (CalibrationStep.SAMPLES, [], "No sample is felt on A1, B1, D1"),
    ],
)
def test_a_step_done_wrong_says_why_and_waits(step, cells, problem):
    table = HomeMade()
    table.reach(step)
    assert table.advance(dict.fromkeys(cells)) is step
    assert problem in table.guide.problem


def test_samples_in_each_other_s_places_teach_nothing():
    table = HomeMade()
    table.reach(CalibrationStep.SAMPLES)
    assert (
        table.advance({**table.guide.marks, Cell(0, 0): Tile("1"), Cell(1, 0): Tile("0")})
        is CalibrationStep.SAMPLES
    )
    assert table.guide.problem.startswith("The samples on A1, B1 are out of order")
    assert not table.bench.grid.view().calibrated


def test_reed_switches_need_no_samples_and_the_sweep_can_be_skipped():
    table = HomeMade(Build.OCCUPANCY)
    table.reach(CalibrationStep.SWEEP)
    table.guide.skip()
    assert (table.guide.step, table.bench.grid.view().blind) == (CalibrationStep.DONE, {STUCK})


@pytest.mark.parametrize("truncated", [True, False])
def test_a_spoilt_calibration_stops_play_until_it_is_done_again(truncated):
    hello = Hello(Build.IDENTITY, 15, 15)
    as_designed(replace(hello, rows=5)).save(path := profile_path(hello))
    path.write_text(path.read_text()[: 50 if truncated else None])
    table = HomeMade()
    assert not table.bench.input.usable
    assert "Calibrate it again" in table.bench.input.text
    table.reach(CalibrationStep.DONE)
    assert table.bench.grid.view().live
    assert SensorProfile.load(path).orientation.rows == 15


def test_a_calibration_whose_bands_name_no_tiles_is_spoilt():
    as_designed(hello := Hello(Build.IDENTITY, 15, 15)).save(path := profile_path(hello))
    path.write_text(path.read_text().replace('"red"', '"rouge"'))
    assert Bench().grid.view().spoilt_calibration


def test_an_unexpected_error_is_a_lost_grid_that_comes_back_and_is_logged_once(monkeypatch, caplog):
    bench = Bench()
    with monkeypatch.context() as broken:
        broken.setattr(bench.board, "exchange", lambda *_: 1 / 0)
        bench.run(3)
        assert "The grid is lost" in bench.input.text
    bench.until(lambda: bench.input.usable)
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]


def test_each_failure_has_words_of_its_own():
    assert len({failure_text(failure) for failure in Failure}) == len(Failure)


class StalledPort:
    """Opening it hangs until the test lets it through."""

    def __init__(self):
        self.opening, self.let_through, self.threads = Event(), Event(), []

    def present(self):
        return []

    def open(self, name):
        self.threads.append(current_thread())
        self.opening.set()
        if not self.let_through.wait(60):
            raise LinkError(Failure.BUSY)
        return self

    def read(self):
        return b""

    def write(self, data):
        pass

    def close(self):
        self.threads.append(current_thread())


def test_the_screen_never_waits_and_the_thread_that_opens_a_port_closes_it():
    port = StalledPort()
    grid = SensorGrid("slow", lambda: 0.0, port)
    grid.start()
    assert port.opening.wait(60)
    assert grid.view().text == "Connecting to the grid…"
    grid.stop()
    port.opening.clear()
    grid.start()
    port.let_through.set()
    assert port.opening.wait(60)
    grid.stop(wait=True)
    first, closer, second, last = port.threads
    assert first is closer is not second is last is not current_thread()
