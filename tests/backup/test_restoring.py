import json
import shutil
import zipfile
from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest
from click.testing import CliRunner

from calibration.profile import Profile
from companion.backup import schema
from companion.backup.reading import Backup
from companion.backup.restoring import Namesakes, restore
from companion.cli import main
from companion.formats.exports import as_json
from companion.games.pieces import Tile
from companion.match.events import Disputed, Ended, Moved, Outcome, Scored
from companion.match.journal import Picture
from companion.match.setup import Setup
from companion.match.sqlite_journal import SqliteJournal
from companion.match.store import Store
from tests.formats.test_versions import FIRST
from tests.notation import PLAIN_BOARD, RULEBOOK_MOVES

CLUB = ("Fox", "Owl", "Zoé", "Les Hiboux", "Cat", "Dog", "Player 2")
RULEBOOK_POINTS = (5, 15, 18, 28)


def history(folder, *arguments, code=0):
    runner = CliRunner(env={"COMPANION_DATA": str(folder)})
    result = runner.invoke(main, ["history", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == code, result.stderr
    return result


def backed_up(folder):
    history(folder, "backup", path := folder.with_suffix(".zip"))
    return path


def players(folder, *options):
    return json.loads(history(folder, "players", "--json", *options).stdout)["players"]


def games_of(folder):
    return {player["name"]: player["games"] for player in players(folder)}


def a_tablet(folder, *names):
    with Store(folder) as store:
        match = store.create(Setup("algorix", names or ("Fox", "Owl"), layout=PLAIN_BOARD))
        match.record(Moved(RULEBOOK_MOVES[0]), Picture(Random(0).randbytes(3000)))
    return folder


def play_a_game(store, rng):
    """Returns each name's total, added up here, and whether the game was finished."""
    names, has_tiles = tuple(rng.sample(CLUB, rng.randint(1, 4))), rng.random() < 0.5
    match, totals = store.create(Setup("algorix", names, layout=PLAIN_BOARD)), dict.fromkeys(names, 0)
    for turn in range(turns := rng.randint(1, 4)):
        points = RULEBOOK_POINTS[turn] if has_tiles else rng.choice((5, 10))
        match.record(Moved(RULEBOOK_MOVES[turn]) if has_tiles else Scored(points), Picture(rng.randbytes(50)))
        totals[names[turn % len(names)]] += points
    if has_tiles and turns > 1 and rng.random() < 0.3:
        match.record(Disputed(0, Outcome.VOID))
        totals[names[0]] -= RULEBOOK_POINTS[0]
    if finished := rng.random() < 0.8:
        match.record(Ended(((Tile("3"),),)))
        totals[names[0]] -= 3
    return totals, finished


def test_a_term_on_three_tablets_merges_in_any_order_to_the_standings_of_an_independent_count(tmp_path):
    rng, games, wins, points = Random(16), Counter(), Counter(), Counter()
    tablets = [tmp_path / f"tablet-{number}" for number in range(3)]
    for tablet in tablets:
        with Store(tablet) as store:
            for _game in range(15):
                totals, finished = play_a_game(store, rng)
                games.update(totals.keys())
                points.update(totals)
                if finished and len(totals) > 1:
                    wins.update(name for name, total in totals.items() if total == max(totals.values()))
    expected = [(name, games[name], wins[name], points[name]) for name in games if name != "Player 2"]
    expected.sort(key=lambda row: (-row[2], -row[3], row[0]))
    backups, records = {tablet: backed_up(tablet) for tablet in tablets}, []
    for number, (first, *others) in enumerate(permutations(tablets)):
        shutil.copytree(first, club := tmp_path / f"club-{number}")
        for tablet in (*others, first, *others):
            history(club, "restore", backups[tablet])
        records.append(players(club))
        assert [(p["name"], p["games"], p["wins"], p["points"]) for p in records[-1]] == expected
        assert len(json.loads(history(club, "list", "--json").stdout)["games"]) == 45
    assert all(record == records[0] for record in records)
    # The club's own backup goes back to a tablet, and nobody is asked about twice.
    assert "Joined" not in history(tablets[0], "restore", backed_up(club)).stderr
    assert players(tablets[0]) == records[0]


def test_a_backup_brings_photos_boxes_dates_and_settings_and_no_cameras_password(tmp_path):
    old, box = a_tablet(tmp_path / "old"), replace(Profile().with_board(PLAIN_BOARD.board), name="Ours")
    box.save(old / "profiles/one.json")
    with Store(old) as store:
        for key, value in (
            ("ui.language", "fr"),
            ("ui.input.1", "grid"),
            ("ui.camera", "rtsp://me:secret@cam"),
        ):
            store.set_setting(key, value)
        before = store.open(1)
        photo = before.picture(0)
    backup = backed_up(old)
    with zipfile.ZipFile(backup) as archive:
        assert not any(b"secret" in archive.read(name) for name in archive.namelist())
    used = a_tablet(tmp_path / "used")
    box.save(used / "profiles/another.json")
    for folder, id, language in ((tmp_path / "new", 1, "fr"), (used, 2, "")):
        history(folder, "restore", backup)
        with Store(folder) as store:
            after = store.open(id)
            assert (after.log, after.origin, after.picture(0)) == (before.log, before.origin, photo)
            assert (store.setting("ui.language"), store.setting(f"ui.input.{id}")) == (language, "grid")
        assert [Profile.load(path) for path in (folder / "profiles").iterdir()] == [box]


def test_two_players_of_one_name_can_be_kept_apart_and_are_then_never_asked_about_again(tmp_path):
    club, second, third = (a_tablet(tmp_path / name) for name in ("club", "second", "third"))
    for _time in range(2):
        history(club, "restore", backed_up(second), "--same-name", "apart")
        assert games_of(club) == {"Fox": 1, "Fox (2)": 1, "Owl": 1, "Owl (2)": 1}
    with Backup(backed_up(third)) as backup, Store(club) as store:
        namesakes = Namesakes(store, backup)
        (fox, foxes), (owl, _owls) = namesakes.questions.items()
        assert [player.name for player in foxes] == ["Fox", "Fox (2)"]
        namesakes.answer(fox, foxes[1])
        namesakes.answer(owl, None)
        list(restore(store, backup, namesakes.joined))
        assert not Namesakes(store, backup).questions
    assert games_of(club) == {"Fox": 1, "Fox (2)": 2, "Owl": 1, "Owl (2)": 1, "Owl (3)": 1}


def test_a_long_name_that_is_kept_apart_is_cut_to_make_room_for_its_number(tmp_path):
    club, tablet = (a_tablet(tmp_path / name, "Les Hiboux de Saint Malo") for name in ("club", "tablet"))
    history(club, "restore", backed_up(tablet), "--same-name", "apart")
    assert games_of(club) == {"Les Hiboux de Saint Malo": 1, "Les Hiboux de Saint (2)": 1}


def test_a_backup_reads_each_photo_once(tmp_path, monkeypatch):
    read, picture = [], SqliteJournal.picture
    monkeypatch.setattr(SqliteJournal, "picture", lambda own, at: read.append(at) or picture(own, at))
    backed_up(a_tablet(tmp_path / "tablet"))
    assert read == [0]


@pytest.mark.parametrize("order", [1, -1])
def test_a_new_name_on_one_tablet_is_the_clubs_in_either_order(tmp_path, order):
    tablets = [a_tablet(tmp_path / name, "Zoe", "Owl") for name in ("a", "b")]
    with Store(tablets[0]) as store, store.roster() as roster:
        roster.keep(replace(roster.named("Zoe"), name="Zoé"))
    for tablet in tablets[::order]:
        history(tmp_path / "club", "restore", backed_up(tablet))
    assert games_of(tmp_path / "club") == {"Zoé": 2, "Owl": 2}


def test_a_game_that_is_here_is_never_changed_and_a_difference_is_told(tmp_path):
    early = backed_up(tablet := a_tablet(tmp_path / "tablet"))
    with Store(tablet) as store:
        store.open(1).play(RULEBOOK_MOVES[1])
    assert "1 game is here with another score" in history(tablet, "restore", early).stderr
    assert json.loads(history(tablet, "list", "--json").stdout)["games"][0]["totals"] == {"Fox": 5, "Owl": 15}


def test_a_forgotten_player_comes_back_with_a_backup(tmp_path):
    backup = backed_up(tablet := a_tablet(tmp_path / "tablet"))
    with Store(tablet) as store, store.roster() as roster:
        roster.forget(roster.named("Fox"))
    history(tablet, "restore", backup)
    assert games_of(tablet) == {"Fox": 1, "Owl": 1}


@pytest.mark.parametrize("has_id", [True, False])
@pytest.mark.parametrize("steps", ["import import restore", "restore import import"])
def test_an_export_and_a_backup_of_one_game_make_one_game(tmp_path, has_id, steps):
    backup = backed_up(tablet := a_tablet(tmp_path / "tablet"))
    with Store(tablet) as store:
        exported = json.loads(as_json(store.open(1)))
    (export := tmp_path / "game.json").write_text(json.dumps(exported | ({} if has_id else {"id": None})))
    for step in steps.split():
        if step == "import":
            assert CliRunner().invoke(main, ["score", "algorix", str(export), "--save"]).exit_code == 0
        else:
            history(tmp_path / "data", "restore", backup)
    assert games_of(tmp_path / "data") == {"Fox": 1, "Owl": 1}


def test_two_copies_of_a_released_history_merge_into_one(tmp_path):
    for folder in (first := tmp_path / "first", second := tmp_path / "second"):
        folder.mkdir()
        shutil.copy(FIRST / "games.sqlite3", folder)
    before = players(first)
    assert "0 games were added" in history(first, "restore", backed_up(second)).stderr
    assert players(first) == before


def test_a_damaged_game_is_left_out_of_a_backup_and_that_is_told(tmp_path):
    tablet = a_tablet(a_tablet(tmp_path / "tablet"))
    with Store(tablet) as store, store.transaction() as sql:
        sql.execute("UPDATE events SET checksum = 0 WHERE match = 1")
    assert "1 game is damaged" in history(tablet, "backup", backup := tmp_path / "all.zip").stderr
    assert "1 game was added" in history(tmp_path / "new", "restore", backup).stderr


def test_a_backup_never_takes_the_historys_place_nor_leaves_half_a_file(tmp_path, monkeypatch):
    tablet = a_tablet(tmp_path / "tablet")
    for taken in (tablet / "games.sqlite3", tablet):
        history(tablet, "backup", taken, code=2)
    good = (backup := backed_up(tablet)).read_bytes()
    monkeypatch.setattr(schema, "MOST_BYTES", 100)
    assert "can't be written" in history(tablet, "backup", backup, code=2).stderr
    assert (backup.read_bytes(), {path.name for path in tmp_path.iterdir()}) == (
        good,
        {"tablet", "tablet.zip"},
    )


def repacked(backup, change, folder=""):
    with zipfile.ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(backup, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(folder + name, data)


def replacing(member, old, new):
    def change(members):
        assert old in members[member]
        members[member] = new.join(members[member].rsplit(old, 1))

    return change


def contents_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def backup(tmp_path):
    tablet = a_tablet(a_tablet(tmp_path / "tablet", "Cat", "Dog"))
    Profile().save(tablet / "profiles/box.json")
    return backed_up(tablet)


def test_a_backup_that_was_unpacked_and_packed_again_restores(backup, tmp_path):
    repacked(backup, lambda members: members.update({".DS_Store": b""}), "backup/")
    assert "2 games were added" in history(tmp_path / "new", "restore", backup).stderr


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (replacing("backup.json", b'"version": 1', b'"version": 2'), "newer version"),
        (replacing("games.jsonl", b'"version":1', b'"version":99'), "newer version"),
        (replacing("games.jsonl", b'"algorix"', b'"chess"'), "newer version"),
        (replacing("profiles/box.json", b'"version": 2', b'"version": 99'), "newer version"),
        (replacing("backup.json", b'"games": 2', b'"games": 100001'), "too large"),
        (lambda members: members.update({"backup.json": b" " * 21_000_000}), "too large"),
        (lambda members: members.update({"games.jsonl": b" " * 21_000_000}), "damaged"),
        (replacing("backup.json", b'"games": 2', b'"games": 1'), "damaged"),
        (replacing("backup.json", b"profiles/box.json", b"../box.json"), "damaged"),
        (replacing("games.jsonl", b'"Moved"', b'"Undone"'), "damaged"),
        (replacing("games.jsonl", b'"started":', b'"started":-'), "damaged"),
        (replacing("games.jsonl", b'"size":3000', b'"size":2999'), "damaged"),
        (lambda members: members.pop("photos.bin"), "damaged"),
        (lambda members: members.pop("backup.json"), "not a backup"),
    ],
)
def test_a_damaged_newer_or_oversized_backup_is_refused_with_nothing_changed(backup, tmp_path, change, cause):
    repacked(backup, change)
    before = contents_of(club := a_tablet(tmp_path / "club"))
    (line,) = history(club, "restore", backup, code=2).stderr.splitlines()
    assert "tablet.zip" in line and cause in line
    assert contents_of(club) == before


def test_a_backup_that_would_unpack_past_the_limit_is_refused_before_the_history_is_opened(backup, tmp_path):
    with zipfile.ZipFile(backup, "a") as archive:
        archive.writestr("more", b"")
        archive.getinfo("more").file_size = schema.MOST_BYTES
    assert "too large" in history(tmp_path / "club", "restore", backup, code=2).stderr
    assert not (tmp_path / "club").exists()


def test_any_changed_byte_or_cut_is_refused_or_harmless(backup, tmp_path):
    rng, good, club, refused = Random(0), backup.read_bytes(), a_tablet(tmp_path / "club"), 0
    before = contents_of(club)
    shutil.copytree(club, whole := tmp_path / "whole")
    history(whole, "restore", backup)
    for attempt in range(80):
        at = rng.randrange(len(good))
        backup.write_bytes(good[:at] + (bytes([good[at] ^ 1 << at % 8]) + good[at + 1 :]) * bool(attempt % 8))
        if (
            CliRunner(env={"COMPANION_DATA": str(club)})
            .invoke(main, ["history", "restore", str(backup)], catch_exceptions=False)
            .exit_code
        ):
            refused += 1
            assert contents_of(club) == before
        else:
            assert players(club) == players(whole)
            shutil.rmtree(club / "profiles")
            for path, data in before.items():
                path.write_bytes(data)
    assert refused > 60
