"""`companion score` on the file that "It misread this" saves."""

import json
import os
import zipfile
from dataclasses import replace
from functools import cache

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.cli.photo_scoring import play_pictures
from companion.formats.misreads import is_report, write_report
from companion.games.cells import square_named
from companion.games.pieces import Colour, Placement, Tile
from companion.inputs.attempt import Job
from companion.match.events import (
    Adjusted,
    Disputed,
    Edited,
    Moved,
    Outcome,
    PlayerJoined,
    PlayerLeft,
    Renamed,
)
from companion.match.journal import MemoryJournal
from companion.match.match import Match
from companion.match.setup import Setup
from companion.referee.referee import Referee
from companion.samples import sample_folder


@cache
def photographed(game):
    job = Job(lambda: Referee.start(Setup(game), MemoryJournal(), unattended=True))
    return play_pictures([sample_folder(game)], job).referee.match


def played(game, lines=None, typed=()):
    """The sample's first lines, with their pictures. Those in `typed` were entered by touch."""
    source, match = photographed(game), Match(Setup(game, ("Zoé", "Noël")), MemoryJournal())
    for logged in source.log:
        if len(match.entries) == lines:
            break
        is_typed = isinstance(logged.event, Moved) and len(match.entries) in typed
        match.record(logged.event, None if is_typed else source.picture(logged.number))
    return match


@pytest.fixture
def saved(tmp_path):
    def save(match):
        (path := tmp_path / "misread.zip").write_bytes(write_report(match, 1))
        return path

    return save


def score(game, *words):
    return CliRunner().invoke(main, ["score", game, *map(str, words), "--json"], catch_exceptions=False)


def warnings(result):
    assert result.exit_code == 0, result.stderr
    return [(warning["source"], warning["text"]) for warning in json.loads(result.stdout)["warnings"]]


def rezipped(path, changed):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()} | changed
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            if data is not None:
                archive.writestr(name, data)
    return path


def test_the_game_is_scored_as_corrected_and_each_difference_is_told(saved):
    match = played("algorix", 2)
    three, _four, *others = match.entries[1].placements
    added = Placement(square_named("G12"), Tile("1", Colour.RED))
    match.record(Disputed(1, Outcome.CORRECT, (replace(three, piece=Tile("8", Colour.BLUE)), *others, added)))
    result = score("algorix", saved(match))
    assert json.loads(result.stdout)["totals"] == {"Player 1": 5, "Player 2": 0}
    assert warnings(result) == [
        ("002.jpg", "G7 is read as yellow 3. The players say blue 8"),
        ("002.jpg", "G9 is read as red 4. The players say no tile"),
        ("002.jpg", "G12 is read as no tile. The players say red 1"),
    ]


@pytest.mark.parametrize("game", ["algorix", "hexaminos"])
def test_moves_typed_between_pictures_and_illegal_ones_are_no_difference(saved, game):
    match = played(game, typed=[1])
    result = score(game, saved(match))
    assert warnings(result) == []
    assert tuple(json.loads(result.stdout)["totals"].values()) == match.totals
    assert "Every picture is read as the players say" in result.stderr


def test_a_game_that_the_camera_joined_late_is_read_from_there(saved):
    match = Match(Setup("algorix"), MemoryJournal())
    for entry in photographed("algorix").entries:
        match.record(
            entry.play, photographed("algorix").picture(entry.line.picture) if entry.index > 2 else None
        )
    assert warnings(score("algorix", saved(match))) == []


def test_it_holds_no_name_and_nothing_typed(saved):
    match = played("algorix", 2)
    retyped = Edited(0, replace(match.entries[0].play, source="Léa.jpg"))
    for event in (Renamed(1, "Inès"), PlayerJoined("Malo"), PlayerLeft(2), PlayerJoined("MALO"), retyped):
        match.record(event)
    match.record(Adjusted(2, 3, "for Mamie"))
    with zipfile.ZipFile(path := saved(match)) as archive:
        assert archive.namelist() == ["misread.json", "game.json", "000.jpg", "001.jpg", "002.jpg"]
        text = str(json.loads(archive.read("game.json"))).casefold()
    assert [
        word for word in ("zoé", "noël", "inès", "malo", "léa", "mamie", ".jpg", "started") if word in text
    ] == []
    assert tuple(json.loads(score("algorix", path).stdout)["totals"].values()) == match.totals == (5, 15, 3)


def test_it_may_be_unpacked_and_zipped_again(saved, tmp_path):
    with zipfile.ZipFile(saved(played("hexaminos", 1))) as archive:
        archive.extractall(folder := tmp_path / "misread")
    with zipfile.ZipFile(again := tmp_path / "AGAIN.ZIP", "w", zipfile.ZIP_DEFLATED) as archive:
        for file in folder.iterdir():
            archive.write(file, f"misread/{file.name}")
    for source in (folder, again):
        assert "Every picture is read" in score("hexaminos", source).stderr


def test_a_damaged_picture_is_told_and_the_others_are_still_read(saved):
    path = rezipped(saved(played("hexaminos", 3)), {"001.jpg": b"eggs"})
    assert [source for source, _text in warnings(score("hexaminos", path))] == ["001.jpg"]


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"misread.json": '{"format": 2}'}, "newer version"),
        ({"misread.json": "["}, "misread.json: it is not valid JSON"),
        ({"misread.json": '{"format": 1, "pictures": [{"file": "../x", "lines": []}]}'}, "../x is missing"),
        ({"misread.json": '{"format": 1, "pictures": [{"file": "000.jpg", "lines": [-1]}]}'}, "doesn't have"),
        ({"misread.json": '{"format": 1, "pictures": [{"file": "a\\u0007", "lines": []}]}'}, "a? is missing"),
        ({"game.json": None}, "game.json is missing or damaged"),
        ({"game.json": " " * 10_000_001}, "game.json: it is larger than 10 MB"),
        ({"001.jpg": None}, "001.jpg is missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_spoilt_report_is_refused_with_the_cause(saved, changed, cause):
    result = score("hexaminos", rezipped(saved(played("hexaminos", 1)), changed))
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert "misread.zip" in result.stderr and cause in result.stderr


@pytest.mark.parametrize(
    ("game", "options", "cause"), [("algorix", [], "hexaminos"), ("hexaminos", ["--save"], "only")]
)
def test_another_game_or_a_needless_option_is_refused(saved, game, options, cause):
    result = score(game, saved(played("hexaminos", 1)), *options)
    assert result.exit_code == 2 and cause in result.stderr


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no such pipes")
def test_a_named_pipe_is_left_unopened_for_its_moves(tmp_path, monkeypatch):
    os.mkfifo(pipe := tmp_path / "moves")
    monkeypatch.setattr("zipfile.ZipFile", lambda _path: pytest.fail("it was opened"))
    assert not is_report(pipe)


@pytest.mark.parametrize(("size", "packing"), [(50_000_001, zipfile.ZIP_DEFLATED), (9, zipfile.ZIP_BZIP2)])
def test_a_member_that_could_fill_the_memory_is_refused_unread(saved, size, packing):
    with zipfile.ZipFile(path := saved(played("hexaminos", 1)), "a") as archive:
        archive.writestr("009.jpg", bytes(size), packing)
    result = score("hexaminos", path)
    assert result.exit_code == 2 and "009.jpg is too large, or packed" in result.stderr
