import json
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from calibration.profile import Profile
from companion.cli import main
from companion.samples import sample_folder, sample_photos
from tests import scenes
from tests.notation import RULEBOOK_MOVES, across
from tools.render.paint import table_top

SCORES = [5, 15, 0, 18, 28, 12]
SHARED = Path(__file__).parents[3] / "shared"


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def answer(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def refusal(result):
    assert result.exit_code == 2
    (line,) = result.stderr.splitlines()
    return line


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(sample_folder("algorix"), tmp_path / "partie d'été")


def test_the_sample_game_is_read_tile_for_tile():
    truth = json.loads(sample_folder("algorix").with_suffix(".json").read_text())
    game = answer("score", "algorix", sample_folder("algorix"))
    assert game["board"] == truth["board"]
    for got, wanted in zip(game["moves"], truth["moves"], strict=True):
        assert {key: got[key] for key in wanted} == wanted
        assert got["questions"] == []


def test_a_folder_as_a_phone_leaves_it_scores_the_same(folder):
    for number, photo in enumerate(sorted(folder.iterdir())):
        turned = Image.open(photo).rotate(90 * number, expand=True)
        photo.unlink()
        turned.save(folder / f"IMG_{number + 7}.{('JPG', 'jpeg', 'png')[number % 3]}")
    for clutter in ("Thumbs.db", ".DS_Store", "._IMG_7.JPG"):
        (folder / clutter).write_bytes(b"\0")
    assert [move["score"] for move in answer("score", "algorix", folder)["moves"]] == SCORES


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:30_000]), "truncated"),
        (lambda path: path.write_text("hello"), "not a picture"),
        (lambda path: scenes.save(path, table_top(np.random.default_rng(1), (900, 1200), 40)), "same table"),
        (
            lambda path: scenes.save(
                path, cv2.GaussianBlur(np.asarray(Image.open(path))[..., ::-1], (0, 0), 6)
            ),
            "blurred",
        ),
    ],
    ids=["truncated", "text", "something else", "blurred"],
)
def test_a_bad_photo_is_named_and_is_an_error_only_if_no_good_one_follows(folder, spoil, cause):
    spoil(folder / "04.jpg")
    game = answer("score", "algorix", folder)
    assert [move["score"] for move in game["moves"]] == SCORES
    assert [(warning["source"], cause in warning["text"]) for warning in game["warnings"]] == [
        ("04.jpg", True)
    ]
    (folder / "05.jpg").write_bytes(b"")
    (folder / "06.jpg").unlink()
    result = run("score", "algorix", folder, "--json")
    assert "04.jpg" in refusal(result)
    assert cause in refusal(result)
    assert [move["score"] for move in json.loads(result.stdout)["moves"]] == SCORES[:3]


def test_an_empty_folder_and_a_first_photo_with_no_board(tmp_path):
    assert "no photos" in refusal(run("score", "algorix", tmp_path))
    scenes.save(tmp_path / "0.jpg", table_top(np.random.default_rng(1), (600, 800), 40))
    assert refusal(run("score", "algorix", tmp_path)).endswith("0.jpg: no board in view")


def test_a_board_of_another_game_is_refused():
    assert "00.jpg: it doesn't show the board and the tiles of this game" in refusal(
        run("score", "mathable", sample_folder("algorix"))
    )


def test_a_game_can_start_from_a_photo_taken_mid_play(folder):
    for name in ("00.jpg", "01.jpg", "03.jpg"):
        (folder / name).unlink()
    assert sum(answer("score", "algorix", folder)["totals"].values()) == sum(SCORES[3:])


def test_annotated_pictures_are_written_and_never_among_the_photos(folder, tmp_path):
    sheet = run("score", "algorix", folder, "--pictures", tmp_path / "out", "--players", "Reds,Blues").stdout
    assert "Blues" in sheet
    assert len(list((tmp_path / "out").glob("*.jpg"))) == 7
    assert "folder of their own" in refusal(run("score", "algorix", folder, "--pictures", folder))


def faces(reading):
    return {tile["cell"]: tile["face"] for tile in reading["tiles"]}


def test_read_gives_what_is_new_or_else_all_that_lies_there():
    photos = sample_photos("algorix")
    new = answer("read", photos[2], "--since", photos[1])
    assert (new["size"], faces(new)) == (15, {"G7": "3", "G9": "4", "G10": "=", "G11": "7"})
    assert len(faces(answer("read", photos[2]))) == len(RULEBOOK_MOVES[0] + RULEBOOK_MOVES[1])
    joker = answer("read", photos[6], "--since", photos[5])["tiles"][2]
    assert (joker["cell"], joker["face"], joker["colour"]) == ("J6", None, "joker")


