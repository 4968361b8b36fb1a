"""The camera reader for each surface."""

from calibration.grid.extent import suiting
from calibration.profile import Profile
from companion.games.pieces import Surface
from companion.games.protocol import Game
from companion.vision.faces import FaceReader
from companion.vision.hexagons import HexagonReader
from companion.vision.reader import TableReader
from companion.vision.squares.reader import SquareReader


def reader_for(game: Game, faces: FaceReader, profile: Profile) -> TableReader:
    if game.surface is Surface.HEXAGONS:
        return HexagonReader(faces, profile.starting_tiles, profile.palette)
    return SquareReader(game.tiles, profile, faces, suiting(game.fits_board))
