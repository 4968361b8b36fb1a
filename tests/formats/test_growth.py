"""Ten times the moves are ten times the work. Calls are counted, since times depend on the machine."""

import cProfile
import gc
import json
import pstats

import pytest

from companion.errors import InputError
from companion.formats.hints import read_rack
from companion.formats.moves_in import load_match
from companion.formats.values import FormatError
from companion.games.registry import GAMES
from companion.games.rules import Rules
from tools.benchmarks.rulings import file_of_equations, file_of_hexagons, score_file


def calls(action, *arguments):
    profile = cProfile.Profile()
    profile.runcall(action, *arguments)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("file_of", [file_of_equations, file_of_hexagons])
def test_a_game_ten_times_as_long_takes_ten_times_the_calls(tmp_path, file_of):
    usual, long = file_of(tmp_path, 25), file_of(tmp_path, 250)
    assert sum(entry.on_table for entry in load_match(long).entries) == 250
    # Once the tiles outnumber the box, each move also has a warning to word.
    assert calls(score_file, long) < 13 * calls(score_file, usual)


def test_the_cycle_collector_rests_during_a_long_file_and_works_again_after_a_bad_one(tmp_path):
    path, collections = file_of_hexagons(tmp_path, 250), []
    gc.callbacks.append(note := lambda phase, _details: collections.append(phase))
    try:
        score_file(path)
    finally:
        gc.callbacks.remove(note)
    assert collections.count("start") < 5
    path.write_text(json.dumps({"game": "algorix", "moves": [{}]}))
    with pytest.raises(InputError):
        load_match(path)
    assert gc.isenabled()


def test_a_rack_far_too_long_is_refused_at_its_first_tile_too_many():
    with pytest.raises(FormatError, match=r"tile 8: .* at most 7"):
        read_rack({"rack": ["joker"] * 100_000}, GAMES["algorix"], Rules())
