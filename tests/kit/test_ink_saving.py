"""The ink-saving box, measured on rendered pages."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

from companion.games.pieces import SQUARE_COLOURS, Cell
from companion.games.registry import GAMES
from companion.kit import Paper, board, hexagons, squares
from tests.kit.test_pages import GROUNDS, printout, rgb, text_at
from tools.benchmarks.printed_kit import InkSavingPrintout, ink_used
from tools.render.printed import PIXELS_PER_MM


@cache
def ink_saving(game):
    return InkSavingPrintout(GAMES[game], Paper.A4)


@pytest.fixture
def algorix():
    return ink_saving("algorix")


def white_share(picture):
    return (picture.min(axis=-1) > 235).mean()


def colour_of(pixel):
    return min(GROUNDS, key=lambda name: np.abs(rgb(GROUNDS[name]) - pixel[::-1]).sum())


@pytest.mark.parametrize(("name", "most"), [("algorix", 0.42), ("hexaminos", 0.55)])
def test_it_takes_far_less_ink(name, most):
    ordinary, saving = ink_used(printout(name, Paper.A4)), ink_used(ink_saving(name))
    assert saving < most * ordinary


def test_square_tiles_are_mostly_white_with_their_colour_on_both_faces_and_their_sign(algorix):
    found = Counter()
    for index in range(134):
        sheet, place = divmod(index, len(squares.PLACES))
        x, y = squares.PLACES[place]
        faces = [algorix.cut(2 * sheet + back, (-x if back else x, y), 19, 19) for back in (0, 1)]
        assert min(map(white_share, faces)) > 0.45
        borders = [face[len(face) // 2, 3] for face in faces]
        colours = {colour_of(pixel) if np.ptp(pixel) > 30 else "white" for pixel in borders}
        found[*colours, text_at(algorix, 2 * sheet, (x + 6.3, y - 6.4), 0.6)] += 1
    assert found == {
        ("red", "+"): 30,
        ("green", "−"): 30,
        ("yellow", "×"): 10,
        ("blue", "÷"): 10,
        ("white", "="): 50,
        ("white", ""): 4,
    }


def test_squares_are_mostly_white_and_bordered_in_their_colours(algorix):
    whole, side = algorix.board(), round(board.SQUARE * PIXELS_PER_MM)
    for row, column in np.ndindex(15, 15):
        top, left = (round(board.BORDER * PIXELS_PER_MM) + n * side for n in (row, column))
        square = whole[top : top + side, left : left + side]
        assert white_share(square) > 0.7
        letter = algorix.game.layout.square(Cell(column, row))
        assert colour_of(square[side // 2, 3]) == SQUARE_COLOURS.get(letter, "white")


def test_hexagons_are_mostly_white_with_each_side_s_colour_at_its_edge():
    kit = ink_saving("hexaminos")
    angles = np.radians(hexagons.FIRST_SIDE - 60 * np.arange(6))
    for index, tile in enumerate(kit.game.contents):
        face, mask, _turn = kit.piece(tile)
        assert white_share(face[mask > 0]) > 0.45
        sheet, place = divmod(index, len(hexagons.PLACES))
        edges = hexagons.PLACES[place] + 18.9 * np.column_stack([np.cos(angles), np.sin(angles)])
        seen = [colour_of(kit.cut(sheet, edge, 0.25, 0.25)[0, 0]) for edge in edges]
        assert seen == [side.colour for side in tile.sides]
