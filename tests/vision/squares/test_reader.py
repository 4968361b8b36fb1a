from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.errors import CalibrationError, Trouble
from calibration.profile import Corners, Profile
from companion.games.cells import square_named
from companion.games.questions import Advice, Doubt
from companion.games.registry import GAMES
from companion.observation import SURE, Sight
from companion.vision.squares import reader as reader_module
from companion.vision.squares.reader import SquareReader
from tests import scenes
from tests.notation import across, down
from tools.render.camera import Light

FIRST = across("E8", "47+5=52", "gwrywbr")
EVERY_FACE = across("C3", "0123456789", "rgybwrgybw") + across("C5", "+-x/=?", "rgybw")


def reader_of(table, box="algorix"):
    reader = SquareReader(GAMES[box].tiles)
    reader.begin(scenes.picture(table))
    return reader


def new_tiles(observation):
    views = observation.cells.items()
    return {
        cell: view.readings[0].piece for cell, view in views if view.sight is Sight.OCCUPIED and view.readings
    }


def pieces(placements):
    return {placement.cell: placement.piece for placement in placements}


def under_way(table):
    reader = reader_of(table)
    table.lay(FIRST, upright=True)
    assert new_tiles(reader.look(scenes.picture(table))) == pieces(FIRST)
    reader.accept(pieces(FIRST))
    return reader


@pytest.mark.parametrize("seed", range(6))
def test_reads_every_face_and_colour_of_a_box_with_half_the_board_in_shadow(seed):
    table = scenes.table(seed, tilt=25)
    reader = under_way(table)
    table.lay(EVERY_FACE)
    table.light = Light(tint=(0.65, 0.78, 0.9), shadow=0.5, shadow_edge=(0.3, -0.05, 0.02))
    assert new_tiles(reader.look(scenes.picture(table))) == pieces(EVERY_FACE)
    assert reader.layout.board == scenes.OUR_BOARD


@pytest.mark.parametrize("roll", [90, 180, 250])
def test_the_first_move_says_which_way_is_up(roll):
    rows = ("rg" + "." * 13, *scenes.OUR_BOARD[1:])
    assert under_way(scenes.aimed(scenes.table(rows=rows, cell_pixels=32), roll=roll)).layout.board == rows


def test_a_sign_on_a_square_of_its_own_colour_that_is_printed_with_that_sign():
    table = scenes.table(8, rows=tuple("." * 15 if row != 2 else "..rgyb........." for row in range(15)))
    assert table.board_style.printing == "sign"
    reader, signs = under_way(table), across("C3", "+-x/", "rgyb")
    table.lay(signs)
    assert new_tiles(reader.look(scenes.picture(table))) == pieces(signs)


@pytest.mark.parametrize("rounding", [0.2, 1.0], ids=["square tiles", "round tiles"])
def test_tiles_may_face_any_seat_and_an_unmarked_six_is_then_in_doubt(rounding):
    table = scenes.table(seats=True, cell_pixels=44)
    lettering = replace(table.tile_style.lettering, six_mark="none")
    table.tile_style = replace(table.tile_style, rounding=rounding, lettering=lettering, glyph_height=0.5)
    reader, turned = under_way(table), across("C3", "23457+x/=8", "rgybwrybwg")
    table.lay((*turned, *across("C5", "6666", "wwww")))
    observation = reader.look(scenes.picture(table))
    assert pieces(turned).items() <= new_tiles(observation).items()
    for sixes in (observation.cells[placement.cell] for placement in across("C5", "6666")):
        assert sixes.doubt is Doubt.SIX_OR_NINE
        assert sixes.readings[0].piece.face == "6" or sixes.readings[0].confidence < SURE


@pytest.mark.parametrize("dark_at_first", [False, True])
def test_a_board_that_is_only_just_dark_keeps_its_tiles_colours(dark_at_first, monkeypatch):
    table = scenes.table()
    style = table.board_style
    table.repaint(replace(style, paints=style.paints | {".": (100, 75, 50)}, line=(200, 200, 200)))
    monkeypatch.setattr(reader_module, "is_dark_board", lambda *_: dark_at_first)
    reader = under_way(table)
    monkeypatch.setattr(reader_module, "is_dark_board", lambda *_: not dark_at_first)
    table.lay(digits := across("C3", "12345", "wrgyb"))
    assert new_tiles(reader.look(scenes.picture(table))) == pieces(digits)


