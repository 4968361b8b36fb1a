import errno
import sys
from contextlib import closing

import pytest
import serial

from firmware_bridge.endpoints import PtyEndpoint, SocketEndpoint
from firmware_bridge.serial_ports import SerialPorts
from firmware_bridge.transport import Failure, LinkError
from tests.firmware_bridge.waiting import eventually

needs_a_pty = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")


def failure_of(action, *arguments):
    with pytest.raises(LinkError) as caught:
        action(*arguments)
    return caught.value.failure


@pytest.mark.parametrize("kind", [pytest.param(PtyEndpoint, marks=needs_a_pty), SocketEndpoint])
def test_a_device_or_a_url_carries_bytes_both_ways_until_it_is_unplugged(kind):
    with closing(kind()) as endpoint:
        port = SerialPorts().open(endpoint.name)
        assert port.read() == b""
        port.write(b"?")
        assert eventually(endpoint.read) == b"?"
        endpoint.write(b"$")
        assert eventually(port.read) == b"$"
    with closing(port):
        assert failure_of(eventually, port.read) is Failure.LOST


@needs_a_pty
def test_a_port_that_is_open_elsewhere_is_busy():
    with closing(PtyEndpoint()) as endpoint, closing(SerialPorts().open(endpoint.name)):
        assert failure_of(SerialPorts().open, endpoint.name) is Failure.BUSY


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
