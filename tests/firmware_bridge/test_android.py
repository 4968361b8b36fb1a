"""The real `usb4a` and `usbserial4a`, run against a fake of Android's USB classes with a board plugged in."""

import sys
from collections import deque
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from random import Random
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from firmware_bridge.link import RETRY, Link
from firmware_bridge.port_finder import system_ports
from firmware_bridge.protocol import ASK_HELLO, BAUD, Build, Hello, Row, encode
from firmware_bridge.transport import Failure, LinkError, Port, UsbIdentity
from tests.firmware_bridge.waiting import eventually

CONSTANTS = SimpleNamespace(
    USB_CLASS_COMM=2,
    USB_CLASS_CDC_DATA=10,
    USB_DIR_IN=128,
    USB_DIR_OUT=0,
    USB_ENDPOINT_XFER_BULK=2,
    USB_ENDPOINT_XFER_INT=3,
    USB_TYPE_VENDOR=64,
    USB_TYPE_CLASS=32,
)


def java(**answers):
    return SimpleNamespace(**{name: lambda answer=answer: answer for name, answer in answers.items()})


def interface(kind, *endpoints):
    made = java(getId=0, getInterfaceClass=kind, getEndpointCount=len(endpoints))
    made.getEndpoint = endpoints.__getitem__
    return made


@dataclass(frozen=True)
class Chip:
    """What joins a board to USB."""

    vendor: int
    product: int
    packet: int  # Bytes.
    is_cdc: bool = False
    status: bytes = b""  # Starts every packet.

    @property
    def name(self):
        return f"USB {self.vendor:04x}:{self.product:04x}"

    def interfaces(self):
        read, write = (
            java(
                getDirection=direction, getType=CONSTANTS.USB_ENDPOINT_XFER_BULK, getMaxPacketSize=self.packet
            )
            for direction in (CONSTANTS.USB_DIR_IN, CONSTANTS.USB_DIR_OUT)
        )
        if self.is_cdc:
            return [
                interface(CONSTANTS.USB_CLASS_COMM, read),
                interface(CONSTANTS.USB_CLASS_CDC_DATA, read, write),
            ]
        return [interface(255, read, write)]

    def packets(self, data, pause=0):
        """Each with the milliseconds since the one before. No empty packet follows a full one."""
        size = self.packet - len(self.status)
        for start in range(0, len(data), size):
            yield size * 10_000 / BAUD + (0 if start else pause), self.status + data[start : start + size]


CHIPS = {
    "16U2": Chip(0x2341, 0x0043, 64, is_cdc=True),
    "CH340": Chip(0x1A86, 0x7523, 32),
    # It has the CH340's vendor number, but speaks CDC: WCH's own answer in WCHSoftGroup/ch343ser_linux #68.
    "CH9102": Chip(0x1A86, 0x55D4, 64, is_cdc=True),
    "CP2102": Chip(0x10C4, 0xEA60, 64),
    # Two bytes of modem status: `MODEM_STATUS_HEADER_LENGTH` in usbserial4a's ftdiserial4a.py.
    "FT232R": Chip(0x0403, 0x6001, 64, status=b"\x01\x60"),
}
UNO = CHIPS["16U2"].name
each_chip = pytest.mark.parametrize("chip", CHIPS.values(), ids=CHIPS)


