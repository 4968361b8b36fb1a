from dataclasses import replace

import pytest

from companion.games.cells import square_named
from companion.games.questions import Doubt
from companion.games.ruling import Verdict
from companion.match.clock import ClockKind, TimeControl
from companion.match.events import ClockResumed, Undone
from companion.match.match import Match
from companion.match.setup import Setup
from companion.observation import CellView, Observation, Sight
from companion.table.splitting import split_last_move, splits_of_last_move
from companion.table.tracker import Tracker
from companion.table.turns import Scene, TurnKeeper
from tests.notation import PLAIN_BOARD, RULEBOOK_MOVES, FakeTime, across, hexagon, hexaminos
from tests.table.views import hidden, sure

FIRST, SECOND, THIRD, _ = RULEBOOK_MOVES
FALSE = across("F8", "2+2=5")


class Sitting:
    """A table at which time passes only when told to."""

    def __init__(self, match=None, hands_free=True):
        self.time = FakeTime()
        clock = TimeControl(ClockKind.STOPWATCH)
        self.match = match or Match(Setup("algorix", layout=PLAIN_BOARD, clock=clock), now=self.time)
        self.match.record(ClockResumed())
        self.tracker = Tracker(self.match)
        self.turns = TurnKeeper(self.match, self.tracker, hands_free=hands_free)
        self.lying = list(self.match.layout.start)

    def shows(self, seconds, lay=(), lift=(), hand=(), still=True):
        self.lying = [placement for placement in (*self.lying, *lay) if placement not in lift]
        known = {p.cell: CellView(Sight.OCCUPIED) for p in self.lying if p.cell in self.match.position.tiles}
        observation = Observation(sure(*self.lying) | known | hidden(*hand), self.time())
        for _ in range(round(seconds * 4) + 1):
            self.turns.watch(Scene(self.time(), observation, still))
            self.time.seconds += 0.25
        self.time.seconds -= 0.25
        return self

    def press(self):
        self.turns.press(self.time())
        return self

    @property
    def scores(self):
        return [entry.score for entry in self.match.entries]


def test_a_legal_move_ends_the_turn_after_three_seconds_and_only_once():
    table = Sitting().shows(2.75, FIRST)
    assert (table.scores, table.turns.laid.score) == ([], 5)
    assert table.shows(0.25).scores == [5]
    assert table.shows(20).scores == [5]


def test_without_hands_free_only_the_button_ends_a_turn_and_a_bounce_is_one_press():
    table = Sitting(hands_free=False).shows(30, FIRST)
    assert table.scores == []
    assert table.press().press().shows(1).scores == [5]


def test_the_clock_is_charged_to_the_moment_the_hand_left():
    table = Sitting().shows(7).shows(5, FIRST)
    assert [table.match.clock.shown(player, table.time()) for player in (0, 1)] == [7, 5]


def test_a_press_waits_for_the_hand_but_stops_the_clock_at_once():
    table = (
        Sitting(hands_free=False)
        .shows(2, FIRST[:4], hand=["J8"], still=False)
        .press()
        .shows(1, hand=["J8"], still=False)
    )
    assert (table.scores, table.turns.waiting) == ([], True)
    assert table.shows(0, FIRST[4:]).scores == [5]
    assert table.match.clock.shown(0, table.time()) == 2


def test_a_press_with_a_hand_that_stays_on_the_move_is_recorded_with_a_question():
    table = Sitting(hands_free=False).shows(1, FIRST[:4], hand=["J8"]).press().shows(5, hand=["J8"])
    assert [question.doubt for _, question in table.match.questions] == [Doubt.HIDDEN]


def test_an_unfinished_equation_is_a_player_still_thinking():
    table = Sitting().shows(60, FIRST[:4])
    assert (table.scores, table.turns.provisional) == ([], None)


def test_a_long_hunt_for_the_last_digit_is_one_move():
    move = across("E8", "14+4=18")
    table = Sitting().shows(10, move[:-1])
    assert (table.scores, table.turns.provisional.ruling.verdict) == ([], Verdict.ILLEGAL)
    assert (table.shows(3, move[-1:]).scores, table.turns.provisional) == ([19], None)


def test_nobody_loses_a_turn_until_the_players_confirm_it():
    table = Sitting().shows(30, FALSE).shows(30, lift=FALSE)
    assert (table.match.player, table.turns.provisional.taken_back) == (0, True)
    table.turns.confirm()
    assert (table.match.player, table.match.entries[0].verdict) == (1, Verdict.ILLEGAL)


