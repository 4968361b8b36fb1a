import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from companion.words.language import set_language

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# Each core has a worker already. OpenCV, NumPy and Mesa read these as they load, in subprocesses too.
for name in ("OPENCV_FOR_THREADS_NUM", "OPENBLAS_NUM_THREADS", "LP_NUM_THREADS"):
    os.environ.setdefault(name, "1")

_MOST_WORKERS = 6  # Each takes up to a gigabyte.


def pytest_xdist_auto_num_workers(config):
    """One more than the cores, as some tests wait for the disk or a browser. One file needs none."""
    files = {Path(argument.partition("::")[0]) for argument in config.args}
    if len(files) == 1 and files.pop().is_file():
        return 0
    return min((os.cpu_count() or 1) + 1, _MOST_WORKERS)


def pytest_collection_finish():
    """Or each of the collector's passes would search every module that the tests import."""
    gc.freeze()


@pytest.fixture(autouse=True)
def apart_from_the_user(monkeypatch, tmp_path):
    """No test reads the user's language or touches their saved games."""
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))
    set_language(None)


@pytest.fixture(autouse=True, scope="session")
def shared_readings():
    from tests.memo import memoised_reading

    with memoised_reading():
        yield


@pytest.fixture(scope="module")
def browser():
    from tools.phones.browser import chromium, find_chromium

    if not find_chromium():
        stop = pytest.fail if os.environ.get("COMPANION_NEEDS_CHROMIUM") else pytest.skip
        stop("Chromium isn't on the PATH. On Debian, run: sudo apt-get install chromium")
    with chromium() as opened:
        yield opened
