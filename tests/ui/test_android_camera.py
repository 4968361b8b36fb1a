"""Kivy's own Android provider, run against a fake of the Java behind it."""

import importlib.util
import sys
import threading
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import kivy
import numpy as np
import pytest

from companion.inputs.sources.device import Outage
from companion.inputs.sources.feed import Feed
from tests.ui.android_camera import camera_with, window_manager

PIXELS = 1280 * 720
BACK, FRONT = 0, 1


@pytest.fixture
def java(monkeypatch):
    classes = MagicMock(rotation=0, facing=BACK, orientation=0)
    classes.ImageFormat.getBitsPerPixel.return_value = 12

    def fit(*sizes):
        classes.Camera.open.return_value = camera = camera_with(*sizes)
        camera.getParameters.return_value.getPreviewFormat.return_value = classes.ImageFormat.NV21

    def describe(_number, info):
        info.facing, info.orientation = classes.facing, classes.orientation

    classes.fit, classes.Camera.getCameraInfo = fit, describe
    fit((1920, 1080), (1280, 720), (640, 480))
    jnius = SimpleNamespace(
        autoclass=lambda name: getattr(classes, name.rpartition(".")[2]),
        PythonJavaClass=object,
        java_method=lambda _signature: lambda method: method,
    )
    activity = SimpleNamespace(getWindowManager=lambda: window_manager(lambda: classes.rotation))
    monkeypatch.setitem(sys.modules, "jnius", jnius)
    monkeypatch.setitem(sys.modules, "android", SimpleNamespace(mActivity=activity))
    yield classes
    sys.modules.pop("companion.ui.camera.android", None)


@pytest.fixture
def feed(java, finger):
    from companion.ui.camera.android import AndroidCamera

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


def send(java, finger, feed, data):
    """Returns the picture that comes of it."""
    hardware, before = java.Camera.open.return_value, feed.frame
    finger.until(lambda: hardware.startPreview.called)
    (callback,) = hardware.setPreviewCallbackWithBuffer.call_args.args
    callback.onPreviewFrame(SimpleNamespace(tostring=lambda: data), hardware)
    finger.until(lambda: feed.frame not in (None, before))
    return feed.frame.image


def marked(corner, level=235):
    """A dark frame of the sensor's with one bright corner, counted clockwise from its top left."""
    plane = np.full((720, 1280), 16, np.uint8)
    np.rot90(plane, corner)[:40, :40] = level
    return plane.tobytes() + bytes([128]) * (PIXELS // 2)


def test_frames_arrive_in_colour_and_the_camera_is_released_as_the_app_pauses(java, feed, finger):
    hardware, threads = java.Camera.open.return_value, []
    hardware.startPreview.side_effect = lambda: threads.append(threading.current_thread())
    feed.start()
    picture = send(java, finger, feed, bytes([81]) * PIXELS + bytes([240, 90]) * (PIXELS // 4))
    assert picture.shape == (720, 1280, 3)
    assert picture[9, 9].tolist() == pytest.approx([0, 0, 255], abs=2)
    assert (threads, java.Camera.open.call_args.args) == ([threading.main_thread()], (1,))
    feed.stop()
    assert hardware.release.call_count == java.Camera.open.call_count


def test_a_camera_that_android_refuses_is_tried_again(java, feed, finger):
    java.Camera.open.side_effect = RuntimeError("Fail to connect to camera service")
    feed.start()
    finger.until(lambda: feed.fault.outage is Outage.UNREACHABLE)
    java.Camera.open.side_effect = None
    finger.until(lambda: java.Camera.open.return_value.startPreview.called)
    assert java.Camera.open.call_count > 1


def test_a_camera_without_our_size_gives_its_nearest(java, feed, finger):
    java.fit((320, 240), (1024, 768), (2048, 1536))
    feed.start()
    assert send(java, finger, feed, bytes(1024 * 768 * 3 // 2)).shape == (768, 1024, 3)


@pytest.mark.parametrize(
    ("facing", "orientation", "rotation", "top_left"),
    [
        (BACK, 90, 0, 3),
        (BACK, 90, 1, 0),
        (BACK, 90, 2, 1),
        (BACK, 90, 3, 2),
        (BACK, 0, 1, 1),
        (FRONT, 270, 0, 1),
        (FRONT, 270, 1, 0),
        (FRONT, 270, 3, 2),
    ],
)
def test_the_picture_is_upright_however_the_tablet_is_held(
    java, feed, finger, facing, orientation, rotation, top_left
):
    """Camera.setDisplayOrientation: a preview's bytes keep the sensor's orientation, and aren't mirrored."""
    java.facing, java.orientation, java.rotation = facing, orientation, rotation
    feed.start(previews=True)
    picture = send(java, finger, feed, marked(top_left))
    assert picture[9, 9].min() > 200
    assert picture.shape[:2] == ((1280, 720) if top_left % 2 else (720, 1280))


@pytest.mark.parametrize(("aiming", "shape"), [(True, (1280, 720, 3)), (False, (720, 1280, 3))])
def test_the_picture_turns_with_the_screen_only_while_it_is_aimed(java, feed, finger, aiming, shape):
    feed.start(previews=aiming)
    send(java, finger, feed, marked(0))
    java.rotation = 1
    assert send(java, finger, feed, marked(0, level=200)).shape == shape
