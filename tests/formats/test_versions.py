"""What a release has saved must always open whole. Never write these fixtures again: add a new folder."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest

from calibration.profile import Marks, Profile, UserLabel
from calibration.sensors.orientation import Orientation
from calibration.sensors.profile import SensorProfile
from companion.backup.reading import Backup
from companion.backup.restoring import restore
from companion.backup.schema import BACKUP_VERSION
from companion.formats import FORMAT_VERSION
from companion.formats.exports import as_json
from companion.formats.misreads import MISREAD_VERSION
from companion.formats.moves_in import load_match
from companion.games.questions import Doubt, Question
from companion.inputs.grid.device import profile_path
from companion.match.clock import ClockKind
from companion.match.codec import RECORD_VERSION
from companion.match.events import ClockRead, Edited, Event, LayoutReplaced, Moved, Passed, PositionTaken
from companion.match.schema import SCHEMA_VERSION
from companion.match.selection import Selection
from companion.match.setup import Setup
from companion.match.store import Arrival, Store
from companion.players.records import fold_changed_games
from companion.players.standings import standings
from companion.ui.plan import Plan
from firmware_bridge.protocol import Build, Hello
from tests.formats.kept_games import (
    BOARD_DOUBTS,
    EVENTS,
    LEARNING,
    PHOTO,
    PHOTO_DOUBTS,
    REPAIRS,
    SETUPS,
    TOTALS,
)
from tests.notation import PLAIN_BOARD

FIXTURES = Path(__file__).with_name("fixtures")
FIRST, SECOND, THIRD, FOURTH = (FIXTURES / f"format-{version}" for version in (1, 2, 3, 4))


@pytest.fixture
def store(tmp_path):
    shutil.copy(FIRST / "games.sqlite3", tmp_path)
    with Store(tmp_path) as opened:
        yield opened


def assert_whole(match, game, events):
    setup = SETUPS[game]
    assert tuple(logged.event for logged in match.log) == events
    assert (match.totals, any(entry.disagrees for entry in match.entries)) == (TOTALS[game], False)
    for name in ("game", "players", "first", "rules", "clock", "turns"):
        assert getattr(match.setup, name) == getattr(setup, name)
    if game == "algorix":
        assert (match.setup.layout, match.clock.times.used) == (setup.layout, (10, 4, 5))


@pytest.mark.parametrize("game", EVENTS)
def test_a_saved_game_opens_whole(store, game):
    (summary,) = (summary for summary in store.history() if summary.game == game)
    assert_whole(store.open(summary.id), game, EVENTS[game])
    assert (summary.totals, summary.over) == (TOTALS[game], game == "algorix")


def test_a_history_keeps_its_photos_names_and_settings(store):
    match = store.open(store.history()[-1].id)
    assert match.picture(match.entries[0].line.picture) == PHOTO
    with store.roster() as roster:
        assert [player.name for player in roster.all()] == ["Fox", "Les Hiboux", "Owl", "Zoé"]
    assert store.unfinished()[0].game == "mathable"
    plan = store.recall("ui.plan", Plan)
    assert (plan.names, plan.input, plan.clock, plan.rules.rack) == (["Zoé", ""], "grid", ClockKind.BANK, 9)


@pytest.mark.parametrize("game", EVENTS)
def test_an_export_imports_whole(game):
    match = load_match(FIRST / f"{game}.json")
    # An export leaves out the clocks' checkpoints.
    kept = tuple(event for event in EVENTS[game] if not isinstance(event, ClockRead))
    assert_whole(match, game, kept)


def test_doubts_about_the_board_open_whole(tmp_path):
    shutil.copy(SECOND / "games.sqlite3", tmp_path)
    with Store(tmp_path) as store:
        matches = store.open(store.unfinished()[0].id), load_match(SECOND / "algorix.json")
    for match in matches:
        assert tuple(logged.event for logged in match.log) == BOARD_DOUBTS
        assert (match.totals, any(entry.disagrees for entry in match.entries)) == ((25, 18), False)
        assert [question.doubt for _, question in match.questions] == [
            Doubt.BOARD_EXTENT,
            Doubt.SQUARE_COLOUR,
        ]


def test_repairs_open_whole(tmp_path):
    shutil.copy(THIRD / "games.sqlite3", tmp_path)
    with Store(tmp_path) as store:
        matches = store.open(store.unfinished()[0].id), load_match(THIRD / "algorix.json")
    for match in matches:
        assert tuple(logged.event for logged in match.log) == REPAIRS
        assert (match.totals, any(entry.disagrees for entry in match.entries)) == ((5, 43, 18), False)
        assert (match.setup.players, match.state.present, match.player) == (("Zoé", "Bob", "Cy"), (0, 1), 0)


def test_a_learners_game_opens_whole(tmp_path):
    shutil.copy(FOURTH / "games.sqlite3", tmp_path)
    with Store(tmp_path) as store:
        matches = store.open(store.unfinished()[0].id), load_match(FOURTH / "algorix.json")
    for match in matches:
        assert tuple(logged.event for logged in match.log) == LEARNING
        assert (match.totals, match.shown_totals) == ((23, 15), (5, 15))
        assert [match.refereeing(player) for player in (0, 1)] == ["learning", "strict"]


def test_doubts_about_photos_open_whole():
    match = load_match(THIRD / "algorix-photos.json")
    assert (tuple(logged.event for logged in match.log), match.totals) == (PHOTO_DOUBTS, (21, 17))


@pytest.mark.parametrize("game", EVENTS)
def test_a_game_with_no_doubt_about_its_board_is_exported_as_the_first_release_wrote_it(game):
    path = FIRST / f"{game}.json"
    assert json.loads(as_json(load_match(path)))["record"] == json.loads(path.read_text())["record"]


_EXTENT = (Question(Doubt.BOARD_EXTENT),)


@pytest.mark.parametrize(
    ("events", "version"),
    [
        ((LayoutReplaced(PLAIN_BOARD), Moved(questions=(Question(Doubt.WAY_UP),))), 1),
        (BOARD_DOUBTS[:1], 2),
        (BOARD_DOUBTS[1:2], 2),
        ((Moved(squares=BOARD_DOUBTS[0].unsure),), 2),
        ((PositionTaken((), questions=_EXTENT),), 2),
        ((Moved(), Edited(0, Moved(questions=_EXTENT))), 2),
        ((Moved(), BOARD_DOUBTS[2]), 2),
        (REPAIRS[:2], 3),
        (REPAIRS[2:3], 3),
        (REPAIRS[7:8], 3),
        (REPAIRS[9:10], 3),
        ((Moved(advice=PHOTO_DOUBTS[0].advice),), 3),
        (PHOTO_DOUBTS[1:2], 3),
        (LEARNING[:1], 4),
        (LEARNING[4:6], 4),
    ],
)
def test_a_game_takes_the_oldest_version_that_holds_its_events(tmp_path, events, version):
    with Store(tmp_path) as store:
        match = store.create(Setup("algorix"))
        for event in (*events, Passed()):
            match.record(event)
        store.adopt(match)
    with closing(sqlite3.connect(store.path)) as sql:
        assert sql.execute("SELECT version FROM matches").fetchall() == [(version,), (version,)]
    assert json.loads(as_json(match))["record"]["version"] == version


def assert_the_club_is_whole(store):
    """The first release's history, after Fox was renamed, Owl merged into Zoé, and a player added."""
    list(fold_changed_games(store))
    with store.roster() as roster:
        places = standings(store, Selection())
        assert (roster.named("fox").name, roster.named("owl").name) == ("Red Fox", "Zoé")
    games = {place.player.name: place.totals.games for place in places}
    assert games == {"Red Fox": 2, "Zoé": 3, "Les Hiboux": 1, "Badger": 0}
    (fox,) = (place.player for place in places if place.player.name == "Red Fox")
    assert (fox.mark, fox.refereeing) == ("koala", "learning")
    for summary in store.history():
        assert_whole(store.open(summary.id), summary.game, EVENTS[summary.game])
    match = store.open(store.history()[-1].id)
    assert match.picture(match.entries[0].line.picture) == PHOTO


