from pathlib import Path

import numpy as np
import pytest

from tools.benchmarks.hexaminos_accuracy import grade
from tools.render.hexagons.folders import write_game
from tools.render.hexagons.play import play
from tools.render.hexagons.sample import FOLDER, plain_box
from tools.render.hexagons.scene import Mount, deal, steady_scene

SHARED = Path(__file__).parents[4] / "shared" / "games"


def test_sample_game_is_refereed_without_a_question():
    tally = grade(FOLDER.with_suffix(".json"))
    assert (tally["right"], tally["caught"], tally["asked"]) == (7, 1, 0)


def test_game_is_refereed_when_each_photo_is_taken_from_another_seat(tmp_path):
    rng = np.random.default_rng(4)
    scene = steady_scene(rng, plain_box(rng), (1280, 1100), 90)
    scene.mount = Mount.ROAMING
    deal(scene)
    tally = grade(write_game(tmp_path / "game", scene, play(rng, scene.box, 7)))
    assert tally["right"] == tally["moves"] >= 7


@pytest.mark.skipif(not SHARED.is_dir(), reason="the reference games are not beside the checkout")
@pytest.mark.parametrize("name", ["hexaminos-overhead", "hexaminos-tilted"])
def test_reference_game_is_right_and_every_mismatch_is_caught(name):
    tally = grade(SHARED / f"{name}.json")
    assert tally["right"] == tally["moves"] > 48
    assert tally["caught"] == tally["mismatches"] > 0
    assert tally["asked"] <= 0.05 * tally["moves"]
