"""Reads a misread report's pictures again, and says where the reader differs from the players."""

from collections.abc import Callable, Iterator, Mapping

from calibration.arrays import Image
from calibration.board_matching import size_of
from calibration.errors import CalibrationError, PictureError
from calibration.pictures import load_picture
from calibration.profile import BOARD_SIDES, Profile
from companion.formats.misreads import MisreadReport
from companion.formats.notices import Notice
from companion.formats.tiles import write_cell
from companion.games.interface import Game
from companion.games.pieces import Cell, Piece
from companion.games.position import Position
from companion.match.events import PositionTaken
from companion.observation import Observation
from companion.referee.comparison import Comparison, agrees, as_printed
from companion.referee.state import known_tiles
from companion.vision.faces import FaceReader
from companion.vision.readers import reader_for
from companion.words import error_text, piece_text
from companion.words.language import _


def misreadings(
    report: MisreadReport, progress: Callable[[int, int], None] = lambda *_: None
) -> Iterator[Notice]:
    """Each picture is set beside the position that the players stand by, so one slip leads to no other."""
    match, reader = report.match, _Rereader(report.match.game, report.match.layout.board)
    for number, picture in enumerate(report.pictures, 1):
        entries = [match.entries[line] for line in picture.lines]
        moves = [entry for entry in entries if not isinstance(entry.play, PositionTaken)]
        after = (entries[-1].after if entries else match.opening).position
        before = moves[0].before.position if moves else after
        try:
            seen = reader.see(load_picture(picture.file), before)
        except (CalibrationError, PictureError) as error:
            yield Notice(picture.file.name, error_text(error, match.game.surface))
        else:
            laid = {placement.cell: placement.piece for entry in moves for placement in entry.placements}
            if moves:
                table = Comparison(match.game, before, seen, {})
                yield from (Notice(picture.file.name, text) for text in _differences(table, laid))
            if laid.keys() <= after.tiles.keys():
                reader.accept(after)
        progress(number, len(report.pictures))


class _Rereader:
    """It knows the board, as the app did, and nothing that the players have taught."""

    def __init__(self, game: Game, board: tuple[str, ...]) -> None:
        fits = game.learns_layout and all(side in BOARD_SIDES for side in size_of(board))
        self._reader = reader_for(game, FaceReader(), Profile().with_board(board) if fits else Profile())
        self._has_begun = False

    def see(self, picture: Image, position: Position) -> Observation:
        if self._has_begun:
            return self._reader.look(picture)
        seen = self._reader.begin(picture, known_tiles(position) or None)
        self._has_begun = True
        return seen

    def accept(self, position: Position) -> None:
        self._reader.accept(known_tiles(position))


def _differences(table: Comparison, laid: Mapping[Cell, Piece]) -> Iterator[str]:
    move = table.finished_move()
    read = {placement.cell: placement.piece for placement in move.placements}
    asked = {cell for question in move.questions for cell in question.cells}
    for cell in sorted(laid.keys() | read.keys()):
        if cell in laid and cell in read and agrees(laid[cell], read[cell]):
            continue
        text = (
            _("{cell} is read as {read}, with a question. The players say {laid}")
            if cell in asked
            else _("{cell} is read as {read}. The players say {laid}")
        )
        place = write_cell(cell, table.game.surface)
        yield text.format(
            cell=place, read=_piece_or_none(read.get(cell)), laid=_piece_or_none(laid.get(cell))
        )


def _piece_or_none(piece: Piece | None) -> str:
    return piece_text(as_printed(piece)) if piece else _("no tile")
