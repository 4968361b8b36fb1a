"""A board in software, which sends what the firmware sends, and a cable to it that can be pulled out."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Protocol

from firmware_bridge.circuit import SUPPLY, Resistors, counts, volts
from firmware_bridge.protocol import CLOSED, FULL_SCALE, Build, Heartbeat, Hello, Row, Sensor, Value, encode
from firmware_bridge.transport import Failure, LinkError, Port, UsbIdentity

SCAN_PERIOD = 0.1  # Seconds, as in the sketch.
BOOT = 1.0  # Seconds in the bootloader.
# Once a Mega's bootloader has received a byte, it leaves only after this many seconds without one:
# `recchar_timeout` in ArduinoCore-avr's bootloaders/stk500v2/stk500boot.c, timed in simavr.
MEGA_HOLD = 5.0
_UNO = UsbIdentity(0x2341, 0x0043, "SIMULATED")


@dataclass(frozen=True)
class Flaws:
    """The worst of each. Every tile, contact and reading draws its own."""

    tolerance: float = 0.0  # Of a resistor's value, either way.
    contact: float = 0.0  # Ohms.
    diode: float = 0.0  # Volts, either way.
    noise: float = 0.0  # ADC counts, either way.
    bounce: float = 0.0  # Seconds for which a tile that was just laid or lifted reads at random.
    damage: float = 0.0  # The share of bytes that are changed or dropped, in both directions.

    def volts(self, resistors: Resistors, random: Random) -> tuple[float, float]:
        symbol, colour = (
            ohms * (1 + random.uniform(-self.tolerance, self.tolerance))
            for ohms in (resistors.symbol, resistors.colour)
        )
        drop = random.uniform(-self.diode, self.diode)
        return volts(Resistors(symbol, colour), random.uniform(0, self.contact), drop)

    def damaged(self, data: bytes, random: Random) -> bytes:
        if not self.damage:
            return data
        kept = bytearray()
        for byte in data:
            if (luck := random.random()) >= self.damage:
                kept.append(byte)
            elif luck < self.damage / 2:
                kept.append(byte ^ random.randrange(1, 256))
        return bytes(kept)


FLAWLESS = Flaws()
ROUGH = Flaws(tolerance=0.01, contact=50, diode=0.05, noise=2, bounce=0.2, damage=0.01)


class Board(Protocol):
    """The far end of a cable."""

    def reboot(self) -> None: ...

    def exchange(self, heard: bytes, now: float) -> bytes:
        """Take what the computer sent, and give what the board has sent by now."""


class SimulatedBoard:
    """With `mega`, bytes that arrive while it boots hold it in the bootloader."""

    def __init__(self, hello: Hello, flaws: Flaws = FLAWLESS, seed: int = 0, *, mega: bool = False) -> None:
        self.hello, self._mega = hello, mega
        self._flaws, self._random = flaws, Random(seed)
        self._tiles: dict[Sensor, tuple[float, float]] = {}
        self._bouncing: dict[Sensor, tuple[tuple[float, float], float]] = {}
        self._now = 0.0
        self.reboot()

    def lay(self, sensor: Sensor, resistors: Resistors) -> None:
        self._tiles[sensor] = self._flaws.volts(resistors, self._random)
        self._bouncing[sensor] = self._tiles[sensor], self._now + self._flaws.bounce

    def lift(self, sensor: Sensor) -> None:
        self._bouncing[sensor] = self._tiles.pop(sensor), self._now + self._flaws.bounce

    def press(self) -> None:
        self._presses += self.hello.button

    def reboot(self) -> None:
        self._scans = self._presses = 0
        self._next_scan: float | None = None

    def exchange(self, heard: bytes, now: float) -> bytes:
        self._now = now
        self._bouncing = {sensor: bounce for sensor, bounce in self._bouncing.items() if bounce[1] > now}
        if self._next_scan is None:
            self._next_scan = now + BOOT
        if self._mega and heard and not self._scans:
            self._next_scan = now + MEGA_HOLD
        due = now >= self._next_scan - 1e-6
        asked = self._scans > 0 and b"?" in self._flaws.damaged(heard, self._random)
        sent = encode(self.hello) if asked or (due and not self._scans) else b""
        if due:
            self._next_scan = max(self._next_scan, now - SCAN_PERIOD / 2) + SCAN_PERIOD
            sent += self._scan()
        return self._flaws.damaged(sent, self._random)

    def _scan(self) -> bytes:
        self._scans += 1
        rows: list[list[Value]] = [[()] * self.hello.columns for _ in range(self.hello.rows)]
        for sensor, voltages in self._tiles.items():
            rows[sensor.row][sensor.column] = self._read(voltages)
        for sensor, (voltages, _) in self._bouncing.items():
            # A spring that barely touches has any resistance.
            touch = self._random.choice((0.0, self._random.random(), 1.0))
            rows[sensor.row][sensor.column] = self._read(voltages, touch) if touch else ()
        lines = (encode(Row(self._scans, row, tuple(values))) for row, values in enumerate(rows))
        return b"".join(lines) + encode(Heartbeat(self._scans, self._presses))

    def _read(self, voltages: tuple[float, float], touch: float = 1.0) -> Value:
        if self.hello.build is Build.OCCUPANCY:
            return CLOSED
        noise = self._flaws.noise * SUPPLY / FULL_SCALE
        return tuple(counts(voltage * touch + self._random.uniform(-noise, noise)) for voltage in voltages)


class SimulatedPorts:
    """A system with one board on it, which has a new name each time that it is plugged in.

    Opening the port resets an Uno R3 or a Mega. Without `resets` the board runs on, as an Uno R4 does.
    """

    def __init__(
        self, board: Board, now: Callable[[], float], usb: UsbIdentity = _UNO, *, resets: bool = True
    ) -> None:
        self._board, self._now, self._usb, self._resets = board, now, usb, resets
        self._plugs = 0
        self._plugged = True
        self._cable: _Cable | None = None

    @property
    def name(self) -> str:
        return f"simulated{self._plugs}"

    def unplug(self, after: int = 0) -> None:
        """Another `after` bytes arrive first, so that a line can be cut short."""
        self._plugged = False
        if self._cable:
            self._cable.bytes_left = after

    def plug(self) -> None:
        self._plugs, self._plugged = self._plugs + 1, True

    def present(self) -> list[Port]:
        return [Port(self.name, "Simulated grid", self._usb)] if self._plugged else []

    def open(self, name: str) -> "_Cable":
        if not self._plugged or name != self.name:
            raise LinkError(Failure.NOT_FOUND)
        if self._resets:
            self._board.reboot()
        self._cable = _Cable(self._board, self._now)
        return self._cable


@dataclass
class _Cable:
    board: Board
    now: Callable[[], float]
    bytes_left: int | None = None
    written: bytes = b""

    def read(self) -> bytes:
        if self.bytes_left == 0:
            raise LinkError(Failure.LOST)
        heard, self.written = self.written, b""
        data = self.board.exchange(heard, self.now())[: self.bytes_left]
        if self.bytes_left is not None:
            self.bytes_left -= len(data)
        return data

    def write(self, data: bytes) -> None:
        self.written += data

    def close(self) -> None:
        self.bytes_left = 0
