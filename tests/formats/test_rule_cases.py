"""Moves with their right rulings, played from a file as a user's would be."""

import json
from pathlib import Path

import pytest

from companion.formats.moves_in import load_match
from companion.formats.moves_out import write_match

CASES = sorted((Path(__file__).with_name("fixtures") / "rule-cases").glob("*.json"))


def scored(data, folder):
    (folder / "moves.json").write_text(json.dumps(data))
    return write_match(load_match(folder / "moves.json"))


def essence(move):
    return move["verdict"], move["faults"], move["score"], move["tiles"]


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_each_move_gets_its_ruling_and_the_output_is_valid_input(path, tmp_path):
    truth = json.loads(path.read_text())
    given = [{"tiles": move.get("given", move["tiles"])} for move in truth["moves"]]
    answer = scored(truth | {"moves": given}, tmp_path)
    for wanted, got in zip(truth["moves"], answer["moves"], strict=True):
        if wanted["verdict"] == "open":
            assert (got["verdict"], got["score"], len(got["questions"])) == ("legal", wanted["score"], 1)
        else:
            assert (essence(got), got["questions"]) == (essence(wanted), []), wanted["why"]
    again = scored(answer, tmp_path)
    assert list(map(essence, again["moves"])) == list(map(essence, answer["moves"]))
    assert again["totals"] == answer["totals"]
