from dataclasses import replace

import numpy as np
import pytest

from calibration.errors import CalibrationError, Trouble
from calibration.grid.finding import find_grid
from calibration.grid.following import GridFollower
from calibration.warp import Pyramid, corners_of
from tests import scenes
from tests.notation import across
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


def test_an_arm_does_not_pull_the_grid(table):
    found = follower_of(table).locate(Pyramid(scenes.picture(table, arm_at=(9, 9))))
    assert np.abs(table.camera.to_table(found.nodes) - corners_of((0, 0, 15, 15))).max() < 0.1


def test_a_picture_of_something_else_is_refused(table):
    with pytest.raises(CalibrationError) as raised:
        follower_of(table).locate(Pyramid(table_top(np.random.default_rng(1), (700, 900), 30)))
    assert raised.value.trouble is Trouble.OTHER_TABLE
