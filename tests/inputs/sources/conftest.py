import time

import pytest

from companion.inputs.sources.feed import Feed


@pytest.fixture
def run():
    """Starts a feed, which is stopped when the test ends."""
    feeds, devices = [], []

    def start(device, previews=False, **options):
        device.retry = 0.02
        devices.append(device)
        feeds.append(Feed(device, **options))
        feeds[-1].start(previews=previews)
        return feeds[-1]

    yield start
    for feed, device in zip(feeds, devices, strict=True):
        feed.stop()
        getattr(device, "end", lambda: None)()


@pytest.fixture
def eventually():
    """Waits for another thread. The limit only keeps a failure from hanging."""

    def wait(condition):
        deadline = time.monotonic() + 60
        while not (outcome := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.005)
        return outcome

    return wait
