"""Photos that are spoilt, repeated or missing, from observations written by hand."""

from dataclasses import replace

import pytest

from companion.games.cells import square_named
from companion.games.questions import Doubt, Question
from companion.games.ruling import Verdict
from companion.match.events import Answered, MovesSwapped, PassRemoved
from companion.match.refusal import RefusedError
from companion.observation import Spoilage
from companion.referee.commands import Photo, PhotoLost
from companion.referee.photo_turns import RepeatedPhotoError, SpoiltPhotoError
from companion.referee.referee import Referee
from companion.referee.repair_offers import repairs_that_answer
from tests.notation import RULEBOOK_MOVES, across, algorix, down, hexagon, hexaminos
from tests.referee.views import either, hidden, on_board, seen, sure

FIRST, SECOND, THIRD, _ = RULEBOOK_MOVES
FALSE = down("G7", "3 4=8")
LEFT, RIGHT = down("F9", "x5=5"), down("J9", "+6=8")  # Either can follow the first move.


class Table:
    def __init__(self, match):
        self.match, self.referee = match, Referee(match)

    def photo(self, *tiles, covered=(), spoilt=None, **how):
        observation = replace(seen(self.match, sure(*tiles), hidden(*covered)), spoilt=spoilt)
        self.referee.send(Photo(observation, one_move=True, **how))

    def refused(self, *tiles, **how):
        with pytest.raises(SpoiltPhotoError) as error:
            self.photo(*tiles, **how)
        return error.value.spoilage

    @property
    def sheet(self):
        return [(entry.player, entry.score) for entry in self.match.entries]

    @property
    def doubts(self):
        return [(index, question.doubt) for index, question in self.match.questions]

    def answer_with_repair(self):
        index, question = self.match.questions[0]
        (repair,) = repairs_that_answer(self.match, index, question)
        for asker in self.match.askers_of(index, question):
            self.referee.send(Answered(asker, question))
        self.referee.send(repair)
        return repair


@pytest.fixture
def table():
    return Table(algorix(FIRST))


def test_no_change_is_a_pass_with_a_question_and_the_answer_gives_later_moves_back(table):
    table.photo()
    table.photo(*SECOND)
    assert (table.sheet, table.doubts) == ([(0, 5), (1, 0), (0, 15)], [(1, Doubt.PASS_OR_SAME_TURN)])
    assert table.answer_with_repair() == PassRemoved(1)
    assert (table.sheet, table.doubts, table.match.player) == ([(0, 5), (1, 15)], [], 0)
    with pytest.raises(RefusedError):
        table.referee.send(PassRemoved(1))


def test_each_pass_has_its_own_question(table):
    table.photo()
    table.photo()
    table.answer_with_repair()
    assert table.doubts == [(1, Doubt.PASS_OR_SAME_TURN)]


@pytest.mark.parametrize("move", [SECOND, FALSE])
def test_no_change_within_ten_seconds_is_the_same_turn(table, move):
    table.photo(*move, taken_at=100)
    lying = move if move is FALSE else ()
    with pytest.raises(RepeatedPhotoError):
        table.photo(*lying, taken_at=110)
    assert (len(table.sheet), table.doubts) == (2, [])
    table.photo(*lying, taken_at=121)
    assert table.doubts == [(2, Doubt.PASS_OR_SAME_TURN)]
    assert len(table.match.position.tiles) == len(FIRST) + len(move) - len(lying)


@pytest.mark.parametrize(
    ("how", "spoilage"),
    [
        ({"spoilt": Spoilage.BLURRED}, Spoilage.BLURRED),
        ({"spoilt": Spoilage.GLARE}, Spoilage.GLARE),
        ({"covered": ["G11"]}, Spoilage.COVERED),
    ],
)
def test_a_spoilt_photo_records_nothing_and_its_retake_asks_nothing(table, how, spoilage):
    assert table.refused(*SECOND[:3], **how) is spoilage
    table.photo(*SECOND)
    assert (table.sheet, table.doubts) == ([(0, 5), (1, 15)], [])


def test_a_spoilt_photo_that_the_players_insist_on_is_never_compared_with(table):
    table.photo(*SECOND, spoilt=Spoilage.BLURRED, anyway=True)
    assert (table.sheet[1], table.doubts) == ((1, 15), [(1, Doubt.SPOILT_PICTURE)])
    assert table.referee.state.recorded[-1].accepted is None
    with pytest.raises(RepeatedPhotoError):
        table.photo()


def test_a_move_in_a_spoilt_first_photo_that_must_do_is_known_to_the_reader():
    referee = Referee(match := algorix())
    referee.send(PhotoLost())
    first = replace(on_board(seen(match, sure(*FIRST))), first=True, spoilt=Spoilage.GLARE)
    referee.send(Photo(first, anyway=True))
    assert (match.totals, referee.state.recorded[-1].accepted) == ((5, 0), dict(match.position.tiles))


def test_a_hand_far_from_the_move_spoils_nothing(table):
    table.photo(*SECOND, covered=["A1"])
    assert (table.sheet[1], table.doubts) == ((1, 15), [])


@pytest.mark.parametrize(
    ("earlier", "later"),
    [(SECOND, THIRD), (SECOND, across("H11", "x3=22")), (LEFT, down("F6", "2+") + down("F13", "+2"))],
    ids=["crossing", "then a false one", "lengthened"],
)
def test_two_moves_in_one_photo_are_two_turns(table, earlier, later):
    table.photo(*earlier, *later)
    assert table.sheet == Table(algorix(FIRST, earlier, later)).sheet
    assert table.doubts == [(1, Doubt.SEVERAL_MOVES), (2, Doubt.SEVERAL_MOVES)]


