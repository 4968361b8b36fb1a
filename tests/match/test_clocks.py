import time

import pytest

from companion.match.clock import ClockKind, TimeControl
from companion.match.events import (
    Adjusted,
    ClockPaused,
    ClockResumed,
    Edited,
    Ended,
    Ending,
    Moved,
    Passed,
    Redone,
    TimeAdded,
    TimedOut,
    TurnEnded,
    Undone,
)
from companion.match.match import Match
from companion.match.setup import Setup
from companion.referee.commands import EndTurn, Tick
from companion.referee.referee import Referee
from tests.notation import RULEBOOK_MOVES, FakeTime, hexagon


def started(kind, *seconds, players=("Ann", "Bob"), game="algorix", **control):
    match = Match(Setup(game, players, clock=TimeControl(kind, seconds, **control)), now=FakeTime())
    match.record(ClockResumed())
    return match


def tick(match):
    return next((event for event in Referee(match).send(Tick()) if isinstance(event, TimedOut | Ended)), None)


def wait(match, seconds):
    """Let time pass with the screen ticking, and return the timeouts."""
    called = []
    for _ in range(seconds):
        match.now.seconds += 1
        called.append(tick(match))
    return list(filter(None, called))


def shown(match):
    return [match.clock.shown(player, match.now()) for player in range(len(match.totals))]


def test_with_no_clock_nothing_runs():
    match = started(ClockKind.NONE)
    assert (wait(match, 60), shown(match), len(match.log)) == ([], [0, 0], 1)


def test_a_stopwatch_counts_each_of_four_players_time():
    match = started(ClockKind.STOPWATCH, players=tuple("ABCD"))
    for seconds in (1, 2, 3, 4, 5):
        wait(match, seconds)
        match.record(TurnEnded())
    assert shown(match) == [6, 2, 3, 4]


def test_exceeding_the_limit_loses_the_turn_and_the_next_one_is_whole():
    match = started(ClockKind.PER_TURN, 30)
    assert wait(match, 35) == [TimedOut()]
    assert (match.player, shown(match)) == (1, [30, 25])


def test_a_bank_gains_its_increment():
    match = started(ClockKind.BANK, 60, 120, increment=5)
    wait(match, 8)
    match.record(Passed())
    assert shown(match) == [57, 120]


def test_a_delay_is_spent_before_the_bank_even_across_a_pause():
    match = started(ClockKind.BANK, 60, delay=5)
    wait(match, 3)
    match.record(ClockPaused())
    wait(match, 10)
    match.record(ClockResumed())
    wait(match, 4)
    assert shown(match) == [58, 60]


def test_a_player_with_an_empty_bank_is_passed_over_until_nobody_has_time():
    match = started(ClockKind.BANK, 5, 20, increment=2)
    assert wait(match, 6) == [TimedOut()]
    match.record(Passed())
    assert (tick(match), match.player) == (TimedOut(), 1)
    assert wait(match, 30) == [Ended(ending=Ending.TIME)]


def test_solo_against_the_clock_ends_on_time():
    match = started(ClockKind.BANK, 10, players=("Ann",))
    match.play(RULEBOOK_MOVES[0])
    assert wait(match, 15) == [Ended(ending=Ending.TIME)]
    assert (match.state.over, match.totals) == (True, (5,))


def test_the_warning_is_for_the_last_seconds_and_added_time_lifts_it():
    match = started(ClockKind.PER_TURN, 30)
    wait(match, 19)
    assert not match.clock.warns(match.now())
    wait(match, 1)
    assert match.clock.warns(match.now())
    match.record(TimeAdded(0, 60))
    assert (match.clock.warns(match.now()), shown(match)) == (False, [70, 30])


def test_a_retry_runs_on_the_same_turns_time():
    match = started(ClockKind.PER_TURN, 30, game="hexaminos")
    wait(match, 10)
    match.play([hexagon(9, 9, "r1")])
    assert shown(match) == [20, 30]


def test_one_touch_arriving_twice_ends_one_turn():
    match = started(ClockKind.STOPWATCH)
    referee = Referee(match)
    assert referee.send(EndTurn(referee.state.turn, TurnEnded()))
    match.now.seconds += 0.05
    assert not referee.send(EndTurn(referee.state.turn, TurnEnded()))
    assert match.player == 1
    wait(match, 1)
    assert referee.send(EndTurn(referee.state.turn, TurnEnded()))


def test_the_clock_is_charged_to_the_tap_and_not_to_the_verdict():
    match = started(ClockKind.STOPWATCH)
    wait(match, 10)
    tapped = match.now()
    wait(match, 2)
    match.record(Moved(RULEBOOK_MOVES[0]), at=tapped)
    assert shown(match) == [10, 2]


def test_the_clock_stops_when_the_game_ends():
    match = started(ClockKind.BANK, 60)
    wait(match, 10)
    match.record(Ended())
    match.record(ClockResumed())
    assert (wait(match, 100), shown(match)) == ([], [50, 60])


def test_undo_restores_the_time_and_stops_the_clock():
    match = started(ClockKind.BANK, 60, increment=5)
    wait(match, 10)
    match.record(Passed())
    wait(match, 7)
    match.record(Undone())
    wait(match, 3)
    assert (match.clock.times.player, shown(match)) == (0, [50, 60])
    match.record(Redone())
    assert (match.clock.times.player, shown(match)) == (1, [55, 53])


def test_an_undone_timeout_is_not_called_again():
    match = started(ClockKind.PER_TURN, 5)
    wait(match, 6)
    match.record(Undone())
    assert (wait(match, 2), match.player) == ([], 0)


@pytest.mark.parametrize("event", [Adjusted(0, 1, "Bonus"), Edited(0, Moved(RULEBOOK_MOVES[0]))])
def test_undoing_what_ended_no_turn_leaves_the_clocks_alone(event):
    match = started(ClockKind.STOPWATCH)
    match.record(Passed())
    match.record(event)
    wait(match, 5)
    match.record(Undone())
    assert (shown(match), match.clock.running) == ([0, 5], True)


def test_a_suspend_is_charged_to_nobody():
    match = started(ClockKind.PER_TURN, 30)
    wait(match, 10)
    match.now.seconds += 3600
    assert (tick(match), match.clock.running, shown(match)) == (None, False, [20, 30])


def test_changing_the_time_of_day_changes_no_clock(monkeypatch):
    match = Match(Setup("algorix", clock=TimeControl(ClockKind.PER_TURN, (3600,))))
    match.record(ClockResumed())
    monkeypatch.setattr(time, "time", lambda: 9e9)
    assert (tick(match), match.clock.running) == (None, True)
