import json
import shutil
import subprocess
import sys
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion import doctor
from companion.cli import main
from companion.inputs.grid import Port
from companion.inputs.sources import snapshots
from companion.inputs.sources.device import Device, Outage, SourceError
from companion.match.store import Store, data_folder
from companion.samples import sample_photos
from firmware_bridge.transport import UsbIdentity


class Hardware:
    """Cameras by number, as width, height, rate and whether the picture changes. They keep their own time."""

    def __init__(self):
        self.cameras, self.present, self.seconds = {}, [], 0.0

    def camera_numbers(self):
        return range(4)

    def camera(self, number):
        return Camera(self, self.cameras.get(number))

    def ports(self):
        return self.present


class Camera(Device):
    def __init__(self, hardware, mode):
        self._hardware, self._mode, self._level = hardware, mode, 0

    def open(self):
        if not self._mode:
            raise SourceError(Outage.UNREACHABLE)

    def read(self):
        width, height, rate, changes = self._mode
        self._hardware.seconds += 1 / rate
        self._level ^= changes
        return np.broadcast_to(np.uint8(self._level), (height, width, 3))

    def close(self):
        pass


@pytest.fixture
def hardware(monkeypatch):
    hardware = Hardware()
    monkeypatch.setattr(snapshots, "time", SimpleNamespace(monotonic=lambda: hardware.seconds, sleep=float))
    monkeypatch.setattr("companion.ui.devices.system_devices", lambda: hardware)
    return hardware


def findings(hardware, key, folder=None):
    (check,) = (check for check in doctor.checks(hardware, folder or data_folder()) if check.key == key)
    return [(finding.text, finding.ok) for finding in check.run()]


def test_it_tells_of_versions_devices_the_data_folder_and_the_samples(hardware):
    hardware.cameras = {0: (1920, 1080, 30, True), 2: (1280, 720, 5, True)}
    hardware.present = [
        Port("COM3", "Arduino Mega 2560", UsbIdentity(0x2341, 0x42, "SECRET")),
        Port("COM1", "n/a"),
    ]
    result = CliRunner().invoke(main, ["doctor"], catch_exceptions=False)
    lines = [line.strip() for line in result.stdout.splitlines()]
    assert result.exit_code == 0, result.stdout
    assert {
        f"OpenCV {cv2.__version__}",
        "Camera 1: 1920 × 1080 pixels, 30 a second",
        "Camera 2: 1280 × 720 pixels, 5 a second",
        "COM3, Arduino Mega 2560, USB 2341:0042",
        "COM1",
        str(data_folder()),
    } <= set(lines)
    assert [line.partition(".")[0] for line in lines[-2:]] == [
        "ALGORIX: 6 of 6 moves right",
        "HEXAMINOS: 7 of 7 moves right",
    ]
    assert not data_folder().exists()


def test_a_fault_is_in_the_json_and_the_exit_status(hardware, monkeypatch):
    hardware.cameras = {0: (640, 480, 30, False)}
    monkeypatch.setattr(doctor, "GAMES", ())
    result = CliRunner().invoke(main, ["doctor", "--json"], catch_exceptions=False)
    report = json.loads(result.stdout)
    assert (result.exit_code, report["ok"]) == (1, False)
    assert list(report) == ["ok", "versions", "cameras", "ports", "data", "samples"]
    assert [finding["ok"] for finding in report["cameras"]] == [True, False, False]


def test_no_camera_and_no_port_are_no_fault(hardware):
    assert [ok for key in ("cameras", "ports") for _text, ok in findings(hardware, key)] == [True, True]


def test_a_library_that_does_not_load_is_named_and_the_others_still_are(hardware, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    found = findings(hardware, "versions")
    assert [text.partition(":")[0] for text, ok in found if not ok] == ["OpenCV"]
    assert (f"NumPy {np.__version__}", True) in found


def test_an_unexpected_error_is_a_finding(hardware):
    hardware.present = None
    assert findings(hardware, "ports") == [("TypeError: 'NoneType' object is not iterable", False)]


def test_a_sample_that_is_read_wrongly_is_a_fault(hardware, monkeypatch):
    first, *_others, last = sample_photos("algorix")
    monkeypatch.setattr(doctor, "sample_photos", lambda game: [first, last] * (game == "algorix"))
    ((text, ok),) = findings(hardware, "samples")
    assert (ok, "6 of 6" in text) == (False, False)


def test_a_history_that_the_app_holds_is_measured_and_left_alone(hardware):
    with Store():
        (data_folder() / "large").write_bytes(bytes(3_000_000))
        assert [(text[:10], ok) for text, ok in findings(hardware, "data")[1:]] == [("3 MB used,", True)]


def test_a_full_disk_and_a_folder_that_is_a_file_are_faults(hardware, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert findings(hardware, "data", tmp_path / "file")[1][0].startswith("Games can't be saved there: ")
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: SimpleNamespace(free=5e6))
    assert findings(hardware, "data")[-1] == ("0 MB used, 5 MB free", False)


def test_listing_the_commands_does_not_load_kivy():
    program = "import sys, companion.cli.doctor; sys.exit('kivy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
