"""Train the network that labels a board's cells: python -m tools.training.boards"""

import colorsys
from dataclasses import replace
from functools import cache, partial
from itertools import count
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from calibration.arrays import Array, Image
from calibration.board_matching import LETTERS
from calibration.grid import labels
from calibration.grid.labels import CELL_PIXELS, COVERED, FIRST_LETTER, INSIDE, OTHER_COLOUR
from tools.render.camera import Light
from tools.render.paint import NAMED_COLOURS, mottle
from tools.render.squares.board_samples import CELLS
from tools.render.squares.boards import SQUARE_COLOURS
from tools.training.board_network import SecondNetwork, first_network, with_exported_weights
from tools.training.datasets import (
    BOARDS_A_SHARD,
    SEED,
    Renderer,
    Shard,
    fainter_whole_boards,
    harder_whole_boards,
    held_out_set,
    training_shard,
    training_shards,
    whole_boards,
)
from tools.training.fitting import CALIBRATION_MODELS, export, fit, options

BATCH = 7
_FIRST_ROUND, _SECOND_ROUND = "boards-first-round.onnx", "boards-second-round.onnx"
_PARTS = ((10, CELLS), (CELLS, 10), (12, 18), (18, 12), (15, 15), (CELLS, CELLS))  # Rows and columns.
_LOSS_WEIGHTS = torch.tensor([1.5, 1.5, 2, 0.1])
_HUE_PLAY = 7  # Degrees beyond a maker's range within which a colour keeps its name.
_GREY = 0.12  # Saturation.
_GRAIN = np.random.default_rng(SEED).standard_normal(1_000_000, np.float32)  # Quicker to cut than to draw.


def example(
    rng: np.random.Generator, samples: Shard, number: int, rows: int, columns: int
) -> tuple[Array, ...]:
    """Part of one sample, mirrored, turned, lit and framed at random, then its labels."""
    top, left = rng.integers([CELLS - rows + 1, CELLS - columns + 1])
    quarters, mirrored = int(rng.integers(4)), rng.random() < 0.5

    def part(name: str, scale: int = 1) -> Array:
        whole = samples[name][number]
        values = np.rot90(whole.swapaxes(0, 1) if mirrored else whole, quarters)
        return np.ascontiguousarray(values[top * scale :, left * scale :][: rows * scale, : columns * scale])

    picture, paints, inside = part("picture", CELL_PIXELS), part("paints"), part("inside")
    if rng.random() < 0.15:
        channels = rng.permutation(3)
        picture, paints = np.ascontiguousarray(picture[..., channels]), paints[..., channels]
    letters, other = np.zeros(inside.shape, np.int64), np.zeros(inside.shape, np.float32)
    coloured = part("coloured")
    kinds, which = np.unique(paints[coloured], axis=0, return_inverse=True)
    if len(kinds):
        letters[coloured], other[coloured] = np.array([_named(paint) for paint in kinds])[which].T
    in_view = _framed(rng, inside)
    seen = cv2.resize(in_view.astype(np.float32), (columns, rows), interpolation=cv2.INTER_AREA)
    ring = np.ones((3, 3), np.uint8)
    # The cells on either side of the board's edge decide its extent.
    weights = (1 + 4 * cv2.morphologyEx(inside.astype(np.uint8), cv2.MORPH_GRADIENT, ring)) * (
        cv2.dilate(seen, ring) > 0.5
    )
    planes = labels.network_input(_lit(rng, picture), in_view)
    return (
        planes,
        inside.astype(np.float32),
        weights.astype(np.float32),
        inside & (seen > 0.5),
        part("covered"),
        letters,
        other,
    )


