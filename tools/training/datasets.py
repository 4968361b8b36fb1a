"""Renders the training sets in seeded shards, and keeps them in a folder between runs."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from tqdm import tqdm

from calibration.arrays import Array, Image
from companion.vision.faces import FACES
from tools.render.fonts import Fonts, held_out_fonts, pick_font, training_fonts
from tools.render.hexagons.samples import hexagon_samples
from tools.render.hexagons.table_samples import table_sample
from tools.render.squares.board_samples import board_sample
from tools.render.squares.change_samples import change_sample, edition_change_sample
from tools.render.squares.face_samples import face_samples

SEED = 20_261_225
FACES_A_SHARD = 20_000
BOARDS_A_SHARD = 500
_HELD_OUT_SHARD = 999

Shard = dict[str, Array]
Renderer = Callable[[np.random.Generator, Fonts], Shard]


def square_faces(rng: np.random.Generator, fonts: Fonts) -> Shard:
    return _faces(lambda: face_samples(rng, fonts))


def hexagon_faces(rng: np.random.Generator, fonts: Fonts) -> Shard:
    return _faces(lambda: hexagon_samples(rng, fonts))


def harder_square_faces(rng: np.random.Generator, fonts: Fonts) -> Shard:
    rng = _fresh(rng)
    return _faces(lambda: face_samples(rng, fonts, hard=rng.random() < 0.5))


def harder_hexagon_faces(rng: np.random.Generator, fonts: Fonts) -> Shard:
    rng = _fresh(rng)
    return _faces(lambda: hexagon_samples(rng, fonts, hard=rng.random() < 0.5))


def board_changes(rng: np.random.Generator, fonts: Fonts, hard: bool = False) -> Shard:
    return _boards(lambda: change_sample(rng, fonts, hard))


def hard_board_changes(rng: np.random.Generator, fonts: Fonts) -> Shard:
    return board_changes(_fresh(rng), fonts, hard=True)


def edition_changes(rng: np.random.Generator, fonts: Fonts) -> Shard:
    """With some of the earlier rounds' kinds, so that those aren't forgotten."""
    rng = _fresh(_fresh(rng))
    few = _few(rng, fonts)
    return _boards(
        lambda: (
            edition_change_sample(rng, few)
            if rng.random() < 0.6
            else change_sample(rng, few, hard=rng.random() < 0.75)
        )
    )


def whole_boards(rng: np.random.Generator, fonts: Fonts) -> Shard:
    few = _few(rng, fonts)
    return _boards(lambda: board_sample(rng, few))


def harder_whole_boards(rng: np.random.Generator, fonts: Fonts) -> Shard:
    rng = _fresh(rng)
    few = _few(rng, fonts)
    return _boards(lambda: board_sample(rng, few, hard=True))


def fainter_whole_boards(rng: np.random.Generator, fonts: Fonts) -> Shard:
    rng = _fresh(_fresh(rng))
    few = _few(rng, fonts)
    return _boards(lambda: board_sample(rng, few, hard=True, faint=rng.random() < 0.55))


def hexagon_tables(rng: np.random.Generator, fonts: Fonts) -> Shard:
    few = _few(rng, fonts)
    return _boards(lambda: table_sample(rng, few))


def training_shards(cache: Path, render: Renderer, shards: int) -> list[Shard]:
    numbers = tqdm(range(shards), desc=render.__name__)
    return [training_shard(cache, render, number) for number in numbers]


def training_shard(cache: Path, render: Renderer, number: int) -> Shard:
    return _shard(cache, render, number, training_fonts())


def training_set(cache: Path, render: Renderer, shards: int) -> Shard:
    return joined(training_shards(cache, render, shards))


def held_out_set(cache: Path, render: Renderer) -> Shard:
    return _shard(cache, render, _HELD_OUT_SHARD, held_out_fonts())


def joined(shards: list[Shard]) -> Shard:
    return {name: np.concatenate([shard[name] for shard in shards]) for name in shards[0]}


def _shard(cache: Path, render: Renderer, number: int, fonts: Fonts) -> Shard:
    path = cache / f"{render.__name__}-{number}.npz"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        np.savez(path, allow_pickle=False, **render(np.random.default_rng([SEED, number]), fonts))
    return dict(np.load(path))


def _fresh(rng: np.random.Generator) -> np.random.Generator:
    """A stream of its own, or a second round's shard would begin with the boxes of the first's."""
    return rng.spawn(1)[0]


def _few(rng: np.random.Generator, fonts: Fonts) -> Fonts:
    """For one shard, since drawing a font's letters takes longer than drawing a board."""
    return tuple((pick_font(rng, fonts),) for _ in range(16))


def _boards(render_one: Callable[[], object]) -> Shard:
    samples = [vars(render_one()) for _ in range(BOARDS_A_SHARD)]
    return {name: np.stack([sample[name] for sample in samples]) for name in samples[0]}


def _faces(render_some: Callable[[], list[tuple[Image, str, float]]]) -> Shard:
    samples: list[tuple[Image, str, float]] = []
    while len(samples) < FACES_A_SHARD:
        samples += render_some()
    crops, faces, degrees = zip(*samples, strict=True)
    return {
        "crops": np.stack(crops),
        "faces": np.array([FACES.index(f) for f in faces]),
        "degrees": np.array(degrees),
    }
