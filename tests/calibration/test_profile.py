import json
from pathlib import Path

import pytest

from calibration.errors import ProfileError
from calibration.lattice.palette import NamedColour, Palette
from calibration.profile import Profile
from companion.words import error_text

VERSION_1 = Path(__file__).with_name("profile-1.json")
VERSION_2 = Path(__file__).parents[1] / "formats" / "fixtures" / "format-2"


def test_a_profile_of_version_1_opens_whole_and_saves_the_same(tmp_path):
    profile = Profile.load(VERSION_1)
    assert (profile.size, profile.board[0], profile.corners.points[2]) == (9, "r...g...b", (700, 560))
    assert [(label.face, len(label.pixels), label.corrected) for label in profile.lessons] == [
        ("7", 3072, True)
    ]
    profile.save(tmp_path / "again.json")
    assert Profile.load(tmp_path / "again.json") == profile


def test_profiles_of_version_2_open_whole():
    oblong = Profile.load(VERSION_2 / "board-profile.json")
    assert (oblong.name, oblong.size, oblong.rows) == ("Chez Zoé", 11, 9)
    assert (oblong.board[0], oblong.as_read[0]) == ("r...g...b..", "r...?...g..")
    colours = NamedColour("red", ((200, 30, 40), (150, 20, 30))), NamedColour("Sky blue", ((90, 170, 240),))
    assert Profile.load(VERSION_2 / "palette-profile.json") == Profile(
        name="Class 4 B", palette=Palette(colours, 12)
    )


def test_the_version_written_today_is_that_of_the_newest_fixture(tmp_path):
    Profile.load(VERSION_2 / "board-profile.json").save(tmp_path / "p.json")
    written, kept = (
        path.read_text("utf-8") for path in (tmp_path / "p.json", VERSION_2 / "board-profile.json")
    )
    assert json.loads(written) == json.loads(kept)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_profile_saved_by_notepad_is_the_same(tmp_path, encoding):
    (tmp_path / "p.json").write_text(VERSION_1.read_text(), encoding=encoding, newline="\r\n")
    assert Profile.load(tmp_path / "p.json") == Profile.load(VERSION_1)


def test_case_spaces_and_quotes_change_nothing(tmp_path):
    saved = json.loads(VERSION_1.read_text())
    typed = {"board": [" ".join(row).upper() for row in saved["board"]], "size": "9", "version": 1.0}
    (tmp_path / "p.json").write_text(json.dumps({f" {k.title()}": v for k, v in (saved | typed).items()}))
    assert Profile.load(tmp_path / "p.json") == Profile.load(VERSION_1)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"size": 400}, "size is missing, or has a value"),
        ({"size": 9.5}, "size is"),
        ({"size": 10**400}, "size is"),
        ({"board": ["..."]}, "board is"),
        ({"board": ["z" * 9] * 9}, "board is"),
        ({"format": "other"}, "not a profile"),
        ({"version": 3}, "newer version"),
        ({"name": "two\nlines"}, "name is"),
        ({"name": ["Fox"]}, "name is"),
        ({"as_read": ["?"]}, "as_read is"),
        ({"palette": {"colours": [{"name": "red", "shades": [[300, 0, 0]]}]}}, "palette.colours[0] is"),
        ({"corners": {"picture_size": [8, 6], "points": [[0, 0]] * 4}}, "corners is"),
        ({"lessons": [{"face": "7", "pixels": ""}]}, "lessons[0].corrected is"),
        ("", "it is empty"),
        ('{\n"size": 9,\n}', "not valid JSON at line"),
        (" " * 10_000_001, "larger than 10 MB"),
    ],
    ids=range(16),
)
def test_an_impossible_profile_is_refused_with_the_cause(tmp_path, damage, cause):
    text = damage if isinstance(damage, str) else json.dumps(json.loads(VERSION_1.read_text()) | damage)
    (tmp_path / "p.json").write_text(text)
    with pytest.raises(ProfileError) as caught:
        Profile.load(tmp_path / "p.json")
    assert cause in error_text(caught.value)
