import json

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.formats.tiles import write_placement
from companion.games.pieces import Surface
from companion.games.search import Search
from tests.notation import RULEBOOK_MOVES, hexagon

RACK = [{"colour": "red", "digit": 3}, {"colour": "white", "digit": 0}, {"colour": "joker"}]
MOVES = [{"tiles": [write_placement(p, Surface.SQUARES) for p in move]} for move in RULEBOOK_MOVES]
HEXAGONS = [write_placement(hexagon(q, 0, sides), Surface.HEXAGONS) for q, sides in enumerate(["r1", "g2"])]


@pytest.fixture
def run(tmp_path):
    def run(data, *options, command="hint", game="algorix"):
        path = tmp_path / "moves.json"
        path.write_text(json.dumps(data))
        return CliRunner().invoke(main, [command, game, str(path), *options])

    return run


def test_best_moves_come_first_and_score_the_same_when_played(run):
    answer = json.loads(run({"moves": MOVES, "rack": RACK}, "--json").stdout)
    scores = [move["score"] for move in answer["moves"]]
    assert answer["exhaustive"] is True
    assert len(scores) == 5 and scores == sorted(scores, reverse=True)
    for move in answer["moves"]:
        played = json.loads(run({"moves": [*MOVES, move]}, "--json", command="score").stdout)["moves"][-1]
        assert (played["verdict"], played["score"]) == ("legal", move["score"])


def test_hexagon_is_turned_to_fit(run):
    tile = {"sides": write_placement(hexagon(0, 0, "b1 b1 g4 r5 b1 b1"), Surface.HEXAGONS)["sides"]}
    data = {"start": HEXAGONS, "moves": [], "rack": [tile]}
    best = json.loads(run(data, "--json", game="hexaminos").stdout)["moves"][0]
    played = json.loads(run(data | {"moves": [best]}, "--json", command="score", game="hexaminos").stdout)
    assert best["score"] == played["moves"][0]["score"] == 12


def test_rack_as_people_write_it_gives_the_clean_result(run):
    odd = [{"Color": " RED ", "Digit": "3"}, {"colour": "white", "face": 0.0, "note": "x"}, "Joker"]
    assert run({"moves": MOVES, "Rack": odd}).output == run({"moves": MOVES, "rack": RACK}).output


def test_passes_and_illegal_moves_leave_the_position_as_it_was(run):
    wasted = [{"tiles": []}, {"tiles": [{"cell": "A1", "face": "1"}]}]
    assert run({"moves": MOVES + wasted, "rack": RACK}).output == run({"moves": MOVES, "rack": RACK}).output


def test_house_rules_come_from_the_file_or_the_option(run):
    data = {"moves": MOVES[:2], "rack": RACK}
    junior = run(data | {"rules": {"junior": True}}, "--top", "all").output
    assert junior == run(data, "--rules", "junior", "--top", "all").output != run(data, "--top", "all").output


@pytest.mark.parametrize("tiles", [[], RACK[:1]])
def test_no_move_is_an_answer(run, tiles):
    result = run({"moves": [], "rack": tiles}, "--json")
    assert result.exit_code == 0
    assert json.loads(result.stdout) == {"format": 1, "game": "algorix", "moves": [], "exhaustive": True}


def test_text_shows_the_equations_and_whether_the_search_finished(run):
    lines = run({"moves": MOVES, "rack": RACK}, "--top", "1").output.splitlines()
    assert " points: " in lines[0] and " = " in lines[1] and lines[-1] == "No better move exists."
    assert "not complete" in run({"moves": MOVES, "rack": RACK}, "--seconds", "1e-12").output


def test_ctrl_c_gives_the_best_so_far(run, monkeypatch):
    offer = Search.offer

    def interrupted(search, move):
        offer(search, move)
        raise KeyboardInterrupt

    monkeypatch.setattr(Search, "offer", interrupted)
    answer = json.loads(run({"moves": MOVES, "rack": RACK}, "--json").stdout)
    assert (len(answer["moves"]), answer["exhaustive"]) == (1, False)


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        ({}, [], 'moves.json: "rack" is missing'),
        ({"rack": "123"}, [], "moves.json: rack: expected a list"),
        ({"rack": [*RACK, {"colour": "pink", "digit": 1}]}, [], "rack: tile 4: expected red, green"),
        ({"rack": [{"colour": "red", "digit": 12}]}, [], "tile 1: 12 is not a digit"),
        ({"rack": [{"colour": "red", "digit": True}]}, [], "tile 1: expected text"),
        ({"rack": [{"colour": "red"}]}, [], "needs its colour and its digit"),
        ({"rack": [{"digit": 1}]}, [], "needs its colour and its digit"),
        ({"rack": RACK * 3}, [], "at most 7 tiles"),
        ({"rack": RACK}, ["--top", "0"], "--top: expected a number above 0"),
        ({"rack": RACK}, ["--seconds", "nan"], "--seconds: expected a number above 0"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(run, data, options, cause):
    result = run({"moves": MOVES} | data, "--json", *options)
    assert result.exit_code == 2
    assert cause in result.stderr and result.stderr.count("\n") == 1
    assert json.loads(result.stdout)["exhaustive"] is False


def test_hexagon_in_hand_needs_its_six_sides(run):
    result = run(
        {"start": HEXAGONS, "moves": [], "rack": [{"sides": HEXAGONS[0]["sides"][:5]}]}, game="hexaminos"
    )
    assert result.exit_code == 2 and "six sides, not 5" in result.stderr
