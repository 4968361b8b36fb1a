"""Ports on Android, which has no USB tty, through `usb4a` and `usbserial4a`.

NOT YET TRIED ON A DEVICE: this has only run against fakes of Android's classes.
"""

from collections import Counter
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any

from firmware_bridge.protocol import BAUD
from firmware_bridge.serial_ports import SerialTransport
from firmware_bridge.transport import Failure, LinkError, Port, Transport, UsbIdentity

_REST = 0.002  # Seconds after an empty read, which returns at once from an unplugged device.


class AndroidPorts:
    """An unplug looks like silence here, which the link's heartbeat notices."""

    def __init__(self) -> None:
        self._usb = import_module("usb4a.usb")
        self._drivers = import_module("usbserial4a.serial4a")
        self._asked: set[str] = set()

    def present(self) -> list[Port]:
        # The serial number is left out: reading it needs the user's permission.
        return [
            Port(
                name, device.getProductName() or "", UsbIdentity(device.getVendorId(), device.getProductId())
            )
            for name, device in self._devices().items()
        ]

    def open(self, name: str) -> Transport:
        if (device := self._devices().get(name)) is None:
            raise LinkError(Failure.NOT_FOUND)
        path = device.getDeviceName()
        if not self._usb.has_usb_permission(device):
            # The answer comes after the call returns, and the link tries again. One dialog is enough.
            if path not in self._asked:
                self._asked.add(path)
                self._usb.request_usb_permission(device)
            raise LinkError(Failure.AWAITING_PERMISSION)
        try:
            # With no timeout a read is one USB transfer, which waits 50 ms at most.
            port = self._drivers.get_serial_port(path, BAUD, 8, "N", 1, timeout=0)
        except Exception as error:  # Java's are no `OSError`.
            raise LinkError(Failure.BUSY) from error
        return _Drained(SerialTransport(port))

    def _devices(self) -> dict[str, Any]:
        """Named by their make, so that a remembered port lasts: Android's path is new at each plugging in."""
        devices, seen = {}, Counter[str]()
        for device in sorted(self._usb.get_usb_device_list(), key=lambda device: device.getDeviceName()):
            make = f"USB {device.getVendorId():04x}:{device.getProductId():04x}"
            seen[make] += 1
            devices[make if seen[make] == 1 else f"{make} ({seen[make]})"] = device
        return devices


class _Drained:
    """Android buffers nothing between two reads, and a board's USB chip only a few milliseconds of a scan."""

    def __init__(self, port: Transport) -> None:
        self._port = port
        self._arrived: SimpleQueue[bytes] = SimpleQueue()
        self._closing = Event()
        self._reader = Thread(target=self._drain, name="usb", daemon=True)
        self._reader.start()

    def read(self) -> bytes:
        if self._arrived.empty() and not self._reader.is_alive():
            raise LinkError(Failure.LOST)
        return b"".join(self._arrived.get() for _ in range(self._arrived.qsize()))

    def write(self, data: bytes) -> None:
        self._port.write(data)

    def close(self) -> None:
        self._closing.set()
        self._reader.join()
        self._port.close()

    def _drain(self) -> None:
        with suppress(LinkError):
            while not self._closing.is_set():
                if data := self._port.read():
                    self._arrived.put(data)
                else:
                    self._closing.wait(_REST)
