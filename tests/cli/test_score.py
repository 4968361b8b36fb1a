import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.formats.exports import as_json
from companion.games.pieces import Tile
from companion.match.events import Disputed, Ended, Outcome
from companion.match.store import Store
from companion.samples import sample_photos
from tests.match.random_play import play_at_random
from tests.notation import RULEBOOK_MOVES, algorix

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests/formats/fixtures/rule-cases"
RULEBOOK = CASES / "algorix-rulebook.json"


def score(*arguments):
    return CliRunner().invoke(main, ["score", *map(str, arguments)], catch_exceptions=False)


def totals(*arguments):
    return json.loads(score(*arguments, "--json").stdout)["totals"]


@pytest.fixture
def broken_at_move_three(tmp_path):
    game = json.loads(RULEBOOK.read_text())
    game["moves"][2]["tiles"][0]["colour"] = "red"
    (tmp_path / "broken.json").write_text(json.dumps(game))
    return tmp_path / "broken.json"


def test_the_sheet_gives_each_move_its_reasons():
    result = score("ALGORIX", RULEBOOK, "--players", "Ann, Bob")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "Rulebook: A tile where two equations cross counts once." in result.stdout
    assert result.stdout.endswith("Bob leads with 43 points.\n")


def test_players_may_be_counted():
    assert totals("algorix", RULEBOOK, "--players", 3) == {"Player 1": 33, "Player 2": 15, "Player 3": 18}


@pytest.mark.parametrize(
    "rules", ["no-doubling", "rack=9, Doubling = false", "rack:9; NO-DOUBLING", '{"doubling": false}']
)
def test_rules_on_the_command_line_outrank_the_files(rules):
    assert totals("algorix", CASES / "algorix-colours.json", "--rules", rules)["Player 1"] == 15


def test_rules_and_turns_may_be_files(tmp_path):
    (tmp_path / "turns.txt").write_text("Zoé 1\r\nBob 2\r\n", encoding="utf-8-sig")
    assert totals("mathable", CASES / "mathable-rules.json", "--turns", tmp_path / "turns.txt")["Zoé"] == 3
    assert (
        totals("algorix", CASES / "algorix-colours.json", "--rules", CASES / "algorix-no-doubling.json")[
            "Player 1"
        ]
        == 15
    )


@pytest.mark.parametrize("option", ["--rules", "--turns"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"\xef\xbb\xbf\r\n", "it is empty"), ("1".encode("utf-16"), "not UTF-8"), (b"x", '"x"')],
)
def test_a_file_of_rules_or_turns_that_says_nothing_is_named(tmp_path, option, content, cause):
    (path := tmp_path / "saved").write_bytes(content)
    result = score("algorix", RULEBOOK, option, path)
    assert (result.exit_code, f"{path}: " in result.stderr, cause in result.stderr) == (2, True, True)


def test_names_may_be_parted_by_semicolons():
    assert totals("algorix", RULEBOOK, "--players", " Zoé ; Bob ") == {"Zoé": 23, "Bob": 43}


def test_an_export_that_loses_its_disputes_says_so():
    export = CASES.with_name("format-1") / "algorix.json"
    assert score("algorix", export).stderr == ""
    assert "without its disputes" in score("algorix", export, "--rules", "junior").stderr


def test_the_moves_before_a_malformed_one_are_still_reported(broken_at_move_three):
    sheet, answer = score("algorix", broken_at_move_three), score("algorix", broken_at_move_three, "--json")
    assert (sheet.exit_code, answer.exit_code) == (2, 2)
    assert "3 + 4 = 7" in sheet.stdout
    assert [move["score"] for move in json.loads(answer.stdout)["moves"]] == [5, 15]
    (line,) = answer.stderr.splitlines()
    assert line.startswith(f"companion: {broken_at_move_three}: move 3: H11: ")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["missing.json"], "missing.json: no such file"),
        # Windows reports a name that is too long as a missing file.
        (["x" * 5000], "no such file" if sys.platform == "win32" else "it can't be read"),
        ([RULEBOOK, "--players", "5"], "--players: a game has 1 to 4"),
        ([RULEBOOK, "--players", "Ann,ann"], "--players: two players"),
        ([RULEBOOK, "--rules", "rack=8"], "--rules: rack"),
        ([RULEBOOK, "--turns", "3,2"], "--turns"),
        ([RULEBOOK, "--turns", "turns.txt"], "turns.txt: no such file"),
        ([RULEBOOK, "--rules", "house.JSON"], "house.JSON: no such file"),
        ([RULEBOOK, "--pictures", "out"], "are for photos"),
        ([RULEBOOK, "--export", "sheet.pdf"], "sheet.pdf"),
        ([RULEBOOK, "--export", RULEBOOK], "overwrite"),
        ([RULEBOOK, "--export", CASES / "nowhere/sheet.csv"], "can't be written"),
    ],
    ids=range(12),
)
def test_bad_input_is_one_line_and_json_stays_one_object(arguments, named):
    result = score("algorix", *arguments, "--json")
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, named in line) == (2, True)
    assert json.loads(result.stdout)["error"] in line


