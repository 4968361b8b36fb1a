import numpy as np

from companion.games.pieces import Colour
from companion.observation import SURE
from companion.vision.squares.tile_colours import COLOURS, TileColours

# A white tile and a blue one, on a brown board under a cold lamp.
PAINTS, PLAIN = np.array([(92.0, 81, 76), (74, 29, 17)]), np.full((2, 3), (-0.24, 0.06, 0.18))


def test_with_no_white_to_go_by_only_a_strong_colour_is_sure():
    white, blue = TileColours().odds(PAINTS, PLAIN, np.array([False, False]))
    assert white.max() < SURE < blue[COLOURS.index(Colour.BLUE)]


def test_an_equals_sign_settles_what_is_white():
    white, blue = TileColours().odds(PAINTS, PLAIN, np.array([True, False]))
    assert min(white[COLOURS.index(Colour.WHITE)], blue[COLOURS.index(Colour.BLUE)]) > SURE
