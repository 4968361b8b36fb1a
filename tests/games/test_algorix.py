from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.algorix.arithmetic import judge
from companion.games.cells import square_named
from companion.games.malformed import Flaw, MalformedError
from companion.games.pieces import Cell, Colour, Layout, Placement, Tile
from companion.games.questions import Doubt
from companion.games.registry import GAMES
from companion.games.rules import Direction, Order, Rules
from companion.games.ruling import ArithmeticStep, Authority, Fault, Rule, Surplus, Verdict
from companion.match.events import PositionTaken
from tests.notation import PLAIN_BOARD, RULEBOOK_MOVES, across, algorix, down

GAME = GAMES["algorix"]
COLOURED = Layout((*PLAIN_BOARD.board[:7], ".....rrg.b.....", *PLAIN_BOARD.board[8:]))


def test_rulebook_examples_score_as_printed():
    assert [entry.score for entry in algorix(*RULEBOOK_MOVES).entries] == [5, 15, 18, 28]


@pytest.mark.parametrize(
    ("faces", "fault", "rule"),
    [
        ("12", Fault.NOT_AN_EQUATION, Rule.EVERY_RUN),
        ("5=5", Fault.NOT_AN_EQUATION, Rule.EQUATION_FORM),
        ("1+1=2=2", Fault.NOT_AN_EQUATION, Rule.EQUATION_FORM),
        ("1++1=2", Fault.NOT_AN_EQUATION, Rule.SIGN_BETWEEN_NUMBERS),
        ("1+1=", Fault.NOT_AN_EQUATION, Rule.SIGN_BETWEEN_NUMBERS),
        ("01=1+", Fault.NOT_AN_EQUATION, Rule.SIGN_BETWEEN_NUMBERS),
        ("1/00=1", Fault.LEADING_ZERO, Rule.NO_LEADING_ZERO),
        ("1=1/0", Fault.DIVISION_BY_ZERO, Rule.NO_DIVISION_BY_ZERO),
        ("10/3=3", Fault.FALSE_EQUATION, Rule.EQUATION_TRUE),
    ],
)
def test_a_run_gives_the_first_fault_that_applies(faces, fault, rule):
    (breach,) = algorix().try_move(across("H8", faces)).breaches
    assert (breach.fault, breach.rule) == (fault, rule)


def test_every_fault_of_a_move_is_listed():
    ruling = algorix().try_move(across("A1", "2+2=5") + across("A3", "1/0=1") + across("A5", "7"))
    assert [fault.value for fault in ruling.faults] == [
        "too-many-tiles",
        "off-centre",
        "not-connected",
        "not-an-equation",
        "division-by-zero",
        "false-equation",
    ]


def test_off_board_stands_alone_even_beside_occupied():
    ruling = algorix(RULEBOOK_MOVES[0]).try_move(across("J8", "1234567"))
    assert ruling.faults == (Fault.OFF_BOARD,)


def test_an_opening_in_two_parts_is_not_connected():
    ruling = algorix(rack=9).try_move(across("F8", "1+1=2") + across("A1", "12"))
    assert ruling.breaches[0].cells == (Cell(0, 0), Cell(1, 0))


def test_a_new_equation_may_hang_from_another_new_one():
    match = algorix(across("F8", "1+1=2"), rack=9)
    assert match.try_move(down("J9", "+1=3") + across("K12", "-1=2")).score == 7 + 8 - 3


def test_the_working_follows_the_order_of_operations():
    one, two, three = map(Fraction, (1, 2, 3))
    assert judge("1+2x3=7", Rules()).steps == (
        ArithmeticStep(two, "x", three, 6),
        ArithmeticStep(one, "+", Fraction(6), 7),
    )
    assert judge("1+2x3=9", Rules(order=Order.LEFT_TO_RIGHT)).steps[0] == ArithmeticStep(one, "+", two, 3)


def test_a_false_equation_says_when_it_would_be_true_backwards():
    ruling = algorix().try_move(across("F8", "12=3x7"))
    assert ruling.faults == (Fault.FALSE_EQUATION,)
    assert ruling.equations[0].true_backwards
    assert Rule.READ_FORWARD.authority is Authority.RULING


@pytest.mark.parametrize("faces", ["12=3x7", "01=5+5", "2=3/6", "7x3=21"])
def test_house_rule_reads_either_way(faces):
    assert algorix(direction=Direction.EITHER).try_move(across("F8", faces)).verdict is Verdict.LEGAL


def test_junior_game_has_additions_only():
    match = algorix(junior=True)
    assert match.try_move(across("F8", "3-1=2")).breaches[0].rule is Rule.ADDITIONS_ONLY
    assert match.try_move(across("F8", "2?2=4")).placements[1].piece == Tile("+", Colour.JOKER)
    assert match.try_move(across("F8", "1+1=2", "g")).warnings == (Surplus(Tile(None, Colour.GREEN), 1, 0),)
    assert match.tiles_to_draw == 84 - 14


