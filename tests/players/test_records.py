from dataclasses import astuple
from datetime import date, datetime

import pytest

from companion.match.clock import ClockKind, TimeControl
from companion.match.events import (
    Adjusted,
    ClockResumed,
    Counted,
    Disputed,
    Edited,
    Ended,
    HintGiven,
    Moved,
    Outcome,
    Passed,
    Reassigned,
    Redone,
    Refereeing,
    RefereeingChosen,
    Scored,
    TurnEnded,
    Undone,
)
from companion.match.journal import Origin
from companion.match.selection import Selection
from companion.match.setup import Setup
from companion.match.store import Store
from companion.players.player_record import Best, best_move_of, personal_bests, player_record
from companion.players.records import fold_changed_games
from companion.players.standings import standings
from companion.referee.commands import EndTurn
from companion.referee.referee import Referee
from tests.notation import PLAIN_BOARD, RULEBOOK_MOVES, FakeTime, across, algorix, hexagon, hexaminos


@pytest.fixture
def store():
    with Store() as opened:
        yield opened


def record_of(store, name):
    list(fold_changed_games(store))
    with store.roster() as roster:
        return player_record(store, roster.named(name), Selection())


def table(store, **selection):
    list(fold_changed_games(store))
    places = standings(store, Selection(**selection))
    return [(place.rank, place.player.name, place.totals.games, place.totals.wins) for place in places]


def typed(store, ended=True, **points):
    match = store.create(Setup("hexaminos", tuple(points)))
    for event in (*map(Scored, points.values()), *[Ended()] * ended):
        match.record(event)
    return match


def test_a_record_follows_every_edit_and_deletion(store):
    match = store.adopt(algorix(*RULEBOOK_MOVES))
    for event in (Adjusted(1, 100, "head start"), Passed(), Ended()):
        match.record(event)
    ann, bob = (record_of(store, name).totals for name in ("Ann", "Bob"))
    assert (ann.wins, ann.points_a_move, bob.wins, bob.points_a_move) == (0, 23 / 3, 1, 43 / 2)
    assert (bob.best_move, bob.best_game) == (28, 143)
    assert best_move_of(store, record_of(store, "Bob"))[1].placements == match.entries[3].placements
    match.record(Disputed(3, Outcome.VOID))
    assert record_of(store, "Bob").totals.best_move == 15
    match.record(Reassigned(1, 0))
    assert record_of(store, "Ann").totals.points == 38
    store.adopt(algorix())
    store.delete(store.id_of(match))
    assert (record_of(store, "Bob").totals.games, record_of(store, "Bob").totals.best_move) == (1, None)


@pytest.mark.parametrize("steps", [1, 2])
def test_a_first_try_is_on_record_again_once_its_second_try_is_redone(store, steps):
    referee = Referee(store.create(Setup("algorix", ("Ann", "Bob"), layout=PLAIN_BOARD)))
    referee.send(RefereeingChosen(Refereeing.LEARNING, 0))
    referee.send(Moved(across("F8", "1+1=3")))
    for event in (*[Undone()] * steps, *[Redone()] * steps):
        referee.send(event)
    assert referee.match.first_try
    assert dict(record_of(store, "Ann").false_equations) == {"1+1=3": 1}


def test_a_learners_operations_false_equations_counts_and_hints_are_kept_with_their_first_tries(store):
    time = FakeTime()
    referee = Referee(store.create(Setup("algorix", ("Ann", "Bob"), layout=PLAIN_BOARD), time))

    def lay(move):
        time.seconds += 5
        referee.send(EndTurn(referee.state.turn, Moved(move)))

    referee.send(RefereeingChosen(Refereeing.LEARNING, 0))
    lay(across("F8", "1+1=3"))
    lay(RULEBOOK_MOVES[0])
    referee.send(Counted(5))
    lay(RULEBOOK_MOVES[1])
    referee.send(HintGiven(0, 2))
    lay(across("H11", "x3=24"))
    lay(RULEBOOK_MOVES[2])
    referee.send(Counted(17))
    ann = record_of(store, "Ann")
    assert [(o.sign, o.used, o.wrong) for o in ann.operations] == [
        ("+", 2, 1),
        ("-", 0, 0),
        ("x", 2, 1),
        ("/", 0, 0),
    ]
    assert dict(ann.false_equations) == {"1+1=3": 1, "7x3=24": 1}
    assert (ann.counted, ann.counted_rightly, ann.hints, ann.totals.points_a_move) == (2, 1, 1, 11.5)
    assert record_of(store, "Bob").false_equations == ()
    # Without the last move, its count goes. Without the second try, the first is on the sheet, once.
    for _step in range(2):
        referee.send(Undone())
    ann = record_of(store, "Ann")
    assert (ann.counted, dict(ann.false_equations)) == (1, {"1+1=3": 1, "7x3=24": 1})
    referee.send(Edited(2, Moved(RULEBOOK_MOVES[2])))
    assert dict(record_of(store, "Ann").false_equations) == {"1+1=3": 1}


