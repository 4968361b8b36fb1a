import numpy as np
import pytest

from calibration.lattice.geometry import (
    CORNERS,
    NORMALS,
    STEPS,
    centres,
    nearest_cell,
    rigid,
    ring_around,
    turned_cell,
)
from calibration.lattice.model import Lattice, fit_correction
from calibration.profile import Marks
from calibration.warp import project

TILTED = np.array([[90, 12, 600], [-8, 78, 400], [0.012, -0.025, 1]])


def test_each_side_faces_its_neighbour():
    assert np.allclose(centres(STEPS), NORMALS)
    assert np.allclose(CORNERS + np.roll(CORNERS, -1, axis=0), NORMALS)


def test_point_inside_a_hexagon_belongs_to_its_cell():
    assert {nearest_cell(point) for point in centres([(-3, 2)]) + 0.95 * CORNERS} == {(-3, 2)}


def test_turning_a_cell_turns_its_centre():
    assert np.allclose(centres([turned_cell((2, -5), 2)]), project(rigid(degrees=120), centres([(2, -5)])))


def test_lattice_learns_the_perspective_as_the_layout_grows():
    rng, far = np.random.default_rng(0), centres([(4, 0)])
    cells = [(0, 0), *STEPS, *ring_around([(0, 0), *STEPS])]
    corners = {c: project(TILTED, centres([c]) + rng.normal(0, 0.02, 2) + 0.95 * CORNERS) for c in cells}
    rough = Lattice(rigid(600, 400, scale=85), corners)
    errors = [
        np.linalg.norm(project(each.frame, far) - project(TILTED, far)) for each in (rough, rough.refitted())
    ]
    assert errors[1] < 5 < 30 < errors[0]
    assert rough.refitted().width == pytest.approx(0.95, abs=0.01)


def test_next_tile_is_expected_to_drift_with_its_neighbour():
    lattice = Lattice(np.eye(3), {(0, 0): CORNERS, (1, 0): CORNERS + np.array([1.1, 0.2])})
    assert np.allclose(lattice.outline_of((2, 0)).mean(axis=0), (2.1, 0.2))


def test_one_moved_tile_does_not_bend_the_registration():
    points, motion = centres([(0, 0), *STEPS]), rigid(0.1, -0.05, 3)
    found = project(motion, points)
    found[2] += 0.4
    assert (
        abs(project(fit_correction(points, found, np.ones(7)), points) - project(motion, points)).max() < 0.01
    )


@pytest.mark.parametrize("second", [(0.5, 0.5), (1.2, 0.5), (float("nan"), 0.5)])
def test_marks_must_be_two_places_in_the_picture(second):
    with pytest.raises(ValueError, match="mark"):
        Marks((0.5, 0.5), second)
