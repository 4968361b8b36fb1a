import sys
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

from calibration import atomic_write
from calibration.profile import Profile, UserLabel
from calibration.profile_store import ProfileStore, new_key

LABELS = (UserLabel("7", bytes(3072), corrected=True),)


def test_an_update_keeps_what_was_saved_meanwhile(tmp_path):
    store, key = ProfileStore(tmp_path / "profiles"), new_key()
    store.save(key, Profile(name="Foxes"))
    assert store.profiles() == {key: Profile(name="Foxes")}
    store.update(key, partial(replace, name="Stoat"))
    store.update(key, partial(replace, lessons=LABELS))
    expected = {key: Profile(name="Stoat", lessons=LABELS)}
    assert (store.profiles(), ProfileStore(tmp_path / "profiles").profiles()) == (expected, expected)


def test_an_update_does_not_bring_back_a_deleted_profile(tmp_path):
    store, key = ProfileStore(tmp_path), new_key()
    store.save(key, Profile())
    assert store.profiles()
    store.delete(key)
    store.update(key, partial(replace, lessons=LABELS))
    assert (store.profiles(), list(tmp_path.iterdir())) == ({}, [])


def test_a_profile_that_cannot_be_read_is_logged_once_and_never_written_over(tmp_path, caplog):
    store, key = ProfileStore(tmp_path), new_key()
    store.save(key, Profile())
    assert store.profiles()
    (path,) = tmp_path.iterdir()
    path.write_text(newer := path.read_text().replace('"version": 2', '"version": 30'))
    store.update(key, partial(replace, lessons=LABELS))
    assert (store.profiles(), path.read_text()) == ({}, newer)
    assert [path.name in record.getMessage() for record in caplog.records] == [True]


def test_on_macos_a_file_is_flushed_past_the_drives_cache(tmp_path, monkeypatch):
    """Its fsync(2) page says that only F_FULLFSYNC does so."""
    asked = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda file, command: asked.append((file.tell(), command)))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(atomic_write, "sys", SimpleNamespace(platform="darwin"))
    Profile().save(path := tmp_path / "box.json")
    assert asked == [(path.stat().st_size, 51)]
