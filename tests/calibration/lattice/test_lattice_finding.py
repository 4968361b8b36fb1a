from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import pytest

from calibration.errors import CalibrationError, Trouble
from calibration.lattice.centring import centred
from calibration.lattice.detector import TileDetector
from calibration.lattice.finding import find_lattice
from calibration.lattice.geometry import CORNERS, STEPS, centres, origin_of, ring_around
from calibration.lattice.model import Lattice
from calibration.warp import Pyramid
from companion.vision.faces import FaceReader
from companion.vision.hexagons.artwork import count_digits
from tools.render.fonts import bundled_fonts
from tools.render.hexagons.boxes import Pattern, invent_tile
from tools.render.hexagons.sample import plain_box
from tools.render.hexagons.scene import deal, invent_scene, steady_scene

PAIR = [(0, 0), (1, 0)]


def scene_on(table="planks", pattern=Pattern.WEDGES, **artwork):
    rng = np.random.default_rng(2)
    scene = steady_scene(rng, replace(plain_box(rng, pattern), **artwork), (1100, 900), 72, table)
    deal(scene)
    return scene


def find(picture):
    pyramid = Pyramid(picture)
    return centred(
        pyramid, find_lattice(pyramid, TileDetector(), partial(count_digits, FaceReader(), pyramid))
    )[0]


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


def test_a_tile_of_the_layout_that_the_network_misses_is_found_from_its_neighbours(monkeypatch):
    scene, search = scene_on("gingham"), TileDetector.find
    missed = scene.camera.to_pixels(np.array([(1.0, 0.0)]))

    def all_but_one(*arguments):
        return [frame for frame in search(*arguments) if np.linalg.norm(origin_of(frame) - missed) > 40]

    monkeypatch.setattr(TileDetector, "find", all_but_one)
    assert_finds(scene, [(-1, 0), (0, 0), (0, 1), (1, 0), (-1, 1)])


def test_a_cloth_whose_dots_read_as_zeros_is_no_layout():
    scene = invent_scene(np.random.default_rng(9100), bundled_fonts())
    assert_finds(scene, PAIR)


def test_squashed_and_shrunken_outlines_are_mended_by_the_artworks_symmetry():
    scene = scene_on(pattern=Pattern.STRIPS, line_width=0.03, rim_width=0, thickness=0.02)
    position = {cell: invent_tile(scene.rng, scene.box) for cell in PAIR}
    picture = Pyramid(scene.sensor.record(scene.photograph(position), scene.rng))
    inner = {cell: scene.camera.to_pixels(centres([cell]) + CORNERS * (0.93, 0.78)) for cell in PAIR}
    frame = cv2.findHomography(CORNERS, inner[0, 0])[0]
    lattice, _ = centred(picture, Lattice(frame, inner).refitted())
    corners = scene.camera.to_table(lattice.corners[0, 0])
    assert np.linalg.norm(corners[:3] - corners[3:], axis=1) == pytest.approx(1.12, rel=0.05)


def test_wedges_that_meet_at_a_corner_are_not_taken_for_a_tile():
    cells = [(0, 0), *STEPS]
    assert_finds(scene_on(hub_radius=0, line_width=0.02), cells + ring_around(cells), tilt=15)


def test_players_tiles_alone_are_no_start():
    scene = scene_on()
    for picture in (scene.photograph({}), np.zeros((300, 400, 3), np.uint8), np.zeros((2, 2, 3), np.uint8)):
        with pytest.raises(CalibrationError) as refusal:
            find(picture)
        assert refusal.value.trouble is Trouble.NO_STARTING_TILES
