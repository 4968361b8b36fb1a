"""On rendered pictures."""

import cv2
import numpy as np
import pytest

from calibration.board_matching import same_squares, size_of
from calibration.errors import CalibrationError, Trouble
from calibration.grid.geometry import Grid
from calibration.grid.square_colours import SquareColours
from calibration.profile import Profile, UserLabel
from companion.games.pieces import Cell, Layout
from companion.games.questions import Advice
from companion.inputs.box import calibrator
from companion.inputs.box.calibrator import Calibrator
from companion.inputs.box.handles import Handles, polyline
from companion.inputs.box.saved import Box
from companion.match.match import Match
from companion.match.setup import Setup
from companion.referee.referee import Referee
from companion.samples import sample_photos
from companion.vision.squares.reader import SquareReader
from tests import scenes
from tests.notation import across
from tests.scenes import OUR_BOARD
from tools.photo_game import PhotoGame

FOLDED = ((0.1, 0.1), (0.9, 0.1), (0.5, 0.2), (0.5, 0.9))
OTHER_BOARD = tuple(row.translate(str.maketrans("rgyb", "gybr")) for row in OUR_BOARD)
LOPSIDED = (OUR_BOARD[0], OUR_BOARD[1][:2] + "r" + OUR_BOARD[1][3:], *OUR_BOARD[2:])


@pytest.fixture
def picture():
    return cv2.imread(str(sample_photos("algorix")[0]))


def chosen(boxes, board, **fields):
    boxes.choose(box := Box(Profile(name="Owls", **fields).with_board(board)))
    return box, Match(Setup("algorix", layout=Layout(board)))


