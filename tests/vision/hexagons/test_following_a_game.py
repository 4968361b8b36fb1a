from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.errors import CalibrationError, Trouble
from calibration.profile import Marks
from companion.games.pieces import Cell
from companion.games.questions import Advice
from companion.observation import SURE, Sight
from companion.vision.hexagons import HexagonReader

NEXT, TILE, OTHER_TILE = Cell(0, 1), "g2 r4 w0 y3 b5 r1", "y1 b3 g2 r4 b5 r2"


def sights(observation):
    return {cell: view.sight for cell, view in observation.cells.items()}


def digits(tile):
    return sorted(side.digit for side in tile.sides)


def test_unchanged_table_shows_the_known_tiles_without_readings(table):
    observation = table.reader.look(table.picture())
    assert sights(observation) == dict.fromkeys(table.position, Sight.OCCUPIED)
    assert not any(view.readings for view in observation.cells.values())


@pytest.mark.parametrize(
    "camera",
    [{"target": (1.2, 0.5)}, {"roll": 200, "tilt": 28, "seat": 70}, {"cell_pixels": 128, "roll": 95}],
    ids=["swayed", "turned and tilted", "closer"],
)
def test_tile_keeps_its_cell_and_sides_when_the_camera_moves(table, camera):
    assert table.show(NEXT, TILE, **camera).readings[0].piece == table.tile(TILE)


def test_picture_may_turn_on_its_side(table):
    picture = cv2.rotate(table.picture(table.position | {NEXT: table.tile(TILE)}), cv2.ROTATE_90_CLOCKWISE)
    assert table.reader.look(picture).cells[NEXT].readings[0].piece == table.tile(TILE)


def test_tile_that_was_not_accepted_leaves_no_trace(table):
    table.show(NEXT, TILE)
    assert table.show(NEXT, OTHER_TILE).readings[0].piece == table.tile(OTHER_TILE)


def test_undone_tile_is_read_again_while_it_still_lies_there(table):
    table.lay(NEXT, TILE)
    del table.position[NEXT]
    table.reader.accept(table.position)
    assert table.show(NEXT, TILE).readings[0].piece == table.tile(TILE)


def test_two_new_tiles_are_both_reported(table):
    new = {NEXT: table.tile(TILE), Cell(0, 2): table.tile(OTHER_TILE)}
    cells = table.reader.look(table.picture(table.position | new)).cells
    assert {cell: view.readings[0].piece for cell, view in cells.items() if view.readings} == new


def test_tile_that_touches_nothing_is_asked_about(table):
    assert table.show(Cell(-1, 2), TILE).certainty < SURE


def test_moved_tile_is_missing_from_one_cell_and_new_in_another(table):
    table.lay(NEXT, TILE)
    moved = dict(table.position)
    moved[Cell(1, -1)] = moved.pop(NEXT)
    cells = table.reader.look(table.picture(moved)).cells
    assert cells[NEXT].sight is Sight.EMPTY
    assert cells[Cell(1, -1)].readings[0].piece == table.tile(TILE)


def test_missing_tile_stays_missing_after_the_picture_is_accepted(table):
    start = dict(table.position)
    table.lay(NEXT, TILE)
    table.reader.look(table.picture(start))
    table.reader.accept(table.position)
    assert table.reader.look(table.picture(start)).cells[NEXT].sight is Sight.EMPTY


def test_nudged_tile_is_followed_in_silence(table):
    table.lay(NEXT, TILE)
    key = NEXT, table.tile(TILE)
    lying = table.scene.laid[key]
    table.scene.laid[key] = replace(lying, centre=np.add(lying.centre, (-0.06, 0.1)), degrees=7)
    view = table.reader.look(table.picture()).cells[NEXT]
    assert (view.sight, view.readings) == (Sight.OCCUPIED, ())


@pytest.mark.parametrize("other", ["r1 g2 r4 w0 y3 b5", OTHER_TILE], ids=["turned", "swapped"])
def test_older_tile_that_changes_is_read_again(table, other):
    table.lay(NEXT, TILE)
    assert table.show(NEXT, other).readings[0].piece == table.tile(other)


