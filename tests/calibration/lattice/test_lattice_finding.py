from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from calibration.errors import CalibrationError, Trouble
from calibration.lattice.centring import centred
from calibration.lattice.finding import find_lattice
from calibration.lattice.geometry import STEPS, ring_around
from calibration.warp import Pyramid
from companion.vision.faces import FaceReader
from companion.vision.hexagons.artwork import count_digits
from tools.render.hexagons.boxes import Pattern, invent_tile
from tools.render.hexagons.sample import plain_box
from tools.render.hexagons.scene import deal, steady_scene

PAIR = [(0, 0), (1, 0)]


def scene_on(table="planks", pattern=Pattern.WEDGES, **artwork):
    rng = np.random.default_rng(2)
    scene = steady_scene(rng, replace(plain_box(rng, pattern), **artwork), (1100, 900), 72, table)
    deal(scene)
    return scene


def find(picture):
    pyramid = Pyramid(picture)
    return centred(pyramid, find_lattice(pyramid, partial(count_digits, FaceReader(), pyramid)))[0]


def assert_finds(scene, cells, **camera):
    scene.camera = replace(scene.camera, **camera)
    position = {cell: invent_tile(scene.rng, scene.box) for cell in cells}
    lattice = find(scene.sensor.record(scene.photograph(position), scene.rng))
    found = scene.camera.to_table(np.array(list(lattice.corners.values())))
    true = np.array([scene.lying(*item).centre for item in position.items()])
    assert len(found) == len(true)
    assert np.linalg.norm(found.mean(axis=1)[:, None] - true, axis=-1).min(axis=0).max() < 0.05
    # Corner to corner. A tilted camera sees the flank and its shadow too.
    assert np.linalg.norm(found[:, 0] - found[:, 3], axis=-1) == pytest.approx(1.12, rel=0.1)


@pytest.mark.parametrize("table", ["plain", "matching", "stone", "dots", "gingham"])
def test_starting_tiles_are_told_from_racks_and_stock_on_any_table(table):
    assert_finds(scene_on(table), PAIR, tilt=30, seat=50)


@pytest.mark.parametrize("second", [(1, 1), (2, 0)])
def test_starting_tiles_need_not_touch(second):
    assert_finds(scene_on(), [(0, 0), second])


def test_hexagon_printed_inside_the_edge_is_not_taken_for_it():
    assert_finds(scene_on(pattern=Pattern.STRIPS, plain=np.full(3, 20.0), rim_width=0), PAIR)


def test_wedges_that_meet_at_a_corner_are_not_taken_for_a_tile():
    cells = [(0, 0), *STEPS]
    assert_finds(scene_on(hub_radius=0, line_width=0.02), cells + ring_around(cells), tilt=15)


def test_players_tiles_alone_are_no_start():
    scene = scene_on()
    for picture in (scene.photograph({}), np.zeros((300, 400, 3), np.uint8), np.zeros((2, 2, 3), np.uint8)):
        with pytest.raises(CalibrationError) as refusal:
            find(picture)
        assert refusal.value.trouble is Trouble.NO_STARTING_TILES
