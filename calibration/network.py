"""Runs the networks that ship with the package."""

from importlib.resources import files

import cv2
import numpy as np

from calibration.arrays import Array


class Network:
    """Not safe to share between threads: each reader has its own."""

    def __init__(self, package: str, name: str) -> None:
        model = files(package).joinpath("models", f"{name}.onnx").read_bytes()
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))

    def run(self, batch: Array) -> Array:
        self._net.setInput(np.ascontiguousarray(batch, np.float32))
        return np.array(self._net.forward())


def softmax(logits: Array, axis: int) -> Array:
    odds = np.exp(logits - logits.max(axis=axis, keepdims=True))
    return np.asarray(odds / odds.sum(axis=axis, keepdims=True))


def sigmoid(logits: Array) -> Array:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)