def test_only_a_tile_of_the_squares_colour_doubles():
    ruling = algorix(layout=COLOURED).try_move(across("F8", "3+4=7", "r r b"))
    assert [(points.value, points.times) for points in ruling.points] == [
        (3, 2),
        (1, 2),
        (4, 1),
        (0, 1),
        (7, 2),
    ]


def test_a_joker_on_a_coloured_square_scores_nothing():
    assert algorix(layout=COLOURED).try_move(across("F8", "3?4=7", "w w w")).score == 14


def test_a_digits_colour_is_asked_for_only_where_it_could_double():
    move = across("F8", "0+4=4", "    w")
    (question,) = algorix(layout=COLOURED).try_move(move).questions
    assert (question.doubt, question.cells) == (Doubt.WHICH_TILE, (square_named("H8"),))
    assert question.choices[0] == Tile("4", Colour.GREEN)
    assert algorix(layout=COLOURED, doubling=False).try_move(move).questions == ()


def test_more_of_a_digit_than_the_box_holds_is_only_a_warning():
    ruling = algorix().try_move(across("F8", "2+2=4", "b b w"))
    assert ruling.verdict is Verdict.LEGAL
    assert ruling.warnings == (Surplus(Tile("2", Colour.BLUE), 2, 1),)


def test_a_rack_costs_its_digits_and_a_joker_nothing():
    assert GAME.rack_penalty([Tile("9", Colour.RED), Tile("4"), Tile(None, Colour.JOKER)]) == 13


def test_review_marks_each_equation_on_a_board():
    match = algorix()
    match.record(PositionTaken(across("F8", "1+1=2") + down("G7", "3 4=8")))
    marked = {equation.text: equation.breach is None for equation in GAME.review(match.position).equations}
    assert marked == {"1+1=2": True, "3+4=8": False}


@pytest.mark.parametrize(
    ("move", "flaw"),
    [
        (across("H8", "1") * 2, Flaw.SHARED_CELL),
        (across("H8", "+", "g"), Flaw.SIGN_ON_WRONG_COLOUR),
        (across("H8", "%"), Flaw.UNKNOWN_FACE),
        ((Placement(Cell(7, 7), Tile("12")),), Flaw.UNKNOWN_FACE),
        ((Placement(Cell(7, 7), Tile(None, Colour.RED)),), Flaw.NO_FACE),
    ],
)
def test_tiles_that_cannot_exist_are_malformed(move, flaw):
    with pytest.raises(MalformedError) as caught:
        algorix().try_move(move)
    assert caught.value.flaw is flaw


@pytest.mark.parametrize(
    ("board", "flaw"),
    [
        (("....",) * 4, Flaw.NO_CENTRE),
        (("...",) * 2, Flaw.NO_CENTRE),
        ((), Flaw.NO_CENTRE),
        (("...", ".", "..."), Flaw.RAGGED_BOARD),
        (("...", ".q.", "..."), Flaw.UNKNOWN_SQUARE),
        (("." * 101,), Flaw.WRONG_BOARD_SIZE),
    ],
)
def test_boards_that_cannot_be_played_on_are_malformed(board, flaw):
    with pytest.raises(MalformedError) as caught:
        GAME.check_layout(Layout(board))
    assert caught.value.flaw is flaw


def test_our_board_looks_the_same_from_every_seat():
    board = GAME.layout.board
    assert tuple("".join(column) for column in zip(*board[::-1], strict=True)) == board


@given(
    st.integers(0, 99),
    st.lists(st.tuples(st.sampled_from("+-x/"), st.integers(1, 99)), min_size=1, max_size=4),
)
def test_arithmetic_agrees_with_pythons(first, rest):
    written = str(first) + "".join(f"{sign}{number}" for sign, number in rest)
    python = f"F({first})" + "".join(f"{sign.replace('x', '*')}F({number})" for sign, number in rest)
    assert judge(f"{written}=0", Rules()).sides == (eval(python, {"F": Fraction}), 0)


@given(st.randoms(use_true_random=False), st.booleans())
def test_neither_the_order_of_tiles_nor_swapping_rows_and_columns_changes_a_score(random, swap):
    def changed(move):
        tiles = [Placement(Cell(*p.cell[::-1]), p.piece) if swap else p for p in move]
        return random.sample(tiles, len(tiles))

    assert algorix(*map(changed, RULEBOOK_MOVES)).totals == (23, 43)


@given(
    st.text("0123456789+-x/=? ", min_size=1, max_size=6),
    st.sampled_from(["F7", "F9", "G9", "J9", "K8", "M8"]),
)
def test_a_legal_move_leaves_only_true_equations_and_an_illegal_one_nothing(faces, start):
    match = algorix(RULEBOOK_MOVES[0])
    entry = match.play(down(start, faces))
    assert not GAME.review(match.position).breaches
    if entry.verdict is not Verdict.LEGAL:
        assert (entry.score, len(match.position.tiles)) == (0, 5)
