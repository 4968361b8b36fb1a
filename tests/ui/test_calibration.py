"""The calibration screen, on rendered photos of our own board."""

import cv2
import numpy as np
import pytest

from companion.games.pieces import Cell
from companion.match.setup import Setup
from companion.samples import sample_photos
from companion.ui.camera.camera_view import CameraView
from companion.ui.screens.table import TableScreen
from tools.screens import device_moves as do
from tools.screens.box_moves import drag_ring_to, resize, tap_square

PHOTOS, MOVES = sample_photos("algorix"), do.sample_moves("algorix")
BOARD = MOVES[0].before.position.layout.board


def open_calibration(finger, game="ALGORIX"):
    finger.tap(game, "Camera", "Start")
    do.choose_camera(finger, "A camera overhead")
    do.wait_for_calibration(finger)
    return finger.page


def play_first_move(finger):
    finger.bench.webcam.aim_at(PHOTOS[1])
    do.wait_for_tiles(finger, 5)
    do.end_turn(finger)
    return finger.page.match


def test_a_colour_is_corrected_by_a_tap_and_the_board_is_recognised_next_time(launch):
    finger = launch()
    finger.bench.webcam.aim_at(PHOTOS[0])
    open_calibration(finger)
    assert "Your box: The app's own board" in finger.text()
    tap_square(finger, Cell(2, 1))
    do.confirm_calibration(finger)
    corrected = (BOARD[0], BOARD[1][:2] + "r" + BOARD[1][3:], *BOARD[2:])
    assert finger.page.match.layout.board == corrected
    finger.finish_work()

    finger = launch()
    finger.bench.webcam.aim_at(PHOTOS[0])
    finger.tap("ALGORIX", "Start")
    do.wait_for_calibration(finger)
    assert "Your box: My box" in finger.text()
    assert finger.page.result.profile.board == corrected


def test_dragged_corners_overrule_the_automatic_grid_and_are_kept(launch):
    finger = launch()
    finger.bench.webcam.aim_at(PHOTOS[0])
    screen = open_calibration(finger)
    rows = screen.result.lines
    for corner in (rows[1][1], rows[1][14], rows[14][14], rows[14][1]):
        drag_ring_to(finger, corner)
    resize(finger, "Squares across", "−")
    resize(finger, "Squares down", "−")
    do.confirm_calibration(finger)
    match = play_first_move(finger)
    assert match.layout.board == tuple(row[1:-1] for row in BOARD[1:-1])
    assert match.totals == (5, 0)
    finger.finish_work()

    finger = launch()
    finger.bench.webcam.aim_at(PHOTOS[0])
    finger.tap("ALGORIX", "Start")
    do.wait_for_calibration(finger)
    assert "Your box: My box" in finger.text()
    assert finger.page.result.profile.board == match.layout.board


def test_glare_is_named_and_outlined_and_a_dark_picture_cannot_be_confirmed(finger):
    webcam = finger.bench.webcam
    webcam.picture = cv2.circle(cv2.imread(str(PHOTOS[0])), (600, 630), 60, (255, 255, 255), -1)
    open_calibration(finger)
    assert "There is glare" in finger.text()
    (outline,) = finger.all(CameraView)[0].overlay.glare
    assert np.mean(outline, axis=0) == pytest.approx((0.5, 0.7), abs=0.02)
    webcam.picture = webcam.picture // 20
    do.wait_for(finger, "too dark to read")
    assert finger.button("That's right").disabled


def test_calibrating_works_in_mid_game_with_the_camera_on_another_side(resumed):
    finger = resumed([MOVES[0].placements], Setup("algorix", layout=MOVES[0].before.position.layout))

    def aim(photo):
        finger.bench.webcam.picture = cv2.rotate(cv2.imread(str(photo)), cv2.ROTATE_90_CLOCKWISE)

    aim(PHOTOS[1])
    finger.tap("More", "Change how moves are entered", "Camera")
    do.choose_camera(finger, "A camera overhead")
    do.confirm_calibration(finger)
    aim(PHOTOS[2])
    do.wait_for_tiles(finger, 4)
    do.end_turn(finger)
    assert finger.page.match.totals == (5, 15)


def test_a_mirrored_front_camera_is_turned_round(finger):
    def aim(photo):
        finger.bench.webcam.picture = cv2.flip(cv2.imread(str(photo)), 1)

    aim(PHOTOS[0])
    finger.tap("ALGORIX", "Camera", "Start")
    do.choose_camera(finger, "The tablet propped up")
    finger.tap("The picture is mirrored")
    do.confirm_calibration(finger)
    aim(PHOTOS[1])
    do.wait_for_tiles(finger, 5)
    assert finger.page.panel.state.laid.equations[0].text == "1+1=2"


def test_the_starting_hexagons_can_be_marked(finger):
    photos, first = sample_photos("hexaminos"), do.sample_moves("hexaminos")[0]
    finger.bench.webcam.aim_at(photos[0])
    screen = open_calibration(finger, "HEXAMINOS")
    x, y = screen.result.handles.places[0]
    drag_ring_to(finger, (x, y + 0.012))
    assert screen.result.profile.starting_tiles.first == pytest.approx((x, y + 0.012), abs=0.004)
    do.confirm_calibration(finger)
    finger.bench.webcam.aim_at(photos[1])
    do.wait_for_tiles(finger, 1)
    do.end_turn(finger)
    assert finger.page.match.totals == (first.score, 0)


def test_a_camera_that_answers_later_is_listed_without_a_tap(finger):
    """On macOS the first opening asks for permission, and fails: OpenCV's cap_avfoundation_mac.mm."""
    finger.tap("ALGORIX", "Camera", "Start")
    do.wait_for(finger, "Where is the camera?")
    finger.tap("A camera overhead")
    do.wait_for(finger, "No camera answers")
    finger.bench.webcam.aim_at(PHOTOS[0])
    do.wait_for(finger, "Tap the picture that shows your table.")


def test_an_error_in_the_search_for_cameras_is_shown_once(finger, monkeypatch, caplog):
    finger.tap("ALGORIX", "Camera", "Start")
    do.wait_for(finger, "Where is the camera?")
    with monkeypatch.context() as broken:
        broken.setattr(finger.bench.webcam, "open", lambda: 1 / 0)
        finger.tap("A camera overhead")
        finger.finish_work()
        finger.tap("OK")
        finger.wait(5)
        finger.finish_work()
    caplog.clear()
    assert not finger.shell.dialogs
    assert "No camera answers" in finger.text()
    finger.bench.webcam.aim_at(PHOTOS[0])
    finger.tap("Look again")
    do.wait_for(finger, "Tap the picture that shows your table.")


def test_with_no_camera_the_game_goes_on_by_touch(finger):
    finger.tap("ALGORIX", "Camera", "Start")
    do.wait_for(finger, "Where is the camera?")
    finger.tap("A camera overhead")
    finger.finish_work()
    assert "No camera answers" in finger.text()
    finger.tap("A phone or a network camera")
    finger.type_text("owls:hunter2@camera")
    finger.tap("OK")
    assert "That is not the address of a stream" in finger.text()
    assert "hunter2" not in finger.text()
    finger.tap("OK", "Cancel", "back", "back")
    assert isinstance(finger.page, TableScreen)
    finger.tap_cell("F8")
    finger.type_tiles("1+1=2")
    finger.tap("End turn")
    assert finger.page.match.totals == (5, 0)
