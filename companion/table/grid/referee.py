"""Referees a match from a sensor grid. The tracker and the turn keeper judge; this says when they may."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from companion.games.pieces import Cell, Placement, Surface, Tile
from companion.games.questions import Doubt, Question
from companion.games.ruling import Verdict
from companion.match.match import Match
from companion.observation import Observation
from companion.table.grid.view import GridView
from companion.table.grid.witnesses import Testimony, Witnesses
from companion.table.splitting import splits
from companion.table.tracker import Tracker
from companion.table.turns import REST, Scene, TurnKeeper
from companion.words.language import _
from companion.words.rulings import cells_text
from firmware_bridge.debounce import SETTLE
from firmware_bridge.link import LinkState

_GRACE = 2.0  # Seconds after a press in which the last tile may still settle, or the camera catch up.


class GridReferee:
    """Use it from the match's thread. It starts from the match as it stands, so the input can change."""

    def __init__(
        self,
        match: Match,
        hands_free: bool = False,
        end_turn: Callable[[Observation, float], object] | None = None,
    ) -> None:
        self.hands_free = hands_free
        self.tracker = Tracker(match)
        self.keeper = TurnKeeper(match, self.tracker, end_turn)
        self._match = match
        self._view = GridView(LinkState(""))
        self._witnesses = Witnesses(match, self._view)
        self._testimony = Testimony({})
        self._observation: Observation | None = None
        self._entries = len(match.entries)
        self._board_presses: int | None = None
        self._pressed: float | None = None
        self._press_again = False
        self._disturbed = 0.0
        self._interrupted = False  # Part of this turn went unwatched.

    @property
    def usable(self) -> bool:
        return self._view.live and self._view.size == self._board_size

    @property
    def waiting(self) -> bool:
        """The button was pressed, and the turn can't end yet."""
        return self._pressed is not None

    @property
    def needs_face(self) -> tuple[Cell, ...]:
        return self._testimony.needs_face if self.usable else ()

    @property
    def flickering(self) -> frozenset[Cell]:
        return self._view.flickering

    @property
    def placements(self) -> tuple[Placement, ...]:
        """The new tiles whose faces are known."""
        return self.tracker.new_tiles(self._observation).placements if self._observation else ()

    @property
    def calm_for(self) -> float:
        """Seconds since a free square last felt something new."""
        return self._view.time - self._witnesses.changed if self.usable else 0.0

    @property
    def text(self) -> str:
        """What holds the turn up, or is amiss."""
        view = self._view
        if self._match.game.surface is not Surface.SQUARES:
            return _("This game has no board, so a sensor grid can't read it.")
        if not view.live or view.size is None:
            return view.text
        if not self.usable:
            return _(
                "The grid is {grid} and the board is {board}. Choose a board of the grid's size, "
                "or set the size in the sketch."
            ).format(grid="{} × {}".format(*view.size), board="{} × {}".format(*self._board_size))
        if holding := view.flickering & self._testimony.unsteady:
            return _flicker_text(holding)
        if self.needs_face:
            return _("Say what lies on {cells}.").format(cells=cells_text(self.needs_face, Surface.SQUARES))
        if self._press_again:
            return _("The tiles changed while the grid was lost. Check them, and end the turn again.")
        return _flicker_text(view.flickering) if view.flickering else ""

    def tell(self, cell: Cell, tile: Tile | None) -> None:
        """What the player says lies on a free square. It outranks the sensors."""
        self.tell_all({cell: tile})

    def tell_all(self, tiles: Mapping[Cell, Tile | None]) -> None:
        """Raises `MalformedError` if any is no tile of this game, and then none is taken."""
        self._match.game.check_pieces([Placement(cell, tile) for cell, tile in tiles.items() if tile])
        for cell, tile in tiles.items():
            self._witnesses.tell(cell, tile)
        self.update(self._view)

    def see(self, scene: Scene) -> None:
        """A camera's latest word, with the same A1 and the same clock as the grid's."""
        self._witnesses.see(scene)

    def press(self, at: float) -> None:
        """The turn ends, as of `at`, once every square has been read again and every new face is known."""
        if self.usable and self._pressed is None and not self._match.state.over:
            self._pressed = at

    def take_table_as_felt(self) -> None:
        """For when the record and the table have parted. It does nothing while a square is in doubt."""
        if self._observation and self.usable and not self._held_up:
            self._match.record(self.tracker.table_as_seen(self._observation))

    def update(self, view: GridView) -> None:
        """Call it several times a second. It records into the match, and raises what recording raises."""
        watched = self.usable and self._view.link.connections == view.link.connections
        self._view = view
        if self._entries != len(self._match.entries):
            self._entries, self._pressed, self._interrupted = len(self._match.entries), None, False
            self._observation, self._press_again = None, False
            self._witnesses.new_turn()
        if not self.usable:
            self.keeper.watch(Scene(view.time))
            return
        if not watched:
            # Tiles that were to go back may have made way for others on the same squares.
            self._witnesses.forget(self.keeper.to_take_back)
        if self._board_presses not in (None, view.link.presses):
            self.press(view.link.pressed_at)
        self._board_presses = view.link.presses
        # The next player may start while a noisy row is awaited, or a face.
        self._witnesses.feel(view, until=None if self._pressed is None else self._pressed + SETTLE)
        self._take_testimony(watched)
        if self._pressed is not None:
            self._answer_press(self._pressed)

    @property
    def _board_size(self) -> tuple[int, int]:
        board = self._match.layout.board
        return len(board[0]) if board else 0, len(board)

    @property
    def _held_up(self) -> bool:
        return bool(self._testimony.needs_face or self._testimony.unsteady)

    def _take_testimony(self, watched: bool) -> None:
        view, before = self._view, self._testimony
        self._testimony = self._witnesses.testimony()
        if not watched:
            self._interrupted |= any(cell not in self._match.position.tiles for cell in view.cells)
        if not watched or self._testimony.cells != before.cells or self._observation is None:
            self._observation = self._observe()
        if not watched or self._held_up:
            self._disturbed = view.time
        self.keeper.hands_free = self.hands_free and view.time - self._disturbed >= REST
        self.keeper.watch(Scene(view.time, self._observation))

    def _observe(self) -> Observation:
        camera, match = self._witnesses.camera, self._match
        seen = Observation(self._testimony.cells, self._view.time, camera.evidence if camera else None)
        placements = self.tracker.new_tiles(seen).placements if self._interrupted else ()
        ruling = self.tracker.ruling_on(placements) if placements else None
        split = next(splits(match.game, match.position, placements), None) if ruling else None
        if ruling is None or split is None:
            return seen
        # A turn may have ended unseen. Tiles that can't be one move are taken as two, in turn.
        later = () if ruling.verdict is Verdict.LEGAL else [placement.cell for placement in split[1]]
        return replace(
            seen,
            cells={cell: view for cell, view in seen.cells.items() if cell not in later},
            questions=(Question(Doubt.SEVERAL_MOVES, tuple(placement.cell for placement in placements)),),
        )

    def _answer_press(self, pressed: float) -> None:
        if self._view.flickering & self._testimony.unsteady:
            # Kept waiting, it would end the turn while the faulty tile is off the board being changed.
            self._pressed = None
        if self._held_up or self._view.time - pressed < (_GRACE if self._witnesses.camera_lags else SETTLE):
            return
        self._pressed, laid = None, self.keeper.laid
        # Tiles found after a break in the link may be the next player's, who must not cost this one a turn.
        self._press_again = self._witnesses.changed > pressed + _GRACE and not (
            laid and laid.verdict is Verdict.LEGAL
        )
        if not self._press_again and self._entries == len(self._match.entries):
            self.keeper.press(pressed)


def _flicker_text(cells: frozenset[Cell]) -> str:
    return _(
        "The reading on {cells} keeps changing. Centre the tile, change it, or say what lies there."
    ).format(cells=cells_text(tuple(sorted(cells)), Surface.SQUARES))
