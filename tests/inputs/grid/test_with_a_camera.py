import pytest

from companion.games.pieces import Colour, Tile
from companion.games.questions import Doubt
from companion.observation import CellView, Observation, Reading, Sight
from companion.referee.commands import Report
from firmware_bridge.protocol import Build
from tests.inputs.grid.bench import Bench
from tests.notation import across

MOVE = across("F8", "1+1=2", "wrwww")
LAST = MOVE[-1].cell


def show(bench, placements, **changed):
    views = {p.cell: CellView(Sight.OCCUPIED, (Reading(p.piece, 0.99),)) for p in placements}
    views |= {LAST: changed["last"]} if changed else {}
    bench.camera = Report(bench.time(), Observation(views, bench.time()))
    bench.run(0.1)


def asked(bench):
    return [(question.doubt, question.cells) for _, question in bench.match.questions]


@pytest.mark.parametrize("build", Build)
def test_the_grid_says_where_and_when_and_the_camera_says_what(build):
    bench = Bench(build)
    bench.lay(MOVE)
    show(bench, MOVE)
    bench.press()
    assert (bench.scores, asked(bench)) == ([5], [])


@pytest.mark.parametrize(
    ("felt", "seen", "doubt"),
    [
        (MOVE, across("F8", "1+1=7", "wrwww"), Doubt.WHICH_TILE),
        (MOVE, MOVE[:-1], Doubt.IS_THERE_A_TILE),
        (MOVE[:-1], MOVE, Doubt.IS_THERE_A_TILE),
    ],
)
def test_a_disagreement_becomes_a_question(felt, seen, doubt):
    bench = Bench()
    bench.lay(felt)
    show(bench, seen)
    bench.press()
    assert (bench.scores, asked(bench)) == ([5], [(doubt, (LAST,))])


@pytest.mark.parametrize("last", [CellView(Sight.EMPTY), CellView(Sight.HIDDEN)])
def test_a_magnet_that_the_camera_can_t_name_is_left_to_the_player(last):
    bench = Bench(Build.OCCUPANCY)
    bench.lay(MOVE)
    show(bench, MOVE, last=last)
    bench.press()
    assert (bench.scores, bench.input.needs_face) == ([], (LAST,))


def test_an_unsure_camera_does_not_outvote_an_identity_grid():
    bench = Bench()
    bench.lay(MOVE)
    show(bench, MOVE, last=CellView(Sight.OCCUPIED, (Reading(Tile("7", Colour.WHITE), 0.6),)))
    bench.press()
    assert (bench.scores, asked(bench)) == ([5], [])


def test_a_picture_from_before_a_tile_was_changed_says_nothing_of_it():
    bench = Bench(Build.OCCUPANCY)
    bench.lay(MOVE)
    show(bench, MOVE)
    bench.lift(MOVE[-1:])
    bench.lay(MOVE[-1:])
    assert bench.input.needs_face == (LAST,)


def test_a_frozen_camera_delays_a_press_and_does_not_stop_it():
    bench = Bench()
    show(bench, ())
    bench.lay(MOVE)
    bench.press()
    assert bench.scores == []
    bench.run(2)
    assert (bench.scores, asked(bench)) == ([5], [])
