from random import Random

import pytest

from companion.games.registry import GAMES
from companion.kit import Paper
from tools.benchmarks.printed_kit import outcomes, self_played
from tools.render.printed import Printout


@pytest.mark.parametrize(("game", "paper"), [("algorix", Paper.A4), ("hexaminos", Paper.LETTER)])
def test_kit_laid_out_as_a_game_and_tilted_is_read_with_no_error(game, paper):
    rng = Random(0)
    position, moves = self_played(GAMES[game], rng, turns=7)
    assert len(moves) >= 6
    assert set(outcomes(Printout(GAMES[game], paper), position, moves, rng, tilt=25)) == {"right"}
