"""The real sketch, compiled and run in simavr behind Arduino's real bootloaders. All times are simulated."""

import os
import subprocess
import time
from contextlib import ExitStack, closing
from functools import cache
from itertools import chain, product
from pathlib import Path

import pytest

from companion.games.pieces import Colour
from companion.games.registry import GAMES
from companion.games.ruling import Verdict
from companion.inputs.grid import GridInput, SensorGrid
from companion.inputs.grid.simulator import GameSimulator, Pace
from companion.match.match import Match
from companion.match.setup import Setup
from companion.referee.referee import Referee
from firmware_bridge import SKETCH
from firmware_bridge.circuit import Resistors, counts, volts
from firmware_bridge.endpoints import PtyEndpoint
from firmware_bridge.link import Link
from firmware_bridge.protocol import ASK_HELLO, CLOSED, Build, Heartbeat, Hello, Parser, Row, Sensor, encode
from firmware_bridge.serial_ports import SerialPorts
from firmware_bridge.simulated import MEGA_HOLD, Flaws, SimulatedPorts
from tests.inputs.grid.bench import as_printed, sheet, whole_game
from tests.notation import FakeTime
from tools.emulator import toolchain
from tools.emulator.board import EmulatedBoard, boot_delay, longest_delay
from tools.emulator.toolchain import Arduino

pytestmark = [
    pytest.mark.firmware,
    pytest.mark.skipif(
        not (os.environ.get("COMPANION_NEEDS_TOOLCHAIN") or toolchain.is_installed()),
        reason=f"no AVR toolchain. On Debian: apt-get install {' '.join(toolchain.PACKAGES)}",
    ),
]

TILE = Resistors(10_000, 33_000)
RELEASED = Path(__file__).with_name("fixtures") / "protocol-1" / "grid.ino"  # Grids in use have this one.
STARTER = Hello(Build.OCCUPANCY, 5, 5)
SENSORS = [Sensor(*spot) for spot in product(range(19), repeat=2)]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firmware")
    firmware = cache(lambda hello, arduino, source: toolchain.compile_sketch(hello, arduino, folder, source))
    return toolchain.compile_harness(folder), firmware


@pytest.fixture
def powered(built):
    harness, firmware = built
    with ExitStack() as boards:
        yield lambda hello, arduino=Arduino.UNO, source=SKETCH, **options: boards.enter_context(
            closing(EmulatedBoard(harness, firmware(hello, arduino, source), **options))
        )


def largest(build):
    return Hello(build, 19, 19, button=True)


class PtyCable(SerialPorts):
    """pyserial on a real pty. Simulated time stands still until each byte has crossed it."""

    def __init__(self, board, endpoint):
        self.board, self.endpoint, self.time = board, endpoint, FakeTime()
        self.to_board = self.to_computer = 0
        self.grid = SensorGrid(endpoint.name, self.time, self)
        self.grid.poll()

    def open(self, name):
        self.port = super().open(name)
        self.board.reboot()  # A pty has no DTR line to do it.
        return self

    def read(self):
        self.to_computer -= len(data := self.port.read())
        return data

    def write(self, data):
        self.to_board += len(data)
        self.port.write(data)

    def close(self):
        self.port.close()

    def tick(self, seconds):
        self.time.seconds += seconds
        heard = b""
        while len(heard) < self.to_board:
            heard += self.endpoint.read()
        self.to_board = 0
        self.endpoint.write(sent := self.board.exchange(heard, self.time()))
        self.to_computer += len(sent)
        for _ in range(60_000):
            self.grid.poll()
            if not self.to_computer:
                return
            time.sleep(0.001)
        pytest.fail("the pty lost bytes")


