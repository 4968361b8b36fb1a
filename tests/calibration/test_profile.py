import json
from pathlib import Path

import pytest

from calibration.errors import ProfileError
from calibration.profile import Profile

VERSION_1 = Path(__file__).with_name("profile-1.json")


def test_a_profile_of_version_1_opens_whole_and_saves_the_same(tmp_path):
    profile = Profile.load(VERSION_1)
    assert (profile.size, profile.board[0], profile.corners.points[2]) == (9, "r...g...b", (700, 560))
    assert [(lesson.face, len(lesson.pixels), lesson.corrected) for lesson in profile.lessons] == [
        ("7", 3072, True)
    ]
    profile.save(tmp_path / "again.json")
    assert Profile.load(tmp_path / "again.json") == profile


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_profile_saved_by_notepad_is_the_same(tmp_path, encoding):
    (tmp_path / "p.json").write_text(VERSION_1.read_text(), encoding=encoding, newline="\r\n")
    assert Profile.load(tmp_path / "p.json") == Profile.load(VERSION_1)


@pytest.mark.parametrize(
    "damage",
    [
        {"size": 400},
        {"board": ["..."]},
        {"board": ["z" * 9] * 9},
        {"format": "other"},
        {"corners": {"picture_size": [8, 6], "points": [[0, 0]] * 4}},
    ],
    ids=str,
)
def test_an_impossible_profile_is_refused(tmp_path, damage):
    (tmp_path / "p.json").write_text(json.dumps(json.loads(VERSION_1.read_text()) | damage))
    with pytest.raises(ProfileError):
        Profile.load(tmp_path / "p.json")
