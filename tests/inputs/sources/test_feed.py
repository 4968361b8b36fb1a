from queue import Queue
from types import SimpleNamespace

import numpy as np
import pytest

from companion.inputs.sources import capture, snapshots
from companion.inputs.sources.device import Device, Outage, SourceError
from companion.inputs.sources.snapshots import measure, snapshot


class Scripted(Device):
    """Each read blocks until the test hands it a frame or an error."""

    patience = 60

    def __init__(self, *script):
        self.script, self.calls = Queue(), []
        for step in script:
            self.script.put(step)

    def open(self):
        self.calls.append("open")

    def read(self):
        if isinstance(step := self.script.get(), Exception):
            raise step
        return step

    def close(self):
        self.calls.append("close")

    def end(self):
        """Lets a blocked read return, so that the feed's thread can finish."""
        self.script.put(None)


class Timed(Device):
    """It runs on the test's own time."""

    def __init__(self, opening=0.0, rate=30, repeats=1):
        self.seconds, self._frames = 0.0, 0
        self._opening, self._rate, self._repeats = opening, rate, repeats

    def open(self):
        self.seconds += self._opening

    def read(self):
        self.seconds, self._frames = self.seconds + 1 / self._rate, self._frames + 1
        return grey(self._frames // self._repeats % 256)

    def close(self):
        pass


@pytest.fixture
def timed(monkeypatch):
    def make(**behaviour):
        device = Timed(**behaviour)
        monkeypatch.setattr(snapshots, "time", SimpleNamespace(monotonic=lambda: device.seconds, sleep=float))
        return device

    return make


def grey(level):
    return np.full((8, 12, 3), level, np.uint8)


def test_only_the_newest_frame_is_kept(run, eventually):
    feed = run(Scripted(*map(grey, range(50))), now=lambda: 7.0)
    eventually(lambda: feed.frame and feed.frame.image.max() == 49)
    newest = feed.next_frame(None, 0)
    assert (newest.image.max(), newest.time, newest.preview) == (49, 7.0, None)
    assert feed.next_frame(newest, 0) is None


def test_a_mirrored_camera_is_turned_round_and_so_is_its_preview(run, eventually):
    picture = grey(0)
    picture[:, 0] = (255, 0, 0)
    feed = run(Scripted(picture), previews=True, mirrored=True)
    frame = eventually(lambda: feed.frame)
    assert frame.image[0, -1].tolist() == [255, 0, 0]
    assert (frame.preview.size, frame.preview.rgba[-4:]) == ((12, 8), bytes((0, 0, 255, 255)))


def test_a_read_that_blocks_for_ever_is_a_lost_camera_and_holds_nobody_up(run, eventually):
    device = Scripted(grey(1))
    feed = run(device)
    eventually(lambda: feed.frame)
    device.patience = 0
    assert (feed.frame, feed.fault.outage) == (None, Outage.STALLED)
    feed.stop()
    assert device.calls == ["open"]


def test_a_device_that_fails_is_closed_and_opened_again(run, eventually):
    device = Scripted(grey(1), SourceError(Outage.STALLED), grey(2))
    feed = run(device)
    eventually(lambda: feed.frame and feed.frame.image.max() == 2)
    assert device.calls == ["open", "close", "open"]


def test_a_restart_waits_for_the_device_to_be_let_go_and_drops_its_last_frame(run, eventually):
    device = Scripted(grey(1))
    feed = run(device)
    eventually(lambda: feed.frame)
    feed.start()
    device.script.put(None)
    eventually(lambda: device.calls == ["open", "close", "open"])
    assert (feed.frame, feed.fault.outage) == (None, Outage.OPENING)


def test_a_snapshot_waits_for_the_exposure_and_lets_the_camera_go():
    device = Scripted(*map(grey, (0, 10, 40, 80, 120)))
    assert snapshot(device).rgba[0] == 120
    assert device.calls == ["open", "close"]


def test_a_camera_that_is_slow_to_open_still_gives_its_snapshot(timed):
    """Windows' Media Foundation can take 11 seconds or more: opencv/opencv issues 20327 and 26495."""
    assert snapshot(timed(opening=12)).rgba[0] == 5


@pytest.mark.parametrize(("rate", "repeats", "measured"), [(30, 1, 30), (5, 1, 5), (30, 3, 10), (30, 999, 0)])
def test_a_cameras_rate_counts_only_new_pictures(timed, rate, repeats, measured):
    mode = measure(timed(opening=12, rate=rate, repeats=repeats))
    assert (mode.width, mode.height, mode.rate) == (12, 8, pytest.approx(measured, abs=0.5))


@pytest.mark.parametrize("plugged", [True, False])
def test_a_webcam_is_asked_for_a_large_picture_and_always_released(monkeypatch, plugged):
    settings = {}

    class Capture:
        def __init__(self, index):
            settings["index"] = index

        set = staticmethod(settings.__setitem__)
        isOpened = staticmethod(lambda: plugged)  # noqa: N815  OpenCV's name.
        read = staticmethod(lambda: (True, grey(9)))
        release = staticmethod(lambda: settings.update(released=True))

    monkeypatch.setattr(capture.cv2, "VideoCapture", Capture)
    assert (snapshot(capture.Webcam(2)) is not None) == plugged
    assert (settings["index"], settings[capture.cv2.CAP_PROP_FRAME_WIDTH], settings["released"]) == (
        2,
        1920,
        True,
    )
    # OpenCV's cap_v4l.cpp queues four frames unless told otherwise, and gives the oldest.
    assert settings[capture.cv2.CAP_PROP_BUFFERSIZE] == 1


def test_an_unexpected_error_is_a_lost_camera_that_comes_back_and_is_logged_once(run, eventually, caplog):
    feed = run(device := Scripted(KeyError(), KeyError()))
    eventually(lambda: device.calls.count("open") == 3)
    assert feed.fault.outage is Outage.BROKEN
    device.script.put(grey(1))
    eventually(lambda: feed.frame)
    assert [record.exc_info[0] for record in caplog.records] == [KeyError]
