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


def test_a_blue_that_a_warm_lamp_turns_to_teal_is_not_split_from_its_kind():
    inks = {**INKS, "b": (172, 174, 90)}
    paints = np.array([[inks.get(letter, (220, 220, 220)) for letter in row] for row in OUR_BOARD])
    paints = paints + np.random.default_rng(0).normal(0, 2, paints.shape)
    names = name_squares(paints.astype(np.float32), np.ones((15, 15), bool))
    assert tuple(map("".join, names)) == OUR_BOARD
