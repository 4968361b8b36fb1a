import numpy as np
import pytest

from companion.games.pieces import Colour
from companion.games.registry import GAMES
from companion.vision.faces import FACES, TURNS, FaceReader
from companion.vision.squares.tiles import SquareTileReader, TileLooks


@pytest.mark.parametrize("chance_of_equals", [0.6, 0.99])
def test_the_first_equals_sign_shows_what_white_is_on_a_brown_board_under_a_cold_lamp(chance_of_equals):
    faces = np.zeros((2, TURNS, len(FACES)), np.float32)
    faces[0, 0, FACES.index("4")] = 1
    faces[1, 0, [FACES.index("="), FACES.index("2")]] = chance_of_equals, 1 - chance_of_equals
    paints, plain = np.full((2, 3), (92.0, 81, 76)), np.full((2, 3), (-0.24, 0.06, 0.18))
    reader = SquareTileReader(GAMES["algorix"].tiles, FaceReader())
    (readings, _), _ = reader.read(TileLooks(None, faces, None, paints, plain), np.ones(2, bool))
    assert readings[0].piece.colour is Colour.WHITE
