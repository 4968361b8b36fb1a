"""What every camera reader offers, and the reader for each surface."""

from collections.abc import Collection, Mapping
from typing import Protocol

from calibration.arrays import Image, Points
from calibration.grid.extent import suiting
from calibration.profile import Profile
from companion.games.interface import Game
from companion.games.pieces import Cell, Layout, Piece, Surface
from companion.observation import Observation
from companion.vision.faces import FaceReader
from companion.vision.hexagons import HexagonReader
from companion.vision.squares.reader import SquareReader


class TableReader(Protocol):
    """Follows one table through a game. A picture that it can't use raises `CalibrationError`."""

    @property
    def layout(self) -> Layout:
        """The board or the starting tiles. A board may turn when the first move shows which way is up."""

    @property
    def play_area(self) -> Points:
        """A convex outline, in the last picture, of where a move can happen."""

    def begin(self, picture: Image, known: Mapping[Cell, Piece] | None = None) -> Observation:
        """Learn the table from its first picture, and read what already lies on it.

        For a game that is under way, cells and colours are named so as to agree with the `known` tiles.
        """

    def look(self, picture: Image) -> Observation:
        """Compare a picture with the last accepted one."""

    def accept(self, position: Mapping[Cell, Piece]) -> None:
        """Compare with the last picture from now on. `position` is every tile that the players stand by."""

    def forget(self, cells: Collection[Cell]) -> None:
        """These accepted tiles are no longer part of the game, so whatever lies there is to be read."""


def reader_for(game: Game, faces: FaceReader, profile: Profile) -> TableReader:
    if game.surface is Surface.HEXAGONS:
        return HexagonReader(faces, profile.starting_tiles, profile.palette)
    return SquareReader(game.tiles, profile, faces, suiting(game.fits_board))
