import json
from dataclasses import replace

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from calibration.errors import Trouble
from companion.cli import main
from companion.inputs.camera import Camera
from companion.inputs.live import LiveCamera
from companion.match.match import Match
from companion.match.setup import Setup
from companion.referee.commands import Activity, EndTurn
from companion.referee.referee import Referee
from companion.vision.motion import MotionDetector
from tests import scenes
from tests.notation import across, down
from tools.render.camera import Light
from tools.render.fonts import bundled_fonts
from tools.render.videos import film_algorix

FIRST, SECOND = across("F8", "3+4=7", "wrwww"), down("J9", "-2=5", "gwww")


class Stream:
    def __init__(self, match=None, hands_free=True):
        self.table, self.time = scenes.table(cell_pixels=34), 0.0
        self.match = match or Match(Setup("algorix"), now=lambda: self.time)
        self.referee, self.live = (
            Referee(self.match, hands_free=hands_free),
            LiveCamera(Camera(self.match.game)),
        )

    def run(self, seconds, frame=None, **how):
        frame = scenes.picture(self.table, **how) if frame is None else frame
        for _ in range(round(seconds * 10)):
            self.time += 0.1
            self.report = self.live.see(frame, self.time, self.referee.state)
            self.referee.send(self.report)
        return [entry.score for entry in self.match.entries]


def test_moves_are_scored_as_the_hand_leaves_through_a_knock_and_a_lamp():
    stream = Stream()
    stream.run(1)
    stream.table.lay(FIRST)
    assert stream.run(6, arm_at=(10, 8)) == []
    stream.run(1)
    assert stream.referee.state.laid.score == 15
    stream.table.camera = replace(stream.table.camera, roll=4, target=(8.1, 7.2))
    assert stream.run(2.5) == [15]
    stream.table.light = Light(tint=(0.45, 0.55, 0.68), shadow=0.4)
    assert stream.run(5) == [15]
    stream.table.lay(SECOND)
    assert stream.run(4) == [15, 16]
    assert stream.match.questions == ()


def test_the_table_is_not_learnt_with_an_arm_on_it():
    stream = Stream()
    stream.run(2, arm_at=(10, 8))
    assert not stream.live.camera.knows_table(stream.referee.state)
    stream.run(1)
    assert stream.match.layout.board == scenes.OUR_BOARD


def test_a_covered_lens_is_a_visible_state_and_play_resumes_after_it():
    stream = Stream(hands_free=False)
    stream.run(1)
    stream.run(2, frame=np.zeros_like(scenes.picture(stream.table)))
    assert stream.report.trouble is Trouble.TOO_DARK
    stream.table.lay(FIRST)
    stream.referee.send(EndTurn(stream.referee.state.turn))
    assert stream.run(0.5) == [15]


def test_a_camera_switched_on_mid_game_picks_up_the_move_laid_meanwhile():
    match = Match(Setup("algorix"))
    match.play(FIRST)
    stream = Stream(match)
    scenes.aimed(stream.table, roll=90).lay(FIRST + SECOND)
    assert stream.run(4) == [15, 16]


def test_exposure_and_people_beside_the_table_are_not_motion():
    frame, motion = scenes.picture(scenes.table()), MotionDetector()
    motion.moved(frame, 0)
    motion.watch_only(np.array([(100, 100), (600, 100), (600, 600), (100, 600)]), frame)
    assert not motion.moved(cv2.convertScaleAbs(frame, alpha=0.8), 1)
    assert not motion.moved(cv2.circle(frame.copy(), (30, 30), 50, (0, 0, 0), -1), 2)
    assert motion.moved(cv2.circle(frame.copy(), (300, 300), 10, (0, 0, 0), -1), 3)


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    path = tmp_path_factory.mktemp("video") / "partie filmée.mp4"
    film_algorix(np.random.default_rng(3), bundled_fonts(), 4, path, cell_pixels=34)
    return path


def score(*arguments):
    return CliRunner().invoke(
        main, ["score", "algorix", *map(str, arguments), "--json"], catch_exceptions=False
    )


def test_a_filmed_game_is_scored_move_for_move(video, tmp_path):
    truth = json.loads(video.with_suffix(".json").read_text())["moves"]
    assert "illegal" in [move["verdict"] for move in truth]
    moves = json.loads(score(video, "--pictures", tmp_path / "out").stdout)["moves"]
    for got, wanted in zip(moves, truth, strict=True):
        assert {key: got[key] for key in wanted} == wanted
    assert len(list((tmp_path / "out").iterdir())) == len(truth)


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "not a video"), (b"words" * 999, "not a video"), (None, "no such file")]
)
def test_a_file_that_is_no_video_is_named(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "a.mp4").write_bytes(content)
    result = score(tmp_path / "a.mp4")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr


def write_video(path, frames):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 4, frames[0].shape[1::-1])
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path


def test_a_video_with_no_board_says_so(tmp_path):
    result = score(write_video(tmp_path / "a.avi", [np.full((240, 320, 3), 128, np.uint8)] * 8))
    assert (result.exit_code, "no board" in result.stderr) == (2, True)


def test_a_video_that_is_cut_short_keeps_the_moves_before_the_cut(tmp_path):
    table = scenes.table(cell_pixels=34)
    empty = scenes.picture(table)
    table.lay(FIRST)
    path = write_video(tmp_path / "a.avi", [empty] * 4 + [scenes.picture(table)] * 60)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    result = score(path)
    assert "cut short" in result.stderr
    assert [move["score"] for move in json.loads(result.stdout)["moves"]] == [15]


def test_the_whole_picture_is_watched_while_a_tile_seems_to_be_gone():
    stream = Stream()
    stream.run(1)
    stream.table.lay(FIRST)
    stream.run(4)

    def stirred_beside_the_board():
        stream.run(1)
        stream.run(0.1, cv2.circle(scenes.picture(stream.table), (5, 5), 20, (255, 0, 255), -1))
        return stream.report.activity is Activity.MOVING

    assert not stirred_beside_the_board()
    stream.table.lift(FIRST[:1])
    assert stirred_beside_the_board()