def test_a_dim_or_distant_board_is_found_with_advice(boxes, picture):
    calibrate = Calibrator(boxes).calibrate
    assert calibrate(picture // 4).advice == (Advice.TOO_DARK,)
    far = cv2.resize(picture, None, fx=0.55, fy=0.55, interpolation=cv2.INTER_AREA)
    assert calibrate(far).advice == (Advice.MOVE_CLOSER,)


def test_a_picture_with_no_board_still_gets_handles_to_drag(boxes, picture):
    found = Calibrator(boxes).calibrate(np.full_like(picture, 140))
    assert (found.trouble, len(found.handles.places), found.handles.columns) == (Trouble.NO_BOARD, 4, 15)


def test_the_grid_follows_the_corners_in_perspective():
    lines = Handles(((0.4, 0.2), (0.6, 0.2), (0.9, 0.8), (0.1, 0.8)), 10, 6).lines((800, 600))
    assert len(lines) == 11 + 7
    assert lines[3][5] == pytest.approx((0.5, 0.32), abs=0.001)  # Where the diagonals cross.


def test_corners_that_enclose_nothing_stay_where_they_were_put(boxes, picture):
    handles = Handles(FOLDED, 15, 15)
    found = Calibrator(boxes).calibrate(picture, handles)
    assert (found.trouble, found.handles, handles.lines((800, 600))) == (Trouble.NO_BOARD, handles, ())


def test_a_correction_is_confirmed_once_and_holds_from_another_side(boxes, picture):
    first = Calibrator(boxes).calibrate(picture).with_next_colour(Cell(2, 1))
    boxes.choose(box := first.as_box(boxes, "Owls", fixed_camera=False))
    assert box.profile.board == LOPSIDED
    match = Match(Setup("algorix", layout=Layout(LOPSIDED)))
    again = Calibrator(boxes, match).calibrate(cv2.rotate(picture, cv2.ROTATE_90_COUNTERCLOCKWISE))
    assert (again.box, again.needs_confirming(match, boxes)) == (box, False)
    assert same_squares(again.profile.board, LOPSIDED)


def test_a_painted_square_that_the_picture_denies_is_marked_and_mended_in_one_tap(boxes, picture):
    user_labels = (UserLabel("7", bytes(3072), corrected=True),)
    box, match = chosen(boxes, LOPSIDED, lessons=user_labels)
    found = Calibrator(boxes, match).calibrate(picture)
    assert (found.to_check, found.needs_confirming(match, boxes)) == ({Cell(2, 1)}, True)
    mended = found.with_next_colour(Cell(2, 1))
    saved = mended.as_box(boxes, "Owls", fixed_camera=False)
    assert (mended.to_check, saved.key) == (set(), box.key)
    assert (saved.profile.board, saved.profile.lessons) == (OUR_BOARD, user_labels)


def test_another_board_is_noticed_and_kept_beside_the_first(boxes, picture):
    box, match = chosen(boxes, OTHER_BOARD)
    found = Calibrator(boxes, match).calibrate(picture)
    assert (found.box, found.needs_confirming(match, boxes)) == (None, True)
    found.apply_to(Referee(match))
    boxes.choose(found.as_box(boxes, "Foxes", fixed_camera=False))
    assert match.layout.board == OUR_BOARD
    assert [each.profile.board for each in boxes.all()] == [OUR_BOARD, box.profile.board]


def test_another_saved_box_is_recognised_but_not_taken_unasked(boxes, picture):
    ours, _match = chosen(boxes, OUR_BOARD)
    _other, match = chosen(boxes, OTHER_BOARD)
    found = Calibrator(boxes, match).calibrate(picture)
    assert (found.box, found.needs_confirming(match, boxes)) == (ours, True)


def test_a_board_that_is_swapped_after_it_was_confirmed_is_refused(boxes, picture):
    found = Calibrator(boxes).calibrate(picture)
    played = PhotoGame(Match(Setup("algorix")), found.profile)
    with pytest.raises(CalibrationError) as raised:
        played.see(scenes.picture(scenes.table(rows=OTHER_BOARD)))
    assert raised.value.trouble is Trouble.OTHER_GAME
    assert played.see(picture).layout.board == OUR_BOARD


def test_in_mid_game_the_true_board_is_offered_and_rescores(boxes):
    _box, match = chosen(boxes, OTHER_BOARD)
    table, move = scenes.table(), across("F8", "1+1=2")
    match.play(move)
    table.lay(move, upright=True)
    found = Calibrator(boxes, match).calibrate(cv2.rotate(scenes.picture(table), cv2.ROTATE_180))
    assert found.rescores(match)
    found.apply_to(Referee(match))
    assert (match.layout.board, match.totals) == (OUR_BOARD, (5, 0))


@pytest.mark.parametrize("roll", [0, 90])
def test_an_oblong_board_is_confirmed_by_its_corners_and_played_on(boxes, roll):
    rows = LOPSIDED[1:-3]
    table = scenes.aimed(scenes.table(rows=rows, cell_pixels=34), roll=roll)
    picture, match = scenes.picture(table), Match(Setup("algorix"))
    corners = table.camera.to_pixels(np.array([(0, 0), (15, 0), (15, 11), (0, 11)])) / picture.shape[1::-1]
    size = (11, 15) if roll else (15, 11)
    found = Calibrator(boxes, match).calibrate(picture, Handles(polyline(corners), *size))
    assert size_of(found.profile.board) == size
    found.apply_to(Referee(match))
    boxes.choose(box := found.as_box(boxes, "Owls", fixed_camera=True))
    played = PhotoGame(match, found.profile)
    played.take(picture)
    table.lay(across("F6", "1+1=2", "wrwww"), upright=True)
    played.take(scenes.picture(table))
    assert (match.layout.board, match.totals) == (rows, (5, 0))
    assert Calibrator(boxes).calibrate(picture).box == box


class Doubtful(SquareReader):
    """Unless it is given corners, it doubts the outer squares and the colour of C2."""

    def begin(self, picture, known=None):
        observation = super().begin(picture, known)
        if not self._profile.corners:
            self.extent_in_doubt = True
            self.rival_grid = Grid.through(self.view.grid.nodes[1:-1, 1:-1])
        return observation

    unsure_squares = property(lambda self: {Cell(2, 1): (".", "b")}, lambda self, squares: None)


def only_c2(colours):
    mask = np.zeros(colours.pictures.shape, bool)
    mask[1, 2] = len(mask) == 15
    return mask


def test_the_readers_doubts_are_offered_and_end_with_the_confirmation(boxes, picture, monkeypatch):
    monkeypatch.setattr(calibrator, "SquareReader", Doubtful)
    monkeypatch.setattr(SquareColours, "unsure", property(only_c2))
    calibrate = Calibrator(boxes).calibrate
    found = calibrate(picture)
    assert found.to_check == {Cell(2, 1)}
    assert found.with_next_colour(Cell(2, 1)).profile.board[1][2] == "b"
    assert calibrate(picture, found.rival).profile.board == tuple(row[1:-1] for row in OUR_BOARD[1:-1])
    reader = Doubtful(boxes.game.tiles, found.profile)
    reader.begin(picture)
    assert not reader.extent_in_doubt
    assert found.as_box(boxes, "Owls", fixed_camera=False).profile.corners is None
