import cv2
import pytest

from calibration.errors import Trouble
from calibration.profile import Corners, Lesson, Profile
from calibration.shelf import Shelf
from companion.games.questions import Advice
from companion.match.match import Match
from companion.match.setup import Setup
from companion.samples import sample_photos
from companion.table.keeping import keep_calibration, keep_lessons
from companion.table.survey import Handles, Surveyor
from tests.scenes import OUR_BOARD

FOLDED = ((0.1, 0.1), (0.9, 0.1), (0.5, 0.2), (0.5, 0.9))


@pytest.fixture
def survey(tmp_path):
    return Surveyor(Match(Setup("algorix")), Shelf(tmp_path)).survey


@pytest.fixture
def picture():
    return cv2.imread(str(sample_photos("algorix")[0]))


def test_a_dim_or_distant_board_is_found_with_advice(survey, picture):
    assert survey(picture // 4).advice == (Advice.TOO_DARK,)
    far = cv2.resize(picture, None, fx=0.55, fy=0.55, interpolation=cv2.INTER_AREA)
    assert survey(far).advice == (Advice.MOVE_CLOSER,)


def test_a_board_that_is_cut_off_still_gets_handles_to_drag(survey, picture):
    found = survey(picture[:560])
    assert (found.trouble, found.profile, len(found.handles.places)) == (Trouble.CUT_OFF, None, 4)


def test_the_grid_follows_the_corners_in_perspective():
    lines = Handles(((0.4, 0.2), (0.6, 0.2), (0.9, 0.8), (0.1, 0.8)), 10).lines
    assert len(lines) == 22
    assert lines[5][5] == pytest.approx((0.5, 0.32), abs=0.001)  # Where the diagonals cross.


def test_corners_that_enclose_nothing_stay_where_they_were_put(survey, picture):
    handles = Handles(FOLDED, 15)
    found = survey(picture, handles)
    assert (found.trouble, found.handles, handles.lines) == (Trouble.NO_BOARD, handles, ())


def test_lessons_join_the_saved_calibration_and_a_corrected_board_replaces_it(tmp_path):
    shelf, lessons = Shelf(tmp_path), (Lesson("7", bytes(3072), corrected=True),)
    corners = Corners((100, 100), ((10, 10), (90, 10), (90, 90), (10, 90)))
    keep_calibration(shelf, Profile(15, OUR_BOARD, corners))
    keep_lessons(shelf, OUR_BOARD, lessons)
    assert shelf.profiles() == [Profile(15, OUR_BOARD, corners, lessons=lessons)]
    corrected = Profile(15, ("r" + OUR_BOARD[0][1:], *OUR_BOARD[1:]), lessons=lessons)
    keep_calibration(shelf, corrected)
    assert shelf.profiles() == [corrected]
