"""Write invented games as folders of photos, each with its truth in a JSON file beside it.

python -m tools.render.hexagons.folders OUT --first-seed 0 --games 3
"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
import numpy as np

from calibration.lattice.geometry import Axial
from companion.games.pieces import Hexagon
from tools.render.fonts import Fonts, held_out_fonts
from tools.render.hexagons.boxes import invent_box, with_outlined_digits
from tools.render.hexagons.play import Game, play
from tools.render.hexagons.scene import Scene, invent_scene


def write_game(folder: Path, scene: Scene, game: Game) -> Path:
    """Returns the file of truth."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, picture in enumerate(scene.pictures(game)):
        (folder / f"{number:02}.jpg").write_bytes(picture)
    truth = folder.with_suffix(".json")
    truth.write_text(json.dumps(truth_of(game) | {"scene": _describe(scene)}))
    return truth


def seeded_game(out: Path, seed: int, fonts: Fonts, tiles: int, outlined: bool = False) -> Path:
    """The file of truth for the game that a seed invents, rendered unless it is already in `out`."""
    folder = out / f"hexaminos-{seed}-{tiles}-{fonts[0][0].stem}{'-outlined' * outlined}"
    if folder.with_suffix(".json").exists():
        return folder.with_suffix(".json")
    rng = np.random.default_rng(seed)
    box = invent_box(rng, fonts)
    scene = invent_scene(rng, fonts, box=with_outlined_digits(rng, box) if outlined else box)
    return write_game(folder, scene, play(rng, scene.box, tiles))


def _describe(scene: Scene) -> str:
    box, camera = scene.box, scene.camera
    return (
        f"{box.pattern}, {len(box.palette) - 1} colours, digits {box.facing}, {scene.mount}, "
        f"tilt {camera.tilt:.0f}°, {camera.cell_pixels:.0f} px"
    )


def truth_of(game: Game) -> dict[str, Any]:
    moves = [
        {
            "verdict": turn.verdict,
            "faults": ["colour-mismatch"] if turn.verdict == "illegal" else [],
            "score": turn.score,
            "tiles": [_tile(turn.cell, turn.tile)] if turn.cell and turn.tile else [],
        }
        for turn in game.turns
    ]
    return {"game": "hexaminos", "start": [_tile(*item) for item in game.start.items()], "moves": moves}


def _tile(cell: Axial, tile: Hexagon) -> dict[str, Any]:
    return {"cell": list(cell), "sides": [asdict(side) for side in tile.sides]}


@click.command()
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--first-seed", default=0)
@click.option("--games", default=1)
@click.option("--tiles", default=48, help="How many are laid in each game.")
def main(out: Path, first_seed: int, games: int, tiles: int) -> None:
    for seed in range(first_seed, first_seed + games):
        click.echo(seeded_game(out, seed, held_out_fonts(), tiles))


if __name__ == "__main__":
    main()
