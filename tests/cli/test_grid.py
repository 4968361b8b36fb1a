import json
import subprocess
import sys
from contextlib import closing
from itertools import chain, repeat
from pathlib import Path
from types import SimpleNamespace

import pytest
import serial
from click.testing import CliRunner

from companion.cli import grid_watch, main
from companion.formats.moves_in import load_match
from companion.games.pieces import Cell
from companion.inputs.grid import SensorGrid, device
from companion.inputs.grid.resistors import SAMPLE_TILES, resistors_of
from companion.inputs.grid.simulator import GameSimulator, Pace, sensor_under
from companion.match.store import Store
from firmware_bridge import SKETCH
from firmware_bridge.circuit import Resistors
from firmware_bridge.protocol import ASK_HELLO, Build, Heartbeat, Hello, Parser, Row, Sensor
from firmware_bridge.simulated import SimulatedBoard, SimulatedPorts
from tests.notation import FakeTime

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests/formats/fixtures/rule-cases"
RULEBOOK = CASES / "algorix-rulebook.json"
TILE = Resistors(10_000, 33_000)


def companion(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


class Desk:
    """A simulated board in simulated time. Each of the command's sleeps does the worker thread's round."""

    def __init__(self, monkeypatch, hello):
        self.board, self.time, self.patch = SimulatedBoard(hello), FakeTime(), monkeypatch.setattr
        self.ports = SimulatedPorts(self.board, self.time)
        self.script, self.next_act, self.down = repeat(60), self.time() + 2, []
        self.patch(SensorGrid, "start", lambda grid: None)
        self.patch(grid_watch, "SensorGrid", self.connect)
        self.patch(grid_watch, "time", SimpleNamespace(sleep=self.sleep))

    def connect(self, port):
        self.grid = SensorGrid(port, self.time, self.ports)
        return self.grid

    def sleep(self, seconds):
        self.time.seconds += seconds
        if self.time() >= self.next_act:
            if (wait := next(self.script, None)) is None or self.time() > 1200:
                raise KeyboardInterrupt
            self.next_act = self.time() + wait
        self.grid.poll()

    def play(self, path, turn=2.0):
        self.script = GameSimulator(load_match(path)).perform(self.board, Pace(turn=turn))

    def answer_with(self, arrangements):
        """At each prompt, the user lays the next tiles and presses Enter, or types the next text."""
        steps = iter(arrangements)

        def prompt(text, **options):
            if isinstance(step := next(steps), str):
                return step
            for sensor in self.down:
                self.board.lift(sensor)
            self.down = list(step)
            for sensor, resistors in step.items():
                self.board.lay(sensor, resistors)
            for _ in range(5):
                self.sleep(0.1)
            return ""

        self.patch("click.prompt", prompt)


@pytest.fixture
def desk(monkeypatch):
    return lambda build=Build.IDENTITY, side=15, button=True: Desk(
        monkeypatch, Hello(build, side, side, button)
    )


def tiles(*spots):
    return {Sensor(*spot): TILE for spot in spots}


def scores(result):
    return [move["score"] for move in json.loads(result.stdout)["moves"]]


@pytest.mark.parametrize("button", [True, False])
def test_score_follows_an_identity_grid_until_it_is_interrupted_and_saves(desk, button):
    desk(button=button).play(RULEBOOK, turn=5)
    result = companion("score", "algorix", "--port", "simulated0", "--board", RULEBOOK, "--json", "--save")
    assert (result.exit_code, scores(result)) == (0, [5, 15, 18, 28])
    with Store() as store:
        assert [summary.moves for summary in store.history()] == [4]


def test_score_asks_for_the_faces_on_an_occupancy_grid_and_again_after_a_slip(desk):
    desk(Build.OCCUPANCY).play(RULEBOOK)
    typed = "1 + 1 = two\n1 +b 1 = 2\n1w + ? = 2r\n3 4\n= 7\n"
    result = companion(
        "score", "algorix", "--port", "simulated0", "--board", RULEBOOK, "--moves", 2, "--json", input=typed
    )
    assert "Faces on F8, G8, H8, I8, J8:" in result.stderr
    assert result.stderr.count("Type faces") == 2
    assert scores(result) == [4, 15]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["score", "algorix", "--port", "elsewhere"], "elsewhere: No device is on this port"),
        (["score", "algorix", "--port", "simulated0"], "The grid is 5 × 5 and the board is 15 × 15"),
        (["score", "hexaminos", "--port", "simulated0"], "has no board"),
        (["score", "algorix", "--port", "simulated0", "--board", "absent.json"], "absent.json"),
        (["score", "algorix", RULEBOOK, "--moves", "2"], "are for a sensor grid"),
        (["score", "algorix", RULEBOOK, "--port", "simulated0"], "either SOURCE or --port"),
        (["score", "algorix"], "either SOURCE or --port"),
        (["grid", "monitor", "elsewhere"], "No device is on this port"),
        (["grid", "simulate", CASES / "hexaminos-one-side.json"], "a board of squares"),
        (["grid", "simulate", CASES / "algorix-faults.json"], "can't be laid"),
    ],
)
def test_what_can_t_work_exits_with_its_cause(desk, arguments, cause):
    desk(side=5)
    result = companion(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_list_names_the_ports(desk, monkeypatch):
    ports = desk().ports
    monkeypatch.setattr(device, "system_ports", lambda: ports)
    assert companion("grid", "list").stdout == "simulated0  Simulated grid\n"
    ports.unplug()
    assert json.loads(companion("grid", "list", "--json").stdout) == {"ports": []}


def test_monitor_draws_the_tiles(desk):
    table = desk(side=3)
    table.board.lay(Sensor(0, 1), TILE)
    table.board.lay(Sensor(2, 0), Resistors(2_600, 1_000))
    lines = companion("grid", "monitor", "simulated0", "--once", "--raw").stdout.splitlines()
    assert lines[1:5] == ["   A  B  C", " 1 .  6w .", " 2 .  .  .", " 3 #  .  ."]
    assert lines[5].startswith("R0 C1 [")


@pytest.mark.parametrize(
    ("last", "status", "words"),
    [([], 0, "wired correctly"), ([(1, 1)], 1, "A phantom tile is felt on B2")],
)
def test_the_self_test_passes_a_sound_grid_and_finds_a_missing_diode(desk, last, status, words):
    block = [(0, 0), (0, 1), (1, 0), (1, 1)]
    triples = [tiles(*(spot for spot in block if spot != corner)) for corner in block]
    singles = [tiles(spot) for spot in [(0, 0), (1, 1), (0, 1)]]
    desk(Build.OCCUPANCY, 2).answer_with([{}, *singles, *triples[:3], triples[3] | tiles(*last)])
    result = companion("grid", "selftest", "simulated0")
    assert result.exit_code == status
    assert words in result.stdout


def test_calibrate_turns_a_grid_the_right_way_up_for_later_commands(desk):
    upside_down = [sensor_under(Cell(4 - n % 5, 4 - n // 5)) for n in range(16)]
    samples = dict(zip(upside_down, map(resistors_of, SAMPLE_TILES), strict=True))
    desk(side=5).answer_with([{}, tiles((2, 2)), tiles((4, 4)), tiles((4, 0)), "s", samples])
    output = companion("grid", "calibrate", "simulated0").stdout
    assert "isn't on the corner" in output
    assert output.endswith("The grid is calibrated.\n")
    assert " 1 0w 1w 2w 3w 4w" in companion("grid", "monitor", "simulated0", "--once").stdout


def test_sketch_copies_the_firmware_and_spares_an_edited_one(tmp_path):
    assert companion("grid", "sketch", tmp_path).exit_code == 0
    copy = tmp_path / "grid/grid.ino"
    assert copy.read_bytes() == SKETCH.read_bytes()
    copy.write_text("mine")
    assert (companion("grid", "sketch", tmp_path).exit_code, copy.read_text()) == (2, "mine")


@pytest.mark.parametrize("endpoint", [[], ["--socket", "0"]])
def test_simulate_plays_a_file_to_whoever_connects(endpoint):
    command = [sys.executable, "-m", "companion", "grid", "simulate", RULEBOOK, "--pause", "1", *endpoint]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as simulator:
        try:
            with closing(serial.serial_for_url(simulator.stdout.readline().strip(), timeout=120)) as port:
                port.write(ASK_HELLO)
                parser, rows = Parser(), {}
                for event in chain.from_iterable(map(parser.feed, iter(port.readline, b""))):
                    if isinstance(event, Row):
                        rows[event.row] = event.values
                    elif isinstance(event, Heartbeat) and event.presses:
                        break
        finally:
            simulator.terminate()
    assert [column for column, value in enumerate(rows[7]) if value] == [5, 6, 7, 8, 9]
