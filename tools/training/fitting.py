"""The training loop and the export that the networks share."""

import argparse
from collections.abc import Callable
from pathlib import Path

import cv2
import onnx
import torch
from tqdm import tqdm

from tools.training.datasets import SEED
from tools.training.muon import Muon

MODELS = Path(__file__).parents[2] / "companion" / "vision" / "models"
CALIBRATION_MODELS = Path(__file__).parents[2] / "calibration" / "models"


def options(description: str | None, steps: int, shards: int, out: Path = MODELS) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--cache", type=Path, default=Path("build/training"), help="where rendered samples are kept"
    )
    parser.add_argument("--out", type=Path, default=out)
    parser.add_argument("--steps", type=int, default=steps)
    parser.add_argument("--shards", type=int, default=shards)
    torch.manual_seed(SEED)
    # One thread, so that the same seed gives the same sums.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    return parser.parse_args()


def block(convolution: torch.nn.Module, channels: int) -> torch.nn.Module:
    return torch.nn.Sequential(convolution, torch.nn.BatchNorm2d(channels), torch.nn.ReLU(inplace=True))


def fit(
    model: torch.nn.Module,
    next_loss: Callable[[], torch.Tensor],
    steps: int,
    rate: float,
    orthogonal: bool = False,
    relative: bool = False,
) -> None:
    """With `orthogonal`, the inner layers learn by `Muon`, which needs fewer steps and may be `relative`."""
    layers = [weights for weights in model.parameters() if weights.ndim > 1]
    inner = layers[0 if relative else 1 : -1] if orthogonal else []
    others = [weights for weights in model.parameters() if not any(weights is each for each in inner)]
    optimisers: list[torch.optim.Optimizer] = [torch.optim.AdamW(others, rate, weight_decay=0.03, fused=True)]
    optimisers += [Muon(inner, rate, relative)] if inner else []
    schedules = [
        torch.optim.lr_scheduler.OneCycleLR(
            each, rate, total_steps=steps, pct_start=0.1, anneal_strategy="linear"
        )
        for each in optimisers
    ]
    model.train()
    recent = 0.0
    for _ in (progress := tqdm(range(steps), mininterval=20)):
        loss = next_loss()
        model.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 2.0)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        recent += 0.01 * (loss.item() - recent)
        progress.set_postfix(loss=recent, refresh=False)
    model.eval()


def resumed(path: Path) -> torch.nn.Module:
    """An exported network, to train further. Most normalisations are by now folded into convolutions."""
    graph = onnx.load(path).graph
    tensors = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    layers = []
    for node in graph.node:
        given = {attribute.name: attribute.ints for attribute in node.attribute}
        stored = [tensors[name] for name in node.input[1:]]
        if node.op_type == "Conv":
            outputs, inputs, size, _ = stored[0].shape
            layer = torch.nn.Conv2d(
                inputs, outputs, size, given["strides"][0], given["pads"][0], bias=len(stored) > 1
            )
        elif node.op_type == "BatchNormalization":
            layer = torch.nn.BatchNorm2d(len(stored[0]))
        else:
            layer = {"MaxPool": torch.nn.MaxPool2d(2), "Relu": torch.nn.ReLU(inplace=True)}[node.op_type]
        layer.load_state_dict(layer.state_dict() | dict(zip(layer.state_dict(), stored, strict=False)))
        layers.append(layer)
    return torch.nn.Sequential(*layers)


def export(model: torch.nn.Module, example: torch.Tensor, free_axes: tuple[int, ...], path: Path) -> None:
    torch.onnx.export(
        model.to(memory_format=torch.contiguous_format),
        (example,),
        path,
        input_names=["input"],
        output_names=["output"],
        dynamic_axes={name: {axis: f"{name}{axis}" for axis in free_axes} for name in ("input", "output")},
        opset_version=13,
        dynamo=False,
        external_data=False,
    )
