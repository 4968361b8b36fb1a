"""The camera reader for each surface."""

from calibration.profile import Profile
from companion.games.pieces import Surface
from companion.games.protocol import Game
from companion.vision.reader import TableReader


def reader_for(game: Game, profile: Profile | None = None) -> TableReader:
    if game.surface is Surface.SQUARES:
        from companion.vision.squares.reader import SquareReader

        return SquareReader(game.tiles, profile)
    from companion.vision.faces import FaceReader
    from companion.vision.hexagons import HexagonReader

    return HexagonReader(FaceReader(), profile.starting_tiles if profile else None)
