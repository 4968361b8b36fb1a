"""Untidy turns in which points could go to the wrong player."""

import ast
from pathlib import Path

import pytest

import companion
from companion.games.ruling import Verdict
from companion.match.clock import ClockKind, TimeControl
from companion.match.events import Disputed, Moved, Outcome, Passed, TimedOut, Undone
from companion.match.sheet import Standing
from companion.referee.commands import Choice, EndTurn, InputLost, Report, Typed
from companion.referee.turn import Phase
from tests.notation import RULEBOOK_MOVES, across, down
from tests.referee.watched import WatchedGame

FIRST, SECOND, THIRD, _ = RULEBOOK_MOVES
FALSE = down("J9", "+1=9")
HALF_A_MINUTE = TimeControl(ClockKind.PER_TURN, (30,))


def after_an_unanswered_false_equation():
    table = WatchedGame(players=("Ann", "Bob", "Cy")).shows(4, FIRST).shows(4, FALSE)
    assert table.state.provisional
    return table.shows(1, lift=FALSE)


def test_a_false_equation_that_goes_unanswered_loses_the_turn():
    table = after_an_unanswered_false_equation().shows(4, SECOND).shows(4, THIRD)
    assert [entry.verdict for entry in table.match.entries][1] is Verdict.ILLEGAL
    assert table.match.totals == (5 + 18, 0, 15)


def test_one_tap_makes_it_a_second_try_before_the_next_move():
    table = after_an_unanswered_false_equation().choose(Choice.SECOND_TRY).shows(4, SECOND)
    assert (table.match.totals, table.match.player) == ((5, 15, 0), 2)


def test_one_tap_makes_it_a_second_try_after_the_next_move():
    table = after_an_unanswered_false_equation().shows(4, SECOND).choose(Choice.SECOND_TRY)
    assert (table.match.totals, table.match.player) == ((5, 15, 0), 2)


def test_hands_free_a_move_laid_in_time_scores_for_its_player_though_time_runs_out_as_it_rests():
    table = WatchedGame(clock=HALF_A_MINUTE).shows(28).shows(10, FIRST)
    assert (table.match.totals, len(table.match.entries), table.state.clocks_running) == ((5, 0), 1, True)


def late_with_tiles_down():
    table = WatchedGame(hands_free=False, clock=HALF_A_MINUTE).shows(25).shows(60, FIRST)
    assert (table.state.phase, table.state.player, table.state.clocks_running) == (Phase.LATE, 0, False)
    return table


def test_tiles_that_are_down_when_time_runs_out_can_be_counted():
    assert late_with_tiles_down().choose(Choice.COUNT_LATE_MOVE).match.totals == (5, 0)


def test_taking_late_tiles_back_loses_the_turn_with_no_tap():
    table = late_with_tiles_down().shows(1, lift=FIRST)
    assert ([entry.play for entry in table.match.entries], table.state.player) == ([TimedOut()], 1)


def test_late_tiles_that_stay_after_the_turn_is_lost_are_not_the_opponents():
    table = late_with_tiles_down().choose(Choice.LOSE_TURN).shows(1)
    assert (table.state.laid, len(table.state.to_take_back)) == (None, len(FIRST))
    assert table.press().shows(1).match.totals == (0, 0)


def test_tiles_that_stay_after_a_pass_are_not_the_opponents():
    table = WatchedGame().shows(1, FIRST).press(Passed()).shows(10)
    assert (table.match.totals, len(table.state.to_take_back)) == ((0, 0), len(FIRST))


def typing():
    table = WatchedGame(clock=HALF_A_MINUTE).waits(20)
    table.referee.send(Typed(table.state.turn, Moved(FIRST)))
    return table


def test_a_move_that_is_typed_when_time_runs_out_is_kept_and_offered():
    table = typing().waits(60)
    assert (table.state.laid.score, table.scores) == (5, [])
    assert table.choose(Choice.COUNT_LATE_MOVE).match.totals == (5, 0)


def test_undoing_the_lost_turn_offers_the_typed_move_again():
    table = typing().waits(15).choose(Choice.LOSE_TURN).waits(1)
    table.referee.send(Undone())
    assert (table.waits(60).scores, table.state.typed) == ([], Moved(FIRST))
    assert table.choose(Choice.COUNT_LATE_MOVE).match.totals == (5, 0)


def test_the_clock_stops_for_typing_until_the_turn_ends():
    table = typing().choose(Choice.STOP_CLOCK).waits(60).press(Moved(FIRST)).waits(5)
    assert (table.match.totals, table.match.clock.times.used[0]) == ((5, 0), 20)
    assert table.match.clock.shown(1, table.time()) == 25


def test_a_press_that_the_camera_never_answered_ends_with_the_turn():
    table = WatchedGame(hands_free=False).shows(1).shows_nothing(1).press().shows_nothing(1)
    table.referee.send(InputLost())
    table.waits(5).press(Moved(FIRST)).shows(30, FIRST)
    assert (table.scores, table.state.player) == ([5], 1)


def test_same_turn_leaves_an_earlier_dispute_standing():
    table = WatchedGame().shows(4, FIRST).shows(4, down("F9", "+1=2"))
    table.referee.send(Disputed(0, Outcome.VOID))
    table.shows(1, down("F13", "x1")).choose(Choice.SAME_TURN).shows(4)
    assert [(entry.player, entry.standing) for entry in table.match.entries] == [
        (0, Standing.VOID),
        (1, Standing.AS_RULED),
    ]
    assert len(table.match.entries[1].placements) == 6


@pytest.mark.parametrize("play", [None, Passed(), Moved(across("K8", "x1"))])
def test_a_press_for_an_earlier_turn_does_nothing(play):
    table = WatchedGame().shows(1)
    turn = table.state.turn
    table.shows(4, FIRST).referee.send(EndTurn(turn, play))
    assert table.shows(10).scores == [5]


def test_only_the_referee_records_into_a_match_that_is_being_played():
    root = Path(companion.__file__).parent
    writers = {
        path.relative_to(root).parts[0]
        for path in root.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in ("record", "keep_time")
    }
    assert writers == {"referee", "match"}


def test_tiles_that_were_down_unseen_when_time_ran_out_are_still_the_late_players():
    table = WatchedGame(clock=HALF_A_MINUTE).shows(1)
    table.referee.send(InputLost())
    table.press(Passed()).waits(40).shows(10, FIRST)
    assert (table.state.phase, table.state.player, table.match.totals) == (Phase.LATE, 1, (0, 0))


def test_a_report_from_before_the_press_does_not_make_it_a_pass():
    table = WatchedGame(hands_free=False).shows(1)
    late = Report(table.time(), table.observation())
    table.waits(1).press().referee.send(late)
    assert table.shows(1, FIRST).match.totals == (5, 0)


def test_a_report_that_is_overtaken_by_a_later_one_is_dropped():
    table = WatchedGame(hands_free=False).shows(1)
    overtaken = Report(table.time(), table.observation())
    table.shows(1, FIRST).referee.send(overtaken)
    assert table.state.laid.score == 5
