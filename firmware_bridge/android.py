"""Ports on Android, which has no USB tty, through `usb4a` and `usbserial4a`.

NOT YET TRIED ON A DEVICE: this has only run against fakes of those two packages.
"""

from importlib import import_module

from firmware_bridge.protocol import BAUD
from firmware_bridge.serial_ports import SerialTransport
from firmware_bridge.transport import Failure, LinkError, Port, UsbIdentity

_READ_TIMEOUT = 0.02  # Seconds. To Android's USB calls, 0 means for ever.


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
                device.getDeviceName(),
                device.getProductName() or "",
                UsbIdentity(device.getVendorId(), device.getProductId()),
            )
            for device in self._usb.get_usb_device_list()
        ]

    def open(self, name: str) -> SerialTransport:
        if (device := self._usb.get_usb_device(name)) is None:
            raise LinkError(Failure.NOT_FOUND)
        if not self._usb.has_usb_permission(device):
            # The answer comes after the call returns, and the link tries again. One dialog is enough.
            if name not in self._asked:
                self._asked.add(name)
                self._usb.request_usb_permission(device)
            raise LinkError(Failure.AWAITING_PERMISSION)
        try:
            return SerialTransport(
                self._drivers.get_serial_port(name, BAUD, 8, "N", 1, timeout=_READ_TIMEOUT)
            )
        except OSError as error:
            raise LinkError(Failure.BUSY) from error
