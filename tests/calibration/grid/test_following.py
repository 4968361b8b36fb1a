from dataclasses import replace

import numpy as np
import pytest

from calibration.errors import CalibrationError, Trouble
from calibration.grid import features, following
from calibration.grid.following import GridFollower
from calibration.warp import Pyramid, corners_of
from tests import scenes
from tests.notation import across
from tests.scenes import find_grid
from tools.render.paint import table_top


@pytest.fixture
def table():
    table = scenes.aimed(scenes.table(cell_pixels=28), tilt=10)
    table.lay(across("F8", "1+1=2"))
    return table


def follower_of(table):
    picture = Pyramid(scenes.picture(table))
    return GridFollower(picture, find_grid(picture))


@pytest.mark.parametrize(
    "pose",
    [{"roll": 90}, {"roll": 180}, {"roll": 40, "tilt": 35}, {"target": (8.5, 7.5)}, {"cell_pixels": 22}],
    ids=["quarter turn", "half turn", "steep", "one square aside", "further"],
)
def test_every_square_keeps_its_name_when_the_camera_moves(table, pose):
    follower = follower_of(table)
    table.camera = replace(table.camera, **pose)
    found = table.camera.to_table(follower.locate(Pyramid(scenes.picture(table))).nodes)
    assert np.abs(found - corners_of((0, 0, 15, 15))).max() < 0.1


def test_a_knock_that_slides_the_board_needs_no_search(table, monkeypatch):
    follower = follower_of(table)
    monkeypatch.setattr(following, "lattices", lambda *_: pytest.fail("it searched"))
    table.camera = replace(table.camera, target=tuple(np.add(table.camera.target, (0.5, -0.5))))
    found = table.camera.to_table(follower.locate(Pyramid(scenes.picture(table))).nodes)
    assert np.abs(found - corners_of((0, 0, 15, 15))).max() < 0.1


def test_an_arm_does_not_pull_the_grid(table):
    found = follower_of(table).locate(Pyramid(scenes.picture(table, arm_at=(9, 9))))
    assert np.abs(table.camera.to_table(found.nodes) - corners_of((0, 0, 15, 15))).max() < 0.1


def test_a_picture_of_something_else_is_refused(table):
    with pytest.raises(CalibrationError) as raised:
        follower_of(table).locate(Pyramid(table_top(np.random.default_rng(1), (700, 900), 30)))
    assert raised.value.trouble is Trouble.OTHER_TABLE


def test_tiles_that_were_never_accepted_still_show_which_way_a_symmetric_board_lies():
    table = scenes.aimed(scenes.table(cell_pixels=28), tilt=10)
    follower = follower_of(table)
    table.lay(across("F8", "1+1=2"))
    follower.locate(Pyramid(scenes.picture(table)))
    for roll in (170, 265, 80):
        table.camera = replace(table.camera, roll=roll)
        found = table.camera.to_table(follower.locate(Pyramid(scenes.picture(table))).nodes)
        assert np.abs(found - corners_of((0, 0, 15, 15))).max() < 0.1
        assert follower.turn_is_sure


def test_the_turn_of_a_bare_symmetric_board_is_known_only_while_the_camera_stays():
    table = scenes.aimed(scenes.table(cell_pixels=28), tilt=10)
    canvas = table.flat()
    canvas.pixels = np.mean([np.rot90(canvas.pixels, q) for q in range(4)], axis=0).astype(np.uint8)
    first = Pyramid(table.seen(canvas))
    follower = GridFollower(first, find_grid(first))
    follower.locate(first)
    assert follower.turn_is_sure
    table.camera = replace(table.camera, roll=70)
    follower.locate(Pyramid(table.seen(canvas)))
    assert not follower.turn_is_sure


def test_a_board_is_found_by_its_tiles_and_print_alone(table):
    table.lay(across("C3", "12x3=36"))
    first = Pyramid(scenes.picture(table))
    known = find_grid(first).rectify(first, features.SCALE)
    table.camera = replace(table.camera, roll=130, tilt=30)
    warp = features.warp_by_features(known, Pyramid(scenes.picture(table)), 28)
    middle = corners_of((4, 4, 11, 11))
    assert np.abs(table.camera.to_table(warp.to_pixels(middle)) - middle).max() < 0.3


@pytest.mark.parametrize("shift", [(0.5, 0), (0, 0.5), (0.45, 0.05)])
def test_a_camera_that_moves_by_half_a_square_is_not_taken_to_be_still(table, shift):
    table.repaint(replace(table.board_style, line=(20, 20, 20), line_width=0.14))
    follower = follower_of(table)
    table.camera = replace(table.camera, target=tuple(np.add(table.camera.target, shift)))
    found = table.camera.to_table(follower.locate(Pyramid(scenes.picture(table))).nodes)
    assert np.abs(found - corners_of((0, 0, 15, 15))).max() < 0.1
