"""The rendered sample games, spoilt as people spoil them."""

import json
import shutil

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from calibration.pictures import load_picture
from companion.cli import main
from companion.cli import score as score_module
from companion.formats.moves_in import load_match
from companion.match.store import Store
from companion.samples import sample_folder
from tests import scenes
from tools.render import spoiling
from tools.render.camera import Light
from tools.render.hands import Arm
from tools.render.paint import Canvas

CELL = 50  # Pixels, roughly.


class Game:
    def __init__(self, name, folder):
        self.name, self.folder = name, shutil.copytree(sample_folder(name), folder)
        self.truth = load_match(sample_folder(name).with_suffix(".json"))
        self.last = len(self.truth.entries)

    def photo(self, number, suffix=""):
        return self.folder / f"{number:02}{suffix}.jpg"

    def alter(self, number, change, suffix=""):
        scenes.save(self.photo(number, suffix), change(load_picture(self.photo(number))))

    def run(self, *options, **how):
        arguments = ["score", self.name, self.folder, *options]
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **how)

    def score(self, *options):
        result = self.run("--json", *options)
        self.status, self.answer = result.exit_code, json.loads(result.stdout)
        self.warnings = {warning["source"]: warning["text"] for warning in self.answer["warnings"]}
        moves = [move for move in self.answer["moves"] if move["verdict"] != "pass"]
        self.doubts = {question["doubt"] for move in moves for question in move["questions"]}

    def assert_whole(self):
        self.score()
        assert [move["score"] for move in self.answer["moves"]] == [
            entry.score for entry in self.truth.entries
        ]
        assert (self.status, tuple(self.answer["totals"].values())) == (0, self.truth.totals)


@pytest.fixture(params=["algorix", "hexaminos"])
def game(request, tmp_path):
    return Game(request.param, tmp_path / "photos")


@pytest.fixture
def algorix(tmp_path):
    return Game("algorix", tmp_path / "photos")


def shot_again(picture):
    return spoiling.shot_again(np.random.default_rng(1), picture, CELL)


def under_a_hand(picture):
    canvas = Canvas(picture, CELL, (0, 0))
    Arm((120, 150, 210), (150, 60, 40), 3.6, False, 1).draw(
        canvas, np.array(picture.shape[1::-1]) / CELL / 2 - (0, 2), 90
    )
    return canvas.pixels


