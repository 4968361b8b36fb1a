import numpy as np
import pytest

from calibration.colours import name_squares
from tests.scenes import OUR_BOARD

INKS = {"r": (50, 45, 210), "g": (70, 160, 50), "y": (40, 205, 240), "b": (200, 110, 40)}


@pytest.mark.parametrize(
    "plain",
    [(235, 235, 235), (200, 230, 240), (240, 225, 200), (25, 32, 20)],
    ids=["white", "cream", "sky", "black"],
)
@pytest.mark.parametrize(
    "lamp", [(1.0, 1.0, 1.0), (0.3, 0.36, 0.42), (0.9, 0.8, 0.72)], ids=["day", "dim and warm", "cold"]
)
@pytest.mark.parametrize("paleness", [0, 0.45])
def test_squares_are_named_in_any_light_and_half_in_shadow(plain, lamp, paleness):
    inks = {letter: np.add(ink, paleness * np.subtract(255, ink)) for letter, ink in INKS.items()}
    paints = np.array([[inks.get(letter, plain) for letter in row] for row in OUR_BOARD]) * lamp
    paints[:, :7] *= 0.55
    names = name_squares(paints.astype(np.float32), np.ones((15, 15), bool))
    assert tuple(map("".join, names)) == OUR_BOARD


@pytest.mark.parametrize(
    "odd",
    [{"b": (172, 174, 90)}, {"y": (90, 220, 192)}, {"r": (60, 125, 215)}],
    ids=["teal blue", "lime yellow", "orange red"],
)
def test_a_colour_on_the_border_of_its_name_stays_whole_and_apart_from_its_neighbour(odd):
    inks = INKS | odd
    paints = np.array([[inks.get(letter, (220, 220, 220)) for letter in row] for row in OUR_BOARD])
    paints = paints + np.random.default_rng(0).normal(0, 2, paints.shape)
    names = name_squares(paints.astype(np.float32), np.ones((15, 15), bool))
    assert tuple(map("".join, names)) == OUR_BOARD


@pytest.mark.parametrize("symmetric", [True, False])
def test_a_burnt_out_square_is_named_from_its_mirror_image_on_a_symmetric_board(symmetric):
    letters = np.array([list(row) for row in OUR_BOARD])
    burnt = tuple(np.argwhere(letters != ".")[0])
    if not symmetric:
        letters[tuple(np.argwhere(letters == ".")[3])] = "r"
    paints = np.array([[INKS.get(letter, (220, 220, 220)) for letter in row] for row in letters], np.float32)
    paints[burnt] = 255
    assert name_squares(paints, np.ones((15, 15), bool))[burnt] == (letters[burnt] if symmetric else ".")


def test_a_pale_blue_that_glare_makes_paler_is_still_blue():
    inks = INKS | {"b": (200, 175, 160)}
    paints = np.array([[inks.get(letter, (175, 180, 175)) for letter in row] for row in OUR_BOARD]) * 0.5
    paints += 110 * np.exp(-((np.indices((15, 15)) - 1) ** 2).sum(axis=0) / 18)[..., None]
    assert tuple(map("".join, name_squares(paints.astype(np.float32), np.ones((15, 15), bool)))) == OUR_BOARD


def test_blue_squares_on_a_blue_board():
    inks = INKS | {"b": (200, 160, 148)}
    paints = np.array([[inks.get(letter, (206, 181, 175)) for letter in row] for row in OUR_BOARD])
    paints = paints + np.random.default_rng(0).normal(0, 0.7, paints.shape)
    assert tuple(map("".join, name_squares(paints.astype(np.float32), np.ones((15, 15), bool)))) == OUR_BOARD


def test_a_navy_board_with_colours_in_a_block_at_its_corner():
    rows = ("rg" + "." * 13, "gy" + "." * 13, *OUR_BOARD[2:])
    inks = INKS | {"g": (15, 150, 50)}
    paints = np.array([[inks.get(letter, (49, 41, 30)) for letter in row] for row in rows], np.float32)
    assert tuple(map("".join, name_squares(paints, np.ones((15, 15), bool)))) == rows


def test_yellow_squares_on_a_lilac_board_with_no_green_ones():
    rows = tuple(row.replace("g", ".") for row in OUR_BOARD)
    inks = INKS | {"y": (79, 141, 139)}
    paints = np.array([[inks.get(letter, (182, 142, 165)) for letter in row] for row in rows], np.float32)
    assert tuple(map("".join, name_squares(paints, np.ones((15, 15), bool)))) == rows
