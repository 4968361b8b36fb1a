"""Playing from a simulated sensor grid, in simulated time."""

import pytest

from companion.games.cells import square_named
from companion.games.pieces import Cell, Colour, Placement, Tile
from companion.referee.commands import Activity
from companion.samples import sample_photos
from companion.ui.drawing.scene import Mark
from companion.ui.speaker import Tune
from firmware_bridge.protocol import Build, Sensor
from tests.notation import RULEBOOK_MOVES, across
from tools.screens import device_moves as do
from tools.screens.moves import play

SAMPLE = do.sample_moves("algorix")


def switch_to_grid(finger, build=Build.IDENTITY, size=15):
    finger.bench.build_grid(build, size)
    finger.bench.lay(finger.page.match.position.tiles.placements)
    finger.tap("More", "Change how moves are entered", "Sensor grid")
    do.connect_grid(finger)


def use_grid(finger, build=Build.IDENTITY):
    switch_to_grid(finger, build)
    finger.tap("Use this grid")
    do.wait_until_watched(finger)
    return finger.page.match


@pytest.fixture
def finger(finger):
    finger.tap("ALGORIX", "Options", "Your box", "Change or add a box", "Paint it", "Use this board", "Start")
    return finger


def lay(finger, placements):
    finger.bench.lay(placements)
    do.let_settle(finger)


def test_an_identity_grid_takes_over_in_mid_game_and_scores_with_no_help(finger):
    play(finger, "F8 across 1+1=2")
    match = use_grid(finger)
    lay(finger, RULEBOOK_MOVES[1])
    assert "Legal: 15 points" in finger.text()
    do.end_turn(finger)
    assert (match.totals, finger.speaker.heard) == ((5, 15), [Tune.LEGAL])
    finger.tap("More", "Change how moves are entered", "Touch")
    play(finger, "H11 across x3=21")
    assert match.totals == (23, 15)


def test_on_an_occupancy_grid_the_player_taps_only_the_faces(finger):
    match = use_grid(finger, Build.OCCUPANCY)
    lay(finger, RULEBOOK_MOVES[0])
    finger.tap("End turn")
    finger.type_tiles("1+7=")
    finger.tap_cell("H8")
    finger.type_tiles("1")
    assert finger.page.stage.scene.cursor.cell == square_named("J8")
    assert [finger.page.stage.scene.tiles[square_named(f"{at}8")].face for at in "FGHI"] == [*"1+1="]
    assert not match.entries
    finger.type_tiles("2")
    do.wait_for_entries(finger, 1)
    assert match.totals == (5, 0)


def test_hands_free_further_tiles_join_the_same_turn_with_one_tap(finger):
    match = use_grid(finger)
    finger.tap("Hands-free")
    finger.bench.lay(across("F8", "1+1=2"))
    do.wait_for_entries(finger, 1)
    assert finger.button("End turn").disabled
    lay(finger, across("K8", "x1"))
    finger.tap("Same turn")
    finger.live_until(lambda: match.entries and len(match.entries[0].placements) == 7)
    assert (len(match.entries), match.player) == (1, 1)


def test_hands_free_two_turns_that_were_one_are_joined(finger):
    match = use_grid(finger)
    finger.tap("Hands-free")
    for count, tiles in enumerate((across("F8", "1+1=2"), across("K8", "x1")), 1):
        finger.bench.lay(tiles)
        do.wait_for_entries(finger, count)
    finger.tap("The last two moves were one turn")
    assert [len(entry.placements) for entry in match.entries] == [7]
    assert match.totals[1] == 0


def test_hands_free_a_player_who_had_not_finished_keeps_the_turn(finger):
    match = use_grid(finger)
    finger.tap("Hands-free")
    finger.bench.lay(across("E8", "14+4=1"))
    do.wait_for(finger, "Not finished")
    finger.tap("Not finished")
    finger.bench.lay(across("K8", "8"))
    do.wait_for_entries(finger, 1)
    assert match.totals[0] > 0


