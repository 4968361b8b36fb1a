from calibration.board_matching import turned
from calibration.lattice.palette import NamedColour, Palette
from calibration.profile import Profile
from companion.games.pieces import Layout
from companion.inputs.box.saved import Box
from companion.match.match import Match
from companion.match.setup import Setup

BOARD = ("rg...", ".....", ".....", ".....", "....b")


def box(name, board=BOARD):
    return Box(Profile(name=name).with_board(board))


def test_each_game_has_its_own_boxes_and_the_chosen_one_comes_first(boxes, boxes_of):
    hexagons = Box(Profile(palette=Palette((NamedColour("red", ((200, 0, 0),)),))))
    boxes_of("hexaminos").choose(hexagons)
    boxes_of("mathable").choose(box("No centre", ("." * 14,) * 14))
    for name in ("Owls", "foxes", "Zoé"):
        boxes.choose(box(name))
    assert [each.profile.name for each in boxes.all()] == ["Zoé", "foxes", "Owls"]
    assert boxes_of("hexaminos").all() == [hexagons]


def test_no_board_takes_the_place_of_a_forgotten_one_unasked(boxes):
    boxes.choose(other := box("Owls"))
    boxes.choose(last := box("Foxes"))
    boxes.forget(last)
    assert (boxes.chosen(), boxes.all()) == (None, [other])


def test_a_match_finds_its_box_whichever_way_round_the_board_lies(boxes):
    boxes.choose(mine := box("Owls"))
    boxes.choose(box("Plain", (".....",) * 5))
    assert boxes.box_of(Match(Setup("algorix", layout=Layout(turned(BOARD, 1))))) == mine
    assert boxes.box_of(Match(Setup("algorix"))) is None


def test_repainting_changes_a_box_but_leaves_the_printed_board_as_it_is(boxes):
    printed, mine = box("", boxes.game.layout.board), box("Owls", (".....",) * 5)
    assert boxes.repainted(mine, BOARD, "Owls") == Box(box("Owls").profile, mine.key)
    assert boxes.repainted(printed, BOARD, "Owls").key != printed.key
