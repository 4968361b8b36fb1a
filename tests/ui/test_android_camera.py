"""Kivy's own Android provider, run against a fake of the Java behind it."""

import importlib.util
import sys
import threading
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import kivy
import pytest

from companion.inputs.sources.device import Outage
from companion.inputs.sources.feed import Feed
from companion.ui.camera.android import AndroidCamera

PIXELS = 1280 * 720


@pytest.fixture
def java(monkeypatch):
    classes = MagicMock()
    classes.ImageFormat.getBitsPerPixel.return_value = 12
    parameters = classes.Camera.open.return_value.getParameters.return_value
    parameters.getPreviewFormat.return_value = classes.ImageFormat.NV21
    jnius = SimpleNamespace(
        autoclass=lambda name: getattr(classes, name.rpartition(".")[2]),
        PythonJavaClass=object,
        java_method=lambda _signature: lambda method: method,
    )
    monkeypatch.setitem(sys.modules, "jnius", jnius)
    return classes


@pytest.fixture
def feed(java, finger):
    path = Path(kivy.__file__).parent / "core/camera/camera_android.py"
    spec = importlib.util.spec_from_file_location("camera_android", path)
    provider = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(provider)
    # These need Android's own OpenGL.
    provider.Texture = provider.Fbo = provider.Callback = provider.Rectangle = MagicMock()
    camera = AndroidCamera(provider.CameraAndroid, 1)
    camera.patience, camera.retry = 600, 0.01
    feed = Feed(camera)
    yield feed
    feed.stop()


def test_frames_arrive_in_colour_and_the_camera_is_released_as_the_app_pauses(java, feed, finger):
    hardware, threads = java.Camera.open.return_value, []
    hardware.startPreview.side_effect = lambda: threads.append(threading.current_thread())
    feed.start()
    finger.until(lambda: threads)
    red = bytes([81]) * PIXELS + bytes([240, 90]) * (PIXELS // 4)
    (callback,) = hardware.setPreviewCallbackWithBuffer.call_args.args
    callback.onPreviewFrame(SimpleNamespace(tostring=lambda: red), hardware)
    finger.until(lambda: feed.frame)
    assert feed.frame.image.shape == (720, 1280, 3)
    assert feed.frame.image[9, 9].tolist() == pytest.approx([0, 0, 255], abs=2)
    assert (threads, java.Camera.open.call_args.args) == ([threading.main_thread()], (1,))
    feed.stop()
    hardware.release.assert_called_once()


def test_a_camera_that_android_refuses_is_tried_again(java, feed, finger):
    java.Camera.open.side_effect = RuntimeError("Fail to connect to camera service")
    feed.start()
    finger.until(lambda: feed.fault.outage is Outage.UNREACHABLE)
    java.Camera.open.side_effect = None
    finger.until(lambda: java.Camera.open.return_value.startPreview.called)
    assert java.Camera.open.call_count > 1
