import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.errors import InputError
from companion.formats.moves_in import Choices, MovesFile, load_match
from companion.formats.moves_out import write_match
from companion.formats.seating import parse_turns
from companion.formats.tiles import write_placement
from companion.games.pieces import Surface
from companion.games.registry import GAMES
from tests.notation import across, down

FIXTURES = Path(__file__).with_name("fixtures")
CLEAN = (FIXTURES / "rule-cases/algorix-rulebook.json").read_text()


@pytest.fixture
def file(tmp_path):
    def write(content):
        text = json.dumps(content) if isinstance(content, dict | list) else content
        path = tmp_path / "partie d'été.json"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    return write


def game_of(*moves, **keys):
    written = [{"tiles": [write_placement(tile, Surface.SQUARES) for tile in move]} for move in moves]
    return {"game": "algorix", "moves": written, **keys}


def passes(*players):
    return {"game": "algorix", "moves": [{"tiles": [], "player": player} for player in players]}


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.upper(),
        CLEAN.lower(),
        CLEAN.replace('"x"', '"×"').replace('"/"', '"÷"'),
        CLEAN.replace('"x"', '"*"').replace('"/"', '":"'),
        CLEAN.replace('": "', ' ": " ').replace('", "', '\u00a0", "'),
        CLEAN.replace('"4"', "4").replace('"2"', "2.0").replace("colour", "color"),
    ],
    ids=range(9),
)
def test_a_file_saved_or_typed_another_way_gives_the_clean_result(file, saved):
    assert write_match(load_match(file(saved))) == write_match(load_match(file(CLEAN)))


def test_a_minus_may_be_typed_as_a_dash(file):
    assert [load_match(file(game_of(across("F8", f"3{dash}1=2")))).totals for dash in "-−\u2013"] == [
        (8, 0)
    ] * 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (CLEAN[:300], "not valid JSON at line"),
        ('{"game": "Zoé"}'.encode("latin-1"), "UTF-8"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(" " * 10_000_001, "larger than 10 MB", id="large"),
        ([], "expected an object"),
        ({"game": "algorix"}, '"moves" is missing'),
        ('{"moves": [], "Moves": [1]}', "given twice"),
        (game_of(game="hexaminos"), 'game: expected algorix, found "hexaminos"'),
        (game_of(format=2), "newer version"),
        (game_of(board=["..", ".."]), "no centre square"),
        (game_of(rules={"rack": 8}), "rules: rack: expected 7 or 9, found 8"),
        (game_of(rules={"dubling": False}), 'found "dubling"'),
        (game_of(rules={"junior": "maybe"}), "true or false"),
        (game_of(rules=[]), "rules: expected an object"),
        (game_of(moves=[{"tile": []}]), 'move 1: "tiles" is missing'),
        (game_of(moves=[{"tiles": [{"cell": "8H"}]}]), "move 1: tile 1: expected a cell such as H8"),
        (game_of(moves=[{"tiles": [{"cell": "H8", "face": True}]}]), "found true"),
        (game_of(moves=[{"tiles": [{"cell": "H8", "face": "1", "colour": "pink"}]}]), '"pink"'),
        (game_of((), across("H8", "1") * 2), "move 2: H8: two tiles on one cell"),
        (game_of(across("H8", "+", "b")), "wrong colour"),
        (game_of(players=["Zoé", "ZOÉ"]), "players: two players have the same name"),
        (game_of(players=list("ABCDE")), "players: a game has 1 to 4 players"),
        (game_of(moves=[{"tiles": [0] * 10_001}]), "move 1: more than 10,000 tiles"),
        (passes(*"ABCDE"), 'move 5: "E" would be one player too many'),
    ],
)
def test_a_malformed_file_gives_one_line_with_its_name_and_the_cause(file, content, cause):
    path = file(content)
    with pytest.raises(InputError) as caught:
        MovesFile(path, GAMES["algorix"]).play()
    assert str(caught.value).startswith(f"{path}: ")
    assert cause in caught.value.cause


def test_hexaminos_needs_its_starting_tiles(file):
    with pytest.raises(InputError, match='"start" is missing'):
        load_match(file({"game": "hexaminos", "moves": []}))


