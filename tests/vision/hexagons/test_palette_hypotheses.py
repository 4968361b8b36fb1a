"""Colours alone, on sides whose look is given outright."""

import numpy as np

from calibration.lattice.geometry import NORMALS, centres
from companion.observation import SURE
from companion.vision.hexagons.light import NO_SAMPLES, SideSamples
from companion.vision.hexagons.palette_hypotheses import PaletteHypotheses, Sides
from companion.vision.hexagons.palette_model import Printing

INKS = {
    "w": (0.86, 0.88, 0.9),
    "k": (0.14, 0.14, 0.14),
    "r": (0.2, 0.2, 0.8),
    "g": (0.25, 0.62, 0.2),
    "p": (0.68, 0.25, 0.7),
    "b": (0.7, 0.22, 0.2),
    "n": (0.42, 0.132, 0.12),  # The blue, as a shadow would show it.
    "u": (0.56, 0.176, 0.16),  # A dull blue.
    "c": (0.66, 0.78, 0.9),  # Cream.
    "d": (0.12, 0.3, 0.45),
}


class Game:
    """Every side bears a digit, so only its look tells whether it is white."""

    def __init__(self, first, second, light=lambda places: 1.0, palette=None):
        self.hypotheses, self.light, self.tiles = PaletteHypotheses(palette), light, {}
        self.rng = np.random.default_rng(0)
        self.opening = self.lay({(0, 0): first, (1, 0): second})

    def lay(self, tiles, players=None):
        """The likeliest names and their chance."""
        near = sorted(self.tiles, key=lambda at: np.linalg.norm(centres([at]) - centres([*tiles][:1])))[:3]
        references = {at: self.samples(at, self.tiles[at]) for at in near}
        samples = sum((self.samples(*tile) for tile in tiles.items()), NO_SAMPLES)
        printing = Printing(np.ones((2, 6 * len(tiles))), np.zeros(6 * len(tiles)))
        sides = Sides(list(tiles), samples, printing, references)
        names, chance = max(self.hypotheses.colourings(sides).items(), key=lambda option: option[1])
        self.hypotheses.learn(sides, players or names)
        self.tiles |= tiles
        return names, chance

    def samples(self, cell, inks):
        places = centres([cell]) + 0.33 * NORMALS
        colours = np.array([INKS[ink] for ink in inks]) * self.light(places)
        return SideSamples(places, colours + self.rng.normal(0, 0.003, (6, 3)), np.full(6, 0.015))


def whites(names):
    return "".join("w" if name == "white" else "." for name in names)


def test_first_tile_that_is_all_black_is_not_white():
    names, chance = Game("kkkkkk", "rgkrrg").opening
    assert "white" not in names and chance >= SURE


def test_pale_colour_is_not_white_beside_a_colour_that_reflects_more():
    dim = Game("cccddc", "pdccdp", lambda places: np.array([0.6, 1, 1]) * 0.5).opening[0]
    assert "white" not in dim


def test_colour_taken_for_white_gives_up_the_name_when_the_true_white_shows():
    game = Game("crdrdr", "rdrdrc")
    assert whites(game.opening[0]) == "w..........w"
    game.lay({(0, 1): "wrwdrd"})
    game.lay({(1, 1): "rwdrdr"})
    names, chance = game.lay({(2, 0): "cwrdcr"})
    assert whites(names) == ".w...." and chance >= SURE
    assert {(0, 0), (1, 0)} <= game.hypotheses.disputed.keys()


def test_white_that_the_players_chose_stays_white():
    game = Game("crdrdr", "rdrdrc")
    red, brown = game.opening[0][1:3]
    game.lay({(0, 1): "wrwdrd"}, players=("grey", red, "white", brown, red, brown))
    game.lay({(1, 1): "rcdrdr"})
    assert not game.hypotheses.disputed


def test_deep_shadow_under_another_lamp_makes_no_new_colour():
    game = Game("pgkwbp", "bgpkkg")
    known = dict(zip("pgkwbp", game.opening[0], strict=False))
    game.light = lambda places: np.array([1.1, 0.85, 0.7]) * np.where(places[:, 1:] > 0.8, 0.5, 1)
    names, chance = game.lay({(0, 1): "gpwbgk"})
    assert names == tuple(known[ink] for ink in "gpwbgk") and chance >= SURE


def test_dark_colour_that_no_straight_shadow_explains_is_its_own():
    game = Game("bgrwbg", "rgbwrb", lambda places: np.where(places[:, :1] < -0.1, 0.6, 1))
    names, _ = game.lay({(0, 1): "bnbrng"})
    assert names[0] == names[2] != names[1] == names[4]


def test_two_colours_taken_for_one_are_parted_by_later_tiles():
    # The only dull blue side is where the light is fading, so at first it passes for the blue.
    game = Game("bgrugw", "rgbwrb", lambda places: 1 - 0.08 * places[:, :1])
    opening, chance = game.opening
    assert opening[0] == opening[3] and chance < SURE
    game.lay({(0, 1): "burgbw"})
    names, chance = game.lay({(1, 1): "ubugrw"})
    assert names[0] == names[2] != names[1] and chance >= SURE
    assert game.hypotheses.disputed[0, 0][0][3] == names[0]
