from dataclasses import dataclass

import numpy as np
import pytest

from calibration.lattice.palette import NamedColour, Palette
from calibration.profile_files import ProfileFormat
from companion.games.pieces import Cell
from companion.observation import SURE
from companion.vision.hexagons import HexagonReader
from tests.vision.hexagons.test_palette_hypotheses import Game
from tools.render.camera import Light
from tools.render.hexagons.sample import PALETTE

TWO = Palette((NamedColour("red", ((200, 40, 40),)), NamedColour("blue", ((40, 60, 200),))))


def colours(tile):
    return [side.colour for side in tile.sides]


def test_palette_holds_the_colours_as_they_look_and_grows_with_the_game(table_with):
    table = table_with(start=("r1 y2 r3 y4 r5 w0", "y2 r4 y5 r3 r1 y6")).begin()
    assert table.reader.palette.names == ("red", "yellow", "white")
    table.lay(Cell(0, 1), "b2 r4 w0 g3 b5 y1")
    palette = table.reader.palette
    assert palette.names == ("red", "yellow", "white", "blue", "green")
    for colour in palette.colours:
        assert np.allclose(colour.rgb, PALETTE[colour.name][::-1], atol=35)


@pytest.mark.parametrize(
    "tint", [(1, 1, 1), (0.3, 0.42, 0.55), (1, 0.85, 0.65)], ids=["same", "warm", "cold"]
)
def test_players_names_are_used_under_any_lamp(table_with, tint):
    palette = table_with().begin().reader.palette.renamed("red", "cherry").renamed("blue", "red")
    table = table_with(start=("b1 b2 y3 r4 r5 y1", "y2 r4 y5 b3 b1 y6"))
    table.scene.light = Light(tint=tint)
    reader = HexagonReader(palette=palette)
    views = reader.begin(table.picture()).cells.values()
    assert all(view.readings[0].confidence >= SURE for view in views)
    read = sorted(name for view in views for name in colours(view.readings[0].piece))
    assert read == ["cherry"] * 3 + ["red"] * 4 + ["yellow"] * 5
    reader.accept({placement.cell: placement.piece for placement in reader.layout.start})
    assert reader.palette.names == palette.names


def test_colours_that_the_confirmed_tiles_lacked_are_found_later():
    palette = Game("rgrgrg", "grrggr").hypotheses.palette.renamed("red", "blue")
    game = Game("rgrgbb", "grrggr", lambda places: np.array([0.7, 0.85, 1]), palette)
    new = game.opening[0][4]
    assert game.opening[0][:4] == ("blue", "green") * 2 and new not in palette.names
    names, chance = game.lay({(0, 1): "wbrgbr"})
    assert names == ("white", new, "blue", "green", new, "blue") and chance >= SURE


def test_merged_colours_stay_one():
    tiles = "bnbrng", "rgbwnb"
    first = Game(*tiles)
    light, dark = first.opening[0][:2]
    game = Game(*tiles, palette=first.hypotheses.palette.merged(dark, light))
    assert game.opening[0] == tuple(light if name == dark else name for name in first.opening[0])
    names, chance = game.lay({(0, 1): "nbrgnb"})
    assert {names[0], names[1]} == {light} and chance >= SURE
    assert dark not in game.hypotheses.palette.names and not game.hypotheses.disputed


def test_pale_colour_that_the_players_named_is_never_the_white():
    tiles = "crdrdr", "rdrdrc"
    game = Game(*tiles, palette=Game(*tiles).hypotheses.palette.renamed("white", "cream"))
    assert game.opening[0][0] == "cream" and game.opening[1] >= SURE
    assert game.lay({(0, 1): "wcwdrd"})[0][:2] == ("white", "cream")


def test_removed_colour_frees_its_name():
    palette = Game("rgbrgb", "prgbwr").hypotheses.palette
    fewer = palette.without(palette.names[3])
    assert Game("rgbrgb", "brgbwr", palette=fewer).hypotheses.palette.names == fewer.names
    assert Game("rgbrgb", "prgbwr", palette=fewer).hypotheses.palette.names[-1] == palette.names[3]


def test_swapped_colours_keep_their_shades():
    swapped = TWO.swapped("red", "blue")
    assert (swapped.named("red").shades, swapped.names) == (TWO.named("blue").shades, TWO.names[::-1])


@pytest.mark.parametrize(
    ("edit", "error"),
    [
        (lambda: TWO.renamed("red", "blue"), ValueError),
        (lambda: TWO.renamed("red", " "), ValueError),
        (lambda: TWO.merged("red", "red"), ValueError),
        (lambda: TWO.without("green"), KeyError),
        (lambda: NamedColour("red", ((256, 0, 0),)), ValueError),
    ],
)
def test_impossible_edit_is_refused(edit, error):
    with pytest.raises(error):
        edit()


def test_palette_survives_a_json_file(tmp_path):
    @dataclass(frozen=True)
    class Kept:
        palette: Palette

    kept, form = Kept(TWO.merged("red", "blue")), ProfileFormat(Kept, "kept", 1)
    form.save(kept, tmp_path / "kept.json")
    assert form.load(tmp_path / "kept.json") == kept
