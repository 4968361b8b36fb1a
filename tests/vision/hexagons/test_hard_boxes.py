"""Boxes and tables that each invite one kind of misreading."""

from dataclasses import replace

import numpy as np

from calibration.lattice.edge_template import EdgeTemplate
from calibration.lattice.geometry import rigid
from calibration.warp import Pyramid
from companion.games.pieces import Cell
from companion.observation import SURE
from companion.vision.faces import FaceReader
from companion.vision.hexagons.artwork import Artwork
from companion.vision.hexagons.frame_analysis import MANY_DIGITS, SOME_DIGITS
from companion.vision.hexagons.tiles import HexagonTileReader
from tools.render.hexagons.boxes import Facing, Pattern
from tools.render.hexagons.sample import plain_box
from tools.render.hexagons.tables import invent_table

NEXT, TILE = Cell(0, 1), "g2 r4 w0 y3 b5 r1"
MOSTLY_SPOKES = {
    "depth": 0.11,
    "plain": np.array([140.0, 180, 200]),
    "line_width": 0.035,
    "line_colour": np.full(3, 245.0),
    "hub_radius": 0.18,
    "hub_colour": np.full(3, 245.0),
    "rim_width": 0,
}


def test_look_alike_tiles_are_not_taken_for_each_other_after_half_a_turn(table_with):
    start = ("g1 b2 g3 b4 g5 b1", "g2 b4 g5 b3 g1 g6")
    table = table_with(Pattern.STRIPS, start, **MOSTLY_SPOKES).begin()
    view = table.show(NEXT, "g2 b4 g1 b3 b5 g1", roll=table.scene.camera.roll + 180)
    assert view.readings[0].piece == table.tile("g2 b4 g1 b3 b5 g1")


def test_mottled_table_bears_no_digits():
    box = plain_box(np.random.default_rng(0))
    stone = Pyramid(invent_table(np.random.default_rng(1), box, 80, "stone", 5).pixels)
    frames = [rigid(x, y, scale=80) for x in range(80, 720, 80) for y in (200, 400, 600)]
    reader = HexagonTileReader(
        FaceReader(), Artwork(0.31, 0.21, np.array([(0.0, 0.4)])), EdgeTemplate(stone, [])
    )
    sampled = [reader.sample(stone, (0, 0), frame) for frame in frames]
    assert max(seen_tile.faces[..., :10].sum() for seen_tile in sampled) > MANY_DIGITS
    assert max(seen_tile.digits_seen for seen_tile in sampled) < SOME_DIGITS


def test_tile_is_placed_by_its_digits_when_its_outline_misleads(table_with, monkeypatch):
    table = table_with().begin()
    edge_template = table.reader._tiles.edge_template
    placings = edge_template.placings

    def misled(picture, frame):
        for placing in placings(picture, frame):
            yield replace(placing, frame=placing.frame @ [[1, 0, 0], [0, 1, 0.12], [0, 0, 1]])
            yield placing

    monkeypatch.setattr(edge_template, "placings", misled)
    view = table.show(NEXT, TILE)
    assert view.readings[0].piece == table.tile(TILE) and view.readings[0].confidence >= SURE


def test_unmarked_sixes_are_sixes_in_a_box_that_has_shown_no_nine(table_with):
    table = table_with(start=("r6 y6 g3 b6 r5 y6", "b6 g4 y6 r6 b1 g6"), facing=Facing.ONE_WAY).begin()
    first, second = table.show(NEXT, "g6 r6 y6 w0 b6 r6").readings[:2]
    assert first.piece == table.tile("g6 r6 y6 w0 b6 r6") and first.confidence > 4 * second.confidence