def test_a_lost_grid_says_what_to_do_and_picks_up_the_tiles_laid_meanwhile(finger):
    match = use_grid(finger)
    finger.bench.usb.unplug()
    do.wait_for(finger, "Check its cable")
    assert "On the screen, tap where the move begins." in finger.text()
    finger.bench.lay(RULEBOOK_MOVES[0])
    finger.bench.usb.plug()
    do.wait_for_tiles(finger, 5)
    do.end_turn(finger)
    assert match.totals == (5, 0)


def test_a_tile_that_has_gone_is_marked_and_the_table_is_taken_as_it_is(finger):
    play(finger, "F8 across 1+1=2")
    match = use_grid(finger)
    finger.bench.board.lift(Sensor(7, 5))
    do.wait_for(finger, "An older tile has gone")
    assert finger.page.stage.scene.marks[square_named("F8")] is Mark.ASKED
    finger.tap("Take the table as it is", "Go ahead")
    assert len(match.position.tiles) == 4


def test_a_wrong_port_and_a_wrong_size_each_get_their_remedy(finger):
    switch_to_grid(finger, size=5)
    finger.tap("Another port")
    finger.type_text("x")
    finger.tap("OK")
    do.wait_for(finger, "No device is on this port")
    assert finger.button("Use this grid").disabled
    finger.tap(finger.bench.usb.name)
    finger.live_until(lambda: not finger.button("Use this grid").disabled)
    finger.tap("Use this grid")
    do.wait_for(finger, "The grid is 5 × 5 and the board is 15 × 15")
    assert not finger.page.panel.status.usable


def test_a_grid_that_lies_upside_down_is_calibrated_from_two_corners(finger):
    switch_to_grid(finger, Build.OCCUPANCY)
    finger.tap("Calibrate", "Next", "Next")
    assert "exactly one new tile" in finger.text()
    for corner in (Cell(14, 14), Cell(0, 14)):
        lay(finger, [Placement(corner, Tile("1"))])
        finger.tap("Next")
    finger.tap("Skip", "Finish")
    do.wait_for(finger, "The grid is connected.")
    assert set(finger.page.ids.stage.scene.tiles) == {Cell(0, 0), Cell(14, 0)}


def add_camera(finger):
    finger.bench.webcam.aim_at(sample_photos("algorix")[0])
    finger.tap("settings", "Read the faces with a camera")
    do.choose_camera(finger, "A camera overhead")
    do.confirm_calibration(finger)
    finger.live_until(lambda: finger.page.panel.camera.ready)


def show_move(finger, number, felt):
    finger.bench.lay(felt)
    finger.bench.webcam.aim_at(sample_photos("algorix")[number + 1])
    panel = finger.page.panel

    def camera_sees_them():
        # Its thread may still be reporting the picture before.
        report = panel.camera.report
        seen = report.observation.cells if report.observation else {}
        return report.activity is Activity.STILL and all(tile.cell in seen for tile in felt)

    finger.live_until(lambda: panel.state.laid and camera_sees_them())
    do.wait_for_tiles(finger, len(felt))
    do.end_turn(finger)


def test_with_a_camera_too_nobody_taps_a_face(finger):
    match = use_grid(finger, Build.OCCUPANCY)
    add_camera(finger)
    for number in (0, 1):
        show_move(finger, number, SAMPLE[number].placements)
    assert match.totals == (5, 15)
    assert all(match.pictures_around(1))


def test_where_the_grid_and_the_camera_disagree_the_players_are_asked(finger):
    match = use_grid(finger)
    add_camera(finger)
    *agreed, last = SAMPLE[0].placements
    show_move(finger, 0, [*agreed, Placement(last.cell, Tile("3", Colour.BLUE))])
    assert "Which tile is on J8?" in finger.text()
    finger.tap_piece(last.piece)
    assert match.totals == (5, 0)