def test_save_puts_the_game_in_the_history_without_offering_to_resume_it(broken_at_move_three):
    assert score("algorix", RULEBOOK, "--save").exit_code == 0
    assert score("algorix", broken_at_move_three, "--save").exit_code == 2
    with Store() as store:
        assert [summary.totals for summary in store.history()] == [(23, 43)]


def test_save_keeps_each_moves_photo_and_no_game_that_could_not_start(tmp_path):
    photos = tmp_path / "photos"
    photos.mkdir()
    assert score("algorix", photos, "--save").exit_code == 2
    for photo in sample_photos("algorix")[:2]:
        shutil.copy(photo, photos)
    assert score("algorix", photos, "--save").exit_code == 0
    with Store() as store:
        (summary,) = store.history()
        before, after = store.open(summary.id).pictures_around(0)
    assert before.jpeg[:2] == after.jpeg[:2] == b"\xff\xd8"


def test_saving_while_the_app_is_open_still_prints_the_sheet():
    with Store():
        result = score("algorix", RULEBOOK, "--save")
    assert (result.exit_code, "Totals" in result.stdout) == (2, True)
    assert "another copy of the companion is running" in result.stderr


def test_an_export_scores_the_same(tmp_path):
    first = totals("algorix", RULEBOOK, "--players", "Zoé,Bob", "--export", tmp_path / "game.JSON")
    assert totals("algorix", tmp_path / "game.JSON") == first == {"Zoé": 23, "Bob": 43}


def test_a_file_is_scored_on_an_ascii_console_without_loading_vision_or_the_store():
    command = [sys.executable, "-X", "importtime", "-m", "companion", "score", "algorix", RULEBOOK]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8", check=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint({"cv2", "kivy", "numpy", "cattrs", "sqlite3"})
    assert "43" in done.stdout


def test_a_pipe_gets_utf_8_whatever_the_code_page(tmp_path):
    """Python gives a pipe the ANSI code page on Windows, and 1252 has no minus sign."""

    def piped(*words):
        command, environment = [sys.executable, "-m", "companion", *words], {"PYTHONIOENCODING": "cp1252"}
        return subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True)

    assert "8 − 6 = 2" in piped("check", "8-6=2").stdout.decode()
    assert "Łukasz.json" in piped("score", "algorix", tmp_path / "Łukasz.json").stderr.decode()


@pytest.fixture
def finished(tmp_path):
    """An export in which Fox has 5 - 8 and Owl has 0 - 3, since Owl's move was voided."""
    match = algorix(*RULEBOOK_MOVES[:2], players=("Fox", "Owl"))
    match.record(Disputed(1, Outcome.VOID))
    match.record(Ended(((Tile("8"),), (Tile("3"),))))
    (tmp_path / "finished.json").write_text(as_json(match))
    return tmp_path / "finished.json"


@pytest.mark.parametrize("seed", range(12))
def test_the_output_scores_the_same_whatever_happened_in_the_game(tmp_path, seed):
    match = play_at_random(algorix(), seed)
    (path := tmp_path / "game.json").write_text(as_json(match))
    path.write_text(score("algorix", path, "--json").stdout)
    again = score("algorix", path, "--json")
    assert (tuple(json.loads(again.stdout)["totals"].values()), again.stderr) == (match.totals, "")


def test_the_output_for_moves_alone_has_no_record():
    assert "record" not in json.loads(score("algorix", RULEBOOK, "--json").stdout)


@pytest.mark.parametrize(
    ("names", "wanted"),
    [
        ("Owl, Fox", {"Fox": 5, "Owl": 0}),
        ("Hare, Lynx", {"Hare": 5, "Lynx": 0}),
        ("Owl, Hare", {"Hare": 5, "Owl": 0}),
    ],
)
def test_other_names_keep_a_finished_games_disputes_and_deductions(finished, names, wanted):
    result = score("algorix", finished, "--players", names, "--json")
    deducted = {name: points - (8 if points else 3) for name, points in wanted.items()}
    assert (json.loads(result.stdout)["totals"], result.stderr) == (deducted, "")


@pytest.mark.parametrize("options", [("--rules", "rack=9"), ("--players", 3), ()])
def test_a_game_scored_afresh_keeps_its_deductions_and_says_what_it_lost(finished, options):
    if not options:
        finished.write_text(json.dumps(json.loads(finished.read_text()) | {"record": None}))
    result = score("algorix", finished, *options, "--json")
    assert list(json.loads(result.stdout)["totals"].values())[:2] == [5 - 8, 15 - 3]
    assert "without its disputes" in result.stderr
