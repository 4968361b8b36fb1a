"""Grounds, inks and artwork that invite a misnamed square or a missed tile."""

from dataclasses import replace

import numpy as np
import pytest

from companion.games.pieces import Cell
from companion.games.registry import GAMES
from companion.observation import Sight
from companion.vision.squares.reader import SquareReader
from companion.vision.squares.tiles import ANY_TILE
from tests import scenes
from tests.notation import across
from tests.threads import with_each_thread_count
from tools.render.camera import Light
from tools.render.paint import mix
from tools.render.squares.margins import HELD_OUT_MARGINS, coordinates
from tools.render.squares.other_games import TileSet
from tools.render.squares.tiles import Shadows, draw_tiles

INKS = {"r": (50, 45, 210), "g": (70, 160, 50), "y": (40, 205, 240), "b": (200, 110, 40)}
WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def painted(plain, paleness=0, **inks):
    table = scenes.table()
    paints = {letter: mix(ink, WHITE, paleness) for letter, ink in (INKS | inks).items()} | {".": plain}
    line = mix(plain, BLACK if max(plain) > 100 else WHITE, 0.5)
    table.repaint(replace(table.board_style, paints=paints, line=line, frame=line))
    return table


def begun(table, box=GAMES["algorix"].tiles):
    reader = SquareReader(box)
    reader.begin(scenes.picture(table))
    return reader


def occupied(observation):
    return {cell for cell, view in observation.cells.items() if view.sight is Sight.OCCUPIED}


@pytest.mark.parametrize(
    "plain",
    [(235, 235, 235), (200, 230, 240), (240, 225, 200), (25, 32, 20), (70, 105, 140)],
    ids=["white", "cream", "sky", "black", "brown"],
)
@pytest.mark.parametrize(
    ("lamp", "paleness"), [((1.0, 1.0, 1.0), 0.45), ((0.3, 0.36, 0.42), 0), ((0.9, 0.8, 0.72), 0.45)]
)
def test_squares_are_named_in_any_light_and_half_in_shadow(plain, lamp, paleness):
    table = painted(plain, paleness)
    table.light = Light(tint=lamp, shadow=0.45, shadow_edge=(0.2, 0, 0.02))
    assert begun(table).layout.board == scenes.OUR_BOARD


@pytest.mark.parametrize(
    ("plain", "inks"),
    [
        ((220, 220, 220), {"b": (190, 165, 80)}),
        ((220, 220, 220), {"y": (90, 220, 215)}),
        ((220, 220, 220), {"r": (60, 100, 215)}),
        ((206, 181, 175), {"b": (200, 140, 110)}),
        ((182, 142, 165), {"y": (79, 170, 185)}),
        ((40, 175, 225), {"y": (130, 250, 255)}),
    ],
    ids=["teal blue", "lime yellow", "orange red", "blue on blue", "yellow on lilac", "yellow on yellow"],
)
def test_an_awkward_colour_is_named_rightly_or_else_doubted(plain, inks):
    reader = begun(painted(plain, **inks))
    wrong = {
        Cell(column, row)
        for row, letters in enumerate(reader.layout.board)
        for column, letter in enumerate(letters)
        if letter != scenes.OUR_BOARD[row][column]
    }
    assert wrong <= reader.unsure_squares.keys()
    assert len(reader.unsure_squares) < 25


def test_a_square_under_a_tile_is_doubted_until_it_is_seen():
    table, tiles = scenes.table(), across("A1", "1+1=2")
    table.lay(tiles, upright=True)
    reader = begun(table)
    assert reader.unsure_squares.keys() == {tile.cell for tile in tiles}
    table.lift(tiles)
    reader.look(scenes.picture(table))
    assert (reader.unsure_squares, reader.layout.board) == ({}, scenes.OUR_BOARD)


@pytest.mark.parametrize("seed", range(4))
def test_blank_dominoes_on_artwork_are_seen_and_the_squares_in_their_shadow_are_not(seed):
    table, rng = scenes.edition(seed, [coordinates], logo=True), np.random.default_rng(seed)
    reader, squares = begun(table, ANY_TILE), [(column, 7) for column in range(4, 10)]
    style = replace(table.tile_style, width=0.96, rounding=0.15, thickness=0.3, ring=False)
    tiles = TileSet("dominoes", style, ((235, 240, 240),), (235, 240, 240), 0.02).laid(rng, squares)
    blanks = [replace(tile, emblem=None) for tile in tiles.values()]
    canvas = table.flat()
    draw_tiles(canvas, blanks, table.camera.lean, Shadows((0.4, 2.0), 0.55, 0.08))
    observation = reader.look(table.sensor.record(table.seen(canvas), rng))
    assert occupied(observation) == {Cell(*square) for square in squares}


def test_a_picture_is_read_alike_to_the_last_bit_with_any_number_of_threads():
    table = scenes.edition(3, HELD_OUT_MARGINS)
    first = scenes.picture(table)
    table.lay(across("F8", "1+1=2"), upright=True)
    second = scenes.picture(scenes.aimed(table, roll=8))

    def read():
        reader = SquareReader(ANY_TILE)
        reader.begin(first)
        seen = reader.look(second)
        views = {cell: (view.sight, view.certainty, view.readings) for cell, view in seen.cells.items()}
        return reader.view.grid.nodes.tolist(), views, seen.questions, seen.unsure_squares

    one, two, five = with_each_thread_count(read)
    assert one == two == five