def test_a_long_false_equation_is_still_one_move(table):
    table.photo(*down("F9", "x5=5x1+1"))
    assert [entry.verdict for entry in table.match.entries[1:]] == [Verdict.ILLEGAL]


@pytest.mark.parametrize(("earlier", "later"), [(LEFT, RIGHT), (RIGHT, LEFT)])
def test_a_spoilt_photo_tells_which_of_two_moves_came_first(table, earlier, later):
    table.refused(*earlier[:3], spoilt=Spoilage.BLURRED)
    table.photo(*LEFT, *RIGHT)
    assert table.sheet == Table(algorix(FIRST, earlier, later)).sheet
    assert table.answer_with_repair() == MovesSwapped(1)
    assert (table.sheet, table.doubts) == (Table(algorix(FIRST, later, earlier)).sheet, [])


def test_one_legal_move_that_could_be_two_is_asked_about_only_after_a_lost_photo():
    move = LEFT + down("F13", "x1")
    for lost in (False, True):
        table = Table(algorix(FIRST))
        if lost:
            table.referee.send(PhotoLost())
        table.photo(*move)
        assert (len(table.sheet), table.doubts) == (2, [(1, Doubt.SEVERAL_MOVES)] * lost)


def test_a_false_equation_that_only_a_spoilt_photo_shows_still_loses_its_turn(table):
    table.refused(*FALSE, spoilt=Spoilage.BLURRED)
    table.photo(*LEFT)
    assert ([player for player, _ in table.sheet], table.doubts) == ([0, 1, 0], [(1, Doubt.SPOILT_PICTURE)])


def test_a_game_goes_on_when_every_photo_is_spoilt(table):
    table.refused(*SECOND, spoilt=Spoilage.BLURRED)
    table.refused(*SECOND, *THIRD, spoilt=Spoilage.BLURRED)
    assert (table.sheet, table.doubts) == ([(0, 5), (1, 15)], [(1, Doubt.SPOILT_PICTURE)])


@pytest.mark.parametrize("photos_without", [1, 2])
def test_a_missed_tile_goes_to_the_move_that_lacked_it(table, photos_without):
    missed, shown = LEFT[-1], LEFT[:-1]
    table.photo(*shown)
    assert table.sheet[1] == (1, 0)
    if photos_without == 2:
        table.photo(*shown, *RIGHT)
        table.photo(missed, *across("K12", "+1=9"))
    else:
        table.photo(*LEFT, *RIGHT)
    assert table.sheet[:3] == Table(algorix(FIRST, LEFT, RIGHT)).sheet
    assert (1, Question(Doubt.MISSED_TILE, (square_named("F12"),))) in table.match.questions


def test_a_retake_that_shows_a_missed_tile_adds_no_turn(table):
    table.photo(*LEFT[:-1])
    table.photo(*LEFT)
    assert (table.sheet, table.doubts) == (Table(algorix(FIRST, LEFT)).sheet, [(1, Doubt.MISSED_TILE)])


def test_a_false_lengthening_does_not_give_an_earlier_joker_another_meaning():
    table = Table(algorix(FIRST, down("G7", "? 4=7"), RIGHT))
    table.photo(*down("G5", "1+"))
    assert table.sheet == Table(algorix(FIRST, down("G7", "? 4=7"), RIGHT, down("G5", "1+"))).sheet
    assert (table.match.entries[-1].verdict, table.doubts) == (Verdict.ILLEGAL, [])


@pytest.mark.parametrize("later", [RIGHT, ()], ids=["play goes on", "a retake"])
def test_a_doubtful_tile_that_reads_better_in_the_next_photo_mends_its_move(table, later):
    (misread,), (rival,) = across("F12", "8"), across("F12", "3")
    views = sure(*LEFT[:-1]), either(misread, 0.6, rival, 0.4)
    table.referee.send(Photo(seen(table.match, *views), one_move=True))
    assert table.sheet[1] == (1, 0)
    table.photo(*LEFT, *later)
    assert table.sheet == Table(algorix(FIRST, LEFT, *filter(None, [later]))).sheet
    asked = Question(Doubt.WHICH_TILE, (misread.cell,), (LEFT[-1].piece, misread.piece))
    assert list(table.match.questions) == [(1, asked)]


def test_a_true_equation_on_the_squares_of_a_surely_false_one_is_the_next_players(table):
    table.photo(*FALSE)
    table.photo(*SECOND)
    assert (table.sheet, table.doubts) == ([(0, 5), (1, 0), (0, 15)], [])


def test_a_missed_hexagon_takes_the_place_of_its_pass():
    table, missed, later = Table(hexaminos()), hexagon(-1, 0, "r4"), hexagon(-2, 0, "r5")
    table.photo()
    table.photo(missed, later)
    assert (table.sheet, table.doubts) == ([(0, 5), (1, 9)], [(0, Doubt.MISSED_TILE)])


def test_a_pass_that_the_players_confirmed_takes_no_tile():
    table = Table(hexaminos())
    table.photo()
    table.referee.send(Answered(*table.match.questions[0]))
    table.photo(hexagon(-1, 0, "r4"), hexagon(-2, 0, "r5"))
    assert table.sheet == [(0, 0), (1, 5), (0, 9)]


def test_a_legal_move_that_was_taken_for_part_of_a_false_one_is_found_when_that_goes_back(table):
    short, false = LEFT, across("K8", "x3")
    table.photo(*short, *false)
    table.photo(*short, *RIGHT)
    assert table.sheet == Table(algorix(FIRST, short, false, RIGHT)).sheet
    assert Doubt.SEVERAL_MOVES in dict(table.doubts).values()