def test_the_output_gives_a_joker_the_meaning_that_a_later_move_settled(file):
    first = write_match(load_match(file(game_of(across("F8", "4?1=4"), down("G7", "6 2=3")))))["moves"][0]
    assert first["tiles"][1] == {"cell": "G8", "face": "/", "colour": "joker"}
    assert [choice["face"] for choice in first["questions"][0]["choices"]] == ["x", "/"]


def test_open_jokers_are_written_with_faces_that_fit_together(file):
    match = load_match(file(game_of(across("F8", "?+?=9"), down("F9", "x1=?"))))
    assert load_match(file(write_match(match))).totals == match.totals


@pytest.mark.parametrize(
    ("in_file", "given", "players", "movers"),
    [
        ([None, None, None], (), ["Player 1", "Player 2"], [0, 1, 0]),
        (["Player 1"], (), ["Player 1", "Player 2"], [0]),
        (["Player2", "Player1"], (), ["Player1", "Player2"], [1, 0]),
        (["Ann", " ann ", "Bob", None], (), ["Ann", "Bob"], [0, 0, 1, 0]),
        (["Ann", "Ann"], (), ["Ann"], [0, 0]),
        (["Ann", None], (), ["Ann", "Player 2"], [0, 1]),
        (["Bob", "Ann"], ("Ann", "Bob", "Cy"), ["Ann", "Bob", "Cy"], [1, 0]),
        (["Player 1", "Player 2"], ("Ann", "Bob"), ["Ann", "Bob"], [0, 1]),
        ([None, None], ("Player 1",), ["Player 1"], [0, 0]),
        (["A\x1b[2J\ud800"], (), ["A\ufffd[2J\ufffd"], [0]),
    ],
)
def test_players_come_from_the_file_and_the_command_line(file, in_file, given, players, movers):
    match = MovesFile(file(passes(*in_file)), choices=Choices(players=given)).play()
    assert (list(match.setup.players), [entry.player for entry in match.entries]) == (players, movers)


@pytest.mark.parametrize(
    "turns",
    [
        "1,3,4",
        "3 4",
        "Ann 1, Bob 3; Ann: 4",
        "Player1 1\r\nPlayer2 3\r\nPlayer1 4\r\n",
        "Zoé,1\r\nTeam 2,3\r\nZoé,4\r\n,\r\n",
        "Zoé; 1\nBob; 3\nZoé; 4",
        "Zoé\t1\nBob\t3\nZoé\t4",
    ],
)
def test_turns_say_who_plays_each_mathable_move(turns):
    choices = Choices(turns=parse_turns(turns))
    match = MovesFile(FIXTURES / "rule-cases/mathable-rules.json", choices=choices).play()
    assert [entry.player for entry in match.entries[:5]] == [0, 0, 1, 0, 0]


ODD_VALUES = st.sampled_from(
    [None, True, -1, 10**30, 0.5, float("nan"), "", "é\n", "A1", [], [[]], [1, 2], {}]
)


@pytest.mark.parametrize(
    "name",
    [
        "rule-cases/algorix-jokers",
        "rule-cases/hexaminos-one-side",
        "rule-cases/mathable-rules",
        "format-1/algorix-export",
    ],
)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(random=st.randoms(use_true_random=False), value=ODD_VALUES)
def test_any_value_anywhere_is_either_scored_or_refused_in_one_line(file, name, random, value):
    data = inside = json.loads((FIXTURES / f"{name}.json").read_text())
    while True:
        key = random.choice(list(inside) if isinstance(inside, dict) else range(len(inside)))
        if not (inside[key] and isinstance(inside[key], dict | list)) or random.random() < 0.15:
            break
        inside = inside[key]
    inside[key] = value
    try:
        sheet = write_match(load_match(file(data)))
    except InputError as error:
        assert len(str(error).splitlines()) == 1
    else:
        points = [move["score"] for move in sheet["moves"]] + [
            line["points"] for line in sheet.get("adjustments", [])
        ]
        assert sum(sheet["totals"].values()) == sum(points)
