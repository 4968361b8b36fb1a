from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.profile import Profile, UserLabel
from companion.match.events import Disputed, Outcome, Undone
from companion.match.match import Match
from companion.match.setup import Setup
from companion.vision.faces import FACES, TURNS
from companion.vision.user_labels import UserLabels
from tests import scenes
from tests.notation import across, down
from tools.photo_game import PhotoGame


def with_an_odd_seven(placements):
    """This box prints its 7 like the letter K."""
    return [replace(p, piece=replace(p.piece, face="K")) if p.piece.face == "7" else p for p in placements]


def photograph(played, table, placements=()):
    table.lay(with_an_odd_seven(placements))
    return played.take(scenes.picture(table))


def is_read_unaided(entry, placements):
    return entry.placements == placements and not entry.questions


FIRST, SECOND = across("F8", "3+4=7", "wrwww"), down("H9", "+3=7", "rwwg")


@pytest.fixture
def corrected():
    table, match = scenes.table(cell_pixels=44), Match(Setup("algorix"))
    played = PhotoGame(match)
    photograph(played, table)
    assert not is_read_unaided(photograph(played, table, FIRST), FIRST)
    match.record(Disputed(0, Outcome.CORRECT, FIRST))
    played.learn()
    return played, table


def test_a_correction_mends_the_next_tile_with_the_same_print(corrected):
    assert is_read_unaided(photograph(*corrected, SECOND), SECOND)


def test_a_correction_does_not_spread_to_other_digits(corrected):
    ones = down("H9", "-1=3", "gwww")
    assert is_read_unaided(photograph(*corrected, ones), ones)


def test_labels_outlast_the_game(corrected, tmp_path):
    corrected[0].camera.profile.save(tmp_path / "box.json")
    profile = Profile.load(tmp_path / "box.json")
    played, table = PhotoGame(Match(Setup("algorix")), profile), scenes.table(cell_pixels=44)
    photograph(played, table)
    assert is_read_unaided(photograph(played, table, FIRST), FIRST)


def test_a_label_that_makes_no_sense_is_passed_over():
    profile = Profile(lessons=(UserLabel("seven", bytes(3072), True), UserLabel("7", b"short", True)))
    assert PhotoGame(Match(Setup("algorix")), profile).camera.profile.lessons == ()


def test_other_tiles_on_the_squares_of_an_undone_move_are_read_afresh():
    table, match = scenes.table(), Match(Setup("algorix"))
    played, undone, other = (
        PhotoGame(match),
        across("F8", "3+5=8", "wrwww"),
        across("F8", "8-5=3", "wgwww"),
    )
    photograph(played, table)
    photograph(played, table, undone)
    match.record(Undone())
    played.learn()
    table.lift(undone)
    table.lay(other)
    seen = played.see(scenes.picture(table))
    assert [seen.cells[p.cell].readings[0].piece for p in other] == [p.piece for p in other]


def test_a_label_that_corrected_nothing_does_not_overrule_the_network_on_a_loose_match():
    blob, other = np.full((2, 32, 32, 3), 230, np.uint8)
    blob[12:20, 12:20] = other[6:26, 15:17] = 20
    odds = np.zeros((1, TURNS, len(FACES)), np.float32)
    odds[0, 0, FACES.index("x")] = 1
    user_labels = UserLabels([UserLabel("=", blob.tobytes(), False), UserLabel("7", other.tobytes(), True)])
    blob[12:20, 20] = blob[11, 12:20] = 20
    blob[15:17, 15:17] = 230
    assert user_labels.applied(blob[None], odds)[0, 0, FACES.index("x")] > 0.9


@pytest.mark.parametrize(("taught", "degrees", "seen"), [("1", 90, "-"), ("+", 45, "x")])
def test_a_label_does_not_claim_another_face_that_is_its_own_shape_turned(taught, degrees, seen):
    tile = np.full((32, 32, 3), 230, np.uint8)
    tile[7:25, 14:18] = 20
    if taught == "+":
        tile[14:18, 7:25] = 20
    turn = cv2.getRotationMatrix2D((15.5, 15.5), degrees, 1)
    turned = cv2.warpAffine(tile, turn, (32, 32), borderMode=cv2.BORDER_REPLICATE)
    odds = np.zeros((1, TURNS, len(FACES)), np.float32)
    odds[0, 0, FACES.index(seen)] = 1
    after = UserLabels([UserLabel(taught, tile.tobytes(), True)]).applied(turned[None], odds)
    assert after[0, :, FACES.index(seen)].sum() > 0.95


def test_undoing_the_first_move_lets_the_next_one_say_which_way_is_up():
    rows = ("rg" + "." * 13, *scenes.OUR_BOARD[1:])
    table, match = scenes.aimed(scenes.table(rows=rows, cell_pixels=32), roll=180), Match(Setup("algorix"))
    played, move = PhotoGame(match), across("F8", "3+4=7", "wrwww")
    played.take(scenes.picture(table))
    table.lay(move, facing=180)
    played.take(scenes.picture(table))
    assert match.layout.board != rows
    match.record(Undone())
    played.learn()
    table.lay(move)
    assert played.take(scenes.picture(table)).placements == move
    assert match.layout.board == rows
