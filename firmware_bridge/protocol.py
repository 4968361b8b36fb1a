"""The lines that a board sends, as frozen events. Bytes go in and events come out, with no I/O.

A line is `$BODY*CRC` and a newline. Every line stands alone and every row is sent again at each scan,
so a line that is lost or damaged needs no reply: the next scan replaces it.
"""

import re
from binascii import crc_hqx
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

VERSION = 1
BAUD = 115_200
ASK_HELLO = b"?\n"
LARGEST_SIDE = 19
LONGEST_LINE = 160  # Bytes. A full row of an identity grid takes 136.
FULL_SCALE = 1023


class Build(StrEnum):
    OCCUPANCY = "occupancy"
    IDENTITY = "identity"


class Sensor(NamedTuple):
    """A place in the matrix as it is wired, from 0. The board may lie on it any way round."""

    row: int
    column: int


# What a sensor reads: nothing if it is empty, `CLOSED` for a reed switch, or symbol and colour in ADC counts.
Value = tuple[int, ...]
CLOSED: Value = (1,)


@dataclass(frozen=True)
class Hello:
    build: Build
    rows: int
    columns: int
    button: bool = False


@dataclass(frozen=True)
class Row:
    scan: int
    row: int
    values: tuple[Value, ...]


@dataclass(frozen=True)
class Heartbeat:
    """Ends each scan. Presses are counted since power-up, so that a lost line loses none."""

    scan: int
    presses: int


@dataclass(frozen=True)
class OtherVersion:
    """The hello of a firmware whose other lines may mean anything."""

    version: int


@dataclass(frozen=True)
class Garbled:
    """A line that was cut short, too long, or failed its check."""


Message = Hello | Row | Heartbeat
Event = Message | OtherVersion | Garbled

_DELIMITER = re.compile(rb"([$\n])")
_CHECKED = re.compile(rb"([ -~]*)\*([0-9A-F]{4})\r?")
_ANY_HELLO = re.compile(r"GRID (\d{1,5})(?: .*)?")
_HELLO = re.compile(r"GRID \d+ (occupancy|identity) (\d\d?) (\d\d?) ([01])")
_VALUE = re.compile(r"\.|#|(?:[0-3][0-9A-F]{2}){2}")
_ROW = re.compile(rf"R (\d{{1,10}}) (\d\d?) ((?:{_VALUE.pattern}){{1,{LARGEST_SIDE}}})")
_BEAT = re.compile(r"B (\d{1,10}) (\d{1,5})")
_MARKS: dict[str, Value] = {".": (), "#": CLOSED}


class Parser:
    """However the bytes are split between calls, the events are the same."""

    def __init__(self) -> None:
        self._line: bytes | None = None  # Since the last `$`. Anything outside a line is dropped.

    def feed(self, data: bytes) -> list[Event]:
        events: list[Event] = []
        for part in _DELIMITER.split(data):
            line = self._line
            if part == b"$":
                events += [] if line is None else [Garbled()]
                self._line = b""
            elif line is None:
                continue
            elif part == b"\n":
                events.append(_parse(line))
                self._line = None
            elif len(line) + len(part) > LONGEST_LINE:
                events.append(Garbled())
                self._line = None
            else:
                self._line = line + part
        return events


def encode(message: Message) -> bytes:
    """The line that the firmware sends for this."""
    match message:
        case Hello(build, rows, columns, button):
            return framed(f"GRID {VERSION} {build} {rows} {columns} {button:d}")
        case Row(scan, row, values):
            return framed(f"R {scan} {row} {''.join(map(_write_value, values))}")
        case Heartbeat(scan, presses):
            return framed(f"B {scan} {presses}")


def framed(body: str) -> bytes:
    return f"${body}*{_crc(body.encode()):04X}\n".encode()


def _crc(body: bytes) -> int:
    return crc_hqx(body, 0xFFFF)


def _parse(line: bytes) -> Event:
    checked = _CHECKED.fullmatch(line)
    if checked is None or _crc(checked[1]) != int(checked[2], 16):
        return Garbled()
    body = checked[1].decode()
    if row := _ROW.fullmatch(body):
        return Row(int(row[1]), int(row[2]), tuple(map(_read_value, _VALUE.findall(row[3]))))
    if beat := _BEAT.fullmatch(body):
        return Heartbeat(int(beat[1]), int(beat[2]))
    if (greeting := _ANY_HELLO.fullmatch(body)) and int(greeting[1]) != VERSION:
        return OtherVersion(int(greeting[1]))
    if (hello := _HELLO.fullmatch(body)) and all(1 <= int(hello[n]) <= LARGEST_SIDE for n in (2, 3)):
        return Hello(Build(hello[1]), int(hello[2]), int(hello[3]), hello[4] == "1")
    return Garbled()


def _read_value(text: str) -> Value:
    return _MARKS[text] if text in _MARKS else (int(text[:3], 16), int(text[3:], 16))


def _write_value(value: Value) -> str:
    if len(value) < 2:
        return "#" if value else "."
    return f"{value[0]:03X}{value[1]:03X}"