SPOILERS = {
    "shaken": lambda picture: spoiling.smeared(picture, 14, 20),
    "a little out of focus": lambda picture: cv2.GaussianBlur(picture, (0, 0), 3),
    "far out of focus": lambda picture: cv2.GaussianBlur(picture, (0, 0), 12),
    "under a hand": under_a_hand,
    "flashed": Light(glare=3, glare_spot=(0.5, 0.5, 0.1)).fall_on,
    "cut off": lambda picture: picture[: len(picture) * 2 // 5],
    "of something else": lambda picture: spoiling.something_else(np.random.default_rng(1), picture, CELL),
}


@pytest.mark.parametrize("number", [0, 2])
@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_spoilt_photo_is_passed_over_for_its_retake(game, spoiler, number):
    shutil.copy(game.photo(number), game.photo(number, "b"))
    game.alter(number, SPOILERS[spoiler])
    game.assert_whole()
    assert ([name[:2] for name in game.warnings], game.doubts) == ([f"{number:02}"], set())


@pytest.mark.parametrize("number", [0, 1])
def test_after_a_spoilt_photo_the_next_gives_its_move_with_a_question(algorix, number):
    algorix.alter(number, SPOILERS["shaken"])
    algorix.assert_whole()
    assert algorix.doubts & {"several-moves", "spoilt-picture"}


def test_a_forgotten_photo_is_warned_of_and_its_move_found(algorix):
    algorix.photo(4).unlink()
    algorix.assert_whole()
    assert ("numbers skip" in algorix.warnings["05.jpg"], algorix.doubts) == (True, {"several-moves"})


def save_with_time(path, picture, seconds):
    exif = Image.Exif()
    exif.get_ifd(0x8769)[0x9003] = f"2026:03:01 14:{seconds // 60:02}:{seconds % 60:02}"
    Image.fromarray(picture[..., ::-1]).save(path, quality=92, exif=exif)


def test_a_copy_and_a_second_shot_add_no_turn(game):
    picture = load_picture(game.photo(2))
    save_with_time(game.photo(2), picture, 100)
    save_with_time(game.photo(2, "b"), shot_again(picture), 104)
    shutil.copy(game.photo(1), game.photo(1, " (1)"))
    game.assert_whole()
    assert set(game.warnings) == {"01 (1).jpg", "02b.jpg"}


@pytest.mark.parametrize("timed", [True, False])
def test_a_counter_that_rolls_over_is_put_in_order(game, timed):
    for number in range(game.last + 1):
        name = game.folder / f"IMG_{(9996 + number) % 9999 + 1:04}.JPG"
        if timed:
            save_with_time(name, load_picture(game.photo(number)), 60 * number)
            game.photo(number).unlink()
        else:
            game.photo(number).rename(name)
    game.assert_whole()
    (warning,) = game.warnings.values()
    assert ("order of their times" if timed else "in order by their tiles") in warning


@pytest.mark.parametrize("all_of_them", [True, False])
def test_mirrored_photos_are_flipped(game, all_of_them):
    for number in range(game.last + 1) if all_of_them else [4]:
        game.alter(number, lambda picture: picture[:, ::-1])
    game.assert_whole()
    assert ["mirrored" in text for text in game.warnings.values()] == [True]


def test_a_zip_and_files_named_one_by_one_score_as_their_folder(algorix, tmp_path):
    algorix.score()
    archive = shutil.make_archive(tmp_path / "game", "zip", tmp_path, "photos")
    for sources in ([archive], sorted(map(str, algorix.folder.iterdir()), reverse=True)):
        assert (
            json.loads(CliRunner().invoke(main, ["score", "algorix", *sources, "--json"]).stdout)
            == algorix.answer
        )


def test_a_first_photo_of_another_board_is_passed_over(algorix):
    scenes.save(algorix.folder / "0.jpg", scenes.picture(scenes.table(rows=("." * 11,) * 11)))
    algorix.photo(0).rename(algorix.photo(0, "b"))
    algorix.assert_whole()
    assert list(algorix.warnings) == ["0.jpg"]


def test_a_folder_of_other_things_is_refused_without_reading_it_all(algorix):
    for number in range(40):
        algorix.photo(number).write_text(f"photo {number}")
    algorix.score()
    assert (algorix.status, "00.jpg" in algorix.answer["error"], len(algorix.warnings)) == (2, True, 20)


def test_a_last_photo_of_something_else_loses_no_move(algorix):
    algorix.alter(6, SPOILERS["of something else"], "b")
    algorix.assert_whole()
    assert list(algorix.warnings) == ["06b.jpg"]


@pytest.mark.parametrize("suffix", [".json", ".csv", ".html"])
def test_what_was_scored_before_a_broken_last_photo_is_kept_as_partial(algorix, tmp_path, suffix):
    algorix.photo(6).write_bytes(algorix.photo(6).read_bytes()[:30_000])
    result = algorix.run("--save", "--export", export := tmp_path / f"game{suffix}")
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, "06.jpg" in line, "partial game" in line, str(export) in line) == (
        2,
        True,
        True,
        True,
    )
    assert result.stdout.splitlines()[-1].startswith("Unconfirmed (the game was only partly read")
    assert ('"error": ' if suffix == ".json" else "This sheet is partial") in export.read_text("utf-8")
    with Store() as store:
        assert [summary.totals for summary in store.history()] == [algorix.truth.entries[4].after.totals]


def test_only_the_order_that_was_chosen_is_saved(algorix):
    algorix.photo(1).rename(algorix.photo(4, "b"))
    algorix.score("--save")
    with Store() as store:
        assert [summary.totals for summary in store.history()] == [algorix.truth.totals]


@pytest.mark.parametrize(
    ("typed", "settled"), [("1\n2\n", True), ("2\n", False), ("1\n\n", False), ("1\n", False)]
)
def test_at_a_terminal_an_open_question_is_offered_with_its_picture(algorix, monkeypatch, typed, settled):
    monkeypatch.setattr(score_module, "_at_a_terminal", lambda: True)
    algorix.alter(2, shot_again, "b")
    result = algorix.run(input=typed)
    last = result.stdout.splitlines()[-1]
    assert (str(algorix.photo(2, "b")) in result.stderr) == typed.startswith("1")
    assert result.exit_code == 0
    assert last.startswith("Player 2 leads with 45 points." if settled else "Unconfirmed (1 open question). ")
