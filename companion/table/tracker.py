"""Turns observations into the events of a match. It does no I/O, and knows no input and no game."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import permutations

from companion.games.malformed import MalformedError
from companion.games.pieces import (
    ACROSS,
    DOWN,
    HEXAGON_STEPS,
    UNKNOWN_SIDE,
    Cell,
    Colour,
    Hexagon,
    Piece,
    Placement,
    Tile,
)
from companion.games.position import Position
from companion.games.questions import Doubt, Question
from companion.games.ruling import Fault, Ruling, Verdict
from companion.match.events import Disputed, Moved, Outcome, PositionTaken
from companion.match.match import Match
from companion.match.sheet import Entry, Line, Standing
from companion.match.squares import new_readings
from companion.observation import CellView, Observation, Reading, Sight
from companion.table.reading import SURE, ReadMove, read_move

_MOST_MOVES_ORDERED = 4
_BEYOND_ITS_CHOICES = (Doubt.UNREADABLE, Doubt.IS_THERE_A_TILE, Doubt.MISSING, Doubt.LEFT_IN_PLACE)
_NEAR = 2  # Cells.
_JOKER = Tile(None, Colour.JOKER)
_MISSED_JOKER = 0.01  # Enough for a question, and never for a ruling.


class Tracker:
    """Compares each observation with the match as it stands, so undo and edits need no notice."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._last_known: dict[Cell, Piece] = {}
        self._reported: set[Question] = set()
        self._taken_back: Line | None = None

    def new_tiles(self, observation: Observation) -> ReadMove:
        """What lies on the table and isn't yet part of the game."""
        return read_move(self._free_cells(observation), self._is_legal)

    def ruling_on(self, placements: tuple[Placement, ...]) -> Ruling | None:
        """`None` for tiles that can't be one move at all."""
        return self._ruling(placements, self._match.position)

    def older_tiles(self, observation: Observation) -> tuple[Question, ...]:
        """Tiles of the game that have gone, or look like others."""
        changed, missing = [], []
        for cell, piece in self._match.position.tiles.items():
            view = observation.cells.get(cell, CellView(Sight.EMPTY))
            best = view.readings[0] if view.readings else None
            if view.sight is Sight.EMPTY and view.certainty >= SURE:
                missing.append(cell)
            elif best and best.confidence >= SURE and not agrees(piece, best.piece):
                changed.append(Question(Doubt.CHANGED, (cell,), (piece, best.piece)))
        return (*changed, Question(Doubt.MISSING, tuple(missing))) if missing else tuple(changed)

    def still_to_take_back(self, observation: Observation) -> tuple[Cell, ...]:
        """Where tiles of the last illegal move still lie. Once all have gone, they are forgotten."""
        if (last := self._last_illegal()) is None:
            return ()
        views = {p.cell: observation.cells.get(p.cell, CellView(Sight.EMPTY)) for p in last.placements}
        lying = tuple(cell for cell, view in views.items() if view.sight is not Sight.EMPTY)
        if not lying:
            self._taken_back = last.line
        return lying

    def would_carry_on(self, observation: Observation, unrecorded: Ruling | None) -> bool:
        """Whether a legal move has been laid beside an illegal one that nobody took back."""
        views, last = self._free_cells(observation), self._last_illegal()
        left = unrecorded or (last.ruling if last else None)
        if left is None or not _all_lie_there(left.placements, views):
            return False
        position = self._match.position.after(left)
        rest = self._move_beside(position, views).placements
        return bool(rest) and self._is_legal(rest, position)

    def table_as_seen(self, observation: Observation) -> PositionTaken:
        """For when the record and the table have parted: every tile as it now lies."""
        move, tiles = self.new_tiles(observation), dict(self._match.position.tiles)
        for question in self.older_tiles(observation):
            if question.doubt is Doubt.CHANGED:
                tiles[question.cells[0]] = question.choices[-1]
            else:
                tiles = {cell: piece for cell, piece in tiles.items() if cell not in question.cells}
        return PositionTaken(
            (*(Placement(*tile) for tile in tiles.items()), *move.placements), questions=move.questions
        )

    def remember(self, unrecorded: tuple[Placement, ...] = ()) -> None:
        """An input doesn't read accepted tiles again, so only we know those that the match lacks."""
        self._last_known |= {**self._match.position.tiles, **{p.cell: p.piece for p in unrecorded}}

    def end_turn(self, observation: Observation, source: str = "") -> list[Moved | Disputed]:
        """The events to record, in order, for a turn that ended with the table like this."""
        views = self._free_cells(observation)
        move = read_move(views, self._is_legal)
        if observation.evidence and (gaps := self._gaps(move.placements)):
            move = read_move(gaps | views, self._is_legal)
        position, asked = (
            self._match.position,
            [*observation.questions, *self._unreported(observation), *self._hidden(observation, move)],
        )
        events: list[Moved | Disputed] = []
        if (left := self._left_in_place(views)) and not self._is_legal(move.placements):
            # The players may have let them stand. Carrying on keeps one slip from spoiling the game.
            assert left.ruling
            events.append(Disputed(left.index, Outcome.VOID))
            asked.append(Question(Doubt.LEFT_IN_PLACE, tuple(p.cell for p in left.placements)))
            position = position.after(left.ruling)
            move = self._move_beside(position, views)
        moves = [move.placements]
        if len(move.placements) > (most := self._match.game.most_tiles(position.rules)):
            asked.append(Question(Doubt.SEVERAL_MOVES, tuple(p.cell for p in move.placements)))
            moves = self._one_by_one(move.placements, position) if most == 1 else moves
        squares = new_readings(self._match.state, observation.layout, observation.unsure_squares)
        for placements in moves:
            questions = (*move.questions, *asked, *self._open_questions_that_matter(placements, position))
            events.append(
                Moved(
                    placements,
                    source=source,
                    questions=tuple(dict.fromkeys(questions)),
                    advice=observation.advice,
                    squares=squares,
                )
            )
        self.remember(move.placements)
        return events

    def _gaps(self, placements: tuple[Placement, ...]) -> dict[Cell, CellView]:
        """Beside tiles that make no equation: where a camera may have missed a blank on a pale square."""
        ruling, position = self.ruling_on(placements), self._match.position
        if (
            _JOKER not in self._match.game.tiles
            or ruling is None
            or Fault.NOT_AN_EQUATION not in ruling.faults
        ):
            return {}
        beside = {p.cell.step(way, count) for p in placements for way in (ACROSS, DOWN) for count in (-1, 1)}
        unseen = CellView(Sight.EMPTY, (Reading(_JOKER, 1.0),), certainty=1 - _MISSED_JOKER)
        return {cell: unseen for cell in sorted(beside) if position.is_free(cell)}

    def _move_beside(self, position: Position, views: Mapping[Cell, CellView]) -> ReadMove:
        free = {cell: view for cell, view in views.items() if cell not in position.tiles}
        return read_move(free, lambda placements: self._is_legal(placements, position))

    def _free_cells(self, observation: Observation) -> dict[Cell, CellView]:
        views = {}
        for cell, view in observation.cells.items():
            if cell in self._match.position.tiles or view.sight is Sight.HIDDEN:
                continue
            if view.readings:
                views[cell] = view
            elif view.sight is Sight.OCCUPIED and cell in self._last_known:
                # Its move was undone, and it still lies there.
                views[cell] = replace(view, readings=(Reading(_as_printed(self._last_known[cell]), 1.0),))
        return views

    def _unreported(self, observation: Observation) -> list[Question]:
        """Each piece of news is given once: the players may well choose to play on regardless."""
        news = self.older_tiles(observation)
        fresh = [question for question in news if question not in self._reported]
        self._reported = set(news)
        return fresh

    def _hidden(self, observation: Observation, move: ReadMove) -> list[Question]:
        """A covered corner of the table matters only if the move could be under it, or go on under it."""
        hidden = tuple(cell for cell in observation.hidden if cell not in self._match.position.tiles)
        laid = [p.cell for p in move.placements]
        near = any(max(abs(a.column - b.column), abs(a.row - b.row)) <= _NEAR for a in hidden for b in laid)
        return [Question(Doubt.HIDDEN, hidden)] if hidden and (near or not laid) else []

    def _last_illegal(self) -> Entry | None:
        """The last move, if its tiles were to be taken back and haven't been seen to go."""
        last = next((entry for entry in reversed(self._match.entries) if entry.ruling), None)
        if last is None or last.verdict is not Verdict.ILLEGAL or last.standing is not Standing.AS_RULED:
            return None
        return None if last.line is self._taken_back else last

    def _left_in_place(self, views: Mapping[Cell, CellView]) -> Entry | None:
        last = self._last_illegal()
        return last if last and _all_lie_there(last.placements, views) else None

    def _one_by_one(
        self, placements: tuple[Placement, ...], position: Position
    ) -> list[tuple[Placement, ...]]:
        """In a game of one tile a move: an order in which the most of them are legal."""

        def legal_count(order: tuple[Placement, ...]) -> int:
            now = position
            for placement in order:
                if (ruling := self._match.game.rule(now, (placement,))).verdict is Verdict.LEGAL:
                    now = now.after(ruling)
            return len(now.tiles)

        few = len(placements) <= _MOST_MOVES_ORDERED
        return [
            (placement,)
            for placement in (max(permutations(placements), key=legal_count) if few else placements)
        ]

    def _open_questions_that_matter(
        self, placements: tuple[Placement, ...], position: Position
    ) -> Iterator[Question]:
        """Open questions on older tiles, where another answer would save this move or change its score.

        Beside a hexagon, so is one that might spoil the move: its colours are not vouched for by any sum.
        """
        if (ruling := self._ruling(placements, position)) is None:
            return
        used = {cell for equation in ruling.equations for cell in equation.cells}
        touched = {cell for contact in ruling.contacts for cell in contact.cells} & position.tiles.keys()
        used |= touched
        for index, question in self._match.questions:
            entry = self._match.entries[index]
            if not entry.on_table and any(p.cell in question.cells for p in entry.placements):
                continue  # That tile went back, and another may lie there now.
            passed = entry.verdict is Verdict.PASS
            if question.doubt is Doubt.HIDDEN and passed and _may_touch(question, placements, position):
                yield question
            spoilt = ruling.verdict is Verdict.ILLEGAL
            rests_on = used & position.tiles.keys() if spoilt or question.doubt is Doubt.MISSING else touched
            if question.doubt in _BEYOND_ITS_CHOICES and rests_on.intersection(question.cells):
                yield question
            cell = question.cells[0] if question.cells else None
            if (
                cell is None
                or question.doubt is Doubt.JOKER
                or cell not in used
                or cell not in position.tiles
            ):
                continue
            for choice in question.choices:
                otherwise = replace(position, tiles=position.tiles.including((Placement(cell, choice),)))
                other = self._ruling(placements, otherwise)
                if (
                    other
                    and (other.verdict is Verdict.LEGAL or cell in touched)
                    and (other.verdict, other.score) != (ruling.verdict, ruling.score)
                ):
                    yield question
                    break
        yield from self._sixes_that_turn_together(ruling, position)

    def _sixes_that_turn_together(self, ruling: Ruling, position: Position) -> list[Question]:
        """9 = 1 × 9 may be 6 = 1 × 6, although neither answer alone would make it true."""
        used = {cell for equation in ruling.equations for cell in equation.cells} & position.tiles.keys()
        sixes = [q for _, q in self._match.questions if q.doubt is Doubt.SIX_OR_NINE and q.cells[0] in used]
        if len(sixes) < 2:
            return []
        turned = tuple(Placement(question.cells[0], question.choices[1]) for question in sixes)
        other = self._ruling(ruling.placements, replace(position, tiles=position.tiles.including(turned)))
        return sixes if other and other.verdict is Verdict.LEGAL and other.score != ruling.score else []

    def _is_legal(self, placements: tuple[Placement, ...], position: Position | None = None) -> bool:
        ruling = self._ruling(placements, position or self._match.position)
        return ruling is not None and ruling.verdict is not Verdict.ILLEGAL

    def _ruling(self, placements: tuple[Placement, ...], position: Position) -> Ruling | None:
        try:
            return self._match.game.rule(position, placements)
        except MalformedError:
            return None


