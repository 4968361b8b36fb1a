"""Finds the port that the user chose, and finds it again when it returns under another name."""

import sys
from dataclasses import dataclass

from firmware_bridge.android import AndroidPorts
from firmware_bridge.serial_ports import SerialPorts
from firmware_bridge.transport import Failure, LinkError, Ports, Transport, UsbIdentity


def system_ports() -> Ports:
    return AndroidPorts() if hasattr(sys, "getandroidapilevel") else SerialPorts()


@dataclass(frozen=True)
class Opened:
    name: str
    transport: Transport
    chosen: bool  # Otherwise it only looks like the user's device, and must speak before it is written to.


class PortFinder:
    def __init__(self, name: str, ports: Ports) -> None:
        self._name, self._ports = name, ports
        self._usb: UsbIdentity | None = None
        self._bystanders: set[str] = set()  # Plugged in beside ours, so they aren't it.
        self._tries = 0

    def open(self) -> Opened:
        """Raises `LinkError`."""
        present = {port.name: port.usb for port in self._ports.present()}
        if self._usb is None:
            transport = self._ports.open(self._name)
            self._usb, self._bystanders = present.get(self._name), set(present) - {self._name}
            return Opened(self._name, transport, chosen=True)
        certain = self._usb.serial_number is not None
        self._bystanders &= set(present)
        alike = [
            n for n, usb in present.items() if usb == self._usb and (certain or n not in self._bystanders)
        ]
        if not alike:
            raise LinkError(Failure.NOT_FOUND)
        self._tries += 1
        name = alike[self._tries % len(alike)]
        return Opened(name, self._ports.open(name), chosen=certain)
