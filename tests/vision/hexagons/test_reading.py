import numpy as np
import pytest

from companion.games.pieces import Cell
from companion.games.questions import Doubt
from companion.observation import SURE
from companion.vision.hexagons import HexagonReader
from tests.threads import with_each_thread_count
from tools.render.camera import Light
from tools.render.hexagons.boxes import Facing, Pattern
from tools.render.hexagons.sample import PALETTE

NEXT = Cell(0, 1)


def palette_with(**colours):
    return {name: np.array(colour, float) for name, colour in (PALETTE | colours).items()}


def assert_reads(table, view, text):
    assert view.readings[0].piece == table.tile(text)
    assert min(view.readings[0].confidence, view.certainty) >= SURE


@pytest.mark.parametrize("pattern", list(Pattern))
def test_artwork_is_learnt_from_the_starting_tiles(table_with, pattern):
    table = table_with(pattern).begin()
    assert_reads(table, table.show(NEXT, "g2 r4 w0 y3 b5 r1"), "g2 r4 w0 y3 b5 r1")


@pytest.mark.parametrize("facing", list(Facing))
def test_unmarked_six_and_nine_are_told_apart_by_how_the_box_prints(table_with, facing):
    table = table_with(facing=facing).begin()
    assert_reads(table, table.show(NEXT, "g6 r9 y4 y9 b6 r2"), "g6 r9 y4 y9 b6 r2")


def test_tile_of_only_sixes_is_asked_about_when_it_could_lie_either_way_up(table_with):
    table = table_with(facing=Facing.ONE_WAY).begin()
    view = table.show(NEXT, "g6 r6 y6 w0 b6 r6")
    assert view.readings[0].confidence < SURE and view.doubt is Doubt.SIX_OR_NINE
    either = {table.tile("g6 r6 y6 w0 b6 r6"), table.tile("g9 r9 y9 w0 b9 r9")}
    assert {reading.piece for reading in view.readings[:2]} == either


def test_one_colour_may_span_sides_with_no_line_between(table_with):
    table = table_with(line_width=0, hub_radius=0, rim_width=0).begin()
    assert_reads(table, table.show(NEXT, "y1 y0 y3 y4 y5 y2"), "y1 y0 y3 y4 y5 y2")


def test_digit_on_white_counts(table_with):
    table = table_with(start=("r1 y2 g3 b4 r5 w3", "b2 g4 y5 r3 b1 g6"), digit_on_white=True).begin()
    assert_reads(table, table.show(NEXT, "w4 r2 w5 y3 b5 r1"), "w4 r2 w5 y3 b5 r1")


def test_colours_first_seen_in_mid_game_get_their_own_names(table_with):
    table = table_with(start=("r1 y2 r3 y4 r5 y1", "y2 r4 y5 r3 r1 y6")).begin()
    assert_reads(table, table.show(NEXT, "b2 r4 w0 g3 b5 y1"), "b2 r4 w0 g3 b5 y1")


def test_colours_too_close_to_tell_apart_are_asked_about(table_with):
    twins = palette_with(orange=np.add(PALETTE["red"], (0, 2, 1)))
    table = table_with(start=("r1 y2 g3 b4 o5 w0", "b2 g4 y5 r3 o1 g6"), palette=twins).begin()
    view = table.show(NEXT, "g2 b4 w0 y3 o5 y1")
    assert view.readings[0].confidence < SURE
    assert {reading.piece.sides[4].colour for reading in view.readings[:2]} == {"red", "orange"}


def test_close_colour_is_not_taken_for_the_one_that_would_be_legal(table_with):
    table = table_with(palette=palette_with(orange=(50, 92, 216))).begin()
    view = table.show(Cell(1, -1), "g2 b4 o3 y3 b5 y1")
    assert view.readings[0].piece.sides[2].colour != "red" or view.readings[0].confidence < SURE


@pytest.mark.parametrize(
    "light",
    [
        Light(tint=(0.3, 0.38, 0.45)),
        Light(shadow=0.5, shadow_edge=(0.5, 0.0, 0.02)),
        Light(glare=0.35, glare_spot=(0.5, 0.5, 0.12)),
    ],
    ids=["dim and warm", "shadow", "glare"],
)
def test_colours_keep_their_names_when_the_light_changes(table, light):
    table.scene.light = light
    assert_reads(table, table.show(NEXT, "g2 r4 w0 y3 b5 r1"), "g2 r4 w0 y3 b5 r1")


def test_artwork_without_digits_is_said_to_be_unreadable(table_with):
    table = table_with(digit_height=0.02)
    views = table.reader.begin(table.picture()).cells.values()
    assert [view.doubt for view in views] == [Doubt.UNREADABLE] * 2
    assert all(view.readings[0].confidence < 0.1 for view in views)


def test_players_name_for_a_colour_is_used_from_then_on(table_with):
    table = table_with(palette=palette_with(orange=(170, 50, 130))).begin()
    assert table.lay(NEXT, "o2 r4 w0 y3 b5 r1").readings[0].piece.sides[0].colour == "purple"
    assert_reads(table, table.show(Cell(1, 1), "y1 o3 g2 o4 b5 r2"), "y1 o3 g2 o4 b5 r2")


def test_a_picture_is_read_alike_to_the_last_bit_with_any_number_of_threads(table_with):
    table = table_with()
    first = table.picture()
    second = table.picture(table.position | {NEXT: table.tile("g2 r4 w0 y3 b5 r1")}, roll=25)

    def read():
        reader = HexagonReader()
        reader.accept({cell: view.readings[0].piece for cell, view in reader.begin(first).cells.items()})
        return {
            cell: (view.sight, view.certainty, view.readings)
            for cell, view in reader.look(second).cells.items()
        }

    one, two, five = with_each_thread_count(read)
    assert len(one) == 3 and one == two == five
