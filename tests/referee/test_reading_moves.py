from dataclasses import replace

from companion.games.cells import square_named
from companion.games.pieces import Tile
from companion.games.questions import Doubt
from companion.games.ruling import Fault, Verdict
from companion.match.events import Answered, PositionTaken, Undone
from companion.match.sheet import Standing
from companion.observation import CellView, Evidence, Reading, Sight
from companion.referee.commands import Photo
from companion.referee.referee import Referee
from tests.notation import RULEBOOK_MOVES, across, algorix, down, hexagon, hexaminos
from tests.referee.views import either, hidden, seen, sure


def turn(match, *views, referee=None):
    (referee or Referee(match)).send(Photo(seen(match, *views), one_move=True, anyway=True))
    return match.entries[-1]


def doubts(entry):
    return [question.doubt for question in entry.questions]


def at(name, face):
    return across(name, face)[0]


TWO_AND_TWO = sure(*across("F8", "2+2="))


def test_no_change_is_a_pass():
    assert turn(algorix(RULEBOOK_MOVES[0])).verdict is Verdict.PASS


def test_a_false_equation_is_reported_as_false():
    entry = turn(algorix(), TWO_AND_TWO, either(at("J8", "5"), 0.9995, at("J8", "4"), 0.0005))
    assert (entry.ruling.faults, entry.questions) == ((Fault.FALSE_EQUATION,), ())


def test_a_faint_legal_rival_raises_a_question_but_does_not_overrule():
    entry = turn(algorix(), TWO_AND_TWO, either(at("J8", "5"), 0.95, at("J8", "4"), 0.05))
    assert entry.verdict is Verdict.ILLEGAL
    assert [choice.face for choice in entry.questions[0].choices] == ["5", "4"]


def test_an_unsure_tile_is_asked_about_even_when_the_move_is_legal():
    entry = turn(algorix(), TWO_AND_TWO, either(at("J8", "4"), 0.6, at("J8", "1"), 0.4))
    assert (entry.verdict, doubts(entry)) == (Verdict.LEGAL, [Doubt.WHICH_TILE])


def test_the_rules_order_the_choices_of_an_even_question():
    turned = either(at("J8", "9"), 0.55, at("J8", "6"), 0.45, doubt=Doubt.SIX_OR_NINE)
    entry = turn(algorix(), sure(*across("F8", "3+3=")), turned)
    assert (entry.score, doubts(entry)) == (13, [Doubt.SIX_OR_NINE])
    assert [choice.face for choice in entry.questions[0].choices] == ["6", "9"]


def test_a_bar_may_be_a_minus_but_a_seven_as_unlikely_is_not_taken_for_one():
    for face, verdict in (("1", Verdict.LEGAL), ("7", Verdict.ILLEGAL)):
        bar = either(at("G8", face), 0.9, at("G8", "-"), 0.1)
        entry = turn(algorix(), sure(*across("F8", "5 2=3")), bar)
        assert (entry.verdict, doubts(entry)) == (verdict, [Doubt.WHICH_TILE])


def test_two_close_colours_are_never_matched_to_make_a_move_legal():
    entry = turn(hexaminos(), either(hexagon(2, 0, "y3"), 0.51, hexagon(2, 0, "r3"), 0.49))
    assert (entry.ruling.faults, doubts(entry)) == ((Fault.COLOUR_MISMATCH,), [Doubt.WHICH_TILE])


def test_a_faint_joker_in_a_gap_is_asked_about():
    joker = at("H8", "?")
    faint = {joker.cell: CellView(Sight.EMPTY, (Reading(joker.piece, 1.0),), certainty=0.9)}
    entry = turn(algorix(), sure(*across("F8", "4+ =9")), faint)
    assert (entry.score, doubts(entry)) == (14, [Doubt.IS_THERE_A_TILE])


def test_a_line_of_doubtful_blanks_beside_a_legal_move_is_asked_about_together():
    shadow = {
        p.cell: CellView(Sight.OCCUPIED, (Reading(p.piece, 1.0),), certainty=0.96) for p in down("C2", "???")
    }
    entry = turn(algorix(), sure(*across("F8", "4+5=9")), shadow)
    assert (entry.score, doubts(entry)) == (19, [Doubt.IS_THERE_A_TILE] * 3)


def test_a_move_that_rests_on_a_missing_tile_is_asked_about_until_that_is_settled():
    match = algorix(across("F8", "4+5=9"))
    referee, gone = Referee(match), {square_named("J8"): CellView(Sight.EMPTY)}
    assert doubts(turn(match, gone, referee=referee)) == [Doubt.MISSING]
    assert doubts(turn(match, gone, sure(*down("F9", "+1=5")), referee=referee)) == []
    assert doubts(turn(match, gone, sure(*down("J9", "-1=8")), referee=referee)) == [Doubt.MISSING]


def test_lengthening_an_equation_asks_again_about_two_nines_that_may_both_be_sixes():
    match = algorix()
    nines = (either(at(n, "9"), 0.55, at(n, "6"), 0.45, doubt=Doubt.SIX_OR_NINE) for n in ("F8", "J8"))
    turn(match, sure(*across("G8", "=1x")), *nines)
    assert doubts(turn(match, sure(*across("K8", "-0")))) == [Doubt.SIX_OR_NINE] * 2


