"""Render the short game that ships with the package.

python -m tools.render.hexagons.sample
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from companion.games.pieces import WHITE_SIDE
from tools.render.camera import Light, Sensor
from tools.render.fonts import bundled_fonts
from tools.render.hexagons.boxes import Box, Facing, Pattern, invent_box
from tools.render.hexagons.folders import write_game
from tools.render.hexagons.play import play
from tools.render.hexagons.scene import deal, steady_scene

SEED = 3
FOLDER = Path(__file__).parents[3] / "companion" / "samples" / "hexaminos"
PALETTE = {
    WHITE_SIDE: (236, 242, 244),
    "red": (56, 60, 208),
    "yellow": (60, 200, 244),
    "green": (96, 158, 46),
    "blue": (190, 110, 44),
}


def plain_box(rng: np.random.Generator, pattern: Pattern = Pattern.WEDGES) -> Box:
    """Four common colours and the digits 1 to 6, in a font that comes with Kivy."""
    fonts = bundled_fonts()
    box = invent_box(rng, fonts, pattern)
    return replace(
        box,
        palette={name: np.array(colour, float) for name, colour in PALETTE.items()},
        lettering=replace(box.lettering, font=fonts[0][0], six_mark="none"),
        facing=Facing.OUT,
        ink=None,
        digits=range(1, 7),
        digit_on_white=False,
    )


def main() -> None:
    rng = np.random.default_rng(SEED)
    box = replace(plain_box(rng), digit_height=0.22, digit_radius=0.32, hub_radius=0.1, line_width=0.012)
    box = replace(box, lettering=replace(box.lettering, font=bundled_fonts()[1][0]))
    game = play(rng, box, 6)
    while [turn.verdict for turn in game.turns] != ["legal"] * 3 + ["illegal"] + ["legal"] * 3 or (
        1,
        0,
    ) not in game.start:
        game = play(rng, box, 6)
    scene = steady_scene(rng, box, (1280, 960), 88, "common")
    scene.camera = replace(scene.camera, tilt=14, roll=8)
    scene.light, scene.sensor = Light(slope=(0.15, -0.1)), Sensor(blur=0.5, noise=0.8, quality=72)
    deal(scene)
    write_game(FOLDER, scene, game)


if __name__ == "__main__":
    main()
