from itertools import count

import pytest

from companion.games.cells import square_named
from companion.games.malformed import MalformedError
from companion.games.pieces import Colour, Layout, Placement, Tile
from companion.games.questions import Doubt
from companion.games.registry import GAMES
from companion.games.ruling import Verdict
from companion.inputs.grid import GridInput
from companion.inputs.grid.resistors import NOMINAL_BANDS, resistors_of, tile_read
from companion.inputs.grid.simulator import sensor_under
from companion.match.events import TimedOut, Undone
from companion.referee.commands import Choice
from firmware_bridge.circuit import Resistors, counts, volts
from firmware_bridge.protocol import Build
from tests.inputs.grid.bench import Bench
from tests.notation import RULEBOOK_MOVES, across, down

FIRST, SECOND, THIRD, _ = RULEBOOK_MOVES


def flicker(bench, placement, period=1):
    """A weak magnet, on and off for `period` ticks each."""
    ticks = count()

    def toggle():
        if (tick := next(ticks)) % period == 0:
            (bench.lift if tick // period % 2 else bench.lay)([placement], wait=0)

    bench.each_tick = toggle


def doubts(entry):
    return [question.doubt for question in entry.questions]


@pytest.mark.parametrize("way", [-1, 1])
def test_every_tile_reads_right_uncalibrated_with_every_part_at_its_limit(way):
    for tile in GAMES["algorix"].tiles:
        ideal = resistors_of(tile)
        actual = Resistors(ideal.symbol * (1 + way / 100), ideal.colour * (1 + way / 100))
        voltages = volts(actual, contact=max(0, way * 50), extra_drop=way * 0.05)
        assert tile_read(tuple(counts(v) - 2 * way for v in voltages), NOMINAL_BANDS) == tile


@pytest.mark.parametrize("build", Build)
@pytest.mark.parametrize("hands_free", [False, True])
def test_the_rulebook_s_examples_get_their_scores(build, hands_free):
    bench = Bench(build, hands_free=hands_free)
    for move in RULEBOOK_MOVES:
        bench.lay(move)
        assert len(bench.input.needs_face) == (len(move) if build is Build.OCCUPANCY else 0)
        bench.tap(move)
        bench.run(3.5) if hands_free else bench.press()
    assert bench.scores == [5, 15, 18, 28]


def test_a_press_waits_for_the_faces_while_the_next_player_starts():
    bench = Bench(Build.OCCUPANCY)
    bench.lay(FIRST)
    bench.press()
    bench.lay(SECOND, wait=5)
    assert (bench.scores, bench.waiting) == ([], True)
    assert bench.input.text == "Say what lies on F8, G8, H8, I8, J8."
    bench.tap(FIRST)
    bench.run()
    assert bench.scores == [5]
    assert set(bench.input.needs_face) == {placement.cell for placement in SECOND}


def test_a_press_as_the_last_tile_lands_includes_it():
    bench = Bench()
    bench.lay(FIRST, wait=0)
    bench.press()
    assert bench.scores == [5]


def test_a_waiting_press_does_not_end_the_next_player_s_turn():
    bench = Bench(Build.OCCUPANCY)
    bench.lay(FIRST)
    bench.press()
    bench.match.record(TimedOut())
    bench.lift(FIRST, wait=5)
    assert (len(bench.match.entries), bench.waiting) == (1, False)


def test_a_square_used_again_after_an_illegal_move_is_asked_about_again():
    bench, false = Bench(Build.OCCUPANCY), across("F8", "1+1=3")
    bench.lay(false)
    bench.tap(false)
    bench.press()
    bench.lift(false)
    bench.lay(FIRST)
    assert len(bench.input.needs_face) == 5
    bench.tap(FIRST)
    bench.press()
    assert [entry.verdict for entry in bench.match.entries] == [Verdict.ILLEGAL, Verdict.LEGAL]


@pytest.mark.parametrize("hands_free", [False, True])
def test_a_move_on_an_illegal_moves_squares_counts_though_they_were_never_seen_empty(hands_free):
    bench, false, true = (
        Bench(hands_free=hands_free),
        across("F8", "1+1=3", "w w w"),
        across("F8", "2+2=4", "w w w"),
    )
    bench.lay(false)
    bench.end_turn()
    bench.until(lambda: bench.scores)
    bench.lift(false, wait=0)
    bench.lay(true, wait=5)
    if not hands_free:
        bench.press()
    assert (bench.scores, bench.match.totals) == ([0, 9], (0, 9))


def test_a_tap_of_no_tile_of_the_game_is_refused():
    bench = Bench(Build.OCCUPANCY)
    bench.lay(FIRST)
    with pytest.raises(MalformedError):
        bench.input.tell({FIRST[0].cell: Tile("+", Colour.BLUE)})
    assert len(bench.input.needs_face) == 5


@pytest.mark.parametrize("resistors", [Resistors(2_600, 33_000), Resistors(27_000, 33_000)])
def test_a_value_between_bands_or_a_sign_of_the_wrong_colour_is_asked_about(resistors):
    bench = Bench(hands_free=True)
    bench.lay(FIRST[:4], wait=0)
    bench.board.lay(sensor_under(FIRST[4].cell), resistors)
    bench.run(5)
    assert (bench.scores, bench.input.needs_face) == ([], (FIRST[4].cell,))
    bench.tap(FIRST)
    bench.run(4)
    assert bench.scores == [5]


def test_the_input_can_change_mid_game_and_an_undone_move_needs_no_taps():
    bench = Bench(Build.OCCUPANCY)
    bench.match.play(FIRST)
    bench.lay(FIRST + SECOND)
    bench.input = GridInput(bench.match.game, bench.state)
    bench.run()
    bench.tap(SECOND)
    bench.press()
    bench.match.play(THIRD)
    bench.lay(THIRD)
    bench.match.record(Undone())
    bench.press()
    assert bench.scores == [5, 15, 18]
    assert not bench.match.questions


def test_an_older_tile_that_goes_is_reported():
    bench = Bench()
    bench.lay(FIRST)
    bench.press()
    bench.lift(FIRST[:1])
    assert [(news.doubt, news.cells) for news in bench.state.older_tiles] == [
        (Doubt.MISSING, (FIRST[0].cell,))
    ]


def test_the_table_can_be_taken_as_it_lies_once_every_face_is_known():
    bench = Bench(Build.OCCUPANCY)
    bench.lay(FIRST + SECOND)
    bench.run(0.1)
    bench.choose(Choice.TAKE_TABLE)
    assert bench.scores == []
    bench.tap(FIRST + SECOND)
    bench.run(0.1)
    bench.choose(Choice.TAKE_TABLE)
    assert (bench.scores, len(bench.match.position.tiles)) == ([0], 9)


def test_a_grid_of_another_size_says_so_and_records_nothing():
    bench = Bench(layout=Layout(("." * 17,) * 17))
    bench.lay(FIRST)
    bench.press()
    assert (bench.scores, bench.input.usable) == ([], False)
    assert bench.input.text.startswith("The grid is 15 × 15 and the board is 17 × 17.")


@pytest.mark.parametrize("hands_free", [False, True])
@pytest.mark.parametrize("period", [1, 5])
def test_a_weak_magnet_commits_nothing_and_is_pointed_to(hands_free, period):
    bench, move = Bench(Build.OCCUPANCY, hands_free=hands_free), across("F8", "1+1=2x1")
    bench.lay(move)
    bench.tap(move)
    flicker(bench, move[-1], period)
    bench.run(4)
    bench.press()
    bench.run(10)
    assert (bench.scores, bench.input.flickering) == ([], {move[-1].cell})
    assert "L8" in bench.input.text
    bench.input.tell({move[-1].cell: move[-1].piece})
    bench.run(4) if hands_free else bench.press()
    assert bench.scores == [11]


def test_a_press_during_a_flicker_does_not_end_the_turn_while_the_tile_is_being_changed():
    bench = Bench()
    bench.lay(FIRST)
    flicker(bench, FIRST[-1])
    bench.run(2)
    bench.press()
    bench.each_tick = None
    bench.lay(FIRST[-1:], wait=0)
    bench.lift(FIRST[-1:], wait=10)
    assert (bench.scores, bench.input.flickering) == ([], set())


def test_a_flicker_on_an_empty_square_or_under_an_older_tile_need_not_stop_the_game():
    bench, phantom = Bench(), Placement(square_named("A1"), Tile("7"))
    flicker(bench, phantom)
    bench.lay(FIRST, wait=2)
    bench.input.tell({phantom.cell: None})
    bench.press()
    bench.lay([phantom], wait=0)
    bench.lift([phantom], wait=0)
    flicker(bench, FIRST[0])
    bench.lay(SECOND, wait=6)
    bench.press()
    assert (bench.scores, bench.match.questions) == ([5, 15], ())


def test_a_port_unplugged_mid_line_returns_under_another_name_with_the_tiles_laid_meanwhile():
    bench = Bench(hands_free=True)
    bench.lay(FIRST, wait=4)
    bench.ports.unplug(after=37)
    bench.lay(SECOND, wait=10)
    bench.end_turn()
    assert (bench.scores, bench.input.usable) == ([5], False)
    assert "Check its cable" in bench.input.text
    bench.ports.plug()
    bench.run(7)
    assert (bench.scores, bench.grid.view().link.port, bench.match.questions) == ([5, 15], "simulated1", ())


@pytest.mark.parametrize(
    ("meanwhile", "scores"),
    [(FIRST + SECOND, [5, 15]), (FIRST + down("J8", " =1+1"), [5, 5])],
)
def test_two_moves_laid_while_unplugged_are_two_moves_and_a_question(meanwhile, scores):
    bench = Bench(hands_free=True)
    bench.ports.unplug()
    bench.lay(meanwhile)
    bench.ports.plug()
    bench.run(12)
    assert bench.scores == scores
    assert doubts(bench.match.entries[0]) == [Doubt.SEVERAL_MOVES]


def test_tiles_laid_while_unplugged_that_may_be_one_move_or_two_are_asked_about():
    bench = Bench(hands_free=True)
    for move in (FIRST, SECOND, THIRD):
        bench.lay(move, wait=4)
    bench.ports.unplug()
    bench.lay(down("J4", "1+1= ") + across("K8", "x1"))
    bench.ports.plug()
    bench.run(12)
    assert len(bench.scores) == 4
    assert doubts(bench.match.entries[3]) == [Doubt.SEVERAL_MOVES]


@pytest.mark.parametrize(("meanwhile", "scores"), [(FIRST[-1:], [5]), (FIRST[-1:] + SECOND[:1], [])])
def test_a_press_outlasts_an_unplug_unless_it_might_wrongly_cost_a_turn(meanwhile, scores):
    bench = Bench()
    bench.lay(FIRST[:-1])
    bench.end_turn()
    bench.ports.unplug()
    bench.lay(meanwhile, wait=5)
    bench.ports.plug()
    bench.run(3)
    assert bench.scores == scores
    assert bench.state.press_dropped == (not scores)
