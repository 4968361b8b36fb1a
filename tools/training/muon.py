"""The Muon optimiser. PyTorch's own takes no convolutions, and is slow without 16-bit arithmetic."""

from typing import Any

import torch

_QUINTIC = (3.4445, -4.775, 2.0315)  # Five rounds of it take any singular value to about 1.
_DECAY = 0.03
_USUAL_SIZE = 0.12  # Of a trained layer's weights, before folding.


class Muon(torch.optim.Optimizer):  # type: ignore[misc]
    """Steps along the orthogonal matrix nearest to each layer's momentum, about as far as Adam would.

    A `relative` step is scaled to each filter's size, for layers whose normalisations have been folded in.
    """

    def __init__(self, layers: list[torch.nn.Parameter], rate: float, relative: bool = False) -> None:
        super().__init__(layers, {"lr": rate, "momentum": 0.95})
        for weights in layers:
            sizes = weights.data.flatten(1).square().mean(1, keepdim=True).sqrt()
            self.state[weights]["scale"] = sizes / _USUAL_SIZE if relative else 1

    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for weights in group["params"]:
            mean = self.state[weights].setdefault("mean", torch.zeros_like(weights))
            mean.lerp_(weights.grad, 1 - group["momentum"])
            scale = self.state[weights]["scale"]
            way = scale * _orthogonal(scale * weights.grad.lerp(mean, group["momentum"]).flatten(1))
            weights.data.mul_(1 - group["lr"] * _DECAY)
            weights.data.sub_(way.view(weights.shape), alpha=group["lr"] * 0.2 * max(way.shape) ** 0.5)


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = _QUINTIC[0] * matrix + (_QUINTIC[1] * square + _QUINTIC[2] * square @ square) @ matrix
    return matrix
