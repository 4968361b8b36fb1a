"""Tells from the tiles' digits whether the pictures are mirrored, as a front camera's may be."""

import numpy as np

from calibration.arrays import Array, Image
from companion.games.pieces import Cell
from companion.observation import SURE, Observation, Sight
from companion.vision.faces import FACES, NINE, OTHER, SIX, FaceReader

_MOST_FROM_ONE_FACE = 2.0  # Log odds. One odd glyph must not decide.
_DECISIVE = 4.0
_MOST_TILES = 30


class MirrorDetector:
    """Each face is read as it is and flipped. A mirrored digit reads less surely than a true one."""

    def __init__(self) -> None:
        self._faces = FaceReader()
        self._log_odds: dict[Cell, float] = {}

    @property
    def mirrored(self) -> bool:
        return sum(self._log_odds.values()) > _DECISIVE

    def look_at(self, observation: Observation) -> None:
        if abs(sum(self._log_odds.values())) > _DECISIVE or len(self._log_odds) >= _MOST_TILES:
            return
        if observation.hidden or observation.spoilt:
            return
        for cell, view in observation.cells.items():
            is_tile = view.sight is Sight.OCCUPIED and view.certainty >= SURE
            if is_tile and view.crops is not None and cell not in self._log_odds:
                as_it_is, flipped = self._log_doubt(view.crops), self._log_doubt(view.crops[:, :, ::-1])
                # Print that is no digit either way says nothing.
                gain = (as_it_is - flipped) * (np.minimum(as_it_is, flipped) < np.log(1 - SURE))
                self._log_odds[cell] = float(gain.clip(-_MOST_FROM_ONE_FACE, _MOST_FROM_ONE_FACE).sum())

    def _log_doubt(self, crops: Image) -> Array:
        odds = self._faces.read(crops).sum(axis=1)
        odds[:, SIX] += odds[:, NINE]  # They are one shape.
        odds[:, FACES.index(OTHER)] = 0
        return np.asarray(np.log(1.01 - odds.max(axis=1)))
