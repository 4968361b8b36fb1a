"""The app on Android's devices, with fakes of python-for-android's modules and of the Java behind them."""

import json
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from companion.match.refusal import StoreError, StoreFailure
from companion.samples import sample_photos
from companion.ui import devices
from companion.ui.camera.choice import CameraChoice, Mount, Source
from companion.ui.inputs.registry import CAMERA
from companion.ui.screens.files import Thumbnail, choose_photo
from tests.ui.android_camera import camera_with, window_manager
from tools.screens.audit import flaws
from tools.screens.device_moves import wait_for

OK, CANCELLED = -1, 0


class JavaException(Exception):
    innermessage = "Permission denial"


class JavaString(str):
    pass


class Intent:
    ACTION_SEND, ACTION_OPEN_DOCUMENT, ACTION_CREATE_DOCUMENT = "send", "open", "create"
    ACTION_VIEW = "view"
    CATEGORY_OPENABLE, EXTRA_STREAM, EXTRA_TITLE = "openable", "stream", "title"
    FLAG_GRANT_READ_URI_PERMISSION = 1

    def __init__(self, action):
        self.action, self.extras, self.categories, self.flags = action, {}, [], []
        self.addCategory, self.addFlags = self.categories.append, self.flags.append

    def putExtra(self, name, value):
        """As with pyjnius 1.7, a Python string can arrive as an array of characters."""
        self.extras[name] = list(value) if type(value) is str else value

    def setType(self, media_type):
        self.type = media_type

    def setDataAndType(self, uri, media_type):
        self.data, self.type = uri, media_type

    @staticmethod
    def createChooser(intent, _title):
        return SimpleNamespace(chosen=intent)


class Android:
    """The activity and its content resolver. A document's URI is a path."""

    def __init__(self):
        self.started, self.permissions, self.granted, self.unclosed = [], [], False, 0
        self.startActivity, self.display_name, self.pipe = self.started.append, None, None

    def bind(self, on_activity_result):
        self._listener = on_activity_result

    def startActivityForResult(self, intent, request):
        self.asked, self._request = intent, request

    def answer(self, finger, uri):
        """The picker covers the app, and the answer comes on Java's thread."""
        finger.app.on_pause()
        result = (OK, SimpleNamespace(getData=lambda: uri)) if uri else (CANCELLED, None)
        java = threading.Thread(target=self._listener, args=(self._request, *result))
        java.start()
        java.join()
        finger.app.on_resume()
        finger.settle()
        finger.finish_work()

    def getContentResolver(self):
        return self

    def getType(self, _uri):
        return self.asked.type

    def query(self, uri, columns, _selection, _arguments, _order):
        row = {"_display_name": self.display_name or uri.name}
        return MagicMock(getString=lambda at: row[columns[at]])

    def openFileDescriptor(self, uri, mode):
        def close():
            os.close(descriptor)
            self.unclosed -= 1

        # ContentResolver.openFileDescriptor: "w" may or may not truncate. Since Android 10 it doesn't.
        flags = {"r": os.O_RDONLY, "w": os.O_WRONLY | os.O_CREAT}[mode] | getattr(os, "O_BINARY", 0)
        try:
            descriptor = self.pipe or os.open(uri, flags)
        except OSError:
            raise JavaException from None
        self.unclosed += 1
        return SimpleNamespace(getFd=lambda: descriptor, close=close)


