import errno
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
import serial

from firmware_bridge.finder import system_ports
from firmware_bridge.link import Link
from firmware_bridge.outlets import PtyOutlet, SocketOutlet
from firmware_bridge.protocol import Build, Hello, Row, encode
from firmware_bridge.serial_ports import SerialPorts
from firmware_bridge.transport import Failure, LinkError, Port, UsbIdentity

needs_a_pty = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")


def failure_of(action, *arguments):
    with pytest.raises(LinkError) as caught:
        action(*arguments)
    return caught.value.failure


def eventually(read):
    """The kernel hands bytes over in its own time."""
    for _ in range(6000):
        if found := read():
            return found
        time.sleep(0.01)
    pytest.fail("nothing came")


@pytest.mark.parametrize("kind", [pytest.param(PtyOutlet, marks=needs_a_pty), SocketOutlet])
def test_a_device_or_a_url_carries_bytes_both_ways_until_it_is_unplugged(kind):
    with closing(kind()) as outlet:
        port = SerialPorts().open(outlet.name)
        assert port.read() == b""
        port.write(b"?")
        assert eventually(outlet.read) == b"?"
        outlet.write(b"$")
        assert eventually(port.read) == b"$"
    with closing(port):
        assert failure_of(eventually, port.read) is Failure.LOST


@needs_a_pty
def test_a_port_that_is_open_elsewhere_is_busy():
    with closing(PtyOutlet()) as outlet, closing(SerialPorts().open(outlet.name)):
        assert failure_of(SerialPorts().open, outlet.name) is Failure.BUSY


def test_a_wrong_name_or_address_is_told_apart(tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert failure_of(SerialPorts().open, str(tmp_path / "absent")) is Failure.NOT_FOUND
    assert failure_of(SerialPorts().open, str(tmp_path / "notes")) is Failure.NOT_FOUND
    assert failure_of(SerialPorts().open, "nonsense://grid") is Failure.BAD_ADDRESS
    assert (tmp_path / "notes").read_text() == "mine"


@pytest.mark.parametrize(
    ("error", "failure"),
    [
        (serial.SerialException(errno.EACCES, "could not open port"), Failure.PERMISSION),
        (serial.SerialException("could not open port 'COM3': PermissionError(13, 'Denied')"), Failure.BUSY),
    ],
)
def test_the_system_s_refusals_are_told_apart(monkeypatch, error, failure):
    def refuse(*arguments, **options):
        raise error

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    assert failure_of(SerialPorts().open, "grid") is failure


class FakeAndroid:
    """Stands for `usb4a.usb`, `usbserial4a.serial4a`, and the port that they open."""

    name = "/dev/bus/usb/001/002"

    def __init__(self):
        self.allowed, self.dialogs, self.pending = False, 0, b""
        self.device = SimpleNamespace(
            getDeviceName=lambda: self.name,
            getProductName=lambda: None,
            getVendorId=lambda: 0x2341,
            getProductId=lambda: 0x43,
        )

    def get_usb_device_list(self):
        return [self.device]

    def get_usb_device(self, name):
        return self.device if name == self.name else None

    def has_usb_permission(self, device):
        return self.allowed

    def request_usb_permission(self, device):
        self.dialogs += 1

    def get_serial_port(self, name, baud, *framing, timeout):
        assert (baud, framing) == (115200, (8, "N", 1))
        self.pending = encode(Hello(Build.OCCUPANCY, 1, 1)) + encode(Row(1, 0, ((),)))
        return self

    def read(self, size):
        data, self.pending = self.pending, b""
        return data

    def write(self, data):
        pass

    def close(self):
        self.pending = b""


def test_android_asks_once_for_permission_and_takes_silence_for_an_unplug(monkeypatch):
    android = FakeAndroid()
    monkeypatch.setattr(sys, "getandroidapilevel", lambda: 34, raising=False)
    for module in ("usb4a.usb", "usbserial4a.serial4a"):
        monkeypatch.setitem(sys.modules, module, android)
    ports = system_ports()
    assert ports.present() == [Port(android.name, "", UsbIdentity(0x2341, 0x43))]
    link = Link(android.name, ports)
    assert {link.poll(now).failure for now in range(3)} == {Failure.AWAITING_PERMISSION}
    assert android.dialogs == 1
    android.allowed = True
    link.poll(3)
    assert link.poll(4).snapshot
    android.name = "/dev/bus/usb/001/003"
    assert link.poll(8).failure is Failure.LOST
    link.poll(9)
    assert (state := link.poll(10)).snapshot
    assert state.port == android.name