def test_hand_hides_tiles_and_lays_none(table):
    table.lay(NEXT, TILE)
    observation = table.reader.look(table.picture(hand_over=Cell(0, 0)))
    assert Sight.HIDDEN in (observation.cells[cell].sight for cell in table.position)
    assert Sight.EMPTY not in sights(observation).values()
    assert not any(view.readings for view in observation.cells.values())


def test_blurred_dark_and_foreign_pictures_are_refused_and_the_game_goes_on(table):
    picture = table.picture()
    foreign = cv2.resize(np.random.default_rng(0).integers(0, 255, (12, 16, 3), np.uint8), (800, 640))
    for bad, trouble in [
        (cv2.GaussianBlur(picture, (0, 0), 6), Trouble.BLURRED),
        (picture // 20, Trouble.TOO_DARK),
        (foreign, Trouble.OTHER_TABLE),
        (foreign[:3, :3], Trouble.OTHER_TABLE),
    ]:
        with pytest.raises(CalibrationError) as refusal:
            table.reader.look(bad)
        assert refusal.value.trouble is trouble
    assert table.show(NEXT, TILE).readings[0].piece == table.tile(TILE)


def test_players_are_warned_before_the_layout_leaves_the_picture(table):
    assert Advice.NEAR_EDGE not in table.reader.look(table.picture()).advice
    assert Advice.NEAR_EDGE in table.reader.look(table.picture(target=(0.5, 2.3), roll=0)).advice


def test_evidence_is_cropped_to_the_layout(table):
    picture = table.picture()
    evidence = table.reader.look(picture).evidence
    assert evidence.picture.size < picture.size / 3
    corners = np.concatenate([evidence.outlines[cell] for cell in table.position])
    assert (corners > 0).all() and (corners < evidence.picture.shape[1::-1]).all()


def test_play_area_takes_in_the_next_tile_and_not_the_far_table(table):
    places = table.scene.camera.to_pixels(np.array([(2.4, 0.0), (3.8, 0.0)]))
    assert [cv2.pointPolygonTest(table.reader.play_area, place, False) for place in places] == [1, -1]


def test_game_under_way_is_read_whole(table_with):
    table = table_with()
    table.position |= {
        NEXT: table.tile(TILE),
        Cell(1, 1): table.tile(OTHER_TILE),
        Cell(-1, 2): table.tile(TILE),
    }
    views = table.reader.begin(table.picture(tilt=20)).cells.values()
    assert sorted(digits(view.readings[0].piece) for view in views) == sorted(
        map(digits, table.position.values())
    )
    assert len(table.reader.layout.start) == 2


def test_resumed_game_keeps_its_cells_and_reports_the_extra_tile(table_with):
    table = table_with()
    known = {Cell(cell.column + 4, cell.row - 7): tile for cell, tile in table.position.items()}
    cells = table.reader.begin(table.picture(table.position | {NEXT: table.tile(TILE)}), known).cells
    assert {cell: view.readings[0].piece for cell, view in cells.items() if view.readings} == {
        Cell(4, -6): table.tile(TILE)
    }


def test_another_game_is_not_resumed(table_with):
    table = table_with()
    known = {Cell(0, 0): table.tile("r7 r8 r7 r8 r7 r8"), Cell(1, 0): table.tile(TILE)}
    with pytest.raises(CalibrationError) as refusal:
        table.reader.begin(table.picture(), known)
    assert refusal.value.trouble is Trouble.OTHER_TABLE


def test_roughly_marked_starting_tiles_are_read(table_with):
    table = table_with()
    first, second = table.scene.camera.to_pixels(np.array([(0.07, -0.05), (1.04, 0.06)])) / (800, 640)
    reader = HexagonReader(marks=Marks(tuple(first), tuple(second)))
    reader.begin(table.picture())
    assert {placement.cell: placement.piece for placement in reader.layout.start} == table.position
