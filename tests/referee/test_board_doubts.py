"""What the camera doubts about the board, from made-up observations to the match's questions."""

from dataclasses import replace

import numpy as np
import pytest

from companion.games.cells import square_named
from companion.games.pieces import Layout, Placement, Tile
from companion.games.questions import Doubt, Question, square_question
from companion.inputs.corrections import Corrections
from companion.match.events import Answered, Disputed, Edited, Moved, Outcome, PositionTaken, Undone
from companion.match.match import Match
from companion.match.setup import Setup
from companion.referee.commands import Photo, Report
from companion.referee.referee import Referee
from companion.referee.watched_table import REST
from tests.notation import PLAIN_BOARD, across, algorix, down
from tests.referee.views import on_board, seen, sure

FIRST, SECOND = across("F8", "3+4=7", "rrwwg"), down("J9", "-2=5", "gbww")  # 15 and 16 on plain squares.
EXTENT, WAY_UP = Question(Doubt.BOARD_EXTENT), Question(Doubt.WAY_UP)
HIDDEN = ".rgyb"


class Photos:
    def __init__(self, match, *questions, board=PLAIN_BOARD, **letters):
        self.match, self.board = match, board
        self.begin(replace(on_board(seen(match), board, **letters), questions=questions))

    def begin(self, observation):
        self.referee = Referee(self.match)
        self.referee.send(Photo(replace(observation, first=True)))

    def show(self, move, **letters):
        self.end_turn(on_board(seen(self.match, sure(*move)), self.board, **letters))
        return self.match.entries[-1]

    def end_turn(self, observation):
        self.referee.send(Photo(observation, one_move=True))


class Live(Photos):
    """As a video is played, too."""

    def begin(self, observation):
        self.referee, self.time = Referee(self.match, hands_free=True), 0.0
        self.referee.send(Report(0.0, replace(observation, first=True)))

    def end_turn(self, observation):
        observation = replace(observation, time=self.time)
        self.time += REST + 1
        self.referee.send(Report(self.time, observation))


@pytest.fixture(params=[Photos, Live])
def camera(request):
    return request.param


def about(name, letters):
    return square_question(square_named(name), letters)


def test_an_unsure_square_is_asked_about_at_the_move_that_it_matters_to(camera):
    table = camera(algorix(), J10="b.", A1=".r")
    assert table.show(FIRST, J10="b.", A1=".r").questions == ()
    second = table.show(SECOND, J10="b.", A1=".r")
    assert (second.score, second.questions) == (18, (about("J10", "b."),))


def test_a_hidden_square_that_is_seen_later_scores_without_a_question(camera):
    table = camera(match := algorix(), J10=HIDDEN)
    table.show(FIRST, J10=HIDDEN)
    assert (table.show(SECOND, J10="b").score, match.questions) == (18, ())
    match.record(Undone())
    assert (len(match.entries), match.layout) == (1, PLAIN_BOARD)


def test_a_hidden_square_that_is_seen_badly_is_asked_about_with_its_new_letters(camera):
    table = camera(algorix(), J10=HIDDEN)
    table.show(FIRST, J10=HIDDEN)
    assert table.show(SECOND, J10="b.").questions == (about("J10", "b."),)


def test_a_colour_that_only_a_later_picture_suggests_is_asked_about(camera):
    table = camera(algorix(), J10=".g")
    table.show(FIRST, J10=".g")
    assert table.show(SECOND, J10=".gb").questions == (about("J10", ".gb"),)


def test_a_picture_rescores_nothing_after_the_table_is_cleared():
    table = Photos(match := algorix())
    table.show(FIRST)
    match.record(PositionTaken(()))
    table.show(FIRST, F8="r")
    assert (match.entries[0].score, match.layout) == (15, PLAIN_BOARD)


def test_a_picture_changes_no_square_that_a_move_has_scored_on(camera):
    table = camera(match := algorix(), F8=".r", J8=".y")
    table.show(FIRST, F8=".r", J8=".y")
    table.show(SECOND, F8="r", J8="g", G8="r")
    assert (match.totals, match.layout, match.questions) == ((15, 16), PLAIN_BOARD, ((0, about("F8", ".r")),))


def test_unsure_squares_turn_with_the_board(camera):
    table = camera(algorix(), H6=".r")
    assert table.show(FIRST, F8=".r").questions == (about("F8", ".r"),)


def test_a_square_that_is_unseen_once_the_board_has_turned_may_have_any_colour(camera):
    table = camera(algorix(), F8=".g", J8=HIDDEN)
    assert table.show(FIRST, F8=HIDDEN, J8=".b").questions == (about("F8", HIDDEN),)


@pytest.mark.parametrize("later", [{"F8": ".r", "A1": HIDDEN}, {"F8": ".r", "A1": "b"}, {"F8": "."}])
def test_an_answer_holds_when_the_first_move_is_taken_back_and_laid_again(later):
    table = Photos(match := algorix(), F8=".r", A1=HIDDEN)
    table.show(FIRST, F8=".r", A1=HIDDEN)
    match.record(Answered(*match.questions[0], letter="r"))
    match.record(Disputed(0, Outcome.TAKE_BACK))
    assert (table.show(FIRST, **later).score, match.questions) == (18, ())


