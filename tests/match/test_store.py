import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.games.algorix import box
from companion.games.pieces import Cell, Tile
from companion.match.clock import ClockKind, TimeControl
from companion.match.database import Database
from companion.match.events import (
    ClockResumed,
    Edited,
    Ended,
    Ending,
    LayoutReplaced,
    Moved,
    Passed,
    Redone,
    Undone,
)
from companion.match.journal import Outline, Picture
from companion.match.refusal import StoreError, StoreFailure
from companion.match.setup import Setup
from companion.match.store import Store, set_aside
from tests.match.random_play import play_at_random, sheet_of
from tests.notation import PLAIN_BOARD, RULEBOOK_MOVES, FakeTime, hexagon

SETUP = Setup("algorix", ("Ann", "Bob"), layout=PLAIN_BOARD)
PHOTO = Picture(b"a family photo" * 1000, (Outline(Cell(7, 7), ((0.0, 0.0), (9.5, 0.0), (9.5, 9.5))),))


@pytest.fixture
def store():
    with Store() as store:
        yield store


def reopened(store, match):
    store.close()
    with Store() as again:
        return again.open(store.id_of(match), FakeTime())


def with_a_game(store):
    match = store.create(SETUP)
    for move in RULEBOOK_MOVES:
        match.play(move)
    return match


def tampered(store, statement):
    store.close()
    with closing(sqlite3.connect(store.path)) as sql, sql:
        sql.execute(statement)
    return store.path.read_bytes()


def failure_of(action):
    with pytest.raises(StoreError) as caught:
        action()
    return caught.value.failure


@pytest.mark.parametrize("seed", range(3))
def test_a_restart_applies_each_event_once(store, seed):
    match = play_at_random(store.create(SETUP), seed, events=40)
    again = reopened(store, match)
    assert (again.log, sheet_of(again)) == (match.log, sheet_of(match))


def test_hexagons_save_and_load(store):
    match = store.create(Setup("hexaminos"))
    match.record(Moved((hexagon(-1, 0, "r4"),), revealed=(hexagon(0, 0, "r2"),)))
    assert sheet_of(reopened(store, match)) == sheet_of(match)


@pytest.mark.parametrize("ending", Ending)
def test_every_ending_saves_and_loads(store, ending):
    match = with_a_game(store)
    match.record(Ended(((Tile("3"),), ()), ending))
    assert store.unfinished() == []
    again = reopened(store, match)
    assert (again.entries[-1].play.ending, again.totals, again.state.over) == (ending, (20, 43), True)


def test_after_a_crash_the_game_is_offered_back_with_its_clocks_paused(store):
    match = store.create(Setup("algorix", clock=TimeControl(ClockKind.BANK, (600,))), FakeTime())
    match.record(ClockResumed())
    for _ in range(100):
        match.now.seconds += 1
        match.keep_time()
    later = store.create(SETUP)
    assert [summary.id for summary in store.unfinished()] == [store.id_of(later), store.id_of(match)]
    again = reopened(store, match)
    assert (again.clock.running, again.clock.shown(0, again.now())) == (False, 510)


def test_redo_survives_a_restart(store):
    match = with_a_game(store)
    match.record(Undone())
    again = store.open(store.id_of(match))
    again.record(Redone())
    assert again.totals == (23, 43)


def test_a_move_has_its_photo_and_the_one_before(store):
    match = store.create(SETUP)
    match.record(LayoutReplaced(PLAIN_BOARD), Picture(b"empty"))
    match.record(Passed())
    match.record(Moved(RULEBOOK_MOVES[0]), PHOTO)
    assert store.open(store.id_of(match)).pictures_around(1) == (Picture(b"empty"), PHOTO)


def test_deleting_a_game_wipes_its_photos_from_the_disk(store):
    match = store.create(SETUP)
    match.record(Passed(), PHOTO)
    store.delete(store.id_of(match))
    assert (store.history(), store.unfinished()) == ([], [])
    assert failure_of(lambda: match.record(Passed())) is StoreFailure.NO_SUCH_GAME
    store.close()
    assert not any(b"family photo" in path.read_bytes() for path in store.path.parent.iterdir())


def test_history_is_newest_first_in_pages(store):
    first = with_a_game(store)
    others = [store.id_of(store.create(SETUP)) for _ in range(2)]
    assert [summary.id for summary in store.history(limit=2)] == others[::-1]
    (oldest,) = store.history(before=others[0])
    assert (oldest.id, oldest.players, oldest.totals, oldest.moves) == (
        store.id_of(first),
        SETUP.players,
        (23, 43),
        4,
    )