def _may_touch(hidden: Question, placements: tuple[Placement, ...], position: Position) -> bool:
    """Whether a move lies against a cell where an earlier one may have gone unseen."""
    laid = {placement.cell for placement in placements}
    unseen = (cell for cell in hidden.cells if cell not in position.tiles and cell not in laid)
    return any(cell.step(way) in laid for cell in unseen for way in HEXAGON_STEPS)


def _all_lie_there(placements: tuple[Placement, ...], views: Mapping[Cell, CellView]) -> bool:
    for placement in placements:
        view = views.get(placement.cell)
        if view is None or view.sight is not Sight.OCCUPIED:
            return False
        if not any(r.confidence > 1 - SURE and agrees(placement.piece, r.piece) for r in view.readings):
            return False
    return True


def _as_printed(piece: Piece) -> Piece:
    return _JOKER if isinstance(piece, Tile) and piece.colour is Colour.JOKER else piece


def agrees(recorded: Piece, seen: Piece) -> bool:
    """Whether what is seen can be the recorded piece, of which the players may have entered only part."""
    if isinstance(recorded, Hexagon) and isinstance(seen, Hexagon):
        return all(a in (b, UNKNOWN_SIDE) for a, b in zip(recorded.sides, seen.sides, strict=True))
    if isinstance(recorded, Tile) and isinstance(seen, Tile) and None in (recorded.colour, seen.colour):
        return recorded.face == seen.face
    return _as_printed(recorded) == _as_printed(seen)