def _named(paint: Array) -> tuple[int, bool]:
    """The nearest letter, and whether the colour is another."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*(paint[::-1] / 255))
    ranges = np.array([NAMED_COLOURS[SQUARE_COLOURS[letter]][0] for letter in LETTERS[1:]])
    beyond = np.abs((360 * hue - ranges.mean(axis=1) + 180) % 360 - 180) - np.ptp(ranges, axis=1) / 2
    return 1 + int(beyond.argmin()), bool(beyond.min() > _HUE_PLAY or saturation < _GREY)


def _framed(rng: np.random.Generator, inside: Array) -> Array:
    """A mask of the pixels in a picture whose edges may run close to the board, or through it."""
    in_view: Array = np.ones(np.multiply(inside.shape, CELL_PIXELS), np.uint8)
    rows, columns = np.nonzero(inside if inside.any() else np.ones_like(inside))
    if rng.random() < 0.4:
        spare = np.where(rng.random(4) < 0.12, rng.uniform(-4, 0, 4), rng.exponential(1.2, 4) - 0.1)
        left, top, right, bottom = np.array(
            [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]
        ) + spare * (-1, -1, 1, 1)
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        corners += rng.normal(0, rng.choice([0.1, 0.3, 1]), (4, 2))
        in_view = cv2.fillPoly(0 * in_view, [(corners * CELL_PIXELS).astype(np.int32)], 1)
    return in_view > 0


def _lit(rng: np.random.Generator, picture: Image) -> Image:
    light, shape = Light.random(rng, 0.25), picture.shape[:2]
    if rng.random() < 0.15:
        light = replace(
            light, glare=rng.uniform(0.1, 0.5), glare_spot=(rng.random(), rng.random(), rng.uniform(0.1, 0.4))
        )
    if rng.random() < 0.4:
        # Two lamps of different colours, or a cheap lens; and sheen on a surface that isn't flat.
        fields = [mottle(rng, (24, 24), (3, 3)) for _ in range(3)]
        gain = np.exp(
            rng.normal(0, 0.06, 3)
            + rng.uniform(0, 0.08) * np.dstack(fields)
            + rng.uniform(0, 0.2) * fields[0][..., None]
        )
        picture = cv2.multiply(picture, cv2.resize(gain.astype(np.float32), shape[::-1]), dtype=cv2.CV_8U)
        sheen = (
            rng.uniform(0, 30)
            * (rng.random() < 0.4)
            * np.maximum(mottle(rng, shape, tuple(rng.integers(2, 14, 2))), 0)
        )
        picture = cv2.add(picture, cv2.merge([sheen] * 3), dtype=cv2.CV_8U)
    picture = light.fall_on(picture)
    if rng.random() < 0.2:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, 1.1))
    if rng.random() < 0.5:
        # Phones differ in tone curve and in saturation, and a smudged lens lifts the blacks.
        vivid, haze = rng.uniform(0.65, 1.35), rng.uniform(0, 0.35) * (rng.random() < 0.3)
        curve = haze * picture.mean() + (1 - haze) * 255 * np.linspace(0, 1, 256) ** rng.uniform(0.75, 1.35)
        picture = cv2.LUT(cv2.transform(picture, vivid * np.eye(3) + (1 - vivid) / 3), curve.astype(np.uint8))
    grain = _GRAIN[rng.integers(len(_GRAIN) - picture.size) :][: picture.size].reshape(picture.shape)
    return np.asarray(cv2.addWeighted(picture, 1, grain, rng.uniform(0, 1.5), 0, dtype=cv2.CV_8U))


def losses(model: nn.Module, examples: list[tuple[Array, ...]]) -> torch.Tensor:
    """Each example's part of those for the extent, what is covered, the letters and the other colours."""
    planes, inside, weights, seen, covered, letters, other = (
        torch.from_numpy(np.stack(column)) for column in zip(*examples, strict=True)
    )
    outputs = model(planes.contiguous(memory_format=torch.channels_last))
    outputs = outputs.reshape(len(planes), -1, *inside.shape[1:])
    bare = seen & (covered < 0.2)

    def binary(channel: int, truth: torch.Tensor) -> torch.Tensor:
        return functional.binary_cross_entropy_with_logits(outputs[:, channel], truth, reduction="none")

    terms = [
        (binary(INSIDE, inside), weights),
        (binary(COVERED, covered), seen),
        (
            functional.cross_entropy(outputs[:, FIRST_LETTER:], letters, reduction="none"),
            bare * (1 - 0.7 * other),
        ),
        # One ink that is none of the four shows that the board's other inks weren't meant to be.
        (
            binary(OTHER_COLOUR, (other * bare).amax((1, 2), keepdim=True).expand_as(other)),
            bare & (letters > 0),
        ),
    ]
    return torch.stack([(loss * counted).sum((1, 2)) / (counted.sum() + 1) for loss, counted in terms], 1)