def test_names_and_settings_are_remembered(store):
    store.create(SETUP)
    store.create(Setup("algorix", ("Zoé", "Player 2", "Ann")))
    store.set_setting("sound", "off")
    store.close()
    with Store() as again, again.roster() as roster:
        assert [player.name for player in roster.all()] == ["Ann", "Bob", "Zoé"]
        assert (again.setting("sound"), again.setting("unset", "usual")) == ("off", "usual")


def test_an_upgrade_never_rescores_a_game_until_it_is_edited(store, monkeypatch):
    id = store.id_of(with_a_game(store))
    monkeypatch.setitem(box.FACE_POINTS, "/", 100)
    again = store.open(id)
    assert (again.totals, [entry.disagrees for entry in again.entries]) == ((23, 43), [False] * 3 + [True])
    again.record(Edited(3, Moved(RULEBOOK_MOVES[3])))
    assert again.totals == (23, 133)


def test_a_history_from_the_first_release_opens(tmp_path):
    shutil.copy(Path(__file__).with_name("fixtures") / "schema-1.sqlite3", tmp_path / "games.sqlite3")
    with Store(tmp_path) as store:
        (summary,) = store.history()
        match = store.open(summary.id)
    assert match.totals == summary.totals == (15, 25)
    assert not any(entry.disagrees for entry in match.entries)


def test_a_full_disk_refuses_the_whole_event_and_play_goes_on_once_there_is_room(store):
    match = with_a_game(store)

    def limit_pages(pages):
        with store._database.transaction() as sql:
            sql.execute(f"PRAGMA max_page_count = {pages}")

    limit_pages(1)
    assert failure_of(lambda: match.record(Passed(), PHOTO)) is StoreFailure.DISK_FULL
    assert len(match.log) == len(store.open(store.id_of(match)).log) == 4
    limit_pages(10_000)
    match.record(Passed(), PHOTO)
    assert reopened(store, match).log == match.log


def test_a_second_running_copy_is_refused_and_the_first_goes_on(store):
    match = with_a_game(store)
    assert failure_of(Store) is StoreFailure.IN_USE
    match.record(Passed())
    assert len(reopened(store, match).log) == 5


def test_a_game_opened_twice_cannot_fork(store):
    match = with_a_game(store)
    store.open(store.id_of(match)).record(Passed())
    assert failure_of(lambda: match.record(Passed(1))) is StoreFailure.IN_USE


@pytest.mark.parametrize(
    ("statement", "failure"),
    [
        ("PRAGMA user_version = 99", StoreFailure.NEWER_VERSION),
        ("UPDATE matches SET version = 99", StoreFailure.NEWER_VERSION),
        ("PRAGMA user_version = 0", StoreFailure.DAMAGED),
        ("DROP TABLE events", StoreFailure.DAMAGED),
        ("DELETE FROM events WHERE number = 3", StoreFailure.DAMAGED),
        ("UPDATE events SET body = replace(body, '28', '82')", StoreFailure.DAMAGED),
    ],
)
def test_a_newer_or_damaged_record_is_refused_and_left_as_it_is(store, statement, failure):
    match = with_a_game(store)
    before = tampered(store, statement)
    assert failure_of(lambda: reopened(store, match)) is failure
    assert store.path.read_bytes() == before


@pytest.mark.parametrize("damage", [lambda data: b"junk" * 999, lambda data: data[: len(data) // 3]])
def test_a_wrecked_file_can_be_set_aside_whole(store, damage):
    match = with_a_game(store)
    store.close()
    wreck = damage(store.path.read_bytes())
    store.path.write_bytes(wreck)
    assert failure_of(lambda: reopened(store, match)) is StoreFailure.DAMAGED
    assert set_aside().read_bytes() == wreck
    with Store() as fresh:
        assert fresh.history() == []


def test_a_data_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    assert failure_of(lambda: Store(tmp_path / "file" / "data")) is StoreFailure.UNWRITABLE


def test_a_move_is_flushed_past_the_disks_own_cache(tmp_path):
    """SQLite's os_unix.c asks macOS for F_FULLFSYNC only with this pragma, and its `fsync` is not enough."""
    with closing(Database(tmp_path / "games.sqlite3")) as database, database.transaction() as sql:
        assert [sql.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")] == [
            2,
            1,
        ]
