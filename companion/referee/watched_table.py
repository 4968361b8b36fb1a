"""What a camera or a grid shows of the turn under way, from report to report. It records nothing."""

from collections.abc import Collection
from dataclasses import replace

from companion.games.pieces import Cell, Placement
from companion.games.questions import Doubt, Question
from companion.games.ruling import Ruling, Verdict
from companion.observation import CellView, Observation, Sight
from companion.referee.commands import Activity, Report
from companion.referee.comparison import Comparison, agrees, is_finished_and_wrong, may_show
from companion.referee.recorder import Recorder
from companion.referee.splitting import Placements, two_moves

REST = 3.0  # Seconds for which a move lies clear of hands before it ends a turn by itself.
_REST_BESIDE_A_MOVING_HAND = 6.0


class WatchedTable:
    def __init__(self, recorder: Recorder) -> None:
        self.report: Report | None = None  # None while the input is lost.
        self.table: Comparison | None = None  # As if hands weren't there. It outlasts the input.
        self.whole = Observation({})  # The same with its hands.
        self.first_seen = self.whole  # Of the new tiles as they now lie.
        self.steady_from = float("-inf")  # When the input was last lost, faulty or incomplete.
        self.ruled_on: Placements = ()  # These don't end a second turn by themselves.
        self.withdrawn: Placements = ()  # The players took these back, so they are nobody's move.
        self.illegal_left: tuple[Cell, ...] = ()  # Tiles of the last illegal move that still lie there.
        self._recorder = recorder
        self._clear = False  # No hand is near the new tiles.
        self._hazy: set[Cell] = set()
        self._before_loss: Placements | None = ()  # Until the table has been seen again.
        self._unwatched: Placements | None = None  # The same, if tiles were laid meanwhile in this turn.

    @property
    def ruling(self) -> Ruling | None:
        return self.table.ruling if self.table else None

    @property
    def placements(self) -> Placements:
        return self.table.move.placements if self.table else ()

    @property
    def own_tiles(self) -> Placements:
        return tuple(p for p in self.placements if p.cell not in self.illegal_left)

    @property
    def shows_wrong_move(self) -> bool:
        """Not if the tiles are all the last player's, however that move was entered."""
        return bool(self.ruling and self.own_tiles and is_finished_and_wrong(self.ruling))

    @property
    def in_view(self) -> bool:
        return self.report is not None and self.report.observation is not None

    @property
    def settled(self) -> bool:
        """Whether the table is still, and no hand can be hiding any of the move."""
        still = self.report is not None and self.report.activity is Activity.STILL
        return still and self._clear and bool(self.placements or not self._hazy)

    @property
    def rests_until(self) -> float:
        return self._resting_since + REST

    @property
    def _resting_since(self) -> float:
        return max(self.first_seen.time, self.steady_from)

    @property
    def rested(self) -> bool:
        report, since = self.report, self._resting_since
        if not (report and report.observation and self._clear and self.placements):
            return False
        if report.activity is Activity.STILL:
            return report.time - since >= REST
        return report.observation.time - since >= (_REST_BESIDE_A_MOVING_HAND if self._hazy else REST)

    @property
    def already_ruled_on(self) -> bool:
        pieces = {placement.cell: placement.piece for placement in self.ruled_on}
        return len(pieces) == len(self.placements) and all(
            p.cell in pieces and agrees(pieces[p.cell], p.piece) for p in self.placements
        )

    def update(self, report: Report) -> None:
        earlier, self.report = self.report, report
        unsteady = report.activity in (Activity.INCOMPLETE, Activity.FAULTY)
        if unsteady or (earlier is None and self.table):
            self.steady_from = report.time
        if earlier is None or earlier.observation is not report.observation:
            self.compare_again()
        if self._before_loss is not None and report.observation and report.activity is not Activity.MOVING:
            if unsteady or self.placements != self._before_loss:
                self._unwatched = self._before_loss
                self.compare_again()
            self._before_loss = None

    def lose(self) -> None:
        if self.report:
            self.report, self._clear, self._before_loss = None, False, self.placements

    def new_turn(self) -> None:
        self._unwatched = None
        if not self.in_view:
            self.table = None

    def compare_again(self) -> None:
        """After a new observation, or a change to the match."""
        observation = self.report.observation if self.report else None
        was_clear, before = self._clear, self.placements
        self._clear = False
        if observation is None:
            return
        self._hazy = set().union(*map(_around, observation.hidden))
        self.whole, tiles = observation, self._recorder.compare(observation).position.tiles
        self.withdrawn = tuple(p for p in self.withdrawn if p.cell not in tiles and not self.gone([p]))
        if len(self.gone(self.ruled_on, replaced=False)) == len(self.ruled_on):
            self.ruled_on = ()
        self._follow_illegal_tiles()
        self.whole = _without(observation, {placement.cell for placement in self.withdrawn})
        bare = _without(self.whole, self._hazy)
        if covered := self._hazy & tiles.keys():
            bare = replace(bare, cells={**bare.cells, **dict.fromkeys(covered, CellView(Sight.OCCUPIED))})
        self.table = self._first_move_of(self._recorder.compare(bare))
        self._clear = not any(_around(placement.cell) & self._hazy for placement in self.placements)
        if self.placements != before or not was_clear:
            self.first_seen = observation

    def gone(self, placements: Collection[Placement], *, replaced: bool = True) -> list[Placement]:
        """Those whose cells are seen to be empty or, with `replaced`, to hold other tiles."""
        cells = self.report.observation.cells if self.report and self.report.observation else None
        if cells is None:
            return []
        views = (
            (p, cells.get(p.cell, CellView(Sight.EMPTY))) for p in placements if p.cell not in self._hazy
        )
        return [
            p
            for p, view in views
            if view.sight is Sight.EMPTY or (replaced and view.readings and not may_show(view, p.piece))
        ]

    def mostly_gone(self, placements: Collection[Placement]) -> bool:
        """A move that keeps half its tiles is being mended, and is still its player's."""
        return 2 * len(self.gone(placements)) > len(placements)

    def _follow_illegal_tiles(self) -> None:
        self.illegal_left = ()
        if last := self._recorder.last_illegal():
            gone, emptied = self.gone(last.placements), self.gone(last.placements, replaced=False)
            # Where another move has taken their place, some of its tiles may happen to be the same.
            if len(gone) == len(last.placements) or (gone != emptied and self.mostly_gone(last.placements)):
                self._recorder.taken_back = last.line
            else:
                self.illegal_left = tuple(p.cell for p in last.placements if p not in gone)

    def _first_move_of(self, table: Comparison) -> Comparison:
        """A turn may have ended unwatched. Tiles that can't be one move are then taken as two, in turn."""
        if self._unwatched is None or table.ruling is None:
            return table
        placements = table.move.placements
        first = next((tiles for tiles, _ in two_moves(table.game, table.position, placements)), None)
        if self._unwatched and set(self._unwatched) < set(placements) and table.is_legal(self._unwatched):
            first = self._unwatched
        if first is None:
            return table
        cells = tuple(placement.cell for placement in placements)
        later = set() if table.ruling.verdict is Verdict.LEGAL else set(cells) - {p.cell for p in first}
        questions = (*table.observation.questions, Question(Doubt.SEVERAL_MOVES, cells))
        return self._recorder.compare(replace(_without(table.observation, later), questions=questions))


def _without(observation: Observation, cells: set[Cell]) -> Observation:
    """The very same if nothing goes, so that its reader can accept it."""
    kept = {cell: view for cell, view in observation.cells.items() if cell not in cells}
    return observation if len(kept) == len(observation.cells) else replace(observation, cells=kept)


def _around(cell: Cell) -> set[Cell]:
    """The cell and its neighbours, on squares or on hexagons."""
    return {Cell(cell.column + x, cell.row + y) for x in (-1, 0, 1) for y in (-1, 0, 1)}
