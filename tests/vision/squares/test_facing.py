import numpy as np
import pytest

from companion.vision.faces import TURNS
from companion.vision.squares.facing import Facing


@pytest.mark.parametrize("turn", [1, 2, 3, 5, 6, 7])
def test_the_other_tiles_of_a_move_never_tell_a_turned_six_from_a_nine(turn):
    prior = Facing().prior(np.eye(TURNS)[[turn] * 4])[0]
    assert prior[turn] == pytest.approx(prior[(turn + TURNS // 2) % TURNS])
    assert prior[turn] > 0.1


def test_among_upright_tiles_a_six_is_upright():
    prior = Facing().prior(np.eye(TURNS)[[0] * 4])[0]
    assert prior[0] > 50 * prior[TURNS // 2]
