"""The Muon optimiser. PyTorch's own takes no convolutions, and is slow without 16-bit arithmetic."""

from typing import Any

import torch

_QUINTIC = (3.4445, -4.775, 2.0315)  # Five rounds of it take any singular value to about 1.
_DECAY = 0.03


class Muon(torch.optim.Optimizer):  # type: ignore[misc]
    """Steps along the orthogonal matrix nearest to each layer's momentum, about as far as Adam would."""

    def __init__(self, layers: list[torch.nn.Parameter], rate: float) -> None:
        super().__init__(layers, {"lr": rate, "momentum": 0.95})

    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for weights in group["params"]:
            mean = self.state[weights].setdefault("mean", torch.zeros_like(weights))
            mean.lerp_(weights.grad, 1 - group["momentum"])
            way = _orthogonal(weights.grad.lerp(mean, group["momentum"]).flatten(1))
            weights.data.mul_(1 - group["lr"] * _DECAY)
            weights.data.sub_(way.view(weights.shape), alpha=group["lr"] * 0.2 * max(way.shape) ** 0.5)


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = _QUINTIC[0] * matrix + (_QUINTIC[1] * square + _QUINTIC[2] * square @ square) @ matrix
    return matrix
