"""Writes the events that an observation shows. The referee decides when."""

from collections.abc import Mapping

from companion.games.pieces import Cell, Piece, Placement
from companion.games.position import Position, Tiles
from companion.games.questions import Doubt, Question
from companion.games.ruling import Fault, Verdict
from companion.match.events import Disputed, LayoutReplaced, Moved, Outcome, PositionTaken, TurnEnded
from companion.match.journal import Outline, Picture
from companion.match.match import Match
from companion.match.sheet import Entry, Line, Standing
from companion.match.unsure_squares import as_readings, is_recorded_board, new_readings
from companion.observation import Observation
from companion.referee.comparison import Comparison, one_by_one
from companion.referee.open_questions import questions_that_matter
from companion.referee.reading import read_move
from companion.referee.repair_offers import is_mid_turn
from companion.referee.state import RecordedObservation, is_under_way, known_tiles

_NEAR = 2  # Cells.
_KEPT = 2  # Observations: one report can end a lost turn and the next.


class Recorder:
    def __init__(self, match: Match) -> None:
        self.first_picture: Observation | None = None
        self.recorded: tuple[RecordedObservation, ...] = ()
        self.remembered: dict[Cell, Piece] = {}  # Tiles that were read, and aren't in the position.
        self.taken_back: Line | None = None  # An illegal move whose tiles were seen to go.
        self._match = match
        self._reported: set[Question] = set()
        self._opening_questions: tuple[Question, ...] = ()
        self._entries_at_opening = 0

    def compare(self, observation: Observation) -> Comparison:
        return Comparison(self._match.game, self._match.position, observation, self.remembered)

    def last_illegal(self) -> Entry | None:
        """The last move, if its tiles were to be taken back and haven't been seen to go."""
        last = next((entry for entry in reversed(self._match.entries) if entry.ruling), None)
        if last is None or last.verdict is not Verdict.ILLEGAL or last.standing is not Standing.AS_RULED:
            return None
        return None if last.line is self.taken_back else last

    def record_first_picture(self, observation: Observation) -> bool:
        """Returns whether it shows a move that was laid while the camera was off.

        Raises `MalformedError` if the table isn't one for this game.
        """
        count, unrecorded = len(self._match.entries), tuple[Placement, ...]()
        # Its other doubts may be about print, which the first move tells from tiles.
        self._opening_questions = tuple(q for q in observation.questions if q.doubt is Doubt.BOARD_EXTENT)
        if not is_under_way(self._match.entries):
            self._set_up(observation)
        elif not (ruling := (table := self.compare(observation)).ruling) or (
            Fault.NOT_AN_EQUATION not in ruling.faults
        ):
            unrecorded = table.move.placements
        self._entries_at_opening = len(self._match.entries)
        # Or they would pass for print in later pictures.
        laid = {placement.cell: placement.piece for placement in unrecorded}
        self.remembered |= laid
        self.first_picture = observation
        self._keep(observation, count, known_tiles(self._match.position) | laid)
        return bool(unrecorded)

    def record_moves(
        self,
        observation: Observation,
        at: float | None,
        *,
        ends_turn: bool,
        one_move: bool = False,
        source: str = "",
    ) -> None:
        """`ends_turn` and `one_move` matter only in a game of several moves a turn."""
        match, count = self._match, len(self._match.entries)
        self._turn_board(observation)
        table = self.compare(observation)
        move = table.finished_move()
        asked = [
            *observation.questions,
            *self._unreported(table),
            *self._hidden(observation, move.placements),
        ]
        left = self.last_illegal()
        if (
            left
            and left.ruling
            and not table.is_legal(move.placements)
            and (rest := table.beside(left.ruling))
        ):
            # The players may have let them stand. Carrying on keeps one slip from spoiling the game.
            match.record(Disputed(left.index, Outcome.VOID), at=at)
            asked.append(Question(Doubt.LEFT_IN_PLACE, tuple(p.cell for p in left.placements)))
            move = rest.move
        moves, doubt = self._as_moves(move.placements, one_move)
        if ends_turn and not move.placements and not (asked or move.questions) and is_mid_turn(match):
            moves = []
        picture = _stored_picture(observation) if match.journal else None
        squares = new_readings(match.state, observation.layout, observation.unsure_squares)
        earlier = [tuple(questions_that_matter(match, placements)) for placements in moves]
        for placements, again in zip(moves, earlier, strict=True):
            questions = tuple(dict.fromkeys((*self._still_to_ask(), *move.questions, *asked, *doubt, *again)))
            moved = Moved(
                placements, None, source or observation.source, questions, observation.advice, (), squares
            )
            match.record(moved, picture, at)
        self.remembered |= {placement.cell: placement.piece for placement in move.placements}
        # Tiles that go back, and whatever hides part of the table, must not become what is compared with.
        stays = (match.entries[-1].on_table or not move.placements) and not observation.hidden
        self._keep(observation, count, known_tiles(match.position) if stays else None)
        if ends_turn and is_mid_turn(match):
            match.record(TurnEnded(), at=at)

    def _as_moves(
        self, placements: tuple[Placement, ...], one_move: bool
    ) -> tuple[list[tuple[Placement, ...]], list[Question]]:
        game, position = self._match.game, self._match.position
        if len(placements) <= (most := game.most_tiles(position.rules)):
            return [placements], []
        several = [Question(Doubt.SEVERAL_MOVES, tuple(placement.cell for placement in placements))]
        if most > 1:
            return [placements], several
        order, other = (one_by_one(game, position, placements[::step]) for step in (1, -1))
        moves = [ruling.placements for ruling in order]
        if one_move or not game.keeps_turn(Verdict.LEGAL):
            return moves, several
        matters = sum(ruling.score for ruling in order) != sum(ruling.score for ruling in other)
        return moves, [Question(Doubt.WHICH_ORDER, tuple(move[0].cell for move in moves))] * matters

    def _set_up(self, observation: Observation) -> None:
        match = self._match
        assert observation.layout
        layout = match.game.check_layout(observation.layout)
        start = {placement.cell for placement in layout.start}
        seen = read_move({c: view for c, view in observation.cells.items() if view.readings}, lambda _: True)
        tiles = (*layout.start, *(p for p in seen.placements if p.cell not in start))
        picture = _stored_picture(observation) if match.journal else None
        unsure = as_readings(observation.unsure_squares) if match.game.learns_layout else ()
        match.record(LayoutReplaced(layout, unsure), picture)
        asked = (*seen.questions, *observation.questions)
        if len(tiles) > len(start) and self._spells_moves(Position(layout, match.setup.rules, Tiles(tiles))):
            match.record(PositionTaken(tiles, questions=asked), picture)
            self._opening_questions = ()
        elif match.game.learns_layout and layout.start:
            self._opening_questions = asked

    def _spells_moves(self, position: Position) -> bool:
        """In one picture, squares printed with signs can pass for tiles. They don't spell equations."""
        review = self._match.game.review(position)
        formed = (e for e in review.equations if not e.breach or e.breach.fault is not Fault.NOT_AN_EQUATION)
        return any(formed) or bool(review.contacts)

    def _turn_board(self, observation: Observation) -> None:
        match, seen, unsure = self._match, observation.layout, observation.unsure_squares
        # Another board would rescore every move, even those whose tiles have since left the table.
        may_turn = match.game.learns_layout and not any(e.after.position.tiles for e in match.entries)
        if may_turn and seen and not is_recorded_board(match.state, seen, unsure):
            match.record(LayoutReplaced(seen, as_readings(unsure)))

    def _unreported(self, table: Comparison) -> list[Question]:
        """A changed tile is asked about once: the players may well choose to play on regardless."""
        fresh = [question for question in table.older_tiles if question not in self._reported]
        self._reported = set(table.older_tiles)
        return fresh

    def _hidden(self, observation: Observation, placements: tuple[Placement, ...]) -> list[Question]:
        """A covered corner of the table matters only if the move could be under it, or go on under it."""
        hidden = tuple(cell for cell in observation.hidden if cell not in self._match.position.tiles)
        laid = [placement.cell for placement in placements]
        near = any(max(abs(a.column - b.column), abs(a.row - b.row)) <= _NEAR for a in hidden for b in laid)
        return [Question(Doubt.HIDDEN, hidden)] if hidden and (near or not laid) else []

    def _still_to_ask(self) -> tuple[Question, ...]:
        """The first picture's questions, until a move carries them. If it goes back, the next one does."""
        entries = self._match.entries
        self._entries_at_opening = min(self._entries_at_opening, len(entries))
        moves = [entry for entry in entries[self._entries_at_opening :] if isinstance(entry.play, Moved)]
        if self.first_picture is None or not all(move.standing.is_withdrawn for move in moves):
            return ()
        if len(entries) == 1 and isinstance(entries[0].play, PositionTaken):
            # Or a score sheet would show no doubt about the tiles that every score rests on.
            return (*entries[0].questions, *self._opening_questions)
        answered = {question for move in moves for question in move.line.answered}
        return tuple(question for question in self._opening_questions if question not in answered)

    def _keep(
        self, observation: Observation, first_entry: int, accepted: Mapping[Cell, Piece] | None
    ) -> None:
        latest = RecordedObservation(observation, range(first_entry, len(self._match.entries)), accepted)
        self.recorded = (*self.recorded, latest)[-_KEPT:]


def _stored_picture(observation: Observation) -> Picture | None:
    if (evidence := observation.evidence) is None:
        return None
    # Only cells that the observation speaks of can be asked about or pointed at.
    corners = observation.layout.corner_squares if observation.layout else ()
    named = dict.fromkeys((*observation.cells, *observation.unsure_squares, *corners))
    cells = (cell for cell in named if cell in evidence.outlines)
    outlines = (
        Outline(c, tuple(map(tuple, evidence.outlines[c].astype(float).round(1).tolist()))) for c in cells
    )
    return Picture(evidence.jpeg(), tuple(outlines))
