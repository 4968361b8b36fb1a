"""Builds the firmware and its harness with Debian's packages."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from firmware_bridge import SKETCH
from firmware_bridge.protocol import Build, Hello

PACKAGES = Path(__file__).with_name("packages.txt").read_text(encoding="utf-8").split()
_CORE = Path("/usr/share/arduino/hardware")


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


def is_installed() -> bool:
    programs = all(map(shutil.which, ("arduino-builder", "avr-gcc", "gcc", "pkg-config")))
    return programs and _CORE.is_dir() and not subprocess.call(["pkg-config", "--exists", "simavr"])


def compile_sketch(hello: Hello, arduino: Arduino, folder: Path) -> Firmware:
    settings = {
        "GRID_ROWS": hello.rows,
        "GRID_COLUMNS": hello.columns,
        "GRID_IDENTITY": int(hello.build is Build.IDENTITY),
        "GRID_BUTTON": int(hello.button),
    }
    # As a user does it. Compiler flags would also have the Arduino core rebuilt each time.
    source = SKETCH.read_text(encoding="utf-8")
    for name, value in settings.items():
        source = re.sub(rf"#define {name} \d+", f"#define {name} {value}", source)
    sketch, build = folder / "grid" / SKETCH.name, folder / arduino.name
    for needed in (sketch.parent, build):
        needed.mkdir(parents=True, exist_ok=True)
    sketch.write_text(source, encoding="utf-8")
    board, mcu = arduino.value
    _run(
        *("arduino-builder", "-compile", "-tools", "/usr/bin", "-fqbn", board, "-build-path", build),
        *("-hardware", _CORE, "-hardware", "/usr/share/arduino-builder"),
        # Debian's core doesn't compile with Debian's compiler without this.
        *("-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__", sketch),
    )
    elf = folder / f"{arduino.name}-{'-'.join(map(str, settings.values()))}.elf"
    shutil.copy(build / f"{SKETCH.name}.elf", elf)
    code, data, zeroed = map(int, _run("avr-size", elf).splitlines()[1].split()[:3])
    return Firmware(hello, mcu, elf, code + data, data + zeroed)


def compile_harness(folder: Path) -> Path:
    flags = _run("pkg-config", "--cflags", "--libs", "simavr").split()
    _run("gcc", "-O2", "-o", folder / "harness", Path(__file__).with_name("harness.c"), *flags)
    return folder / "harness"


def _run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout
