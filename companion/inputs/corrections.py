"""Turns the players' corrections, and the tiles that they stand by, into labels for the reader."""

from collections.abc import Iterable, Iterator

from calibration.profile import UserLabel
from companion.games.pieces import WHITE_SIDE, Cell, Hexagon, Piece
from companion.games.questions import Doubt, Question
from companion.games.ruling import Verdict
from companion.match.sheet import Entry
from companion.observation import SURE, CellView, Observation
from companion.referee.state import RecordedObservation, TableState
from companion.vision.faces import BLANK
from companion.vision.squares.tiles import printed_face

_WATCHED_MOVES = 8  # Older moves are seldom corrected, and their pictures would only pile up.


class Corrections:
    def __init__(self) -> None:
        self._views: dict[int, dict[Cell, CellView]] = {}
        self._taught: dict[tuple[int, Cell], Piece] = {}
        self._entries: tuple[Entry, ...] = ()
        self._noted: tuple[RecordedObservation, ...] = ()

    def user_labels(self, state: TableState) -> Iterator[UserLabel]:
        """Those that have come since the last call."""
        if state.entries is self._entries:
            return
        for recorded in state.recorded:
            for index in () if recorded in self._noted else recorded.entries:
                self._note(index, recorded.observation)
        self._entries, self._noted = state.entries, state.recorded
        yield from self._new_labels(state.entries)

    def _note(self, index: int, observation: Observation) -> None:
        """Keep what the reader made of the tiles of this entry."""
        self._views = {n: views for n, views in self._views.items() if index - _WATCHED_MOVES < n < index}
        self._taught = {key: piece for key, piece in self._taught.items() if key[0] in self._views}
        self._views[index] = {
            cell: view for cell, view in observation.cells.items() if view.crops is not None
        }

    def _new_labels(self, entries: tuple[Entry, ...]) -> Iterator[UserLabel]:
        for index, views in self._views.items():
            if index >= len(entries):
                continue
            entry = entries[index]
            unanswered = _tiles_asked_about(entry.questions)
            answered = _tiles_asked_about(entry.line.answered)
            for placement in entry.placements:
                cell, piece = placement.cell, placement.piece
                if cell not in views or cell in unanswered or self._taught.get((index, cell)) == piece:
                    continue
                view = views[cell]
                assert view.crops is not None
                best = view.readings[0]
                for crop, face, read in zip(view.crops, _faces(piece), _faces(best.piece), strict=True):
                    corrected = {face, read} != {"6", "9"} and (face != read or cell in answered)
                    # Tiles that the arithmetic bears out keep a correction from spreading to its look-alikes.
                    if corrected or (entry.verdict is Verdict.LEGAL and best.confidence >= SURE):
                        self._taught[index, cell] = piece
                        yield UserLabel(face, crop.tobytes(), corrected)


def _tiles_asked_about(questions: Iterable[Question]) -> set[Cell]:
    return {cell for q in questions if q.doubt is not Doubt.SQUARE_COLOUR for cell in q.cells}


def _faces(piece: Piece) -> list[str]:
    if isinstance(piece, Hexagon):
        return [
            BLANK if side.colour == WHITE_SIDE and not side.digit else str(side.digit) for side in piece.sides
        ]
    return [printed_face(piece)]