@pytest.mark.parametrize(
    ("arduino", "build"), [(Arduino.UNO, Build.OCCUPANCY), (Arduino.MEGA, Build.IDENTITY)]
)
def test_a_whole_game_gets_its_scores_through_a_pty_from_the_board_s_reset(powered, arduino, build):
    layout = GAMES["algorix"].layout
    game = whole_game(layout, 24, seed=3)
    assert {entry.verdict for entry in game.entries} == set(Verdict)
    assert any(p.piece.colour is Colour.JOKER for entry in game.entries for p in entry.placements)
    flaws = Flaws(tolerance=0.01, contact=50, diode=0.05)
    board = powered(Hello(build, 15, 15, button=True), arduino, flaws=flaws)
    with closing(PtyEndpoint()) as endpoint, closing(PtyCable(board, endpoint)) as cable:
        match = Match(Setup("algorix", layout=layout), now=cable.time)
        referee = Referee(match)
        grid = GridInput(match.game, referee.state)
        for wait in chain([2], GameSimulator(game).perform(board, Pace(tile=0, turn=0.7))):
            for _ in range(round(wait * 10)):
                cable.tick(0.1)
                for command in grid.poll(cable.grid.view(), referee.state):
                    referee.send(command)
                if build is Build.OCCUPANCY and grid.needs_face:
                    faces = {p.cell: as_printed(p.piece) for p in game.entries[len(match.entries)].placements}
                    grid.tell({cell: faces[cell] for cell in grid.needs_face})
        assert cable.grid.view().link.garbled == 0
    assert sheet(match) == sheet(game)
    assert (match.totals, match.may_end) == (game.totals, True)


@pytest.mark.parametrize(
    ("arduino", "build"),
    [(Arduino.UNO, Build.OCCUPANCY), *((arduino, Build.IDENTITY) for arduino in Arduino)],
)
def test_every_sensor_of_the_largest_grid_has_its_own_address(powered, arduino, build):
    board = powered(largest(build), arduino)
    boot_delay(board)
    parser, identity = Parser(), build is Build.IDENTITY
    # Nine patterns spell each sensor's number in binary. With resistors, one gives row and column.
    for place in range(1 if identity else 9):
        expected = {}
        for number, sensor in enumerate(SENSORS):
            board.lift(sensor)
            if identity:
                resistors = Resistors(1_000 * 1.25**sensor.row, 1_000 * 1.25**sensor.column)
                expected[sensor] = pytest.approx(tuple(map(counts, volts(resistors))), abs=2)
                board.lay(sensor, resistors)
            elif number >> place & 1:
                expected[sensor] = CLOSED
                board.lay(sensor, TILE)
        rows = [event for event in parser.feed(board.run(0.5 if identity else 0.2)) if isinstance(event, Row)]
        read = {
            Sensor(row.row, n): value for row in rows[-19:] for n, value in enumerate(row.values) if value
        }
        assert read == expected


@pytest.mark.parametrize("build", Build)
def test_the_largest_grid_leaves_most_of_an_uno_s_memory_free(built, build):
    firmware = built[1](largest(build), Arduino.UNO, SKETCH)
    assert 0 < firmware.ram < 2048 / 4
    assert firmware.flash < 32_256


def test_a_tile_on_a_full_identity_grid_reaches_python_within_300_ms(powered):
    board = powered(largest(Build.IDENTITY))
    for sensor in SENSORS[:-1]:
        board.lay(sensor, TILE)
    assert longest_delay(board, SENSORS[-1], TILE) < 0.3


def test_it_greets_at_power_up_when_asked_and_after_a_reset_in_the_simulated_board_s_words(powered):
    board = powered(STARTER)
    empty_scan = b"".join(encode(Row(1, row, ((),) * 5)) for row in range(5)) + encode(Heartbeat(1, 0))
    assert board.run(0.05) == encode(STARTER) + empty_scan
    board.send(b"AT\r\n")
    assert board.run(0.02) == b""
    board.send(ASK_HELLO)
    assert board.run(0.02) == encode(STARTER)
    board.reboot()
    assert board.run(1.3) == b""
    assert board.run(0.15) == encode(STARTER) + empty_scan