def test_read_gives_the_board_and_its_corners_in_the_pixels_of_the_full_photo(tmp_path):
    table = scenes.table()
    table.lay(across("A1", "1+1=2"), upright=True)
    photo = scenes.save(tmp_path / "large.jpg", cv2.resize(scenes.picture(table), None, fx=5, fy=5))
    found = answer("read", photo)
    corners = 5 * table.camera.to_pixels(np.array([(0, 0), (15, 0), (15, 15), (0, 15)], float))
    assert found["board"] == ["." * 5 + scenes.OUR_BOARD[0][5:], *scenes.OUR_BOARD[1:]]
    assert np.abs(found["corners"] - corners).max() < 25
    assert found["questions"] == []


def test_read_asks_about_a_colour_in_glare_unless_it_reads_a_move_elsewhere(tmp_path):
    rows = tuple(map("".join, np.random.default_rng(1).choice(list("....rgyb"), (15, 15))))
    table = scenes.table(rows=rows)
    table.light = replace(table.light, glare=1.2, glare_spot=(0.5, 0.5, 0.06))
    before = scenes.save(tmp_path / "before.jpg", scenes.picture(table))
    table.lay(across("A1", "1+1=2"), upright=True)
    after = scenes.save(tmp_path / "after.jpg", scenes.picture(table))
    alone, move = answer("read", before), answer("read", after, "--since", before)
    assert "square-colour" in {question["doubt"] for question in alone["questions"]}
    assert "square-colour" not in {question["doubt"] for question in move["questions"]}


def test_calibrate_takes_the_rows_of_an_oblong_board(tmp_path):
    rows, path = scenes.OUR_BOARD[2:-2], tmp_path / "p.json"
    photo = scenes.save(tmp_path / "oblong.jpg", scenes.picture(scenes.table(rows=rows)))
    assert "--size" in refusal(run("calibrate", photo, "--rows", 11, "--out", path))
    assert "15 × 11" in run("calibrate", photo, "--size", 15, "--rows", 11, "--out", path).stdout
    assert Profile.load(path).board == rows


def test_read_names_the_photo_that_is_missing(tmp_path):
    assert "gone.jpg: no such" in refusal(
        run("read", sample_photos("algorix")[1], "--since", tmp_path / "gone.jpg")
    )


def test_calibrate_saves_a_profile_whose_corrected_squares_are_scored_with(tmp_path):
    path = tmp_path / "ours.json"
    run("calibrate", sample_photos("algorix")[0], "--out", path)
    assert Profile.load(path).board == scenes.OUR_BOARD
    assert Image.open(tmp_path / "ours-overlay.jpg").size == (1200, 900)
    Profile(15, tuple("r" * 15 for _ in range(15))).save(path)
    assert answer("score", "algorix", sample_folder("algorix"), "--profile", path)["moves"][0]["score"] == 6


def test_corners_and_size_calibrate_a_board_that_has_no_lines(tmp_path):
    photo, path = (
        scenes.save(tmp_path / "bare.jpg", np.full((700, 700, 3), 200, np.uint8)),
        tmp_path / "p.json",
    )
    cv2.imwrite(str(photo), cv2.rectangle(cv2.imread(str(photo)), (90, 90), (129, 129), (40, 40, 200), -1))
    corners = ("--corners", "50,50 650,50 650,650 50,650", "--out", path)
    assert "no board" in refusal(run("calibrate", photo, "--out", path))
    assert "--size" in refusal(run("calibrate", photo, *corners))
    assert "4 points" in refusal(run("calibrate", photo, "--corners", "1,2 3,4", "--size", 15))
    run("calibrate", photo, *corners, "--size", 15)
    assert Profile.load(path).board == ("." * 15, ".r" + "." * 13, *["." * 15] * 13)


@pytest.mark.parametrize(
    ("content", "cause"),
    [("[1]", "not a profile"), ('{"format": "companion-profile", "version": 99}', "newer version")],
)
def test_a_bad_profile_is_named(tmp_path, content, cause):
    (tmp_path / "p.json").write_text(content)
    line = refusal(run("score", "algorix", sample_folder("algorix"), "--profile", tmp_path / "p.json"))
    assert "p.json" in line
    assert cause in line


@pytest.mark.skipif(
    not (SHARED / "games").is_dir(), reason="the reference games are not beside this checkout"
)
@pytest.mark.parametrize("name", ["mathable-real", "algorix-sideways"])
def test_reference_games(name):
    command = shlex.join([sys.executable, "-m", "companion"])
    grade = [sys.executable, SHARED / "grade.py", "--command", command, SHARED / "games" / f"{name}.json"]
    graded = subprocess.run(grade, capture_output=True, text=True, check=False)
    assert graded.returncode == 0, graded.stdout + graded.stderr
