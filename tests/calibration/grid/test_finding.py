from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from calibration.errors import CalibrationError, Trouble
from calibration.grid import finding, lattices
from calibration.grid.extent import exactly
from calibration.grid.finding import find_board, snapped
from calibration.grid.geometry import Grid
from calibration.grid.growth import SquareLattice, grow
from calibration.grid.labels import CellLabeller
from calibration.grid.seeds import Seed
from calibration.quality import Quality
from calibration.warp import Pyramid, Warp, corners_of
from tests import scenes
from tests.scenes import find_grid
from tools.render.camera import Light
from tools.render.paint import mix, table_top
from tools.render.squares.boards import random_rows
from tools.render.squares.editions import Edition
from tools.render.squares.margins import HARDER_MARGINS, HELD_OUT_MARGINS, TRAINING_MARGINS


def error_in_cells(grid, table):
    """Of the worst corner, whichever side was taken for the top."""
    found = table.camera.to_table(grid.nodes)
    truth = corners_of(grid.squares)
    return min(np.linalg.norm(np.rot90(found, quarters) - truth, axis=-1).max() for quarters in range(4))


@pytest.mark.parametrize(
    ("seed", "size", "tilt", "roll", "barrel"),
    [
        (1, 9, 0, 0, 0),
        (2, 14, 40, 10, 0),
        (3, 15, 25, 45, 0.06),
        (4, 19, 35, 200, 0.03),
        (5, 25, 20, 100, -0.02),
    ],
)
def test_finds_the_size_and_every_corner(seed, size, tilt, roll, barrel):
    table = scenes.table(seed, random_rows(np.random.default_rng(seed), size), cell_pixels=26)
    scenes.aimed(table, tilt=tilt, roll=roll, barrel=barrel)
    table.light = Light(tint=(0.7, 0.8, 0.9), shadow=0.5, glare=0.3)
    grid = find_grid(Pyramid(scenes.picture(table)))
    assert grid.shape == (size, size)
    assert error_in_cells(grid, table) < 0.12


@pytest.mark.parametrize("seed", range(6))
def test_a_bare_table_is_no_board(seed):
    with pytest.raises(CalibrationError) as raised:
        find_grid(Pyramid(table_top(np.random.default_rng(seed), (600, 800), 30)))
    assert raised.value.trouble is Trouble.NO_BOARD


def test_a_checked_cloth_is_no_board():
    rows, columns = np.indices((700, 930)) // 40
    cloth = np.repeat((80 + 120 * ((rows + columns) % 2)).astype(np.uint8)[..., None], 3, axis=2)
    with pytest.raises(CalibrationError):
        find_grid(Pyramid(cloth))


def test_a_board_that_runs_out_of_the_picture_is_not_taken_for_a_smaller_one():
    table = scenes.table(tilt=0)
    table.camera = replace(table.camera, target=(7.5, 13))
    picture = Pyramid(scenes.picture(table))
    grid = find_grid(picture)
    assert grid.shape == (15, 15)
    with pytest.raises(CalibrationError) as raised:
        Quality.measure(picture, grid, grid.rectify(picture, 48)).require_readable()
    assert raised.value.trouble is Trouble.CUT_OFF


@pytest.mark.parametrize(
    "margin",
    dict.fromkeys(TRAINING_MARGINS + HARDER_MARGINS + HELD_OUT_MARGINS),
    ids=lambda margin: margin.__name__,
)
def test_what_is_printed_round_the_squares_is_no_part_of_the_board(margin):
    table = scenes.edition(len(margin.__name__), [margin])
    found = find_board(Pyramid(scenes.picture(table)), CellLabeller())
    assert found.grid.shape == (15, 15)
    assert error_in_cells(found.grid, table) < 0.15


def test_faint_lines_among_bold_digits_are_mostly_found_and_never_mistaken_without_a_doubt():
    right = 0
    for seed in range(10):
        table = scenes.table(seed, ("." * 9,) * 9, cell_pixels=50, tilt=25)
        puzzle = Edition.puzzle(np.random.default_rng(seed), table.paints, ())
        faint = replace(puzzle.style, line=mix(puzzle.style.paints["."], (0, 0, 0), 0.3), line_width=0.02)
        table.reprint(replace(puzzle, style=faint, clues=1.0, heavy_every=3))
        with suppress(CalibrationError):
            found = find_board(Pyramid(scenes.picture(table)), CellLabeller())
            in_place = found.grid.shape == (9, 9) and error_in_cells(found.grid, table) < 0.15
            assert in_place or found.in_doubt, seed
            right += in_place
    assert right > 5


