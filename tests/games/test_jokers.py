from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.algorix.arithmetic import judge
from companion.games.algorix.patterns import true_readings
from companion.games.cells import square_named
from companion.games.pieces import Colour, Tile
from companion.games.rules import Direction, Order, Rules
from companion.games.ruling import Fault, Rule, Surplus, Verdict
from companion.match.events import Answered, PositionTaken
from tests.notation import across, algorix, down

FACES = "0123456789+-x/="
FURTHEST_FIRST = [Fault.FALSE_EQUATION, Fault.DIVISION_BY_ZERO, Fault.LEADING_ZERO, Fault.NOT_AN_EQUATION]
ANY_RULES = st.builds(Rules, order=st.sampled_from(Order), direction=st.sampled_from(Direction))


def face_at(match, name):
    return match.position.tiles[square_named(name)].face


def choices(match):
    return ["".join(tile.face for tile in question.choices) for _, question in match.questions]


def test_joker_keeps_its_meaning():
    match = algorix(across("F8", "4+?=9"))
    assert face_at(match, "H8") == "5"
    assert match.try_move(down("H9", "+1=7")).faults == (Fault.FALSE_EQUATION,)
    assert match.try_move(down("H9", "+1=6")).score == 8


def test_a_later_move_settles_a_joker():
    match = algorix(across("F8", "4?1=4"))
    assert choices(match) == ["x/"]
    match.play(down("G7", "6 2=3"))
    assert (face_at(match, "G8"), choices(match)) == ("/", [])


def test_an_illegal_move_settles_nothing():
    match = algorix(across("F8", "4?1=4"), down("G7", "6 2=3") + across("A1", "1"))
    assert choices(match) == ["x/"]


def test_settling_one_joker_settles_the_one_that_depends_on_it():
    match = algorix(across("F8", "?+?=3"), down("F9", "+1=3"))
    assert (face_at(match, "F8"), face_at(match, "H8")) == ("2", "1")


def test_meanings_that_fit_one_by_one_but_not_together_are_refused():
    match = algorix(across("F8", "?+?=3"), rack=9)
    ruling = match.try_move(down("F9", "+1=3") + down("H9", "+1=3"))
    assert Rule.JOKER_KEEPS_MEANING in {breach.rule for breach in ruling.breaches}


def test_the_players_can_name_a_joker():
    match = algorix(across("F8", "?+?=3"))
    index, question = match.questions[0]
    match.record(Answered(index, question, Tile("0", Colour.JOKER)))
    assert (face_at(match, "H8"), match.questions) == ("3", ())


def test_a_question_offers_only_the_meanings_left():
    match = algorix(across("F8", "?x0=0"), down("F9", "+7=1?"))
    assert choices(match) == ["3456789", "0123456"]


def test_a_joker_must_fit_both_of_its_equations():
    ruling = algorix(rack=9).try_move(across("F8", "4+?=9") + down("H9", "+1=7"))
    assert ruling.faults == (Fault.FALSE_EQUATION,)
    assert ruling.placements[2].piece.face is None


def test_lengthening_cannot_change_what_a_joker_meant():
    match = algorix(across("F8", "4?1=4"))
    assert match.try_move(across("K8", "+1")).faults == (Fault.FALSE_EQUATION,)


def test_a_joker_found_on_a_board_takes_its_meaning_from_its_equation():
    match = algorix()
    match.record(PositionTaken(across("F8", "4+?=9")))
    assert face_at(match, "H8") == "5"


@pytest.mark.parametrize(
    ("faces", "fault"),
    [
        ("?", Fault.NOT_AN_EQUATION),
        ("1?1", Fault.NOT_AN_EQUATION),
        ("9+9=?", Fault.FALSE_EQUATION),
        ("5/0=?", Fault.DIVISION_BY_ZERO),
        ("01+?=2", Fault.LEADING_ZERO),
        ("5?0=7", Fault.FALSE_EQUATION),
    ],
)
def test_a_joker_that_nothing_fits(faces, fault):
    assert algorix().try_move(across("H8", faces)).faults == (fault,)


def test_four_jokers_keep_every_meaning():
    (meanings,) = algorix().try_move(across("F8", "????=5")).meanings
    fits = {"".join(faces) for faces in product(*["0123456789"] * 2, "+-x/", "0123456789")}
    fits |= {"".join(faces) for faces in product("05", "+-x/", *["0123456789"] * 2)}
    assert set(meanings.options) == {faces for faces in fits if judge(f"{faces}=5", Rules()).breach is None}


def test_a_rack_of_more_jokers_than_exist_is_ruled_on_with_a_warning():
    ruling = algorix(rack=9).try_move(across("D8", "?" * 9))
    assert ruling.verdict is Verdict.LEGAL
    assert ruling.warnings == (Surplus(Tile(None, Colour.JOKER), 9, 4),)


@st.composite
def runs_with_jokers(draw):
    faces = list(draw(st.from_regex(r"[0-9]{1,2}[-+x/][0-9]([-+x/][0-9])?=[0-9]", fullmatch=True)))
    for index in draw(st.sets(st.integers(0, len(faces) - 1), min_size=1, max_size=2)):
        faces[index] = "?"
    return "".join(faces[:: draw(st.sampled_from([1, -1]))])


@given(runs_with_jokers(), ANY_RULES)
def test_meanings_and_faults_are_those_found_by_trying_every_face(faces, rules):
    pattern = tuple(FACES if face == "?" else face for face in faces)
    tried = {text: judge(text, rules).breach for text in map("".join, product(*pattern))}
    true = {text for text, breach in tried.items() if breach is None}
    assert set(true_readings(pattern, rules)) == true
    ruling = algorix(rack=9, order=rules.order, direction=rules.direction).try_move(across("H8", faces))
    furthest = () if true else (min((breach.fault for breach in tried.values()), key=FURTHEST_FIRST.index),)
    assert ruling.faults == furthest