def test_a_dismissed_ruling_does_not_come_back():
    table = Sitting().shows(3, FALSE)
    table.turns.dismiss()
    assert table.shows(10).turns.provisional is None


def test_taking_illegal_tiles_back_is_seen_and_is_no_move():
    move = across("E8", "14+4=19")
    table = Sitting().shows(1, move).press().shows(5, lift=move[-1:])
    assert (len(table.turns.to_take_back), table.turns.provisional) == (6, None)
    assert (table.shows(5, lift=move).turns.to_take_back, table.scores) == ((), [0])


def test_the_same_false_equation_laid_afresh_is_a_second_move():
    table = Sitting(hands_free=False).shows(1, FALSE).press().shows(1, lift=FALSE).shows(1, FALSE).press()
    assert (table.scores, len(table.match.position.tiles), table.match.questions) == ([0, 0], 0, ())


def test_play_goes_on_beside_a_false_equation_that_nobody_took_back():
    table = (
        Sitting()
        .shows(4, FALSE)
        .shows(4, [replace(p, cell=square_named(f"J{9 + n}")) for n, p in enumerate(across("A1", "-1=4"))])
    )
    assert table.scores == [0, 12]


@pytest.mark.parametrize(("hand", "scores"), [(["A1", "A2", "B1"], [5]), (["K8", "K9", "L8"], [])])
def test_a_resting_arm_holds_up_a_turn_only_if_it_is_by_the_move(hand, scores):
    table = Sitting().shows(10, FIRST, hand=hand)
    assert (table.scores, table.match.questions) == (scores, ())


def test_a_phantom_at_the_edge_of_a_sleeve_is_ignored():
    assert Sitting().shows(4, (*FIRST, *across("B2", "7")), hand=["A1"]).scores == [5]


def test_a_knock_does_not_restart_the_wait():
    assert Sitting().shows(2, FIRST).shows(1).scores == [5]


def test_an_undone_move_is_not_recorded_again_unasked():
    table = Sitting().shows(3, FIRST)
    table.match.record(Undone())
    assert table.shows(10).scores == []
    assert table.press().scores == [5]


def test_further_tiles_join_the_same_turn_with_one_tap():
    table = Sitting().shows(3, FIRST)
    table.turns.reopen_turn()
    assert table.shows(10).scores == []
    assert (table.shows(3, across("K8", "x1")).match.totals, table.match.clock.running) == ((11, 0), True)


def test_two_turns_that_were_one_are_joined_with_one_tap():
    table = Sitting().shows(3, FIRST).shows(3, across("K8", "x1"))
    table.turns.join_last_turns()
    assert table.shows(1).match.totals == (11, 0)


def test_an_older_tile_that_goes_is_pointed_at_until_it_is_back():
    table = Sitting().shows(3, FIRST).shows(1, lift=FIRST[:1])
    assert [(news.doubt, news.cells) for news in table.turns.news] == [(Doubt.MISSING, (square_named("F8"),))]
    assert table.shows(1, FIRST[:1]).turns.news == ()


def test_two_moves_seen_as_one_can_be_split():
    table = Sitting(hands_free=False).shows(1, FIRST).press().shows(1, SECOND + THIRD).press()
    assert [question.doubt for _, question in table.match.questions] == [Doubt.SEVERAL_MOVES]
    (split,) = splits_of_last_move(table.match)
    split_last_move(table.match, split)
    assert (table.scores, table.match.totals, table.match.questions) == ([5, 15, 18], (23, 15), ())


def test_after_a_missed_move_the_board_can_be_taken_as_it_is():
    table = Sitting().shows(3, FIRST)
    table.match.record(table.tracker.table_as_seen(Observation(sure(*FIRST[1:], *SECOND))))
    assert set(table.match.position.tiles) == {p.cell for p in (*FIRST[1:], *SECOND)}


def test_a_wrong_hexagon_is_provisional_and_a_right_one_scores():
    wrong = [hexagon(2, 0, "b3")]
    table = Sitting(hexaminos()).shows(3, wrong)
    assert table.turns.provisional.ruling.verdict is Verdict.ILLEGAL
    assert table.shows(1, lift=wrong).shows(3, [hexagon(2, 0, "r3")]).scores == [5]
