from types import SimpleNamespace

import numpy as np
import pytest

from companion.vision.squares import presence
from companion.vision.squares.changes import Change, Changes
from companion.vision.squares.presence import ReferenceView, chances_of_new_tiles

NONE = np.zeros((9, 9), bool)


def changes(**odds_in_the_middle):
    odds = np.tile(np.eye(len(Change))[Change.EMPTY], (9, 9, 1))
    odds[4, 4] = [odds_in_the_middle.get(change.name.lower(), 0) for change in Change]
    return Changes(odds, np.zeros((9, 9, 2)))


def chance(seen, label, at_first=0.0, recorded=True):
    earlier, first = ReferenceView(None, NONE, recorded), changes(empty=1 - at_first, kept=at_first)
    return chances_of_new_tiles(None, seen, earlier, NONE, first, label)[4, 4]


def covered(chance):
    return lambda: SimpleNamespace(covered=np.full((9, 9), chance))


def test_the_labeller_settles_a_doubt_either_way():
    seen = changes(empty=0.5, gained=0.5)
    assert chance(seen, covered(0.001)) < 0.01
    assert chance(seen, covered(0.999)) > 0.99


def test_a_square_that_the_labeller_finds_bare_is_no_likelier_under_a_hand_than_under_a_tile():
    assert chance(changes(empty=0.001, gained=0.97, hidden=0.029), covered(0.005)) > 0.85


@pytest.mark.parametrize("mistake", ["kept", "lost"])
def test_a_square_that_was_plainly_bare_and_is_now_covered_has_gained_a_tile(mistake):
    assert chance(changes(empty=0.01, gained=0.04, **{mistake: 0.95}), covered(0.99)) > 0.9


def test_a_tile_that_the_first_picture_left_in_doubt_is_not_made_new_by_being_covered():
    assert chance(changes(gained=0.01, kept=0.99), covered(0.999), at_first=0.2) < 0.1


@pytest.fixture
def blank_faces(monkeypatch):
    monkeypatch.setattr(presence, "weight_for_kept", lambda *_: 1.0)


@pytest.mark.usefixtures("blank_faces")
def test_with_no_record_a_tile_that_the_first_picture_plainly_showed_is_not_new():
    seen = changes(gained=0.7, kept=0.3)
    assert chance(seen, covered(0.999), at_first=1, recorded=False) < 0.05
    assert chance(seen, covered(0.999), at_first=0, recorded=False) > 0.99


@pytest.mark.usefixtures("blank_faces")
def test_print_that_the_first_picture_took_for_a_tile_does_not_hide_a_plainly_new_one():
    assert chance(changes(gained=0.9995, kept=0.0005), covered(1), at_first=1, recorded=False) > 0.9


@pytest.mark.parametrize(
    ("gained", "new_tile", "expected"),
    [(0.05, (4, 5), 0.44), (0.4, (3, 4), 0.5), (0.6, (4, 5), 0.6), (0.05, (5, 5), 0.05)],
)
def test_a_faint_tile_in_line_with_a_new_one_is_doubted_but_never_assumed(gained, new_tile, expected):
    seen = changes(empty=1 - gained, gained=gained)
    seen.odds[new_tile] = np.eye(len(Change))[Change.GAINED]
    assert chance(seen, covered(0.5)) == pytest.approx(expected, abs=0.01)


def test_the_labeller_is_not_run_when_nothing_is_in_doubt():
    assert chance(changes(gained=1), lambda: pytest.fail("it ran")) == 1