class Usb:
    """The manager, and its connection to the board."""

    def __init__(self, chip):
        self.chip, self.devices, self.allowed, self.dialogs, self.settings = chip, [], set(), [], []
        self.packets, self.is_open, self.read_timeouts = deque(), False, []

    def plug(self, number):
        path, interfaces = f"/dev/bus/usb/001/{number:03}", self.chip.interfaces()
        device = java(
            getDeviceName=path,
            getProductName=None,
            getVendorId=self.chip.vendor,
            getProductId=self.chip.product,
            getInterfaceCount=len(interfaces),
        )
        device.getInterface = interfaces.__getitem__
        self.devices.append(device)

    def say(self, *bursts, pause=0):
        self.packets.extend([packet for burst in bursts for packet in self.chip.packets(burst, pause)])

    def wait_until_read(self):
        eventually(lambda: not self.packets)
        reads = len(self.read_timeouts)
        eventually(lambda: len(self.read_timeouts) > reads)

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

    def getRawDescriptors(self):
        return [0] * 12 + [0, 6]  # An FT232R's `bcdDevice`.

    def controlTransfer(self, kind, _request, _value, _index, data, length, _timeout):
        if self.chip.is_cdc and kind & CONSTANTS.USB_TYPE_VENDOR:
            return -1
        self.settings.append(bytes(data or b""))
        return length

    def bulkTransfer(self, endpoint, buffer, length, milliseconds):
        if endpoint.getDirection() == CONSTANTS.USB_DIR_IN:
            return self.receive(buffer, length, milliseconds)
        if buffer == ASK_HELLO:
            self.say(encode(Hello(Build.OCCUPANCY, 1, 1)) + encode(Row(1, 0, ((),))))
        return length

    def receive(self, buffer, length, milliseconds):
        """A transfer ends at a short packet or a full buffer. One that times out loses what it had received.

        See `read` in CommonUsbSerialPort.java, of mik3y/usb-serial-for-android. Time is simulated.
        """
        self.read_timeouts.append(milliseconds)
        received = b""
        while self.packets:
            delay, packet = self.packets[0]
            if delay > milliseconds:
                self.packets[0] = delay - milliseconds, packet
                return -1
            self.packets.popleft()
            milliseconds, received = milliseconds - delay, received + packet
            if len(packet) < self.chip.packet or len(received) >= length:
                break
        received = received or self.chip.status
        buffer[: len(received)] = received
        return len(received) or -1

    def close(self):
        self.is_open = False


@pytest.fixture
def chip():
    return CHIPS["16U2"]


@pytest.fixture
def usb(monkeypatch, chip):
    usb, classes = Usb(chip), MagicMock(UsbConstants=CONSTANTS)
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
    with closing(system_ports().open(usb.chip.name)) as opened:
        yield opened


def connect(link, now):
    """Polls until a silent board has been asked for its hello, and has answered."""
    times = (now + min(step, 3) for step in count())
    eventually(lambda: link.poll(next(times)).snapshot)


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
        connect(link, 3)
        assert BAUD.to_bytes(4, "little") + bytes([0, 0, 8]) in usb.settings
        usb.devices.clear()
        assert link.poll(11).failure is Failure.LOST
        assert not usb.is_open


def test_after_a_refusal_plugging_in_again_asks_again(usb):
    with closing(Link(UNO, system_ports())) as link:
        link.poll(0)
        usb.devices.clear()
        usb.plug(3)
        link.poll(1)
        assert usb.dialogs == ["/dev/bus/usb/001/002", "/dev/bus/usb/001/003"]
        usb.allow()
        connect(link, 2)


def test_packets_are_taken_from_the_board_between_reads(usb, port):
    usb.say(b"one ", b"two")
    usb.wait_until_read()
    assert (port.read(), port.read()) == (b"one two", b"")


@each_chip
def test_a_board_connects_through_each_chip(usb):
    usb.allowed.add(usb.devices[0].getDeviceName())
    with closing(Link(usb.chip.name, system_ports())) as link:
        assert link.poll(0).failure is None
        connect(link, 0)


@each_chip
def test_a_read_that_closing_must_wait_for_is_shorter_than_the_wait_between_tries(usb, port):
    usb.wait_until_read()
    assert 0 < max(usb.read_timeouts) < RETRY * 1000


@each_chip
@pytest.mark.parametrize(
    ("size", "pause"), [(500, 45), (128, 89), (2_000, 0)], ids=["scans", "whole packets", "no pause"]
)
def test_no_byte_is_lost(usb, port, size, pause):
    scans = [Random(seed).randbytes(size) for seed in range(10)]
    usb.say(*scans, pause=pause)
    usb.wait_until_read()
    assert port.read() == b"".join(scans)


def test_a_driver_that_fails_loses_the_link(usb, port):
    usb.bulkTransfer = MagicMock(side_effect=OSError)
    with pytest.raises(LinkError, match="LOST"):
        eventually(port.read)


def test_an_exception_from_java_is_a_failure_to_open(usb):
    usb.hasPermission, usb.openDevice = lambda _device: True, MagicMock(side_effect=Exception("Security"))
    with pytest.raises(LinkError, match="BUSY"):
        system_ports().open(UNO)
