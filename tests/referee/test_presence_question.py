import pytest

from companion.games.pieces import Cell, Tile
from companion.games.questions import Doubt, Question
from companion.observation import CellView, Reading, Sight
from companion.referee.likeliest_move import presence_question

CELL, THREE = Cell(5, 7), Tile("3")


@pytest.mark.parametrize(
    ("sight", "certainty", "confidence", "asked"),
    [
        pytest.param(Sight.OCCUPIED, 0.7, 1.0, True, id="a faint tile"),
        pytest.param(Sight.OCCUPIED, 0.99, 0.4, False, id="a sure tile with an unsure face"),
        pytest.param(Sight.EMPTY, 0.6, 1.0, True, id="a square that may hold a tile"),
        pytest.param(Sight.EMPTY, 0.6, 0.1, False, id="a flicker that looks like no tile"),
        pytest.param(Sight.HIDDEN, 0.6, 1.0, False, id="a hand"),
    ],
)
def test_only_doubt_about_a_tile_being_there_is_asked(sight, certainty, confidence, asked):
    view = CellView(sight, (Reading(THREE, confidence),), certainty=certainty)
    expected = Question(Doubt.IS_THERE_A_TILE, (CELL,), (THREE,)) if asked else None
    assert presence_question(CELL, view) == expected
