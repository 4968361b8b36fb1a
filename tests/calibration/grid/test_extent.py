import numpy as np
import pytest

from calibration.board_matching import LETTERS
from calibration.grid.extent import any_shape, exactly, likeliest_extents, suiting
from calibration.grid.labels import CellLabels
from tests.scenes import OUR_BOARD


def labels(inside, rows=(), at=(0, 0), in_view=None):
    letters = np.zeros(inside.shape, int)
    for row, text in enumerate(rows):
        letters[at[1] + row, at[0] : at[0] + len(text)] = [LETTERS.index(letter) for letter in text]
    none = np.zeros(inside.shape)
    seen = np.ones(inside.shape, bool) if in_view is None else in_view
    return CellLabels(inside, none, none, np.eye(len(LETTERS))[letters] * 0.99 + 0.002, seen)


def board_of_15():
    inside = np.full((21, 21), -8.0)
    inside[3:18, 3:18] = 8
    return inside


def test_a_plain_case_has_no_close_runner_up_and_is_placed_from_the_origin():
    first, second, *_ = likeliest_extents(labels(board_of_15()), (-3, -3), any_shape)
    assert first.squares == (0, 0, 15, 15)
    assert first.score - second.score > 10


def test_a_few_stray_cells_do_not_move_an_edge():
    inside = board_of_15()
    inside[2, 5:9], inside[10:13, 17] = 8, -8
    assert likeliest_extents(labels(inside), (0, 0), any_shape)[0].squares == (3, 3, 18, 18)


def test_the_game_decides_about_coordinates_that_look_like_squares():
    inside = board_of_15()
    inside[2, 2:18] = inside[2:18, 2] = 0.2
    odd = suiting(lambda columns, rows: columns % 2 == rows % 2 == 1)
    first, second, *_ = likeliest_extents(labels(inside), (0, 0), any_shape)
    assert (first.squares, second.squares) == ((2, 2, 18, 18), (3, 3, 18, 18))
    assert likeliest_extents(labels(inside), (0, 0), odd)[0].squares == (3, 3, 18, 18)


def test_so_does_the_symmetry_of_the_coloured_squares():
    inside = board_of_15()
    inside[2, 2:18] = inside[2:18, 2] = 0.2
    assert likeliest_extents(labels(inside, OUR_BOARD, (3, 3)), (0, 0), any_shape)[0].squares == (
        3,
        3,
        18,
        18,
    )


def test_an_oblong_board_is_found_when_it_is_plain_to_see():
    inside = board_of_15()
    inside[15:] = -8
    assert likeliest_extents(labels(inside), (0, 0), any_shape)[0].squares == (3, 3, 18, 15)


def test_no_cells_or_too_few_for_the_size_make_no_board():
    assert likeliest_extents(labels(np.full((21, 21), -3.0)), (0, 0), any_shape) == []
    assert likeliest_extents(labels(board_of_15()), (0, 0), exactly(25, 25)) == []


@pytest.mark.parametrize(("vote", "weak"), [(8, False), (1, True)])
def test_an_edge_of_mild_votes_is_weak_however_long_it_is(vote, weak):
    inside = board_of_15()
    inside[17, 3:18] = vote
    first = likeliest_extents(labels(inside), (0, 0), any_shape)[0]
    assert (first.squares, first.has_weak_edge) == ((3, 3, 18, 18), weak)


@pytest.mark.parametrize("row", [np.s_[2, 3:18], np.s_[18, 3:18], np.s_[3:18, 2], np.s_[3:18, 18]])
def test_mild_votes_just_beyond_an_edge_make_it_weak_too(row):
    inside = board_of_15()
    inside[row] = -1
    first = likeliest_extents(labels(inside), (0, 0), any_shape)[0]
    assert (first.squares, first.has_weak_edge) == ((3, 3, 18, 18), True)
