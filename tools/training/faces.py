"""Train the face reader: python -m tools.training.faces"""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from calibration.arrays import Array
from companion.vision.faces import (
    CROP_SIZE,
    FACES,
    LAST_CHARACTERS,
    OUTPUTS,
    TURNS,
    face_probabilities,
    ink_maps,
)
from tools.training.datasets import (
    SEED,
    Renderer,
    Shard,
    harder_hexagon_faces,
    harder_square_faces,
    held_out_set,
    hexagon_faces,
    joined,
    square_faces,
    training_set,
)
from tools.training.fitting import block, export, fit, options, resumed

BATCH = 64
_FIRST_ROUND = "faces-first-round.onnx"
_QUARTERS = 4
_LAST = np.array([LAST_CHARACTERS.index(face[-1:]) for face in FACES])
_TENS = np.array([int(face[0]) if len(face) == 2 else 0 for face in FACES])
_TURN_BLUR = 3.0  # Degrees. A tile between two eighths belongs to both.


class TurningConvolution(nn.Module):  # type: ignore[misc]
    """Applies each filter at four quarter turns, so what is learnt from one seat holds for all.

    Channels are grouped by quarter turn, except in the picture itself.
    """

    def __init__(
        self, inputs: int, outputs: int, size: int, padding: int, from_picture: bool = False
    ) -> None:
        super().__init__()
        self.padding = padding
        groups = 1 if from_picture else _QUARTERS
        filters = torch.randn(outputs // _QUARTERS, groups, inputs // groups, size, size)
        self.filters = nn.Parameter(filters / (inputs * size * size) ** 0.5)

    def weights(self) -> torch.Tensor:
        turned = [self.filters.roll(q, 1).rot90(-q, (3, 4)).flatten(1, 2) for q in range(_QUARTERS)]
        return torch.cat(turned).contiguous(memory_format=torch.channels_last)

    def forward(self, maps: torch.Tensor) -> torch.Tensor:
        return functional.conv2d(maps, self.weights(), padding=self.padding)

    def plain(self) -> nn.Module:
        weights = self.weights().detach().contiguous()
        convolution = nn.Conv2d(
            weights.shape[1], weights.shape[0], weights.shape[2], padding=self.padding, bias=False
        )
        convolution.weight.data = weights
        return convolution


def network() -> nn.Module:
    first = TurningConvolution(2, 24, 5, 2, from_picture=True)
    return nn.Sequential(
        block(nn.Sequential(first, nn.MaxPool2d(2)), 24),
        block(TurningConvolution(24, 40, 3, 1), 40),
        block(nn.Sequential(TurningConvolution(40, 56, 3, 1), nn.MaxPool2d(2)), 56),
        block(TurningConvolution(56, 80, 3, 1), 80),
        block(TurningConvolution(80, 80, 3, 0), 80),
        nn.MaxPool2d(2),
        block(TurningConvolution(80, 192, 3, 0), 192),
        nn.Sequential(TurningConvolution(192, TURNS * OUTPUTS, 1, 0)),
    )


def loss(outputs: torch.Tensor, faces: Array, degrees: Array) -> torch.Tensor:
    """Minus the log of the joint probability of the face and its turn."""
    outputs = outputs.reshape(-1, TURNS, OUTPUTS)
    rows = np.arange(len(faces))
    joint = outputs[..., 0].log_softmax(1) + outputs[..., 1:-10].log_softmax(2)[rows, :, _LAST[faces]]
    joint = (
        joint + outputs[..., -10:].log_softmax(2)[rows, :, _TENS[faces]] * torch.tensor(faces < 100)[:, None]
    )
    apart = np.abs((degrees[:, None] - np.arange(TURNS) * 45 + 180) % 360 - 180)
    share = torch.tensor((22.5 - apart) / _TURN_BLUR, dtype=torch.float32).sigmoid()
    return -(share * joint).sum(1).mean()


def batch(rng: np.random.Generator, samples: Shard) -> tuple[torch.Tensor, Array, Array]:
    chosen, quarters = rng.integers(len(samples["faces"]), size=BATCH), rng.integers(4, size=BATCH)
    crops = np.stack([np.rot90(samples["crops"][n], -q) for n, q in zip(chosen, quarters, strict=True)])
    # The same sample never comes back quite the same.
    noise = rng.standard_normal((BATCH, CROP_SIZE, CROP_SIZE, 1), np.float32) * rng.uniform(0, 1.5)
    varied = np.roll(
        crops[..., rng.permutation(3)], tuple(rng.integers(-1, 2, 2) * (rng.random() < 0.5)), (1, 2)
    )
    maps = torch.tensor(ink_maps(varied + noise)).contiguous(memory_format=torch.channels_last)
    return maps, samples["faces"][chosen], samples["degrees"][chosen] + 90 * quarters


def report(model: nn.Module, name: str, samples: Shard) -> None:
    """Given its turn, is the face right, and does the confidence mean what it says?"""
    with torch.no_grad():
        outputs = [
            model(torch.tensor(ink_maps(crops))).numpy() for crops in np.array_split(samples["crops"], 200)
        ]
    turns = np.round(samples["degrees"] / 45).astype(int) % TURNS
    odds = face_probabilities(np.concatenate(outputs))[np.arange(len(turns)), turns]
    right, confidence = odds.argmax(1) == samples["faces"], odds.max(1) / odds.sum(1)
    print(f"{name}, held-out fonts: {right.mean():.2%} right")
    for low, high in ((0, 0.6), (0.6, 0.9), (0.9, 0.99), (0.99, 1.01)):
        band = (low <= confidence) & (confidence < high)
        said, found = confidence[band].mean(), right[band].mean()
        print(f"  {band.sum():6} read at {said:.2%} confidence: {found:.2%} right")


def train(model: nn.Module, samples: Shard, steps: int, rate: float, out: Path, halved: bool = False) -> None:
    """`halved` computes in 16 bits, which is nearly twice as fast on processors that have them."""
    rng = np.random.default_rng(SEED)

    def next_loss() -> torch.Tensor:
        maps, faces, degrees = batch(rng, samples)
        with torch.autocast("cpu", enabled=halved):
            outputs = model(maps)
        return loss(outputs.float(), faces, degrees)

    fit(model, next_loss, steps, rate)
    for parent in list(model.modules()):
        if isinstance(parent, nn.Sequential) and isinstance(parent[0], TurningConvolution):
            parent[0] = parent[0].plain()
    export(model, torch.zeros(2, 2, CROP_SIZE, CROP_SIZE), (0,), out)


def both_kinds(cache: Path, squares: Renderer, hexagons: Renderer, shards: int) -> Shard:
    return joined([training_set(cache, squares, shards), training_set(cache, hexagons, shards * 2 // 5)])


def main() -> None:
    """A first round, which is kept with the samples, and a gentler one on new and harder crops."""
    chosen = options(__doc__, steps=20_000, shards=20)
    if not (first := chosen.cache / _FIRST_ROUND).exists():
        samples = both_kinds(chosen.cache, square_faces, hexagon_faces, chosen.shards)
        train(network(), samples, chosen.steps, 4e-3, first)
    model = resumed(first).to(memory_format=torch.channels_last)
    samples = both_kinds(chosen.cache, harder_square_faces, harder_hexagon_faces, chosen.shards * 3 // 4)
    train(model, samples, chosen.steps * 3 // 4, 5e-4, chosen.out / "faces.onnx", halved=True)
    for render in (square_faces, hexagon_faces):
        report(model, render.__name__, held_out_set(chosen.cache, render))


if __name__ == "__main__":
    main()
