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
from companion.referee.comparison import Comparison, hides_a_move, one_by_one
from companion.referee.likeliest_move import read_move
from companion.referee.open_questions import questions_that_matter
from companion.referee.repair_offers import is_mid_turn
from companion.referee.splitting import Gap, Placements, count_legal_moves, likeliest_moves, likeliest_order
from companion.referee.state import RecordedObservation, is_under_way, known_tiles

_MOST_MOVES_IN_A_GAP = 2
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

    def record_first_picture(self, observation: Observation, after_gap: bool = False) -> bool:
        """Returns whether it shows a move that was laid while the camera was off, or `after_gap`.

        Raises `MalformedError` if the table isn't one for this game.
        """
        count, unrecorded = len(self._match.entries), tuple[Placement, ...]()
        # Its other doubts may be about print, which the first move tells from tiles.
        self._opening_questions = tuple(q for q in observation.questions if q.doubt is Doubt.BOARD_EXTENT)
        if not is_under_way(self._match.entries):
            unrecorded = self._set_up(observation, after_gap)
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
        gap: Gap | None = None,
        asked: tuple[Question, ...] = (),
    ) -> None:
        """`ends_turn` and `one_move` matter only in a game of several moves a turn.

        With a `gap`, the table wasn't watched, and tiles that are no one move are taken as several.
        """
        match, count = self._match, len(self._match.entries)
        self._turn_board(observation)
        table = self.compare(observation)
        move = table.finished_move()
        asked += (
            *observation.questions,
            *self._unreported(table),
            *self._hidden(observation, move.placements),
        )
        left = self.last_illegal()
        if (
            left
            and left.ruling
            and not table.is_legal(move.placements)
            and (rest := table.beside(left.ruling))
        ):
            # The players may have let them stand. Carrying on keeps one slip from spoiling the game.
            match.record(Disputed(left.index, Outcome.VOID), at=at)
            asked += (Question(Doubt.LEFT_IN_PLACE, tuple(p.cell for p in left.placements)),)
            move = rest.move
        moves, doubt = self._as_moves(move.placements, one_move, gap)
        if ends_turn and not move.placements and not (asked or move.questions) and is_mid_turn(match):
            moves = []
        picture = _stored_picture(match, observation)
        squares = new_readings(match.state, observation.layout, observation.unsure_squares)
        earlier = [tuple(questions_that_matter(match, placements)) for placements in moves]
        for placements, again in zip(moves, earlier, strict=True):
            others = {p.cell for p in move.placements if p not in placements}
            own = (question for question in move.questions if question.cells[0] not in others)
            questions = tuple(dict.fromkeys((*self._still_to_ask(), *own, *asked, *doubt, *again)))
            moved = Moved(
                placements, None, source or observation.source, questions, observation.advice, (), squares
            )
            match.record(moved, picture, at)
        self.remembered |= {placement.cell: placement.piece for placement in move.placements}
        # Tiles that go back, or a photo from earlier in the game, must not become what is compared with.
        stays = match.entries[-1].on_table if move.placements else not table.older_tiles
        self._keep(observation, count, self._trusted(observation, stays))
        if ends_turn and is_mid_turn(match):
            match.record(TurnEnded(), at=at)

    def record_pass(self, observation: Observation, asked: tuple[Question, ...]) -> None:
        """Later pictures aren't compared with this one, so that a tile that was missed in it is still new."""
        match, count = self._match, len(self._match.entries)
        asked = (*self._still_to_ask(), *observation.questions, *self._hidden(observation, ()), *asked)
        picture = _stored_picture(match, observation)
        match.record(
            Moved((), None, observation.source, tuple(dict.fromkeys(asked)), observation.advice), picture
        )
        self._keep(observation, count, None)

    def accept(self, observation: Observation) -> None:
        """For a picture that shows the position as it now stands."""
        self._keep(observation, len(self._match.entries), self._trusted(observation, True))

    def _trusted(self, observation: Observation, tiles_stay: bool) -> dict[Cell, Piece] | None:
        is_clear = observation.first or not (observation.hidden or observation.spoilt)
        return known_tiles(self._match.position) if tiles_stay and is_clear else None

    def _as_moves(
        self, placements: Placements, one_move: bool, gap: Gap | None
    ) -> tuple[list[Placements], list[Question]]:
        game, position = self._match.game, self._match.position
        several = [Question(Doubt.SEVERAL_MOVES, tuple(placement.cell for placement in placements))]
        if (most := game.most_tiles(position.rules)) > 1 and gap:
            moves, in_doubt = likeliest_moves(game, position, placements, gap)
            return moves, several * in_doubt
        if len(placements) <= most or most > 1:
            return [placements], several * (len(placements) > most)
        by_one_player = game.keeps_turn(Verdict.LEGAL) and not one_move
        if gap and not by_one_player:
            placements = likeliest_order(game, position, placements, gap)
        order, other = (one_by_one(game, position, placements[::step]) for step in (1, -1))
        moves = [ruling.placements for ruling in order]
        if not by_one_player:
            return moves, several
        matters = sum(ruling.score for ruling in order) != sum(ruling.score for ruling in other)
        return moves, [Question(Doubt.WHICH_ORDER, tuple(move[0].cell for move in moves))] * matters

    def _set_up(self, observation: Observation, after_gap: bool) -> Placements:
        """Returns the tiles to record as moves. The photo that was lost may have shown the table bare."""
        match = self._match
        assert observation.layout
        layout = match.game.check_layout(observation.layout)
        start = {placement.cell for placement in layout.start}
        seen = read_move({c: view for c, view in observation.cells.items() if view.readings}, lambda _: True)
        tiles = (*layout.start, *(p for p in seen.placements if p.cell not in start))
        picture = _stored_picture(match, observation)
        unsure = as_readings(observation.unsure_squares) if match.game.learns_layout else ()
        match.record(LayoutReplaced(layout, unsure), picture)
        asked = (*seen.questions, *observation.questions)
        laid = tiles[len(start) :]
        if after_gap and 0 < count_legal_moves(match.game, match.position, laid) <= _MOST_MOVES_IN_A_GAP:
            return laid
        if laid and self._spells_moves(Position(layout, match.setup.rules, Tiles(tiles))):
            match.record(PositionTaken(tiles, questions=asked), picture)
            self._opening_questions = ()
        elif match.game.learns_layout and layout.start:
            self._opening_questions = asked
        return ()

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
        hidden = tuple(cell for cell in observation.hidden if cell not in self._match.position.tiles)
        return [Question(Doubt.HIDDEN, hidden)] if hides_a_move(hidden, placements) else []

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


def _stored_picture(match: Match, observation: Observation) -> Picture | None:
    if match.journal is None or (evidence := observation.evidence) is None:
        return None
    # Only cells that the observation speaks of can be asked about or pointed at.
    corners = observation.layout.corner_squares if observation.layout else ()
    named = dict.fromkeys((*observation.cells, *observation.unsure_squares, *corners))
    cells = (cell for cell in named if cell in evidence.outlines)
    outlines = (
        Outline(c, tuple(map(tuple, evidence.outlines[c].astype(float).round(1).tolist()))) for c in cells
    )
    return Picture(evidence.jpeg(), tuple(outlines))
