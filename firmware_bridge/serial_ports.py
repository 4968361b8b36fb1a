"""Ports through pyserial: a device's name, or a URL such as `socket://localhost:7777`."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

import serial

from firmware_bridge.protocol import BAUD
from firmware_bridge.transport import Failure, LinkError, Port, UsbIdentity

_MOST_READ = 4096
WRITE_TIMEOUT = 1.0  # pyserial would wait for ever.
_CAUSES = {
    errno.EACCES: Failure.PERMISSION,
    errno.EPERM: Failure.PERMISSION,
    errno.EBUSY: Failure.BUSY,
    errno.EAGAIN: Failure.BUSY,
}


class _Serial(Protocol):
    def read(self, size: int, /) -> bytes: ...

    def write(self, data: bytes, /) -> int | None: ...

    def close(self) -> None: ...


class SerialTransport:
    """An unplugged port still says that it is open: only an error tells."""

    def __init__(self, port: _Serial) -> None:
        self._port = port

    def read(self) -> bytes:
        with _losing_the_link():
            return bytes(self._port.read(_MOST_READ))

    def write(self, data: bytes) -> None:
        with _losing_the_link():
            self._port.write(data)

    def close(self) -> None:
        with suppress(OSError):
            self._port.close()


class SerialPorts:
    def present(self) -> list[Port]:
        # Importing this raises on Android, which uses the rest of the module.
        from serial.tools.list_ports import comports

        return [
            Port(
                port.device,
                port.description,
                UsbIdentity(port.vid, port.pid or 0, port.serial_number) if port.vid else None,
            )
            for port in sorted(comports())
        ]

    def open(self, name: str) -> SerialTransport:
        try:
            port = serial.serial_for_url(name, BAUD, timeout=0, write_timeout=WRITE_TIMEOUT, exclusive=True)
        except OSError as error:
            raise LinkError(_cause_of(error)) from error
        except Exception as error:
            # A URL's handler raises what it likes, and a port unplugged while it opens raises termios.error.
            raise LinkError(Failure.BAD_ADDRESS if "://" in name else Failure.NOT_FOUND) from error
        return SerialTransport(port)


def _cause_of(error: OSError) -> Failure:
    # Windows denies access to a port that is in use, and pyserial keeps only the text of that error.
    if error.errno is None and "PermissionError" in str(error):
        return Failure.BUSY
    return _CAUSES.get(error.errno or 0, Failure.NOT_FOUND)


@contextmanager
def _losing_the_link() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LinkError(Failure.LOST) from error