@pytest.fixture
def android(monkeypatch, tmp_path):
    android, provider = Android(), MagicMock()
    provider.Camera.get_camera_count.return_value = 1
    provider.Camera.return_value.grab_frame.return_value = bytes(1280 * 720 * 3 // 2)
    java_camera = MagicMock()

    def open_camera(_number):
        """Camera.open throws while the permission is lacking."""
        if not android.granted:
            raise JavaException
        return camera_with((1280, 720))

    java_camera.open = open_camera
    classes = {
        "android.content.Intent": Intent,
        "java.lang.String": JavaString,
        "android.hardware.Camera": java_camera,
        "android.hardware.Camera$CameraInfo": lambda: SimpleNamespace(facing=0, orientation=0),
    }
    android.getWindowManager = lambda: window_manager(lambda: 0)
    fakes = {
        "android": SimpleNamespace(activity=android, mActivity=android),
        "android.permissions": SimpleNamespace(
            Permission=SimpleNamespace(CAMERA="camera"),
            check_permission=lambda _name: android.granted,
            request_permissions=android.permissions.extend,
        ),
        "jnius": SimpleNamespace(
            autoclass=classes.get,
            cast=lambda _java_class, value: value,
            JavaException=JavaException,
        ),
        "kivy.core.camera": provider,
        "usb4a.usb": SimpleNamespace(),
    }
    for name, module in fakes.items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(devices, "platform", "android")
    yield android
    for name in ("companion.ui.documents", "companion.ui.camera.android"):
        sys.modules.pop(name, None)


@pytest.fixture
def tablet(android, rulebook):
    rulebook.shell.devices = devices.system_devices()
    return rulebook


def export(tablet, android, uri):
    tablet.tap("More", "Export", "A file that can be imported again")
    android.answer(tablet, uri)


def test_an_export_is_saved_shared_and_imported_again(tablet, android, tmp_path):
    export(tablet, android, uri := tmp_path / "evening.json")
    asked = android.asked
    assert (asked.action, asked.type, asked.categories) == ("create", "application/json", ["openable"])
    assert Path(asked.extras["title"]).match("algorix-*.json")
    assert "evening.json" in tablet.text()
    assert not list(flaws(tablet))
    tablet.tap("Share")
    sent = android.started[0].chosen
    assert (sent.action, sent.type, sent.extras, sent.flags) == ("send", asked.type, {"stream": uri}, [1])
    tablet.tap("Home", "History", "Player 1", "Delete", "Delete", "Import")
    android.answer(tablet, uri)
    assert android.asked.action == "open"
    assert [game.totals for game in tablet.shell.store.history()] == [(23, 43)]
    assert android.unclosed == 0


def test_saving_over_a_longer_document_leaves_none_of_it(tablet, android, tmp_path):
    (uri := tmp_path / "evening.json").write_bytes(b"x" * 100_000)
    export(tablet, android, uri)
    assert json.loads(uri.read_bytes())["totals"] == {"Player 1": 23, "Player 2": 43}


def test_a_document_may_be_a_pipe_to_the_cloud(tablet, android, tmp_path):
    """ContentResolver.openFileDescriptor: for "r" or "w" alone, it may be a pipe or a socket."""
    cloud, android.pipe = os.pipe()
    with os.fdopen(cloud, "rb") as arriving, ThreadPoolExecutor(1) as thread:
        arrived = thread.submit(arriving.read)
        export(tablet, android, tmp_path / "evening.json")
        assert json.loads(arrived.result())["totals"] == {"Player 1": 23, "Player 2": 43}
    assert "Saved" in tablet.text()


def test_a_saved_file_is_opened_by_another_app_if_there_is_one(tablet, android, tmp_path):
    export(tablet, android, uri := tmp_path / "evening.json")
    tablet.tap("Open")
    (sent,) = android.started
    assert (sent.action, sent.data, sent.type, sent.flags) == ("view", uri, "application/json", [1])
    android.startActivity = MagicMock(side_effect=JavaException)
    export(tablet, android, uri)
    tablet.tap("Open")
    assert "No app on this device opens it" in tablet.text()


def test_a_backup_is_saved_and_restored_through_the_picker(tablet, android, tmp_path):
    tablet.tap("Home", "History", "Backup", "Back up")
    android.answer(tablet, uri := tmp_path / "all.zip")
    assert android.asked.type == "application/zip"
    tablet.tap("OK", "Player 1", "Delete", "Delete", "Backup", "Restore")
    android.answer(tablet, uri)
    assert ([game.totals for game in tablet.shell.store.history()], android.unclosed) == ([(23, 43)], 0)


def test_a_box_is_saved_as_a_pdf(tablet, android, tmp_path):
    tablet.tap("Home", "Print a box", "HEXAMINOS", "A4")
    android.answer(tablet, uri := tmp_path / "box.pdf")
    assert (android.asked.extras, android.asked.type) == ({"title": "hexaminos-a4.pdf"}, "application/pdf")
    assert uri.read_bytes().startswith(b"%PDF")
    assert "actual size" in tablet.text()


def test_backing_out_of_the_picker_returns_to_the_game(tablet, android):
    export(tablet, android, None)
    assert not tablet.shell.dialogs
    assert tablet.page.match.totals == (23, 43)


def test_a_document_that_android_refuses_gives_its_reason(tablet, android, tmp_path):
    export(tablet, android, uri := tmp_path / "gone/game.json")
    assert "could not be saved\nPermission denial" in tablet.text()
    tablet.tap("OK", "Home", "History", "Import")
    android.answer(tablet, uri)
    assert "could not be read\nPermission denial" in tablet.text()


def test_a_saved_document_whose_name_is_refused_gives_the_reason(tablet, android, tmp_path):
    android.query = MagicMock(side_effect=JavaException)
    export(tablet, android, tmp_path / "game.json")
    assert "could not be saved\nPermission denial" in tablet.text()
    tablet.tap("OK", "Home", "History", "Backup", "Back up")
    android.answer(tablet, tmp_path / "all.zip")
    assert "could not be saved\nPermission denial" in tablet.text()


@pytest.mark.parametrize(("name", "kept"), [("../../games.sqlite3", "games.sqlite3"), ("..", "document")])
def test_a_picked_photo_stays_in_its_folder_whatever_it_is_called(tablet, android, tmp_path, name, kept):
    android.display_name, photo, copies = name, sample_photos("algorix")[0], []
    choose_photo(tablet.shell, copies.append)
    android.answer(tablet, photo)
    assert (android.asked.type, copies) == ("image/*", [tmp_path / "picked" / kept])
    assert copies[0].read_bytes() == photo.read_bytes()


def test_the_camera_is_asked_for_when_it_is_wanted_and_not_again_on_resuming(tablet, android):
    tablet.page.change_input(CAMERA)
    wait_for(tablet, "Where is the camera?")
    assert android.permissions == []
    tablet.tap("A camera overhead")
    tablet.app.on_pause()
    tablet.app.on_resume()
    assert android.permissions == ["camera"]
    assert "A video file" not in tablet.text()
    tablet.tap("Look again")
    android.granted = True
    tablet.tap("Look again")
    assert android.permissions == ["camera"] * 2


def test_the_camera_is_listed_once_it_is_allowed_though_the_app_never_pauses(tablet, android):
    """From API 24, SDL's SDLActivity.java pauses only in `onStop`, which a dialog doesn't bring."""
    tablet.page.change_input(CAMERA)
    wait_for(tablet, "Where is the camera?")
    tablet.tap("A camera overhead")
    tablet.finish_work()
    assert "Allow the app to use the camera" in tablet.text()
    assert "Plug" not in tablet.text()
    android.granted = True
    tablet.live_until(lambda: tablet.all(Thumbnail))
    assert android.permissions == ["camera"]


def test_a_remembered_camera_is_asked_for_once_its_permission_has_lapsed(tablet, android):
    CameraChoice(Mount.OVERHEAD, Source.CAMERA, "0").remember(tablet.shell.store)
    tablet.page.change_input(CAMERA)
    wait_for(tablet, "Camera lost: it doesn't answer. Trying again…")
    assert android.permissions == ["camera"]


def test_the_usb_classes_are_looked_up_as_the_app_opens(android, monkeypatch):
    monkeypatch.setitem(sys.modules, "usb4a.usb", None)
    with pytest.raises(ImportError, match="usb4a"):
        devices.system_devices()


def test_an_error_on_resuming_is_shown(finger, monkeypatch):
    finger.app.on_pause()
    error = StoreError(StoreFailure.DISK_FULL, finger.shell.folder)
    monkeypatch.setattr(finger.shell.store, "unfinished", MagicMock(side_effect=error))
    finger.app.on_resume()
    assert "the disk is full" in finger.text()


def test_the_pause_that_follows_closing_finds_nothing_to_do(finger):
    finger.app.on_stop()
    assert finger.app.on_pause()
    assert not finger.shell.dialogs