def test_an_accepted_tile_keeps_its_reading_and_the_players_are_told_once():
    match = algorix(RULEBOOK_MOVES[0])
    referee, swapped = Referee(match), sure(at("F8", "7"))
    assert doubts(turn(match, swapped, referee=referee)) == [Doubt.CHANGED]
    assert doubts(turn(match, swapped, referee=referee)) == []
    assert match.position.tiles[square_named("F8")].face == "1"


def test_a_correction_outlasts_later_frames():
    match = algorix()
    referee, misread = Referee(match), either(at("J8", "1"), 0.85, at("J8", "7"), 0.15)
    entry = turn(match, sure(*across("F8", "3+4=")), misread, referee=referee)
    match.record(Answered(entry.index, entry.questions[0], Tile("7")))
    assert turn(match, misread, referee=referee).verdict is Verdict.PASS
    assert match.totals == (15, 0)


def test_a_missing_tile_and_a_hidden_square_are_reported():
    gone = {square_named("J8"): CellView(Sight.EMPTY)}
    entry = turn(algorix(RULEBOOK_MOVES[0]), gone, hidden("A1", "F8"))
    assert {q.doubt: q.cells for q in entry.questions} == {
        Doubt.MISSING: (square_named("J8"),),
        Doubt.HIDDEN: (square_named("A1"),),
    }


def test_illegal_tiles_left_in_place_do_not_spoil_the_next_move():
    false = across("F8", "2+2=5")
    match = algorix(false)
    entry = turn(match, sure(*false, *down("J9", "-1=4")))
    assert (match.entries[0].standing, match.totals) == (Standing.VOID, (0, 12))
    assert doubts(entry) == [Doubt.LEFT_IN_PLACE]


def test_a_move_on_the_squares_of_a_false_one_is_a_new_move():
    match = algorix(across("F8", "2+2=5"))
    assert (turn(match, sure(*across("F8", "2+2=4"))).score, match.questions) == (9, ())


def test_an_undone_move_that_still_lies_there_is_seen_again():
    match = algorix()
    referee = Referee(match)
    turn(match, sure(*RULEBOOK_MOVES[0]), referee=referee)
    unread = dict.fromkeys(match.position.tiles, CellView(Sight.OCCUPIED))
    referee.send(Undone())
    assert turn(match, unread, referee=referee).score == 5


def test_two_hexagons_in_one_picture_become_two_moves_in_a_legal_order():
    match = hexaminos()
    turn(match, sure(hexagon(-2, 0, "r4"), hexagon(-1, 0, "r3")))
    assert [(entry.score, doubts(entry)) for entry in match.entries] == [
        (4, [Doubt.SEVERAL_MOVES]),
        (7, [Doubt.SEVERAL_MOVES]),
    ]


def test_an_open_question_returns_when_a_later_score_rests_on_it():
    match = hexaminos()
    first = turn(
        match, either(hexagon(2, 0, "r1 r3 r3 r3 r3 r3"), 0.6, hexagon(2, 0, "r7 r3 r3 r3 r3 r3"), 0.4)
    )
    assert turn(match, sure(hexagon(2, 1, "r2"))).questions == ()
    assert turn(match, sure(hexagon(3, 0, "r2"))).questions == first.questions


def test_a_gap_that_a_joker_would_fill_is_asked_about_and_not_filled():
    match = algorix()
    photographed = replace(seen(match, sure(*across("F8", "4+5 9"))), evidence=Evidence(None, {}))
    (event,) = Referee(match).send(Photo(photographed))
    assert len(event.placements) == 4
    assert [(q.doubt, q.cells) for q in event.questions] == [(Doubt.IS_THERE_A_TILE, (square_named("I8"),))]


def test_a_move_beside_a_cell_that_may_hide_an_unseen_one_is_asked_about():
    match = hexaminos()
    unseen = turn(match, {hexagon(2, 0, "r1").cell: CellView(Sight.HIDDEN)})
    assert turn(match, sure(hexagon(-1, 0, "r2"))).questions == ()
    assert turn(match, sure(hexagon(1, 1, "r2"))).questions == unseen.questions != ()


def test_glare_far_from_a_move_asks_nothing():
    assert turn(algorix(), sure(*RULEBOOK_MOVES[0]), hidden("A1", "B1")).questions == ()
    assert doubts(turn(algorix(), sure(*RULEBOOK_MOVES[0]), hidden("K8"))) == [Doubt.HIDDEN]


def test_a_pass_is_asked_about_only_if_the_faint_tile_would_have_been_a_move():
    for name, asked in (("I8", [Doubt.IS_THERE_A_TILE]), ("C2", [])):
        match, joker = algorix(), at(name, "?")
        match.record(PositionTaken(across("F8", "4+5 9")))
        faint = {joker.cell: CellView(Sight.EMPTY, (Reading(joker.piece, 1.0),), certainty=0.9)}
        entry = turn(match, faint)
        assert (entry.verdict, doubts(entry)) == (Verdict.PASS, [*asked, Doubt.PASS_OR_SAME_TURN])
