import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.algorix import Algorix
from companion.games.cells import square_named
from companion.games.malformed import MalformedError
from companion.games.pieces import Colour, Layout, Tile
from companion.games.questions import Doubt, Question
from companion.games.ruling import Verdict
from companion.match.events import (
    Adjusted,
    Answered,
    Edited,
    Ended,
    HintGiven,
    LayoutReplaced,
    Moved,
    Passed,
    PositionTaken,
    Redone,
    Scored,
    Undone,
)
from companion.match.match import Match
from companion.match.refusal import Refusal, RefusedError
from companion.match.setup import Setup
from tests.match.random_play import play_at_random, sheet_of
from tests.notation import PLAIN_BOARD, RULEBOOK_MOVES, across, algorix, down

J8 = square_named("J8")


def test_players_go_in_turn_from_the_first_whatever_the_verdict():
    match = Match(Setup("algorix", ("Ann", "Bob", "Cy"), first=2))
    for play in (Moved(across("A1", "1")), Passed(3), Moved(RULEBOOK_MOVES[0]), Scored(9)):
        match.record(play)
    assert [entry.player for entry in match.entries] == [2, 0, 1, 2]
    assert match.totals == (0, 5, 9)


def test_trying_and_previewing_record_nothing():
    match = algorix(RULEBOOK_MOVES[0])
    assert match.try_move(RULEBOOK_MOVES[1]).score == 15
    assert match.preview(Moved(RULEBOOK_MOVES[1])).totals == (5, 15)
    assert (len(match.log), len(match.position.tiles), match.totals) == (1, 5, (5, 0))


def test_a_new_move_is_the_only_one_ruled_on(monkeypatch):
    match, ruled, rule = algorix(*RULEBOOK_MOVES[:3]), [], Algorix.rule
    monkeypatch.setattr(Algorix, "rule", lambda *given: ruled.append(given[-1]) or rule(*given))
    match.play(RULEBOOK_MOVES[3])
    assert ruled == [RULEBOOK_MOVES[3]]


def test_editing_an_old_move_rules_on_the_later_ones_and_drops_none():
    match = algorix(*RULEBOOK_MOVES)
    edit = Edited(1, Moved(down("G7", "3 5=8")))
    assert [entry.index for entry in match.preview(edit).newly_illegal] == [2, 3]
    match.record(edit)
    assert [(entry.verdict.value, entry.score) for entry in match.entries] == [
        ("legal", 5),
        ("legal", 17),
        ("illegal", 0),
        ("illegal", 0),
    ]
    match.record(Undone())
    assert match.totals == (23, 43)


def test_a_new_event_ends_the_chance_to_redo_but_a_note_does_not():
    match = algorix(*RULEBOOK_MOVES[:2])
    match.record(Undone())
    match.record(HintGiven(1, 1))
    assert match.can_redo
    match.record(Passed())
    assert not match.can_redo


def test_an_adjustment_is_its_own_entry_with_a_reason_and_takes_no_turn():
    match = algorix(RULEBOOK_MOVES[0])
    match.record(Adjusted(0, -3, "Looked in the bag"))
    assert (match.entries[1].play.reason, match.entries[1].score) == ("Looked in the bag", -3)
    assert (match.totals, match.player) == ((2, 0), 1)


def test_the_end_subtracts_racks_and_a_tie_is_shared():
    match = algorix(*RULEBOOK_MOVES[:2])
    match.record(Ended(((Tile(None, Colour.JOKER),), (Tile("9"), Tile("1")))))
    assert (match.totals, match.winners, match.state.over) == ((5, 5), (0, 1), True)


def test_the_end_is_offered_once_everyone_has_passed_twice_running():
    match = algorix((), (), (), RULEBOOK_MOVES[0], (), (), ())
    assert not match.may_end
    match.record(Passed(7))
    assert match.may_end


def test_scoring_carries_on_from_a_board_in_mid_play():
    match = algorix()
    match.record(PositionTaken(RULEBOOK_MOVES[0] + RULEBOOK_MOVES[1], player=1))
    assert match.play(RULEBOOK_MOVES[2]).result.points == (0, 18)


