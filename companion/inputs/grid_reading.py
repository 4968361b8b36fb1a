"""What one photo shows of a square grid of any game, with no match to record it in."""

from dataclasses import dataclass

from calibration.arrays import Points
from calibration.board_matching import PLAIN, Board
from companion.games.pieces import Cell, Placement, reading_order
from companion.games.questions import Advice, Doubt, Question, square_question
from companion.observation import SURE, Observation, Sight
from companion.referee.likeliest_move import presence_question
from companion.vision.squares.reader import SquareReader


@dataclass(frozen=True, eq=False)
class GridReading:
    board: Board  # A square under a tile is plain.
    corners: Points  # Clockwise from the top left, in the photo's pixels.
    tiles: dict[Placement, float]  # The new ones in reading order, with the confidence in each.
    questions: tuple[Question, ...]
    advice: tuple[Advice, ...]

    @classmethod
    def of(
        cls, reader: SquareReader, observation: Observation, longer_side: int, is_move: bool
    ) -> "GridReading":
        """`observation` is the reader's last, and `longer_side` that of the photo before it was shrunk.

        For a move, as in a game, a square's colour is asked about only when a tile is laid on it.
        """
        views = sorted(observation.cells.items(), key=lambda item: reading_order(item[0]))
        tiles = {
            Placement(cell, view.readings[0].piece): view.certainty * view.readings[0].confidence
            for cell, view in views
            if view.sight is Sight.OCCUPIED
        }
        covered = reader.still_covered | {cell for cell, view in views if view.sight is not Sight.EMPTY}
        laid_on = {tile.cell for tile in tiles}
        board = tuple(
            "".join(
                PLAIN if Cell(column, row) in covered else letter for column, letter in enumerate(letters)
            )
            for row, letters in enumerate(reader.layout.board)
        )
        questions = [Question(Doubt.BOARD_EXTENT)] if reader.extent_in_doubt else []
        questions += [
            square_question(cell, letters)
            for cell, letters in observation.unsure_squares.items()
            if (cell in laid_on if is_move else cell not in covered) and reader.printed.certainty(cell) < SURE
        ]
        questions += [question for cell, view in views if (question := presence_question(cell, view))]
        corners = reader.view.grid.corners * longer_side / max(reader.view.picture.shape)
        return cls(board, corners, tiles, tuple(questions), observation.advice)
