"""Builds the firmware and its harness with Debian's packages."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from zlib import crc32

from firmware_bridge import SKETCH
from firmware_bridge.protocol import Build, Hello

PACKAGES = Path(__file__).with_name("packages.txt").read_text(encoding="utf-8").split()
_CORE = Path("/usr/share/arduino/hardware")
_BOOTLOADERS = {  # As in the core's boards.txt.
    "atmega328p": "optiboot/optiboot_atmega328.hex",
    "atmega2560": "stk500v2/stk500boot_v2_mega2560.hex",
}


class Arduino(Enum):
    UNO = "arduino:avr:uno", "atmega328p"
    MEGA = "arduino:avr:mega:cpu=atmega2560", "atmega2560"


@dataclass(frozen=True)
class Firmware:
    hello: Hello
    mcu: str
    elf: Path
    flash: int  # Bytes.
    ram: int  # Bytes, without the stack.

    @property
    def bootloader(self) -> Path:
        return _CORE / "arduino/avr/bootloaders" / _BOOTLOADERS[self.mcu]


def is_installed() -> bool:
    programs = all(map(shutil.which, ("arduino-builder", "avr-gcc", "gcc", "g++", "pkg-config")))
    return programs and _CORE.is_dir() and not subprocess.call(["pkg-config", "--exists", "simavr"])


def compile_sketch(hello: Hello, arduino: Arduino, folder: Path, source: Path = SKETCH) -> Firmware:
    sketch, build = _configure(source, hello, folder), folder / arduino.name
    build.mkdir(exist_ok=True)
    board, mcu = arduino.value
    _run(
        *("arduino-builder", "-compile", "-tools", "/usr/bin", "-fqbn", board, "-build-path", build),
        *("-hardware", _CORE, "-hardware", "/usr/share/arduino-builder"),
        # Debian's core doesn't compile with Debian's compiler without this.
        *("-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__", sketch),
    )
    elf = folder / f"{arduino.name}-{crc32(sketch.read_bytes()):08x}.elf"
    shutil.copy(build / f"{SKETCH.name}.elf", elf)
    code, data, zeroed = map(int, _run("avr-size", elf).splitlines()[1].split()[:3])
    return Firmware(hello, mcu, elf, code + data, data + zeroed)


def compile_for_this_computer(hello: Hello, folder: Path) -> Path:
    """A program that runs the sketch against `native/Arduino.h`, with 32-bit integers and no AVR library."""
    native, program = Path(__file__).with_name("native"), folder / "native"
    _run(
        *("g++", "-std=gnu++17", "-Wall", "-Wextra", "-Werror", "-include", native / "Arduino.h"),
        *("-o", program, "-x", "c++", _configure(SKETCH, hello, folder), native / "main.cpp"),
    )
    return program


def compile_harness(folder: Path) -> Path:
    flags = _run("pkg-config", "--cflags", "--libs", "simavr").split()
    _run("gcc", "-O2", "-o", folder / "harness", Path(__file__).with_name("harness.c"), *flags)
    return folder / "harness"


def _configure(source: Path, hello: Hello, folder: Path) -> Path:
    """A copy of the sketch, edited as a user does it. Compiler flags would have the core rebuilt."""
    settings = {
        "GRID_ROWS": hello.rows,
        "GRID_COLUMNS": hello.columns,
        "GRID_IDENTITY": int(hello.build is Build.IDENTITY),
        "GRID_BUTTON": int(hello.button),
    }
    text = source.read_text(encoding="utf-8")
    for name, value in settings.items():
        text = re.sub(rf"#define {name} \d+", f"#define {name} {value}", text)
    sketch = folder / "grid" / SKETCH.name
    sketch.parent.mkdir(parents=True, exist_ok=True)
    sketch.write_text(text, encoding="utf-8")
    return sketch


def _run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout
