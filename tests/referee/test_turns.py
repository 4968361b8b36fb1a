from dataclasses import replace

import pytest

from companion.games.cells import square_named
from companion.games.questions import Doubt
from companion.games.ruling import Verdict
from companion.match.events import Moved, Undone
from companion.referee.commands import Choice, EndTurn
from tests.notation import RULEBOOK_MOVES, across, hexagon, hexaminos
from tests.referee.watched import WatchedGame

FIRST, SECOND, THIRD, _ = RULEBOOK_MOVES
FALSE = across("F8", "2+2=5")


def test_a_legal_move_ends_the_turn_after_three_seconds_and_only_once():
    table = WatchedGame().shows(2.75, FIRST)
    assert (table.scores, table.state.laid.score) == ([], 5)
    assert table.shows(0.25).scores == [5]
    assert table.shows(20).scores == [5]


def test_without_hands_free_only_the_button_ends_a_turn_and_a_bounce_is_one_press():
    table = WatchedGame(hands_free=False).shows(30, FIRST)
    assert table.scores == []
    assert table.press().press().shows(1).scores == [5]


def test_the_clock_is_charged_to_the_moment_the_hand_left():
    table = WatchedGame().shows(7).shows(5, FIRST)
    assert [table.match.clock.shown(player, table.time()) for player in (0, 1)] == [7, 5]


def test_a_press_waits_for_the_hand_but_stops_the_clock_at_once():
    table = (
        WatchedGame(hands_free=False)
        .shows(2, FIRST[:4], hand=["J8"], still=False)
        .press()
        .shows(1, hand=["J8"], still=False)
    )
    assert (table.scores, table.state.pressed_at is not None) == ([], True)
    assert table.shows(0, FIRST[4:]).scores == [5]
    assert table.match.clock.shown(0, table.time()) == 2


def test_a_press_with_a_hand_that_stays_on_the_move_is_recorded_with_a_question():
    table = WatchedGame(hands_free=False).shows(1, FIRST[:4], hand=["J8"]).press().shows(5, hand=["J8"])
    assert [question.doubt for _, question in table.match.questions] == [Doubt.HIDDEN]


def test_an_unfinished_equation_is_a_player_still_thinking():
    table = WatchedGame().shows(60, FIRST[:4])
    assert (table.scores, table.state.provisional) == ([], None)


def test_a_long_hunt_for_the_last_digit_is_one_move():
    move = across("E8", "14+4=18")
    table = WatchedGame().shows(10, move[:-1])
    assert (table.scores, table.state.provisional.verdict) == ([], Verdict.ILLEGAL)
    assert (table.shows(3, move[-1:]).scores, table.state.provisional) == ([19], None)


def test_a_false_equation_that_lies_there_costs_the_turn_only_once_it_is_confirmed():
    table = WatchedGame().shows(30, FALSE)
    assert (table.match.player, table.scores) == (0, [])
    table.choose(Choice.CONFIRM_RULING)
    assert (table.match.player, table.match.entries[0].verdict) == (1, Verdict.ILLEGAL)


@pytest.mark.parametrize("seconds_in_view", [0, 1])
def test_a_false_equation_entered_by_touch_is_not_also_the_next_players(seconds_in_view):
    table = WatchedGame().shows(1).shows(seconds_in_view, FALSE)
    table.referee.send(EndTurn(table.state.turn, Moved(tuple(FALSE))))
    state = table.shows(10).state
    assert (state.provisional, state.ends_by_itself_at, state.player, table.scores) == (None, None, 1, [0])


def test_a_dismissed_ruling_does_not_come_back():
    table = WatchedGame().shows(3, FALSE)
    table.choose(Choice.NOT_FINISHED)
    assert table.shows(10).state.provisional is None


def test_taking_illegal_tiles_back_is_seen_and_is_no_move():
    move = across("E8", "14+4=19")
    table = WatchedGame().shows(1, move).press().shows(5, lift=move[-1:])
    assert (len(table.state.to_take_back), table.state.provisional) == (6, None)
    assert (table.shows(5, lift=move).state.to_take_back, table.scores) == ((), [0])


