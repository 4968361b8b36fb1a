import pytest

from companion.games.questions import Doubt
from companion.games.ruling import Verdict
from companion.referee.commands import Photo
from companion.referee.referee import Referee
from tests.notation import hexagon, hexaminos
from tests.referee.views import either, seen, sure


def turn(match, view):
    Referee(match).send(Photo(seen(match, view), one_move=True))
    return match.entries[-1]


def test_legal_move_is_asked_about_when_its_neighbours_colour_is_in_doubt():
    match = hexaminos()
    first = turn(match, either(hexagon(2, 0, "r3"), 0.6, hexagon(2, 0, "y3 r3 r3 r3 r3 r3"), 0.4))
    assert turn(match, sure(hexagon(2, 1, "r2"))).questions == ()
    beside = turn(match, sure(hexagon(3, 0, "r2")))
    assert (beside.verdict, beside.questions) == (Verdict.LEGAL, first.questions)


@pytest.mark.parametrize(("doubt", "asked"), [(Doubt.UNREADABLE, True), (Doubt.WHICH_TILE, False)])
def test_move_beside_an_unreadable_tile_is_asked_about_whatever_the_choices(doubt, asked):
    match = hexaminos()
    turn(match, either(hexagon(2, 0, "r3"), 0.5, hexagon(2, 0, "r3 r3 r3 r3 r7 r3"), 0.3, doubt=doubt))
    assert bool(turn(match, sure(hexagon(3, 0, "r2"))).questions) is asked


def test_doubt_about_a_tile_that_went_back_does_not_pass_to_the_next_in_its_place():
    match = hexaminos()
    assert turn(match, either(hexagon(2, 0, "y3"), 0.6, hexagon(2, 0, "y8"), 0.4)).verdict is Verdict.ILLEGAL
    turn(match, sure(hexagon(2, 0, "r3")))
    assert turn(match, sure(hexagon(3, 0, "r2"))).questions == ()
