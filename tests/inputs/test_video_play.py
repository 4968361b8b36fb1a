"""Rendered videos as people really make them: from a hand, trimmed, sped up or mirrored."""

import struct
from functools import cache, partial

import cv2
import numpy as np
import pytest

from calibration.errors import PictureError
from companion.games.questions import Doubt
from companion.inputs.attempt import Job
from companion.inputs.video import Video, read_ahead
from companion.inputs.video_play import play_video
from companion.match.setup import Setup
from companion.referee.referee import Referee
from companion.vision.motion import MotionDetector
from tests import scenes
from tests.notation import across, down

MOVES = across("F8", "3+4=7", "wrwww"), down("J9", "-2=5", "gwww"), across("K12", "+2=7", "rwww")
SCORES = [15, 16, 15]
RATE = 8


@cache
def pictures():
    """The empty board, and then for each move the table with a hand on it and without."""
    table = scenes.table(cell_pixels=34)
    shown = [scenes.picture(table)]
    for move in MOVES:
        table.lay(move)
        shown += [scenes.picture(table, arm_at=move[-1].cell), scenes.picture(table)]
    return shown


def frames(seconds=(2, 1, 5, 1, 5, 1, 5)):
    return [
        picture for picture, held in zip(pictures(), seconds, strict=True) for _ in range(round(held * RATE))
    ]


def written(path, frames, rate=RATE, codec="MJPG"):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), rate, frames[0].shape[1::-1])
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path


def played(path):
    attempt = play_video(path, Job(partial(Referee.start, Setup("algorix"), unattended=True)))
    assert attempt.error is None
    match = attempt.referee.match
    return (
        [entry.score for entry in match.entries],
        [warning.text for warning in attempt.warnings],
        match.questions,
    )


def held_in_a_hand(frame, number, sway):
    height, width = frame.shape[:2]
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    tremor = 3 * np.array([np.sin(2.1 * number), np.cos(1.7 * number)])
    drift = sway * np.sin(0.11 * number + np.array([(0, 1), (0.4, 1.3), (0.9, 2.0), (0.3, 1.9)]))
    warp = cv2.getPerspectiveTransform(corners, np.float32(corners + tremor + drift))
    return cv2.warpPerspective(frame, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)


@pytest.mark.parametrize("sway", [0, 25])
def test_a_video_from_a_hand_scores_as_one_from_a_stand(tmp_path, sway):
    shaky = [held_in_a_hand(frame, number, sway) for number, frame in enumerate(frames())]
    assert played(written(tmp_path / "a.avi", shaky)) == (SCORES, [], ())


def test_a_trembling_camera_is_not_movement_and_a_hand_still_is():
    detector, (empty, with_a_hand, *_) = MotionDetector(), pictures()
    moved = [detector.moved(held_in_a_hand(empty, number, 0), number) for number in range(20)]
    assert moved == [True] + [False] * 19
    assert detector.moved(held_in_a_hand(with_a_hand, 20, 0), 20)


def test_a_time_lapse_is_scored_with_a_warning(tmp_path):
    scores, (warning,), _ = played(written(tmp_path / "a.avi", frames()[::2], rate=30))
    assert (scores, "sped up" in warning) == (SCORES, True)


def test_a_mirrored_video_is_flipped(tmp_path):
    scores, (warning,), _ = played(written(tmp_path / "a.avi", [cv2.flip(frame, 1) for frame in frames()]))
    assert (scores, "mirrored" in warning) == (SCORES, True)


def test_moves_with_no_pause_between_them_are_told_apart_with_a_question(tmp_path):
    scores, _, questions = played(written(tmp_path / "a.avi", frames((2, 1, 5, 1, 0, 1, 5))))
    assert (scores, [(n, q.doubt) for n, q in questions]) == (
        SCORES,
        [(n, Doubt.SEVERAL_MOVES) for n in (1, 2)],
    )


def test_a_video_that_is_trimmed_at_both_ends_says_what_it_leaves_unscored(tmp_path):
    scores, (start, end), _ = played(written(tmp_path / "a.avi", frames((0, 0, 3, 1, 5, 1, 2))))
    assert (scores, "under way" in start) == ([0, SCORES[1]], True)
    assert end == "tiles are left unscored at the end (K12, L12, M12, N12)"


def counting(seconds):
    return [np.full((48, 64, 3), number, np.uint8) for number in range(25 * seconds)]


def test_frames_that_an_edit_list_hides_are_not_missing(tmp_path):
    """A lossless trim moves the start in the `elst` box (ISO 14496-12), and keeps the frames before it."""
    data = bytearray(written(path := tmp_path / "a.mp4", counting(8), 25, "mp4v").read_bytes())
    (ticks,) = struct.unpack_from(">I", data, data.index(b"mdhd") + 16)
    struct.pack_into(">II", data, data.index(b"elst") + 12, 5_000, 3 * ticks)
    path.write_bytes(data)
    assert round(list(Video(path).frames(5))[-1][1]) == 5


def test_an_mpeg_stream_whose_last_frame_has_no_time_is_whole(tmp_path):
    assert round(list(Video(written(tmp_path / "a.mpg", counting(6), 25, "PIM1")).frames(25))[-1][1]) == 6


def test_only_the_frames_that_are_asked_for_are_converted(tmp_path, monkeypatch):
    converted, capture = [], cv2.VideoCapture

    class Counting:
        def __init__(self, *given):
            self._capture = capture(*given)

        def __getattr__(self, name):
            converted.extend([name] * (name in ("read", "retrieve")))
            return getattr(self._capture, name)

    monkeypatch.setattr(cv2, "VideoCapture", Counting)
    frame = Video(written(tmp_path / "a.avi", counting(8), 25)).frame_at(6)
    assert (round(frame.mean(), -1), len(converted)) == (150, 1)


def test_reading_ahead_keeps_the_order_and_raises_after_the_last_item(tmp_path):
    def items():
        yield from range(20)
        raise PictureError(tmp_path, "cut short")

    taken = []
    with pytest.raises(PictureError):
        taken.extend(read_ahead(items(), 3))
    assert taken == list(range(20))