def test_a_black_board_in_a_dim_room_is_not_too_dark_to_read():
    table = scenes.table(rows=tuple("." * 15 if row % 7 else "y..y...y...y..y" for row in range(15)))
    style = replace(table.board_style, paints={**table.board_style.paints, ".": (12, 12, 12)})
    table.repaint(replace(style, line=(45, 45, 45), bevel=0, fold=0))
    table.light = Light(tint=(0.45, 0.45, 0.45))
    under_way(table)


def test_numbers_of_two_digits():
    table, numbers = scenes.table(cell_pixels=50), ("12", "21", "45", "70", "18", "36")
    reader = reader_of(table, "mathable")
    laid = [
        replace(p, piece=replace(p.piece, face=n))
        for p, n in zip(across("E8", "000000"), numbers, strict=True)
    ]
    table.lay(laid)
    assert new_tiles(reader.look(scenes.picture(table))) == pieces(laid)


def test_a_lifted_tile_is_empty_and_one_under_a_hand_is_hidden():
    table = scenes.table()
    reader = under_way(table)
    table.lift(FIRST[-1:])
    observation = reader.look(scenes.picture(table, arm_at=(6, 8)))
    assert observation.cells[square_named("K8")].sight is Sight.EMPTY
    assert observation.cells[square_named("C7")].sight is Sight.HIDDEN


def test_a_resumed_game_is_turned_to_agree_with_its_record():
    table, move = scenes.aimed(scenes.table(cell_pixels=34), roll=180), down("H9", "x2=10", "ywwrg")
    table.lay(FIRST + move)
    reader = SquareReader(GAMES["algorix"].tiles)
    assert pieces(move).items() <= new_tiles(reader.begin(scenes.picture(table), pieces(FIRST))).items()
    with pytest.raises(CalibrationError):
        reader.begin(scenes.picture(table), pieces(across("A1", "1+1=2")))


def test_small_squares_are_read_with_advice_and_tiny_ones_refused():
    reader = SquareReader(GAMES["algorix"].tiles)
    assert Advice.MOVE_CLOSER in reader.begin(scenes.picture(scenes.table(cell_pixels=22))).advice
    with pytest.raises(CalibrationError, match="move closer"):
        reader.begin(scenes.picture(scenes.table(cell_pixels=13)))


@pytest.mark.parametrize(
    ("spoil", "trouble"),
    [
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 4.5), Trouble.BLURRED),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 14), Trouble.BLURRED),
        (lambda picture: cv2.blur(picture, (19, 1)), Trouble.BLURRED),
        (lambda picture: (picture * 0.07).astype(np.uint8), Trouble.TOO_DARK),
    ],
    ids=["out of focus", "far out of focus", "shaken", "dark"],
)
def test_a_spoilt_picture_is_refused_with_its_cause_and_leaves_no_trace(spoil, trouble):
    table = scenes.table()
    reader = under_way(table)
    table.lay(EVERY_FACE)
    with pytest.raises(CalibrationError) as raised:
        reader.look(spoil(scenes.picture(table)))
    assert raised.value.trouble is trouble
    assert new_tiles(reader.look(scenes.picture(table))) == pieces(EVERY_FACE)


@pytest.mark.parametrize("roll", [0, 90])
def test_an_oblong_board_is_followed_from_its_corners_however_the_camera_turns(roll):
    rows = scenes.OUR_BOARD[2:-2]
    table = scenes.aimed(scenes.table(rows=rows, cell_pixels=34), roll=roll)
    corners = table.camera.to_pixels(np.array([(0, 0), (15, 0), (15, 11), (0, 11)]))
    columns, height = (11, 15) if roll else (15, 11)
    picked = Corners(table.camera.picture_size, tuple(map(tuple, corners)))
    reader = SquareReader(GAMES["algorix"].tiles, Profile(columns, corners=picked, rows=height))
    reader.begin(scenes.picture(table))
    laid = {}
    for move in (across("E6", "47+5=52", "gwrywbr"), down("H7", "x2=10", "ywwrg")):
        table.lay(move)
        assert new_tiles(reader.look(scenes.picture(table))) == pieces(move)
        reader.accept(laid := laid | pieces(move))
        table.camera = replace(table.camera, roll=table.camera.roll + 95)
    assert reader.layout.board == rows