def first_round(folder: Path) -> None:
    rng, model = np.random.default_rng(SEED), first_network().to(memory_format=torch.channels_last)
    shards = training_shards(folder, whole_boards, 32)

    def next_loss() -> torch.Tensor:
        rows, columns = _PARTS[rng.integers(len(_PARTS))]
        picks = rng.integers([len(shards), BOARDS_A_SHARD], size=(BATCH, 2))
        examples = [example(rng, shards[shard], number, rows, columns) for shard, number in picks]
        return losses(model, examples).sum(0) @ _LOSS_WEIGHTS

    fit(model, next_loss, 26_000, 3e-3, orthogonal=True)
    export(model, torch.zeros(1, 7, 240, 240), (2, 3), folder / _FIRST_ROUND)


def second_round(folder: Path) -> None:
    model = SecondNetwork(with_exported_weights(first_network(), folder / _FIRST_ROUND))
    _fit_further(model, folder, harder_whole_boards, 40, 20_000, 1.2e-3)
    export(model, torch.zeros(1, 7, 240, 240), (), folder / _SECOND_ROUND)


def third_round(folder: Path, steps: int, shards: int) -> nn.Module:
    model = with_exported_weights(SecondNetwork(first_network()), folder / _SECOND_ROUND)
    _fit_further(model, folder, fainter_whole_boards, shards, steps, 7e-4)
    return model


def _fit_further(
    model: nn.Module, folder: Path, render: Renderer, shards: int, steps: int, rate: float
) -> None:
    """Most boards are easy by now, so the hard ones are shown more often, and count for less each time."""
    model.to(memory_format=torch.channels_last)
    rng, shard = np.random.default_rng(SEED), cache(partial(training_shard, folder, render))
    difficulty, step = np.full(shards * BOARDS_A_SHARD, 0.3), count()

    def next_loss() -> torch.Tensor:
        rows, columns = _PARTS[rng.integers(len(_PARTS))]
        # The shards join in one by one, so that training needn't wait for them all to be rendered.
        odds = np.sqrt(difficulty[: (3 + next(step) // 300) * BOARDS_A_SHARD] + 0.01)
        picks = rng.choice(len(odds), BATCH, p=odds / odds.sum())
        places = zip(*np.divmod(picks, BOARDS_A_SHARD), strict=True)
        examples = [example(rng, shard(int(which)), number, rows, columns) for which, number in places]
        each = losses(model, examples) @ _LOSS_WEIGHTS
        weights = torch.tensor(odds.mean() / odds[picks], dtype=torch.float32)
        difficulty[picks] += 0.6 * (BATCH * each.detach().numpy() - difficulty[picks])
        return each @ weights

    fit(model, next_loss, steps, rate, orthogonal=True, relative=True)


def report(model: nn.Module, samples: Shard) -> None:
    rng = np.random.default_rng(SEED)
    with torch.no_grad():
        each = [losses(model, [example(rng, samples, n, CELLS, CELLS)]) for n in range(BOARDS_A_SHARD)]
    print("held-out losses for the extent, covered, letters and other colours:", torch.cat(each).mean(0))


def main() -> None:
    """The earlier rounds are kept with the samples."""
    chosen = options(__doc__, steps=26_000, shards=48, out=CALIBRATION_MODELS)
    if not (chosen.cache / _SECOND_ROUND).exists():
        if not (chosen.cache / _FIRST_ROUND).exists():
            first_round(chosen.cache)
        second_round(chosen.cache)
    model = third_round(chosen.cache, chosen.steps, chosen.shards)
    export(model, torch.zeros(1, 7, 240, 240), (), chosen.out / "boards.onnx")
    report(model, held_out_set(chosen.cache, fainter_whole_boards))


if __name__ == "__main__":
    main()
