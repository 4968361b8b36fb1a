import pytest

from calibration.board_matching import filled, match_board, same_squares, turned

BOARD = ("r.g.b..", ".......", "y..r..g", ".......", "b.y...r")


@pytest.mark.parametrize("quarters", range(4))
def test_a_board_is_known_whichever_way_round_it_lies(quarters):
    seen = turned(BOARD, quarters)
    found = match_board(seen, BOARD)
    assert (found.same_board, found.quarters, found.differences) == (True, quarters, frozenset())
    assert same_squares(seen, BOARD)


def test_a_misread_square_is_named_and_leaves_it_the_same_board():
    found = match_board(("r.g.y..", *BOARD[1:]), BOARD)
    assert (found.same_board, found.differences) == (True, {(4, 0)})


def test_a_square_that_looks_as_it_did_when_it_was_corrected_is_no_difference():
    misread = ("r.g.y.y", *BOARD[1:])
    assert match_board(misread, BOARD, as_read=misread).differences == frozenset()


def test_the_same_pattern_in_other_colours_is_another_board():
    recoloured = tuple(row.translate(str.maketrans("rgyb", "gybr")) for row in BOARD)
    assert match_board(recoloured, BOARD).other_board


def test_a_board_of_another_size_has_no_match():
    assert match_board(BOARD[:3], BOARD) is None


def test_a_board_that_is_mostly_covered_is_neither_the_same_nor_another():
    found = match_board(("g??????", *["???????"] * 4), BOARD)
    assert (found.same_board, found.other_board) == (False, False)


def test_unseen_squares_are_filled_in_from_another_board():
    assert filled(("?g", ".?"), ("rr", "bb")) == ("rg", ".b")
