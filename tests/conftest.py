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
