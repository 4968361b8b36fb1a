import json

import pytest

from calibration.errors import ProfileError, ProfileFlaw
from calibration.sensors.bands import Bands
from calibration.sensors.orientation import Orientation
from calibration.sensors.profile import SensorProfile
from calibration.sensors.wiring import WiringFault, diagnose, patterns

PROFILE = SensorProfile(Orientation(5, 7, True), (Bands({"a": 100, "b": 200}),), ((1, 2),), ((3, 4),))


def test_two_corners_give_each_of_the_eight_orientations():
    corners, found = [(0, 0), (0, 6), (4, 6), (4, 0)], set()
    for n, top_left in enumerate(corners):
        for top_right in (corners[n - 1], corners[(n + 1) % 4]):
            found.add(orientation := Orientation.from_corners(5, 7, top_left, top_right))
            width, height = orientation.size
            assert (orientation.square(top_left), orientation.square(top_right)) == ((0, 0), (width - 1, 0))
            squares = [orientation.square(spot) for spot in orientation.spots()]
            assert squares == [(column, row) for row in range(height) for column in range(width)]
    assert len(found) == 8


@pytest.mark.parametrize("top_right", [(0, 0), (4, 6), (0, 3)])
def test_only_a_neighbouring_corner_will_do(top_right):
    with pytest.raises(ValueError, match="corners"):
        Orientation.from_corners(5, 7, (0, 0), top_right)


def test_a_reading_between_bands_or_beyond_them_is_unknown():
    readings = (10, 100, 130, 150, 170, 900)
    assert [PROFILE.bands[0].label(n) for n in readings] == [None, "a", "a", None, "b", None]


def test_a_profile_comes_back_as_it_was_saved(tmp_path):
    PROFILE.save(tmp_path / "new" / "grid.json")
    assert SensorProfile.load(tmp_path / "new" / "grid.json") == PROFILE


def test_false_in_quotes_does_not_turn_the_grid(tmp_path):
    PROFILE.save(path := tmp_path / "grid.json")
    typed = path.read_text().replace("false", '"false"').replace("true", '" True"').replace('"a"', '"A"')
    path.write_text(typed, encoding="utf-8-sig", newline="\r\n")
    assert SensorProfile.load(path) == PROFILE


@pytest.mark.parametrize(
    "change",
    [
        {"format": "other"},
        {"version": "one"},
        {"version": 2},
        {"orientation": 3},
        {"bands": [{"centres": {}}]},
    ],
)
def test_a_foreign_newer_or_damaged_profile_is_refused(tmp_path, change):
    PROFILE.save(path := tmp_path / "grid.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(ProfileError) as caught:
        SensorProfile.load(path)
    assert (caught.value.flaw is ProfileFlaw.NEWER) == (change == {"version": 2})


@pytest.mark.parametrize("text", [b"", b"[1]", b"null", b"\xff\xfe\x00", b"[" * 50_000], ids=range(5))
def test_what_is_not_json_of_an_object_is_no_profile(tmp_path, text):
    (tmp_path / "grid.json").write_bytes(text)
    with pytest.raises(ProfileError):
        SensorProfile.load(tmp_path / "grid.json")


def without_diodes(laid):
    return {(r, c) for r, a in laid for b, c in laid if (b, a) in laid}


@pytest.mark.parametrize(
    ("matrix", "fault"),
    [
        (set, None),
        (lambda laid: {*laid, (3, 4)}, WiringFault.STUCK),
        (lambda laid: {spot for spot in laid if spot[1] != 3}, WiringFault.OPEN),
        (lambda laid: {(column, row) for row, column in laid}, WiringFault.CROSSED),
        (lambda laid: {({2: 3, 3: 2}.get(row, row), column) for row, column in laid}, WiringFault.CROSSED),
        (without_diodes, WiringFault.PHANTOM),
    ],
)
def test_the_self_test_names_each_wiring_fault(matrix, fault):
    assert {diagnose(laid, matrix(laid)) for laid in patterns(5, 5)} - {None} == {fault} - {None}