def test_a_board_that_fills_the_picture_is_found():
    table = scenes.table(tilt=0)
    corners = table.camera.to_pixels(np.array([(-0.1, -0.1), (15.1, 15.1)]))
    (left, top), (right, bottom) = corners.round().astype(int)
    assert find_grid(Pyramid(scenes.picture(table)[top:bottom, left:right])).shape == (15, 15)


def test_a_lattice_that_is_askew_gives_way_to_a_later_one_that_is_true(monkeypatch):
    table = scenes.table(tilt=0)
    picture = Pyramid(scenes.picture(table))
    true = find_grid(picture)
    askew = Warp(true.warp.homography @ [[1, 0, 0], [0.06, 0.88, -0.4], [0, 0, 1]])
    offered = [SquareLattice(askew, (0, 0, 15, 17)), SquareLattice(true.warp, true.squares)]
    monkeypatch.setattr(finding, "lattices_anywhere", lambda *_: offered)
    assert error_in_cells(find_grid(picture), table) < 0.15


@pytest.mark.parametrize("steps", [(1, 1.5), (1.5, 1), (1, 1 / 3)])
def test_a_lattice_with_one_wrong_step_is_tried_again_with_square_cells(steps, monkeypatch):
    table = scenes.table(tilt=10)
    picture = Pyramid(scenes.picture(table))
    from_the_middle = find_grid(picture).warp.homography @ [[1, 0, 7], [0, 1, 7], [0, 0, 1]]
    wrong = Seed(1, Warp(from_the_middle @ np.diag([*steps, 1])))
    monkeypatch.setattr(lattices, "seeds_everywhere", lambda _: [wrong])
    monkeypatch.setattr(
        lattices,
        "grow",
        lambda *given: SquareLattice(wrong.warp, (-2, -2, 2, 2)) if wrong in given else grow(*given),
    )
    grid = find_grid(picture)
    assert grid.shape == (15, 15)
    assert error_in_cells(grid, table) < 0.15


def test_a_known_size_is_kept_to():
    picture = Pyramid(scenes.picture(scenes.table()))
    assert find_board(picture, CellLabeller(), exactly(14, 14)).grid.shape == (14, 14)


def test_rough_corners_in_any_order_snap_to_the_lines():
    table = scenes.table()
    rough = table.camera.to_pixels(np.array([(15.2, 0.1), (0.1, -0.15), (14.9, 15.2), (-0.2, 15.1)]))
    grid = snapped(Pyramid(scenes.picture(table)), Grid.within(rough, 15, 15))
    assert error_in_cells(grid, table) < 0.08


def test_corners_that_enclose_nothing_are_refused():
    with pytest.raises(ValueError, match="enclose"):
        Grid.within(np.array([(0, 0), (100, 0), (0, 100), (10, 10)]), 15, 15)


def test_a_seed_at_half_the_size_of_the_squares_grows_into_the_board():
    table = scenes.table(rows=random_rows(np.random.default_rng(1), 11), cell_pixels=44)
    picture = Pyramid(scenes.picture(table))
    halves = find_grid(picture).warp.homography @ [[0.5, 0, 5], [0, 0.5, 5], [0, 0, 1]]
    left, top, right, bottom = grow(picture, Seed(1.0, Warp(halves))).window
    assert (right - left, bottom - top) == (11, 11)


def test_an_oblong_board_is_in_doubt_unless_its_size_was_given():
    picture = Pyramid(scenes.picture(scenes.table(rows=scenes.OUR_BOARD[2:-2])))
    found, told = find_board(picture, CellLabeller()), find_board(picture, CellLabeller(), exactly(15, 11))
    assert (found.grid.shape, found.in_doubt) == ((11, 15), True)
    assert (told.grid.shape, told.in_doubt) == ((11, 15), False)
