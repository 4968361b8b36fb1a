import pytest

from companion.games.cells import cell_name, square_named
from companion.games.pieces import Cell, Tile
from companion.games.position import Tiles
from tests.notation import across


def test_positions_that_branch_from_one_another_stay_apart():
    first = Tiles(across("A1", "1"))
    longer, other = first.including(across("B1", "2")), first.including(across("B1", "34"))
    replaced = longer.including(across("A1", "9"))
    faces = ["".join(tile.face for tile in tiles.values()) for tiles in (first, longer, other, replaced)]
    assert faces == ["1", "12", "134", "92"]
    assert Cell(1, 0) not in first
    assert first == {Cell(0, 0): Tile("1")}


@pytest.mark.parametrize(("name", "cell"), [("A1", (0, 0)), ("Z10", (25, 9)), ("AA0", (26, -1))])
def test_cells_are_named_as_in_a_spreadsheet(name, cell):
    assert square_named(f" {name.lower()} ") == cell
    assert cell_name(Cell(*cell)) == name
