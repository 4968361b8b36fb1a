"""The layers of the network that labels a board's cells."""

from pathlib import Path

import onnx
import torch
from torch import nn
from torch.nn import functional

from calibration.board_matching import LETTERS
from calibration.grid.labels import FIRST_LETTER
from tools.training.fitting import block

_WIDTH = 80
_STEM = 3  # The first layers, which turn each cell's pixels into features.


class Neighbours(nn.Module):  # type: ignore[misc]
    def __init__(self, reach: int, size: int = 3) -> None:
        super().__init__()
        self.look = block(nn.Conv2d(_WIDTH, _WIDTH, size, 1, size // 2 * reach, reach, bias=False), _WIDTH)
        self.mix = nn.Sequential(nn.Conv2d(_WIDTH, _WIDTH, 1, bias=False), nn.BatchNorm2d(_WIDTH))

    def forward(self, cells: torch.Tensor) -> torch.Tensor:
        return cells + self.mix(self.look(cells))


class WholeBoard(nn.Module):  # type: ignore[misc]
    """Tells each cell what the others are like, since plain is whatever most squares are."""

    def __init__(self) -> None:
        super().__init__()
        self.gate, self.value = nn.Conv2d(_WIDTH, 32, 1), nn.Conv2d(_WIDTH, 32, 1)
        self.tell = nn.Conv2d(32, _WIDTH, 1)
        self.compare = nn.Sequential(
            block(nn.Conv2d(_WIDTH, _WIDTH, 1), _WIDTH), nn.Conv2d(_WIDTH, _WIDTH, 1)
        )

    def forward(self, cells: torch.Tensor) -> torch.Tensor:
        gate = self.gate(cells).sigmoid()
        total, weight = (functional.adaptive_avg_pool2d(x, 1) for x in (gate * self.value(cells), gate))
        # Subtracted, since OpenCV 5 fuses a sum with the convolution and then can't broadcast it.
        return cells + self.compare(cells - self.tell(total / (weight + 0.02)))


def first_network() -> nn.Module:
    layers = [(7, 32, 6, 4, 1), (32, 40, 3, 1, 1), (40, _WIDTH, 5, 3, 1)]
    return nn.Sequential(
        *(block(nn.Conv2d(*layer, bias=False), layer[1]) for layer in layers),
        Neighbours(1, size=1),
        Neighbours(1),
        WholeBoard(),
        Neighbours(2),
        WholeBoard(),
        Neighbours(1),
        nn.Conv2d(_WIDTH, FIRST_LETTER + len(LETTERS), 1),
    )


class Lookalikes(nn.Module):  # type: ignore[misc]
    """Tells each cell what is made of those that look like it, since a box has few inks and one kind of tile.

    The cells come as one column, since OpenCV 4 can't reshape them to a size that varies.
    """

    def __init__(self) -> None:
        super().__init__()
        self.key = nn.Sequential(nn.Conv2d(2 * _WIDTH, 16, 1, bias=False), nn.BatchNorm2d(16))
        self.value = nn.Sequential(nn.Conv2d(_WIDTH, 40, 1, bias=False), nn.BatchNorm2d(40))
        self.say = nn.Conv2d(40, 1, 1)
        self.compare = nn.Sequential(
            block(nn.Conv2d(_WIDTH + 40, 120, 1, bias=False), 120),
            nn.Conv2d(120, _WIDTH, 1, bias=False),
            nn.BatchNorm2d(_WIDTH),
        )
        nn.init.zeros_(self.compare[-1].weight)
        for layer in self.modules():
            if isinstance(layer, nn.Conv2d):
                nn.init.normal_(layer.weight, std=0.12 if layer is not self.say else 0.05)

    def forward(self, cells: torch.Tensor, looks: torch.Tensor) -> torch.Tensor:
        keys, values = self.key(torch.cat([cells, looks], 1)), self.value(cells)
        # Summed, these are minus half the squared distance between two keys, and the second cell's say.
        bias = self.say(values) - 0.5 * (keys * keys).sum(1, keepdim=True)
        keys, bias = keys.reshape(cells.shape[0], 16, -1), bias.reshape(cells.shape[0], 1, -1)
        shares = (keys.transpose(1, 2) @ keys + bias).softmax(2)
        told = values.reshape(cells.shape[0], 40, -1) @ shares.transpose(1, 2)
        return cells + self.compare(torch.cat([cells, told.reshape(cells.shape[0], 40, -1, 1)], 1))


class SecondNetwork(nn.Module):  # type: ignore[misc]
    """The first network's `layers`, with `Lookalikes` before the last."""

    def __init__(self, layers: nn.Module) -> None:
        super().__init__()
        self.stem, self.body = layers[:_STEM], layers[_STEM:-1]
        self.lookalikes, self.last = nn.ModuleList([Lookalikes(), Lookalikes()]), layers[-1]

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        looks = self.stem(planes)
        cells, looks = (each.reshape(planes.shape[0], _WIDTH, -1, 1) for each in (self.body(looks), looks))
        for layer in self.lookalikes:
            cells = layer(cells, looks)
        return self.last(cells)


def with_exported_weights(model: nn.Module, path: Path) -> nn.Module:
    """Exporting folded each normalisation into its convolution."""
    graph = onnx.load(path).graph
    tensors = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    stored = (node.input[1:] for node in graph.node if node.op_type == "Conv")
    for name, layer in list(model.named_modules()):
        if isinstance(layer, nn.Conv2d):
            layer.weight, layer.bias = (nn.Parameter(tensors[each]) for each in next(stored))
        elif isinstance(layer, nn.BatchNorm2d):
            model.set_submodule(name, nn.Identity())
    return model
