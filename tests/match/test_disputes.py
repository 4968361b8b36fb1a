import pytest

from companion.games.cells import square_named
from companion.games.pieces import Colour, Tile
from companion.games.ruling import Verdict
from companion.match.events import (
    Adjusted,
    Answered,
    Disputed,
    Ended,
    LayoutReplaced,
    Outcome,
    Scored,
    Undone,
)
from companion.match.refusal import RefusedError
from companion.match.sheet import Standing
from companion.match.unsure_squares import as_readings
from tests.notation import PLAIN_BOARD, RULEBOOK_MOVES, across, algorix, down, hexagon, hexaminos, squares

REALLY_FALSE = down("G7", "2 4=7")


def test_upholding_changes_only_the_log():
    match = algorix(*RULEBOOK_MOVES)
    match.record(Disputed(1, Outcome.UPHOLD))
    assert (match.totals, match.entries[1].line.disputes) == ((23, 43), (Outcome.UPHOLD,))


def test_correcting_a_reading_rules_on_the_move_again():
    match = algorix(across("F8", "1+1=7"))
    match.record(Disputed(0, Outcome.CORRECT, RULEBOOK_MOVES[0]))
    assert (match.entries[0].verdict, match.totals) == (Verdict.LEGAL, (5, 0))


def test_a_correction_needs_the_tiles():
    with pytest.raises(RefusedError):
        algorix(RULEBOOK_MOVES[0]).record(Disputed(0, Outcome.CORRECT))


def test_taking_tiles_back_loses_the_turn_even_where_a_mistake_would_not():
    match = hexaminos(hexagon(-1, 0, "g1"))
    match.record(Disputed(0, Outcome.TAKE_BACK))
    assert match.player == 1


def test_a_preview_shows_the_moves_that_rest_on_a_disputed_one():
    match = algorix(*RULEBOOK_MOVES)
    preview = match.preview(Disputed(1, Outcome.TAKE_BACK))
    assert ([entry.index for entry in preview.newly_illegal], preview.totals) == ([2, 3], (5, 0))
    assert not match.preview(Disputed(3, Outcome.TAKE_BACK)).newly_illegal


def test_a_move_let_stand_keeps_its_points_although_it_was_false():
    match = algorix(*RULEBOOK_MOVES)
    match.record(Disputed(1, Outcome.LET_STAND, REALLY_FALSE))
    assert (match.entries[1].verdict, match.totals) == (Verdict.ILLEGAL, (23, 43))


def test_a_move_never_counted_scores_its_tiles_when_let_stand():
    match = algorix(RULEBOOK_MOVES[0], REALLY_FALSE)
    match.record(Disputed(1, Outcome.LET_STAND))
    assert match.totals == (5, 14)


def test_a_void_move_keeps_its_tiles_for_later_moves_to_rest_on():
    match = algorix(RULEBOOK_MOVES[0], REALLY_FALSE)
    match.record(Disputed(1, Outcome.VOID))
    assert match.entries[1].on_table
    assert match.play(RULEBOOK_MOVES[2]).score == 18
    assert match.totals == (23, 0)


def test_a_void_move_never_covers_an_older_tile():
    match = algorix(RULEBOOK_MOVES[0], across("J8", "99"))
    match.record(Disputed(1, Outcome.VOID))
    assert "".join(tile.face for tile in match.position.tiles.values()) == "1+1=29"


def test_typed_points_can_be_voided():
    match = algorix()
    match.record(Scored(12))
    match.record(Disputed(0, Outcome.VOID))
    assert (match.totals, match.player) == ((0, 0), 1)


def test_rewinding_strikes_out_later_moves_and_says_what_to_remove():
    match = algorix(*RULEBOOK_MOVES)
    match.record(Adjusted(0, 2, "Bonus"))
    match.record(Ended())
    rewind = Disputed(1, Outcome.REWIND)
    removed = {placement.cell for placement in match.preview(rewind).to_remove}
    assert removed == {placement.cell for move in RULEBOOK_MOVES[1:] for placement in move}
    match.record(rewind)
    assert [entry.standing for entry in match.entries[1:4]] == [Standing.TAKEN_BACK, *[Standing.REWOUND] * 2]
    assert (match.totals, match.player, match.state.over) == ((7, 0), 0, False)
    assert match.play(RULEBOOK_MOVES[1]).score == 15


@pytest.mark.parametrize("outcome", Outcome)
def test_every_outcome_does_what_its_preview_showed_and_can_be_undone(outcome):
    match, dispute = algorix(*RULEBOOK_MOVES), Disputed(1, outcome, REALLY_FALSE)
    preview = match.preview(dispute)
    match.record(dispute)
    assert match.state == preview.state
    match.record(Undone())
    assert match.totals == (23, 43)


def test_a_false_equation_that_is_let_stand_asks_for_the_colour_of_a_digit_that_could_double():
    match = algorix(across("F8", "3+1=7"), layout=PLAIN_BOARD.with_squares({square_named("F8"): "r"}))
    assert match.questions == ()
    match.record(Disputed(0, Outcome.LET_STAND))
    ((entry, question),) = match.questions
    assert (question.cells, match.totals) == ((square_named("F8"),), (12, 0))
    match.record(Answered(entry, question, Tile("3", Colour.RED)))
    assert (match.questions, match.totals) == ((), (15, 0))


def test_a_false_equation_that_is_kept_for_no_points_asks_for_no_colour():
    match = algorix(across("F8", "3+1=7"), layout=PLAIN_BOARD.with_squares({square_named("F8"): "r"}))
    match.record(Disputed(0, Outcome.VOID))
    assert match.questions == ()


def test_a_false_equation_that_is_let_stand_asks_about_an_unsure_square_under_a_digit_of_unknown_colour():
    match = algorix()
    match.record(LayoutReplaced(PLAIN_BOARD, as_readings(squares(F8=".r"))))
    match.play(across("F8", "3+1=7"))
    match.record(Disputed(0, Outcome.LET_STAND))
    assert [question.letters for _, question in match.questions] == [(".", "r")]