def test_a_resumed_game_keeps_its_doubts_and_gains_none(camera):
    camera(match := algorix(), J10=".b").show(FIRST, J10=".b")
    table = camera(match, J9=HIDDEN, J10=HIDDEN)
    assert table.show(SECOND, J9=HIDDEN, J10=HIDDEN).questions == (about("J10", ".b"),)


def test_a_board_of_another_size_settles_no_square():
    Photos(match := algorix(), J10=".b").show(FIRST, J10=".b")
    table = Photos(match, board=Layout(("b" * 13,) * 13))
    assert table.show(SECOND).questions == (about("J10", ".b"),)


def test_only_the_doubt_about_the_edges_goes_from_the_first_picture_to_the_first_move(camera):
    table = camera(match := algorix(), WAY_UP, EXTENT)
    assert (table.show(FIRST).questions, table.show(SECOND).questions) == ((EXTENT,), ())
    match.record(Answered(0, EXTENT))
    assert (match.totals, match.questions) == ((15, 16), ())


def test_a_fixed_board_is_asked_about_its_edges_and_not_its_squares(camera):
    table = camera(Match(Setup("mathable")), EXTENT, board=Layout(("." * 14,) * 14), I7=HIDDEN)
    entry = table.show([Placement(square_named("I7"), Tile("3"))], I7="r.")
    assert (entry.score, entry.questions) == (3, (EXTENT,))


def test_a_resumed_game_is_asked_about_its_edges_at_the_next_move(camera):
    assert camera(algorix(FIRST), EXTENT).show(SECOND).questions == (EXTENT,)


@pytest.mark.parametrize("change", [Undone(), Disputed(0, Outcome.TAKE_BACK), Disputed(0, Outcome.REWIND)])
def test_the_edges_are_still_asked_about_after_the_first_move_goes_back(change):
    table = Photos(match := algorix(), EXTENT)
    table.show(FIRST)
    match.record(change)
    assert (table.show(FIRST).questions, table.show(SECOND).questions) == ((EXTENT,), ())


def test_an_answer_about_the_edges_outlasts_its_move():
    table = Photos(match := algorix(), EXTENT)
    table.show(FIRST)
    match.record(Answered(0, EXTENT))
    match.record(Disputed(0, Outcome.TAKE_BACK))
    assert table.show(FIRST).questions == ()


def test_one_answer_about_the_edges_serves_every_line_that_asks():
    table = Photos(match := algorix(rack=9), EXTENT)
    table.show(FIRST + SECOND)
    table.referee.send(table.referee.state.splits[0])
    assert match.questions == ((0, EXTENT), (1, EXTENT))
    match.record(Answered(1, EXTENT))
    assert match.questions == ()


def test_the_edges_are_asked_about_once_after_an_older_move_is_undone():
    table = Photos(match := algorix(FIRST), EXTENT)
    match.record(Undone())
    assert (table.show(FIRST).questions, table.show(SECOND).questions) == ((EXTENT,), ())


@pytest.mark.parametrize("answered", [False, True])
def test_a_game_found_under_way_repeats_the_question_about_its_edges_until_it_is_answered(answered):
    table = Photos(match := algorix())
    table.begin(replace(on_board(seen(match, sure(*FIRST))), questions=(EXTENT,)))
    assert match.questions == ((0, EXTENT),)
    if answered:
        match.record(Answered(0, EXTENT))
    assert table.show(SECOND).questions == (() if answered else (EXTENT,))


@pytest.mark.parametrize("change", [Edited(1, Moved(SECOND)), Disputed(1, Outcome.CORRECT, SECOND)])
def test_correcting_tiles_keeps_what_the_picture_said_of_the_board(change):
    Photos(match := algorix(), J10=HIDDEN).show(FIRST, J10=HIDDEN)
    Photos(match, EXTENT, J10="b").show(down("J9", "-2=6", "gbww"), J10="b")
    match.record(change)
    assert (match.totals, match.questions) == ((15, 18), ((1, EXTENT),))


def test_a_split_move_asks_about_a_square_in_the_part_that_covers_it():
    table = Photos(match := algorix(rack=9), J10=".b")
    table.show(FIRST + SECOND, J10=".b")
    table.referee.send(table.referee.state.splits[0])
    assert match.questions == ((1, about("J10", ".b")),)
    match.record(Disputed(1, Outcome.VOID))
    assert match.questions == ()


def test_an_answer_about_a_square_corrects_no_tile():
    table, crops = Photos(match := algorix(), F8=".r"), np.zeros((1, 32, 32, 3), np.uint8)
    views = sure(*FIRST) | {cell: replace(view, crops=crops) for cell, view in sure(FIRST[0]).items()}
    table.end_turn(on_board(seen(match, views), F8=".r"))
    table.referee.send(Answered(*match.questions[0], letter="r"))
    user_labels = Corrections().user_labels(table.referee.state)
    assert [(label.face, label.corrected) for label in user_labels] == [("3", False)]
