import pytest

from companion.games.cells import square_named
from companion.games.malformed import MalformedError
from companion.games.pieces import Layout, Placement, Tile
from companion.games.registry import GAMES
from companion.games.ruling import Fault, Surplus
from companion.match.events import TurnEnded
from companion.match.match import Match
from companion.match.setup import Setup, Turn

GAME = GAMES["mathable"]


def tiles(**numbers):
    return [Placement(square_named(cell), Tile(str(number))) for cell, number in numbers.items()]


def played(turns=(), **numbers):
    match = Match(Setup("mathable", turns=turns))
    for tile in tiles(**numbers):
        match.play([tile])
    return match


def test_a_triple_square_triples():
    match = played(F7=3, E7=4, D7=12, C7=16, B7=4, A7=20)
    assert [entry.score for entry in match.entries] == [3, 4, 12, 16, 4, 60]


def test_zero_may_be_divided_but_never_divides():
    match = played(G6=2, H6=2, F6=0)
    assert match.try_move(tiles(E6=0)).equations[0].breach is None
    assert match.try_move(tiles(E6=1)).faults == (Fault.FALSE_EQUATION,)


def test_two_tiles_at_once_are_too_many():
    assert played().try_move(tiles(I7=3, J7=6)).faults == (Fault.TOO_MANY_TILES,)


def test_a_number_that_is_on_no_tile_is_a_warning():
    match = played(F7=3, E7=4, D7=12, C7=16, B7=28)
    assert match.try_move(tiles(A7=44)).warnings == (Surplus(Tile("44"), 1, 0),)


def test_a_turn_lasts_until_the_player_ends_it():
    match = played(F7=3, E7=9)
    assert match.player == 0
    match.record(TurnEnded())
    assert match.player == 1


def test_turns_can_be_given_in_advance():
    match = played((Turn(1, 1), Turn(3, 0)), F7=3, E7=4, D7=12)
    assert match.totals == (12, 7)


def test_a_seen_board_must_be_fourteen_wide():
    assert GAME.check_layout(Layout(("." * 14,) * 14)) == GAME.layout
    with pytest.raises(MalformedError):
        GAME.check_layout(Layout(("." * 15,) * 15))


def test_review_finds_a_tile_that_nothing_makes():
    match = played(I7=3)
    position = match.position.after(match.try_move(tiles(I8=9)))
    assert {breach.cells[-1] for breach in GAME.review(position).breaches} == {square_named("I8")}
