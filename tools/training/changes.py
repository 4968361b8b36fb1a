"""Train the network that finds tiles: python -m tools.training.changes"""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from calibration.arrays import Array
from companion.vision.squares.changes import Change, NormalisedBoard, network_input
from tools.training.datasets import (
    SEED,
    Shard,
    board_changes,
    edition_changes,
    hard_board_changes,
    held_out_set,
    training_set,
)
from tools.training.fitting import block, export, fit, options, resumed

BATCH = 6
_FIRST_ROUND, _SECOND_ROUND = "changes-first-round.onnx", "changes-second-round.onnx"
_WITHOUT_EARLIER = np.array(
    [Change.EMPTY, Change.KEPT, Change.EMPTY, Change.KEPT, Change.KEPT, Change.HIDDEN]
)
_HAS_TILE = torch.tensor([False, True, False, True, True, False])


def network() -> nn.Module:
    """Each output sees its own square and the ring round it, since thick tiles lean into their neighbours."""
    layers = [
        (11, 16, 4, 2, 1),
        (16, 20, 3, 1, 1),
        (20, 40, 4, 2, 1),
        (40, 40, 3, 1, 1),
        (40, 56, 4, 2, 1),
        (56, 64, 2, 2, 0),
        (64, 64, 3, 1, 1),
    ]
    return nn.Sequential(
        *(block(nn.Conv2d(*layer, bias=False), layer[1]) for layer in layers),
        nn.Conv2d(64, len(Change) + 2, 1),
    )


def example(rng: np.random.Generator, samples: Shard, number: int, alone: bool) -> tuple[Array, Array, Array]:
    """One sample, mirrored, turned and recoloured at random."""
    pictures, leans, changes, tops = (
        samples[name][number] for name in ("pictures", "leans", "changes", "tops")
    )
    if rng.random() < 0.5:
        pictures, changes = pictures.swapaxes(1, 2), changes.T
        leans, tops = leans.swapaxes(1, 2)[..., ::-1], tops.swapaxes(0, 1)[..., ::-1]
    if rng.random() < 0.5:
        pictures = pictures[..., rng.permutation(3)]
    quarters = int(rng.integers(4))
    now, before = (
        NormalisedBoard.of(np.ascontiguousarray(p), lean).turned(quarters)
        for p, lean in zip(pictures, leans, strict=True)
    )
    tops = NormalisedBoard(now.shades, tops.transpose(2, 0, 1)).turned(quarters).lean
    changes = np.rot90(_WITHOUT_EARLIER[changes] if alone else changes, quarters)
    return network_input(now, None if alone else before), changes, tops


def judged(model: nn.Module, examples: list[tuple[Array, Array, Array]]) -> tuple[torch.Tensor, ...]:
    """The logits, the true changes and the error in the place of each tile's face."""
    planes, changes, tops = (torch.from_numpy(np.stack(column)) for column in zip(*examples, strict=True))
    outputs = model(planes.contiguous(memory_format=torch.channels_last))[..., 1:-1, 1:-1].float()
    misplaced = (outputs[:, len(Change) :] - tops).abs().mean(1)[_HAS_TILE[changes]]
    return outputs[:, : len(Change)], changes, misplaced


def report(model: nn.Module, samples: Shard, alone: bool) -> None:
    rng = np.random.default_rng(SEED)
    counts, errors = np.zeros((len(Change), len(Change)), int), []
    with torch.no_grad():
        for number in range(len(samples["changes"])):
            logits, changes, misplaced = judged(model, [example(rng, samples, number, alone)])
            np.add.at(counts, (changes.numpy(), logits.argmax(1).numpy()), 1)
            errors.append(misplaced)
    print(f"{'one picture' if alone else 'two pictures'}, held-out boxes; rows are the truth:\n{counts}")
    print(f"faces are placed within {torch.cat(errors).mean():.3f} cells on average")


def train(
    model: nn.Module,
    samples: Shard,
    steps: int,
    rate: float,
    out: Path,
    halved: bool = False,
    alone: float = 0.15,
    orthogonal: bool = False,
) -> None:
    """`alone` is the share of samples that have no earlier picture.

    `halved` computes in 16 bits, which is nearly twice as fast on processors that have them.
    """
    rng = np.random.default_rng(SEED)
    model.to(memory_format=torch.channels_last)

    def next_loss() -> torch.Tensor:
        numbers = rng.integers(len(samples["changes"]), size=BATCH)
        examples = [example(rng, samples, n, rng.random() < alone) for n in numbers]
        with torch.autocast("cpu", enabled=halved):
            logits, changes, misplaced = judged(model, examples)
        return functional.cross_entropy(logits, changes) + 2 * misplaced.sum() / max(len(misplaced), 1)

    fit(model, next_loss, steps, rate, orthogonal)
    export(model, torch.zeros(1, 11, 160, 160), (2, 3), out)


def main() -> None:
    """Simple boards, then harder ones, then publishers'. The first two rounds are kept with the samples."""
    chosen = options(__doc__, steps=16_000, shards=24)
    first, second = chosen.cache / _FIRST_ROUND, chosen.cache / _SECOND_ROUND
    if not first.exists() and not second.exists():
        train(network(), training_set(chosen.cache, board_changes, chosen.shards), chosen.steps, 4e-3, first)
    if not second.exists():
        samples = training_set(chosen.cache, hard_board_changes, chosen.shards * 5 // 6)
        train(resumed(first), samples, chosen.steps * 3 // 4, 6e-4, second, halved=True)
    model, samples = resumed(second), training_set(chosen.cache, edition_changes, chosen.shards // 2)
    train(
        model, samples, chosen.steps * 5 // 8, 6e-4, chosen.out / "changes.onnx", alone=0.25, orthogonal=True
    )
    for render in (hard_board_changes, edition_changes):
        for alone in (False, True):
            print(render.__name__)
            report(model, held_out_set(chosen.cache, render), alone)


if __name__ == "__main__":
    main()
