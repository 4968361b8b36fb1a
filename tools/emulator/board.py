"""The real firmware and bootloader as the far end of a cable, in simulated time."""

import subprocess
from pathlib import Path
from random import Random

from firmware_bridge.circuit import Resistors, volts
from firmware_bridge.protocol import Build, Parser, Row, Sensor
from firmware_bridge.simulated import FLAWLESS, Flaws
from tools.emulator.toolchain import Firmware

_PRESS = 0.1  # Seconds for which a finger holds the button.
_REED = Resistors(0, float("inf"))
_STEP = 0.001  # Seconds: how finely a delay is timed.
_BOOT_STEP = 0.01


class EmulatedBoard:
    def __init__(self, harness: Path, firmware: Firmware, flaws: Flaws = FLAWLESS) -> None:
        self.hello = firmware.hello
        self._flaws, self._random = flaws, Random(0)
        self._process = subprocess.Popen(
            [harness, firmware.mcu, firmware.elf, firmware.bootloader],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._now: float | None = None
        self._held_for = 0.0

    def lay(self, sensor: Sensor, resistors: Resistors) -> None:
        identity = self.hello.build is Build.IDENTITY
        symbol, colour = self._flaws.volts(resistors, self._random) if identity else volts(_REED)
        self._tell(f"cell {sensor.row} {sensor.column} {symbol * 1000:.0f} {colour * 1000:.0f}")

    def lift(self, sensor: Sensor) -> None:
        self._tell(f"cell {sensor.row} {sensor.column} 0 0")

    def press(self, seconds: float = _PRESS) -> None:
        self._tell("button 1")
        self._held_for = seconds

    def reboot(self) -> None:
        self._tell("reset")
        self._now = None

    def exchange(self, heard: bytes, now: float) -> bytes:
        self.send(self._flaws.damaged(heard, self._random))
        before, self._now = self._now, now
        return self._flaws.damaged(self.run(0 if before is None else now - before), self._random)

    def send(self, data: bytes) -> None:
        for byte in data:
            self._tell(f"send {byte}")

    def run(self, seconds: float) -> bytes:
        """What the firmware sends in that time."""
        assert self._process.stdin and self._process.stdout
        self._tell(f"run {round(seconds * 1e6)}")
        self._process.stdin.flush()
        if not (answer := self._process.stdout.readline()):
            raise RuntimeError("the firmware crashed")
        self._held_for -= seconds
        if self._held_for <= 1e-9:
            self._tell("button 0")
        return bytes.fromhex(answer)

    def close(self) -> None:
        self._process.communicate()

    def _tell(self, command: str) -> None:
        print(command, file=self._process.stdin)


def boot_delay(board: EmulatedBoard, limit: float = 20.0) -> float:
    """Seconds until the sketch sends its first byte, or infinity if that takes longer than `limit`."""
    steps = range(1, round(limit / _BOOT_STEP) + 1)
    return next((step * _BOOT_STEP for step in steps if board.run(_BOOT_STEP)), float("inf"))


def longest_delay(board: EmulatedBoard, sensor: Sensor, resistors: Resistors) -> float:
    """Seconds until the parser gives a row with a new tile, at the worst of many moments in a scan.

    The tile is laid ever earlier before its row is due, which includes the moment just after it was read.
    """
    parser = Parser()

    def wait_for_row(occupied: bool) -> float:
        for step in range(1, round(1 / _STEP)):
            for event in parser.feed(board.run(_STEP)):
                if (
                    isinstance(event, Row)
                    and event.row == sensor.row
                    and bool(event.values[sensor.column]) == occupied
                ):
                    return step * _STEP
        return float("inf")

    delays = []
    for early in (0.0, 0.004, 0.008, 0.012, 0.016, 0.02, 0.05):
        board.lift(sensor)
        wait_for_row(occupied=False)
        period = wait_for_row(occupied=False)
        parser.feed(board.run(period - early))
        board.lay(sensor, resistors)
        delays.append(wait_for_row(occupied=True))
    return max(delays)
