"""Train the network that finds hexagons: python -m tools.training.hexagons"""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from calibration.arrays import Array
from calibration.lattice.detector import STRIDE, USUAL_PIXELS, network_input, pose_of
from tools.render.hexagons.table_samples import SIDE
from tools.training.datasets import SEED, Shard, held_out_set, hexagon_tables, training_set
from tools.training.fitting import CALIBRATION_MODELS, block, export, fit, options

BATCH = 8
_PLACES = STRIDE * (np.indices((SIDE // STRIDE,) * 2)[::-1].transpose(1, 2, 0) + 0.5) - 0.5
_OUTPUTS = 8


def network() -> nn.Module:
    layers = [
        (3, 16, 4, 2, 1),
        (16, 24, 4, 2, 1),
        (24, 24, 3, 1, 1),
        (24, 56, 4, 2, 1),
        *[(56, 56, 3, 1, 1)] * 2,
    ]
    return nn.Sequential(
        *(block(nn.Conv2d(*layer, bias=False), layer[1]) for layer in layers),
        block(nn.Conv2d(56, 96, 1, bias=False), 96),
        nn.Conv2d(96, _OUTPUTS, 1),
    )


def example(rng: np.random.Generator, samples: Shard, number: int) -> tuple[Array, Array, Array]:
    """One sample, mirrored and recoloured at random; what each output should be; and which of them count."""
    picture, frames = samples["picture"][number][..., rng.permutation(3)], samples["frames"][number]
    frames = frames[frames.any(axis=(1, 2))]
    for _ in range(rng.integers(4)):
        picture, frames = np.rot90(picture), np.stack([frames[:, 1], (0, 0, SIDE - 1) - frames[:, 0]], axis=1)
    if rng.random() < 0.5:
        picture, frames = picture.swapaxes(0, 1), frames[:, ::-1] * (1, -1, 1)
    wanted, counted = np.zeros((*_PLACES.shape[:2], _OUTPUTS), np.float32), np.ones(_PLACES.shape[:2], bool)
    if len(frames):
        ways = frames[:, :, 2] - _PLACES[:, :, None]
        nearest = np.linalg.norm(ways, axis=-1).argmin(axis=-1)
        way, poses = frames[nearest, :, 2] - _PLACES, np.array([pose_of(frame) for frame in frames])[nearest]
        apart, octaves = np.linalg.norm(way, axis=-1), poses[..., 0] / 3 / np.log(2)
        width = USUAL_PIXELS * 2**octaves
        whole = (abs(frames[nearest, :, 2] - SIDE / 2).max(axis=-1) < (SIDE - 0.6 * width) / 2) & (
            abs(octaves) < 0.7
        )
        tile = whole & (apart < np.maximum(STRIDE / 2**0.5, width / 4))
        wanted[:] = np.dstack([tile, way / STRIDE, poses])
        # A tile that is nearly centred, nearly in view or nearly of the size may be reported or not.
        counted = tile | (apart > 0.4 * width + 1) | (abs(octaves) > 1)
    return network_input(np.ascontiguousarray(picture)), wanted.transpose(2, 0, 1), counted


def losses(model: nn.Module, examples: list[tuple[Array, Array, Array]]) -> torch.Tensor:
    """For whether there is a tile, then for each number of its place and pose."""
    planes, wanted, counted = (torch.from_numpy(np.stack(column)) for column in zip(*examples, strict=True))
    outputs, tiles = model(planes.contiguous(memory_format=torch.channels_last)), wanted[:, :1]
    found = functional.binary_cross_entropy_with_logits(outputs[:, 0][counted], wanted[:, 0][counted])
    placed = ((outputs[:, 1:] - wanted[:, 1:]).abs() * tiles).sum((0, 2, 3)) / (tiles.sum() + 1)
    return torch.cat([found[None], placed])


def main() -> None:
    chosen = options(__doc__, steps=9_000, shards=8, out=CALIBRATION_MODELS)
    rng, model = np.random.default_rng(SEED), network().to(memory_format=torch.channels_last)
    samples, weights = (
        training_set(chosen.cache, hexagon_tables, chosen.shards),
        torch.tensor([20.0] + [1] * 7),
    )

    def next_loss() -> torch.Tensor:
        numbers = rng.integers(len(samples["frames"]), size=BATCH)
        return losses(model, [example(rng, samples, n) for n in numbers]) @ weights

    fit(model, next_loss, chosen.steps, 5e-3, orthogonal=True)
    export(model, torch.zeros(1, 3, SIDE, SIDE), (2, 3), chosen.out / "hexagons.onnx")
    held_out = held_out_set(chosen.cache, hexagon_tables)
    with torch.no_grad():
        examples = [example(rng, held_out, n) for n in range(len(held_out["frames"]))]
        print(
            "held-out losses for presence, place (2), size, squash (2) and turn (2):", losses(model, examples)
        )


if __name__ == "__main__":
    main()
