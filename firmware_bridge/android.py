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
# A USB transfer that times out loses what it had received, and closing waits for one to end. Even a 5 × 5
# grid fills this size in this time. usbserial4a's own are up to 16 KB, and either 50 ms or 5 s.
_TRANSFER_BYTES, _TRANSFER_MILLISECONDS = 256, 400
_CDC_DATA = 10  # The class of USB interface that carries a standard serial port.
_FTDI_STATUS_BYTES = 2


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
            port = self._open_driver(device)
        except Exception as error:  # Java's are no `OSError`.
            raise LinkError(Failure.BUSY) from error
        return _Drained(SerialTransport(port))

    def _open_driver(self, device: Any) -> Any:
        # usbserial4a goes by vendor, and would give a CH9102, which is standard, to its CH340 driver.
        classes = {device.getInterface(n).getInterfaceClass() for n in range(device.getInterfaceCount())}
        driver = self._drivers.CdcAcmSerial if _CDC_DATA in classes else self._drivers.get_serial_port
        # With no timeout, a read is one USB transfer.
        port = driver(device.getDeviceName(), BAUD, 8, "N", 1, timeout=0)
        port.DEFAULT_READ_BUFFER_SIZE, port.USB_READ_TIMEOUT_MILLIS = _TRANSFER_BYTES, _TRANSFER_MILLISECONDS
        if isinstance(port, self._drivers.FtdiSerial):
            port._filterStatusBytes = _strip_ftdi_status
        return port

    def _devices(self) -> dict[str, Any]:
        """Named by their make, so that a remembered port lasts: Android's path is new at each plugging in."""
        devices, seen = {}, Counter[str]()
        for device in sorted(self._usb.get_usb_device_list(), key=lambda device: device.getDeviceName()):
            make = UsbIdentity(device.getVendorId(), device.getProductId()).make
            seen[make] += 1
            devices[make if seen[make] == 1 else f"{make} ({seen[make]})"] = device
        return devices


def _strip_ftdi_status(transfer: bytearray, data: bytearray, length: int, packet_size: int) -> None:
    """In place of usbserial4a 0.4's own, which drops a transfer's last packet if that is full."""
    for start in range(0, length, packet_size):
        data.extend(transfer[start + _FTDI_STATUS_BYTES : min(start + packet_size, length)])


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
