import numpy as np
import pytest

from companion.vision.squares import changes
from companion.vision.squares.changes import Change, ChangeReader
from companion.vision.squares.reader import SquareReader
from companion.vision.squares.tiles import ANY_TILE
from tests import scenes
from tests.notation import across


@pytest.mark.parametrize("start", ["A1", "F8", "K15"])
def test_a_second_look_at_part_of_the_board_sees_what_one_at_all_of_it_would(start, monkeypatch):
    table, reader = scenes.table(), SquareReader(ANY_TILE)
    reader.begin(scenes.picture(table))
    before = reader.view.normalised
    table.lay(across(start, "1+1=2"))
    reader.look(scenes.picture(table))
    now, change_reader = reader.view.normalised, ChangeReader()

    def compared(doubtful):
        monkeypatch.setattr(changes, "_in_doubt", lambda *_, **__: doubtful.copy())
        return change_reader.compare(now, before)

    once = compared(np.zeros((15, 15), bool))
    laid = once.odds[..., Change.GAINED] > 0.5
    part, whole = compared(laid), compared(np.ones_like(laid))
    assert laid.sum() == 5
    assert np.allclose(part.tops[laid], whole.tops[laid], atol=1e-4)
    assert np.allclose(np.log(part.odds[laid]), np.log(whole.odds[laid]), atol=1e-2)
    assert not np.allclose(part.tops[laid], once.tops[laid], atol=1e-4)
    assert np.array_equal(part.odds[~laid], once.odds[~laid])