def test_after_a_reset_the_uno_s_bootloader_answers_an_uploader(powered):
    board = powered(STARTER)
    board.reboot()
    board.run(0.5)
    board.send(b"0 ")  # STK_GET_SYNC, in optiboot's stk500.h.
    assert board.run(0.01) == b"\x14\x10"


def test_early_writes_hold_the_mega_s_bootloader_for_as_long_as_the_simulated_one_s(powered):
    board = powered(STARTER, Arduino.MEGA)
    for _ in range(6):
        assert board.run(0.25) == b""
        board.send(ASK_HELLO)
    assert boot_delay(board) == pytest.approx(MEGA_HOLD, abs=0.1)


@pytest.mark.parametrize(
    ("arduino", "source", "resets"),
    [(Arduino.MEGA, RELEASED, True), (Arduino.UNO, RELEASED, True), (Arduino.UNO, SKETCH, False)],
    ids=["released on a Mega", "released on an Uno", "opening does not reset"],
)
def test_the_link_reads_a_tile_and_outlasts_a_reset(powered, arduino, source, resets):
    board, now = powered(STARTER, arduino, source), FakeTime()
    board.run(0.05)
    ports = SimulatedPorts(board, now, resets=resets)
    link = Link(ports.name, ports)
    for connections, sensor in enumerate((Sensor(1, 2), Sensor(4, 0)), start=1):
        board.lay(sensor, TILE)
        for _ in range(21):
            now.seconds += 0.1
            assert (state := link.poll(now())).failure is None
        assert (state.connections, state.snapshot.values[sensor]) == (connections, CLOSED)
        board.reboot()


def test_it_sends_the_same_bytes_as_the_released_sketch(powered):
    sent = []
    for source in (RELEASED, SKETCH):
        board = powered(largest(Build.IDENTITY), source=source)
        for sensor in SENSORS[::7]:
            board.lay(sensor, Resistors(1_000 * 1.25**sensor.row, 1_000 * 1.25**sensor.column))
        lines, beat, _ = board.run(1.4).partition(encode(Heartbeat(11, 0)))
        assert beat
        sent.append(lines)
    assert sent[0] == sent[1]


@pytest.mark.parametrize("build", Build)
def test_it_runs_with_32_bit_integers_and_no_avr_library(tmp_path, build):
    hello, tiles = largest(build), {Sensor(0, 3): (1023, 58), Sensor(17, 16): (900, 0)}
    numbers = [1001, *chain.from_iterable((*sensor, *value) for sensor, value in tiles.items())]
    program = toolchain.compile_for_this_computer(hello, tmp_path)
    sent = subprocess.run([program, *map(str, numbers)], capture_output=True, check=True).stdout
    values = tiles if build is Build.IDENTITY else dict.fromkeys(tiles, CLOSED)
    rows = (Row(1001, row, tuple(values.get((row, n), ()) for n in range(19))) for row in range(19))
    assert sent.startswith(encode(hello))
    assert sent.endswith(b"".join(map(encode, (*rows, Heartbeat(1001, 0)))))


def test_a_bouncing_button_counts_once_and_a_glitch_not_at_all(powered):
    board = powered(largest(Build.OCCUPANCY))
    sent = board.run(0.1)
    for held, released in [(0.005, 0.2), (0.002, 0.002), (0.003, 0.002), (0.5, 0.002), (0.002, 0.3)]:
        board.press(held)
        sent += board.run(held) + board.run(released)
    presses = [event.presses for event in Parser().feed(sent) if isinstance(event, Heartbeat)]
    assert (presses[:3], presses[-1]) == ([0, 0, 0], 1)


def test_a_size_beyond_19_does_not_compile(built):
    with pytest.raises(RuntimeError, match="GRID_ROWS is from 1 to 19"):
        built[1](Hello(Build.OCCUPANCY, 20, 5), Arduino.UNO, SKETCH)