def test_time_a_move_comes_only_from_games_with_a_clock(store):
    store.adopt(algorix(*RULEBOOK_MOVES))
    assert record_of(store, "Ann").seconds_a_move is None
    time = FakeTime()
    match = store.create(Setup("algorix", ("Ann", "Bob"), clock=TimeControl(ClockKind.STOPWATCH)), time)
    match.record(ClockResumed())
    for seconds, move in zip((10, 5, 14, 7), RULEBOOK_MOVES, strict=True):
        time.seconds += seconds
        match.play(move)
    assert [record_of(store, name).seconds_a_move for name in ("Ann", "Bob")] == [12, 6]


def test_a_hexagon_that_is_tried_again_is_one_move(store):
    store.adopt(hexaminos(hexagon(-1, 0, "g4"), hexagon(-1, 0, "r4")))
    assert record_of(store, "Ann").totals.points_a_move == 5


def test_wins_need_an_opponent_and_an_end_and_a_tie_is_a_win_for_each(store):
    typed(store, Fox=9, Owl=9, Cat=1)
    typed(store, Cat=50)
    typed(store, ended=False, Cat=3, Fox=0, Owl=0)
    clock = store.create(Setup("algorix", ("Fox", "Cat")))
    clock.record(TurnEnded())
    clock.record(Ended())
    assert table(store) == [(1, "Fox", 2, 1), (1, "Owl", 2, 1), (3, "Cat", 3, 0)]
    met = record_of(store, "Fox").head_to_head
    assert [(m.opponent.name, m.ahead, m.level, m.behind) for m in met] == [
        ("Cat", 1, 0, 0),
        ("Owl", 0, 1, 0),
    ]


def test_games_are_chosen_by_game_player_and_whole_days(store):
    for key, moment in enumerate(
        ("2026-01-31 23:59", "2026-02-01 00:00", "2026-02-28 23:59", "2026-03-01 00:00")
    ):
        match = algorix(RULEBOOK_MOVES[0], players=("Ann", "Bob" if key != 2 else "Cy"))
        store.copy_in(match, Origin(str(key), datetime.fromisoformat(moment).timestamp()))
    february = {"first_day": date(2026, 2, 1), "last_day": date(2026, 2, 28)}
    assert [(name, games) for _, name, games, _ in table(store, **february)] == [
        ("Ann", 2),
        ("Bob", 1),
        ("Cy", 1),
    ]
    assert [games for _, _, games, _ in table(store, game="hexaminos")] == [0, 0, 0]
    bob = record_of(store, "Bob").player.id
    assert [game.id for game in store.summaries(Selection(bob))] == [4, 2, 1]
    assert [game.id for game in store.summaries(Selection(bob, "algorix", **february))] == [2]


def test_a_personal_record_beats_every_earlier_game_and_a_first_game_sets_none(store):
    games = [typed(store, Fox=fox, Owl=owl) for fox, owl in ((10, 20), (11, 20), (30, 5))]
    list(fold_changed_games(store))
    found = [[astuple(best) for best in personal_bests(store, match)] for match in games]
    assert found == [[], *([(0, Best.GAME, points), (0, Best.MOVE, points)] for points in (11, 30))]


def test_a_long_record_is_charted_in_runs_of_games(store):
    for points in range(48):
        typed(store, Fox=points)
    assert [period.points_a_move for period in record_of(store, "Fox").periods] == [
        n + 0.5 for n in range(0, 48, 2)
    ]


def test_a_damaged_game_is_left_out_of_the_records(store):
    typed(store, Fox=28, Owl=1)
    typed(store, Fox=1, Owl=2)
    with store.transaction() as sql:
        sql.execute("UPDATE events SET body = replace(body, '28', '82')")
    assert table(store) == [(1, "Owl", 1, 1), (2, "Fox", 1, 0)]
