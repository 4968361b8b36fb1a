import os

import pytest
from hypothesis import settings

from companion.words.language import set_language

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def apart_from_the_user(monkeypatch, tmp_path):
    """No test reads the user's language or touches their saved games."""
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))
    set_language(None)


@pytest.fixture(scope="module")
def browser():
    from tools.phones.browser import chromium, find_chromium

    if not find_chromium():
        stop = pytest.fail if os.environ.get("COMPANION_NEEDS_CHROMIUM") else pytest.skip
        stop("Chromium isn't on the PATH. On Debian, run: sudo apt-get install chromium")
    with chromium() as opened:
        yield opened