def test_a_history_with_players_opens_whole(tmp_path):
    shutil.copy(FIXTURES / "history-2/games.sqlite3", tmp_path)
    with Store(tmp_path) as store:
        assert_the_club_is_whole(store)


def test_a_backup_restores_whole(tmp_path):
    with Store(tmp_path) as store, Backup(FIXTURES / "backup-1/backup.zip") as backup:
        list(restore(store, backup, {}))
        assert_the_club_is_whole(store)
        assert store.take_in(load_match(FIXTURES / "backup-1/export.json")) is Arrival.PRESENT
    assert Profile.load(tmp_path / "profiles/box.json") == Profile.load(SECOND / "board-profile.json")
    assert SensorProfile.load(tmp_path / "sensor-grid-identity-15x17.json").dead == ((1, 2), (14, 16))


def test_a_profile_of_hexagons_opens_whole():
    label = UserLabel("x", bytes(range(256)) * 12, corrected=False)
    marks = Marks((0.25, 0.5), (0.375, 0.625), apart=(0, 1))
    assert Profile.load(FIRST / "hexagon-profile.json") == Profile(starting_tiles=marks, lessons=(label,))


def test_a_sensor_profile_opens_whole_under_the_name_that_it_was_given():
    profile = SensorProfile.load(FIRST / profile_path(Hello(Build.IDENTITY, 15, 17)).name)
    assert profile.orientation == Orientation(15, 17, rows_reversed=True, transposed=True)
    assert (profile.dead, profile.stuck) == (((1, 2), (14, 16)), ((3, 4),))
    symbols, colours = profile.bands
    assert (len(symbols.centres), symbols.label(176), colours.centres["joker"]) == (16, "x", 95)


def test_the_fixtures_have_every_kind_of_event():
    assert {
        type(event) for events in (*EVENTS.values(), REPAIRS, PHOTO_DOUBTS, LEARNING) for event in events
    } == set(get_args(Event))


def test_the_versions_written_today_have_fixtures(tmp_path):
    Profile().save(tmp_path / "camera.json")
    SensorProfile(Orientation(5, 5)).save(tmp_path / "sensors.json")
    profiles = {json.loads(path.read_text())["version"] for path in tmp_path.glob("*.json")}
    kept = {int(folder.name.removeprefix("format-")) for folder in FIXTURES.glob("format-*")}
    assert {FORMAT_VERSION, RECORD_VERSION, *profiles} <= kept
    assert (FIXTURES / f"history-{SCHEMA_VERSION}/games.sqlite3").exists()
    assert (FIXTURES / f"backup-{BACKUP_VERSION}/backup.zip").exists()
    assert (FIXTURES / f"misread-{MISREAD_VERSION}/report.zip").exists()
