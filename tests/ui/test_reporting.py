"""Checking the device, and saving a misread move."""

import numpy as np

from companion.formats.misreads import open_report
from companion.inputs.rereading import misreadings
from companion.samples import sample_photos
from companion.ui.screens.table import TableScreen
from tools.screens.audit import flaws
from tools.screens.moves import pick


def save_in(finger, folder):
    finger.page.go(folder)
    finger.tap("Save here")
    finger.finish_work()


def test_settings_checks_the_device_and_saves_the_report(finger, tmp_path):
    finger.bench.webcam.picture = np.zeros((480, 640, 3), np.uint8)
    finger.tap("Settings", "Check this device")
    assert finger.button("Save this report").disabled
    finger.finish_work()
    shown = finger.text()
    for words in (
        "Something needs attention",
        "Camera 1: 640 × 480",
        finger.bench.usb.name,
        "6 of 6 moves right",
    ):
        assert words in shown
    assert not list(flaws(finger))
    finger.tap("Save this report")
    save_in(finger, tmp_path)
    (report,) = tmp_path.glob("companion-doctor-*.txt")
    assert " ! Its picture is too coarse for a whole board.\n" in report.read_text(encoding="utf-8")


def test_a_misread_move_is_corrected_and_saved_in_one_go(finger, tmp_path):
    finger.tap("ALGORIX", "Options", "Input", "Photos", "Start", "Choose a photo")
    pick(finger, sample_photos("algorix")[0])
    finger.tap("Next photo")
    finger.finish_work()
    finger.tap("Dispute", "It misread this")
    assert "sent nowhere" in finger.text()
    finger.tap("Correct it, then save")
    finger.tap_cell("J8")
    finger.type_tiles("3")
    finger.tap("Save")
    save_in(finger, tmp_path)
    finger.tap("OK")
    assert isinstance(finger.page, TableScreen) and finger.page.match.totals == (0, 0)
    with open_report(tmp_path / "misread-algorix-1.zip") as report:
        assert [notice.text for notice in misreadings(report)] == ["J8 is read as blue 2. The players say 3"]
    finger.tap("Dispute", "It misread this", "Save the file")
    save_in(finger, tmp_path)
    assert "misread-algorix-1-2.zip" in finger.text()


def test_a_typed_move_has_no_reading_to_report(rulebook):
    rulebook.tap("Dispute")
    assert "It misread this" not in rulebook.text()
