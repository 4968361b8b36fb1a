import numpy as np
import pytest

from calibration.board_matching import LETTERS
from calibration.grid.labels import CellLabels
from calibration.grid.square_colours import SquareColours
from tests.scenes import OUR_BOARD
from tools.render.squares.boards import random_rows

LOPSIDED = tuple(map("".join, np.random.default_rng(0).choice(list("....rgyb"), (15, 15))))
ALL = np.ones((15, 15), bool)


def labels(rows, **odds_at):
    """Sure of every square but the first, whose odds are given by letter."""
    letters = np.eye(5)[[[LETTERS.index(letter) for letter in row] for row in rows]] * 0.995 + 0.001
    if odds_at:
        letters[0, 0] = [odds_at.get("plain" if letter == "." else letter, 0.001) for letter in LETTERS]
    none = np.zeros((15, 15))
    return CellLabels(none + 8, none, none, letters, ALL)


def seen(shown, bare=ALL):
    return SquareColours.unseen((15, 15)).with_picture(shown, bare)


@pytest.mark.parametrize("seed", range(8))
def test_clear_squares_are_taken_as_seen_whatever_their_symmetry(seed):
    rows = random_rows(np.random.default_rng(seed), 15)
    colours = seen(labels(rows))
    assert tuple(map("".join, colours.letters)) == rows
    assert not colours.unsure.any()


def test_mirror_images_settle_a_doubtful_square_on_a_symmetric_board_alone():
    corner = OUR_BOARD[0][0]
    doubt = {"plain" if corner == "." else corner: 0.4, "y" if corner != "y" else "g": 0.6}
    symmetric, lopsided = seen(labels(OUR_BOARD, **doubt)), seen(labels(LOPSIDED, **doubt))
    assert (symmetric.letters[0, 0], symmetric.unsure[0, 0]) == (corner, False)
    assert lopsided.unsure[0, 0]
    assert len(lopsided.choices(0, 0)) == 2


def test_mirror_images_that_share_a_doubt_about_their_ink_do_not_settle_it():
    shown, green = labels(OUR_BOARD), np.array([list(row) for row in OUR_BOARD]) == "g"
    shown.letters[green] = [0.001, 0.001, 0.157, 0.001, 0.84]
    colours = seen(shown)
    assert np.array_equal(colours.unsure, green)
    assert 0.8 < colours.certainty[green].max() < 0.9


def test_a_square_that_was_never_bare_is_guessed_from_its_mirror_images_and_stays_in_doubt():
    row, column = np.argwhere(np.array([list(row) for row in OUR_BOARD]) != ".")[0]
    bare = ALL.copy()
    bare[row, column] = False
    colours = seen(labels(OUR_BOARD), bare)
    assert colours.unsure[row, column]
    assert colours.choices(row, column)[0] == OUR_BOARD[row][column]
    assert sorted(colours.choices(row, column)) == sorted(LETTERS)
    assert not colours.with_picture(labels(OUR_BOARD), ~bare).unsure.any()


def test_the_same_doubt_seen_three_times_is_still_a_doubt_and_is_left_alone():
    shown = labels(LOPSIDED, r=0.8, y=0.2)
    colours = seen(shown).with_picture(shown, ALL)
    assert colours.worth_another_picture[0, 0]
    colours = colours.with_picture(shown, ALL)
    assert colours.choices(0, 0) == ("r", "y")
    assert not colours.worth_another_picture.any()
