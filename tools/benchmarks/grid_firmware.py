"""The sketch's size, and how long a reset lasts and a tile takes to reach Python, in simulated time.

python -m tools.benchmarks.grid_firmware
"""

import tempfile
from contextlib import closing
from itertools import product
from pathlib import Path

from firmware_bridge.circuit import Resistors
from firmware_bridge.protocol import ASK_HELLO, LARGEST_SIDE, Build, Hello, Sensor
from tools.emulator.board import EmulatedBoard, boot_delay, longest_delay
from tools.emulator.toolchain import Arduino, compile_harness, compile_sketch

_TILE = Resistors(10_000, 33_000)


def _print_boot_delays(board: EmulatedBoard) -> None:
    board.reboot()
    print(f"  from a reset to the sketch: {boot_delay(board):.2f} s")
    board.reboot()
    board.run(0.5)
    board.send(ASK_HELLO)
    print(f"  from a byte sent to the bootloader to the sketch: {boot_delay(board):.2f} s")


def main() -> None:
    *others, last = (Sensor(*spot) for spot in product(range(LARGEST_SIDE), repeat=2))
    with tempfile.TemporaryDirectory() as scratch:
        harness = compile_harness(Path(scratch))
        for arduino, build in product(Arduino, Build):
            firmware = compile_sketch(Hello(build, LARGEST_SIDE, LARGEST_SIDE, True), arduino, Path(scratch))
            print(f"{arduino.name} {build}: {firmware.flash} bytes of flash, {firmware.ram} of RAM")
            with closing(EmulatedBoard(harness, firmware)) as board:
                _print_boot_delays(board)
            for tiles in (0, 133, len(others)) if build is Build.IDENTITY else (len(others),):
                with closing(EmulatedBoard(harness, firmware)) as board:
                    boot_delay(board)
                    for sensor in others[:tiles]:
                        board.lay(sensor, _TILE)
                    print(f"  beside {tiles} tiles: {longest_delay(board, last, _TILE) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