def test_an_unsure_tile_of_a_board_in_mid_play_can_be_corrected():
    match, question = algorix(), Question(Doubt.WHICH_TILE, (J8,))
    match.record(PositionTaken(across("F8", "1+1=7"), questions=(question,)))
    match.record(Answered(*match.questions[0], Tile("2")))
    assert (match.position.tiles[J8], match.questions) == (Tile("2"), ())


def test_replacing_the_board_scores_earlier_moves_again():
    match = algorix(RULEBOOK_MOVES[0])
    match.record(LayoutReplaced(Layout(("r" * 15,) * 15)))
    assert match.totals == (6, 0)
    match.record(Undone())
    assert match.layout == PLAIN_BOARD


@pytest.mark.parametrize(
    ("answer", "verdict", "laid"),
    [
        ({"piece": Tile("2")}, Verdict.LEGAL, 5),
        ({}, Verdict.ILLEGAL, 5),
        ({"empty": True}, Verdict.ILLEGAL, 4),
    ],
)
def test_an_answer_corrects_confirms_or_removes_a_tile(answer, verdict, laid):
    match, question = algorix(), Question(Doubt.WHICH_TILE, (J8,), (Tile("7"), Tile("2")))
    match.record(Moved(across("F8", "1+1=7"), questions=(question,)))
    assert match.questions == ((0, question),)
    match.record(Answered(0, question, **answer))
    assert (match.entries[0].verdict, len(match.entries[0].placements), match.questions) == (
        verdict,
        laid,
        (),
    )


def test_an_answer_adds_a_tile_that_was_not_seen():
    match, question = algorix(), Question(Doubt.IS_THERE_A_TILE, (J8,))
    match.record(Moved(across("F8", "1+1="), questions=(question,)))
    match.record(Answered(0, question, Tile("2")))
    assert match.totals == (5, 0)


def test_an_answer_about_an_older_tile_corrects_the_move_that_laid_it():
    match, question = algorix(across("F8", "1x1=1"), ()), Question(Doubt.CHANGED, (square_named("G8"),))
    match.record(Moved(questions=(question,)))
    match.record(Answered(2, question, Tile("/")))
    assert (match.entries[0].score, match.questions) == (13, ())


@pytest.mark.parametrize(
    ("event", "refusal"),
    [
        (Redone(), Refusal.NOTHING_TO_REDO),
        (Edited(5, Passed()), Refusal.NO_SUCH_ENTRY),
        (Edited(-1, Passed()), Refusal.NO_SUCH_ENTRY),
        (Adjusted(2, 1, ""), Refusal.NO_SUCH_PLAYER),
        (Edited(0, Passed(8)), Refusal.CANNOT_EXCHANGE),
        (Passed(), Refusal.GAME_OVER),
    ],
)
def test_a_refused_event_changes_nothing(event, refusal):
    match = algorix(RULEBOOK_MOVES[0])
    match.record(Ended())
    with pytest.raises(RefusedError) as caught:
        match.record(event)
    assert (caught.value.refusal, len(match.log), match.totals) == (refusal, 2, (5, 0))


def test_a_malformed_move_changes_nothing():
    match = algorix()
    with pytest.raises(MalformedError):
        match.play(across("H8", "1") * 2)
    assert (match.log, match.player) == ([], 0)


@pytest.mark.parametrize("players", [(), ("A", "A"), tuple("ABCDE")])
def test_a_match_needs_one_to_four_different_players(players):
    with pytest.raises(ValueError, match="players"):
        Setup("algorix", players)


@given(st.integers(0, 10**6))
def test_replaying_the_log_gives_the_same_match(seed):
    match = play_at_random(algorix(), seed)
    replayed = Match(match.first_setup, past=match.log)
    assert sheet_of(replayed) == sheet_of(match)
    assert not any(entry.disagrees for entry in replayed.entries)


@given(st.integers(0, 10**6))
def test_everything_can_be_undone_and_redone(seed):
    match = play_at_random(algorix(), seed)
    played, steps = sheet_of(match), 0
    while match.can_undo:
        match.record(Undone())
        steps += 1
    assert sheet_of(match) == sheet_of(algorix())
    for _ in range(steps):
        match.record(Redone())
    assert sheet_of(match) == played
