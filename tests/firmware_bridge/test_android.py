"""The real `usb4a` and `usbserial4a`, run against a fake of Android's USB classes with an Uno plugged in."""

import sys
import time
from contextlib import closing
from queue import Empty, SimpleQueue
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from firmware_bridge.link import Link
from firmware_bridge.port_finder import system_ports
from firmware_bridge.protocol import ASK_HELLO, BAUD, Build, Hello, Row, encode
from firmware_bridge.transport import Failure, LinkError, Port, UsbIdentity

UNO = "USB 2341:0043"
CONSTANTS = SimpleNamespace(
    USB_CLASS_COMM=2,
    USB_CLASS_CDC_DATA=10,
    USB_DIR_IN=128,
    USB_DIR_OUT=0,
    USB_ENDPOINT_XFER_BULK=2,
    USB_TYPE_VENDOR=64,
    USB_TYPE_CLASS=32,
)


def java(**answers):
    return SimpleNamespace(**{name: lambda answer=answer: answer for name, answer in answers.items()})


def interface(kind, *directions):
    made = java(getInterfaceClass=kind, getEndpointCount=len(directions))
    made.getEndpoint = lambda at: java(getDirection=directions[at], getType=CONSTANTS.USB_ENDPOINT_XFER_BULK)
    return made


class Usb:
    """The manager, and its connection to the board."""

    def __init__(self):
        self.devices, self.allowed, self.dialogs, self.settings = [], set(), [], []
        self.packets, self.is_open = SimpleQueue(), False

    def plug(self, number):
        path = f"/dev/bus/usb/001/{number:03}"
        device = java(
            getDeviceName=path,
            getProductName=None,
            getVendorId=0x2341,
            getProductId=0x43,
            getInterfaceCount=2,
        )
        device.getInterface = [interface(2, 128), interface(10, 128, 0)].__getitem__
        self.devices.append(device)

    def allow(self):
        self.allowed.update(self.dialogs)

    def getDeviceList(self):
        return java(values=java(toArray=list(self.devices)))

    def hasPermission(self, device):
        return device.getDeviceName() in self.allowed

    def requestPermission(self, device, _intent):
        self.dialogs.append(device.getDeviceName())

    def openDevice(self, _device):
        self.is_open = True
        return self

    def claimInterface(self, _interface, _force):
        return True

    def controlTransfer(self, _kind, _request, _value, _index, data, length, _timeout):
        self.settings.append(bytes(data or b""))
        return length

    def bulkTransfer(self, endpoint, buffer, length, milliseconds):
        if endpoint.getDirection() == CONSTANTS.USB_DIR_OUT:
            if buffer == ASK_HELLO:
                self.packets.put(encode(Hello(Build.OCCUPANCY, 1, 1)) + encode(Row(1, 0, ((),))))
            return length
        try:
            packet = self.packets.get(timeout=milliseconds / 1000)
        except Empty:
            return -1
        buffer[: len(packet)] = packet
        return len(packet)

    def close(self):
        self.is_open = False


@pytest.fixture
def usb(monkeypatch):
    usb, classes = Usb(), MagicMock(UsbConstants=CONSTANTS)
    classes.PythonActivity.mActivity.getSystemService = {"usb": usb}.get
    jnius = SimpleNamespace(autoclass=lambda name: getattr(classes, name.rpartition(".")[2]))
    monkeypatch.setitem(sys.modules, "jnius", jnius)
    monkeypatch.setattr(sys, "getandroidapilevel", lambda: 34, raising=False)
    usb.plug(2)
    yield usb
    for name in [name for name in sys.modules if name.startswith(("usb4a", "usbserial4a"))]:
        del sys.modules[name]


@pytest.fixture
def port(usb):
    usb.allowed.add(usb.devices[0].getDeviceName())
    with closing(system_ports().open(UNO)) as opened:
        yield opened


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_ports_are_listed_by_make_without_asking_for_anything(usb):
    usb.plug(5)
    identity = UsbIdentity(0x2341, 0x43)
    assert system_ports().present() == [Port(UNO, "", identity), Port(f"{UNO} (2)", "", identity)]
    assert not usb.dialogs


def test_permission_is_asked_once_and_silence_is_taken_for_an_unplug(usb):
    with closing(Link(UNO, system_ports())) as link:
        assert {link.poll(now).failure for now in range(3)} == {Failure.AWAITING_PERMISSION}
        assert len(usb.dialogs) == 1
        usb.allow()
        eventually(lambda: link.poll(3).snapshot)
        assert BAUD.to_bytes(4, "little") + bytes([0, 0, 8]) in usb.settings
        usb.devices.clear()
        assert link.poll(8).failure is Failure.LOST
        assert not usb.is_open


def test_after_a_refusal_plugging_in_again_asks_again(usb):
    with closing(Link(UNO, system_ports())) as link:
        link.poll(0)
        usb.devices.clear()
        usb.plug(3)
        link.poll(1)
        assert usb.dialogs == ["/dev/bus/usb/001/002", "/dev/bus/usb/001/003"]
        usb.allow()
        eventually(lambda: link.poll(2).snapshot)


def test_packets_are_taken_from_the_board_between_reads(usb, port):
    for packet in (b"one ", b"two", b""):
        usb.packets.put(packet)
    eventually(usb.packets.empty)
    assert (port.read(), port.read()) == (b"one two", b"")


def test_a_driver_that_fails_loses_the_link(usb, port):
    usb.bulkTransfer = MagicMock(side_effect=OSError)
    with pytest.raises(LinkError, match="LOST"):
        eventually(port.read)


def test_an_exception_from_java_is_a_failure_to_open(usb):
    usb.hasPermission, usb.openDevice = lambda _device: True, MagicMock(side_effect=Exception("Security"))
    with pytest.raises(LinkError, match="BUSY"):
        system_ports().open(UNO)
