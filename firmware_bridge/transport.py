"""What the link needs from a system's ports, and the ways in which they fail."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol


class Failure(Enum):
    NOT_FOUND = auto()
    BAD_ADDRESS = auto()
    PERMISSION = auto()
    AWAITING_PERMISSION = auto()  # Android is asking the user.
    BUSY = auto()
    NO_ANSWER = auto()
    NOT_OUR_FIRMWARE = auto()
    OTHER_VERSION = auto()
    LOST = auto()


class LinkError(Exception):
    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.name)
        self.failure = failure


@dataclass(frozen=True)
class UsbIdentity:
    vendor: int
    product: int
    serial_number: str | None = None  # CH340 clones have none.

    @property
    def make(self) -> str:
        """On Android a remembered port is stored under this."""
        return f"USB {self.vendor:04x}:{self.product:04x}"


@dataclass(frozen=True)
class Port:
    name: str
    description: str = ""
    usb: UsbIdentity | None = None


class Transport(Protocol):
    """An open port, for one thread. Reading and writing raise `LinkError`."""

    def read(self) -> bytes:
        """Some of what has arrived, or nothing. It doesn't wait."""

    def write(self, data: bytes) -> None: ...

    def close(self) -> None: ...


class Ports(Protocol):
    def present(self) -> list[Port]: ...

    def open(self, name: str) -> Transport:
        """Raises `LinkError`."""
