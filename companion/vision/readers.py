"""The camera reader for each surface."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial

from calibration.arrays import Image
from calibration.board_matching import UNSEEN, Board, match_board
from calibration.errors import CalibrationError, Trouble
from calibration.profile import Profile
from companion.games.pieces import Cell, Piece, Surface, Tile
from companion.games.protocol import Game
from companion.observation import Observation, Sight
from companion.vision.faces import FaceReader
from companion.vision.hexagons import HexagonReader
from companion.vision.reader import TableReader
from companion.vision.squares.reader import SquareReader


def reader_for(game: Game, faces: FaceReader, profile: Profile) -> TableReader:
    if game.surface is Surface.HEXAGONS:
        return HexagonReader(faces, profile.starting_tiles, profile.palette)
    return (_VerifyingReader if profile.as_read else SquareReader)(game.tiles, profile, faces)


def sure_squares(reader: SquareReader, first: Observation) -> Board:
    """The board in a reader's first picture, less the squares that are covered or in doubt."""
    unseen = {
        *reader.unsure_squares,
        *(c for c, view in first.cells.items() if view.sight is not Sight.EMPTY),
    }
    return tuple(
        "".join(UNSEEN if Cell(column, row) in unseen else letter for column, letter in enumerate(letters))
        for row, letters in enumerate(reader.layout.board)
    )


class _VerifyingReader(SquareReader):
    """For a board that was confirmed in a picture. It refuses to begin on one that looks different."""

    def __init__(self, box: Collection[Tile], profile: Profile, faces: FaceReader) -> None:
        super().__init__(box, profile, faces)
        self._confirmed = profile
        self._unconfirmed = partial(SquareReader, box, replace(profile, board=(), as_read=()), faces)

    def begin(self, picture: Image, known: Mapping[Cell, Piece] | None = None) -> Observation:
        reader = self._unconfirmed()
        seen = sure_squares(reader, reader.begin(picture))
        fit = match_board(seen, self._confirmed.board, self._confirmed.as_read)
        if fit is None or fit.other_board:
            raise CalibrationError(Trouble.OTHER_GAME)
        return super().begin(picture, known)