def test_the_same_false_equation_laid_afresh_is_a_second_move():
    table = WatchedGame(hands_free=False).shows(1, FALSE).press().shows(1, lift=FALSE).shows(1, FALSE).press()
    table.shows(1)
    assert (table.scores, len(table.match.position.tiles), table.match.questions) == ([0, 0], 0, ())


def test_play_goes_on_beside_a_false_equation_that_nobody_took_back():
    table = (
        WatchedGame()
        .shows(4, FALSE)
        .shows(4, [replace(p, cell=square_named(f"J{9 + n}")) for n, p in enumerate(across("A1", "-1=4"))])
    )
    assert table.scores == [0, 12]


@pytest.mark.parametrize(("hand", "scores"), [(["A1", "A2", "B1"], [5]), (["K8", "K9", "L8"], [])])
def test_a_resting_arm_holds_up_a_turn_only_if_it_is_by_the_move(hand, scores):
    table = WatchedGame().shows(10, FIRST, hand=hand)
    assert (table.scores, table.match.questions) == (scores, ())


def test_a_phantom_at_the_edge_of_a_sleeve_is_ignored():
    assert WatchedGame().shows(4, (*FIRST, *across("B2", "7")), hand=["A1"]).scores == [5]


def test_a_knock_does_not_restart_the_wait():
    assert WatchedGame().shows(2, FIRST).shows(1).scores == [5]


def test_an_undone_move_is_not_recorded_again_unasked():
    table = WatchedGame().shows(3, FIRST)
    table.referee.send(Undone())
    assert table.shows(10).scores == []
    assert table.press().shows(1).scores == [5]


def test_further_tiles_join_the_same_turn_with_one_tap():
    table = WatchedGame().shows(3, FIRST).shows(1, across("K8", "x"))
    table.choose(Choice.SAME_TURN)
    assert table.shows(10).scores == []
    assert (table.shows(3, across("L8", "1")).match.totals, table.match.clock.running) == ((11, 0), True)


def test_two_turns_that_were_one_are_joined_with_one_tap():
    table = WatchedGame().shows(3, FIRST).shows(3, across("K8", "x1"))
    table.choose(Choice.JOIN_MOVES)
    assert table.shows(1).match.totals == (11, 0)


def test_an_older_tile_that_goes_is_pointed_at_until_it_is_back():
    table = WatchedGame().shows(3, FIRST).shows(1, lift=FIRST[:1])
    assert [(news.doubt, news.cells) for news in table.state.older_tiles] == [
        (Doubt.MISSING, (square_named("F8"),))
    ]
    assert table.shows(1, FIRST[:1]).state.older_tiles == ()


def test_two_moves_seen_as_one_can_be_split():
    table = WatchedGame(hands_free=False).shows(1, FIRST).press().shows(1)
    table.shows(1, SECOND + THIRD).press().shows(1)
    assert [question.doubt for _, question in table.match.questions] == [Doubt.SEVERAL_MOVES]
    (split,) = table.state.splits
    table.referee.send(split)
    assert (table.scores, table.match.totals, table.match.questions) == ([5, 15, 18], (23, 15), ())


def test_after_a_missed_move_the_board_can_be_taken_as_it_is():
    table = WatchedGame().shows(3, FIRST)
    table.shows(1, SECOND, lift=FIRST[:1]).choose(Choice.TAKE_TABLE)
    assert set(table.match.position.tiles) == {p.cell for p in (*FIRST[1:], *SECOND)}


def test_a_wrong_hexagon_is_provisional_and_a_right_one_scores():
    wrong = [hexagon(2, 0, "b3")]
    table = WatchedGame(hexaminos()).shows(3, wrong)
    assert table.state.provisional.verdict is Verdict.ILLEGAL
    assert table.shows(1, lift=wrong).shows(3, [hexagon(2, 0, "r3")]).match.totals == (5, 0)
