"""Which way up a board is, and which ways its tiles tend to face."""

import numpy as np

from calibration.arrays import Array
from companion.vision.faces import TURNS

# Before any tile is seen, as if so many had faced each way: mostly upright, and seldom between two seats.
_EXPECTED = np.array([3.0, 0.04, 0.1, 0.02, 0.1, 0.02, 0.1, 0.04])
_ONE_MOVE = np.array([0.85, 0.035, 0.02, 0.007, 0.02, 0.007, 0.02, 0.035])
PICTURE_TOP = np.array([2.0, 1.0, 1.0, 1.0])  # Photographers mostly sit where the digits face them.


class Facing:
    def __init__(self) -> None:
        self._counts = _EXPECTED.copy()

    def prior(self, turns: Array) -> Array:
        """For each tile of a move, the odds of each turn, given the game so far and the other tiles.

        `turns` is what each tile's own picture says.
        """
        shares = self._shares(turns)
        others = np.maximum(shares.sum(axis=0) - shares, 0)
        # One player lays all the tiles of a move, so they say more about each other than older ones do.
        counts = self._counts + others * max(1, self._counts.sum() / 12)
        # A tile that isn't upright could as well face the opposite seat, which would make a 6 a 9.
        either_way = (counts + np.roll(counts, TURNS // 2, axis=1)) / 2
        either_way[:, 0], either_way[:, TURNS // 2] = counts[:, 0], counts[:, 2:-1].max(axis=1)
        return np.asarray(either_way / either_way.sum(axis=1, keepdims=True))

    def learn(self, turns: Array) -> None:
        self._counts += self._shares(turns).sum(axis=0)

    def _shares(self, turns: Array) -> Array:
        weighted = turns * self._counts + 1e-9
        return np.asarray(weighted / weighted.sum(axis=1, keepdims=True))


def way_up(turns: Array, prior: Array) -> Array:
    """The chance that the tiles are upright once the picture is turned 0 to 3 quarters anticlockwise."""
    fits = [np.log(turns @ np.roll(_ONE_MOVE, quarters * TURNS // 4) + 1e-9).sum() for quarters in range(4)]
    odds = np.exp(fits - np.max(fits)) * prior
    return np.asarray(odds / odds.sum())
