"""Typing tiles along a row or a column."""

from collections.abc import Iterable
from dataclasses import replace

from companion.games.interface import Game
from companion.games.pieces import ACROSS, DOWN, Cell, Colour, Piece, Placement, Tile
from companion.games.position import Position
from companion.games.questions import Doubt, Question
from companion.games.ruling import Ruling
from companion.ui.drawing.scene import Cursor, Mark, Scene
from companion.ui.entry.draft import Draft


class SquareDraft(Draft):
    """Typing skips the tiles already on the board. A tap elsewhere starts another line of the same move."""

    def __init__(
        self, game: Game, position: Position, placements: Iterable[Placement] = (), *, one_move: bool = True
    ) -> None:
        super().__init__(game, position)
        self.direction = ACROSS
        self.single = one_move and game.most_tiles(position.rules) == 1  # A tap moves the one tile.
        self.cursor: Cell | None = None
        self._tiles = {placement.cell: placement.piece for placement in placements}
        if self.single:
            self.cursor = next(iter(self._tiles), None)
        self._origin: Cell | None = None
        self._line: list[Cell] = []  # Typed since the last tap.
        self._overtyped = False
        self.unnamed_joker: Cell | None = None  # Just laid: the next face says what it stands for.

    @property
    def placements(self) -> tuple[Placement, ...]:
        return tuple(Placement(*laid) for laid in self._tiles.items())

    @property
    def started(self) -> bool:
        return self._origin is not None or bool(self._tiles)

    @property
    def complete(self) -> bool:
        return bool(self._tiles) and self.question is None

    @property
    def question(self) -> Question | None:
        """The first digit whose colour could double it."""
        ruling = self.ruling
        questions = ruling.questions + (() if self.shows_verdict else ruling.questions_if_let_stand)
        return next((asked for asked in questions if asked.doubt is Doubt.WHICH_TILE), None)

    @property
    def scene(self) -> Scene:
        # A ruling names a joker only if that makes the equation true.
        move = self.ruling if self.shows_verdict else Ruling(self.placements)
        scene = Scene.of(self.game.surface, self.position).with_move(move, Mark.DRAFT)
        # An equation is wrong all the way until its last tile, so crosses would only nag.
        marks = dict.fromkeys(self._tiles, Mark.DRAFT)
        if question := self.question:
            marks[question.cells[0]] = Mark.ASKED
        cursor = self.unnamed_joker or self.cursor
        return replace(scene, marks=marks, cursor=cursor and Cursor(cursor, self.direction))

    def tap(self, cell: Cell) -> None:
        if self.position.layout.square(cell) is None:
            return
        self.unnamed_joker = None
        if self.single and self.position.is_free(cell):
            self._origin = self.cursor = cell
            self._tiles = dict(zip([cell], self._tiles.values(), strict=False))
        if self.single:
            return
        if cell == self.cursor and not self._line:
            self.turn()
            return
        self._origin, self._line, self._overtyped = cell, [], False
        self.direction = self._likely_direction(cell)
        self.cursor = self._free_from(cell)

    def turn(self) -> None:
        """Swap across and down. What was typed since the last tap swings round too."""
        self.direction = DOWN if self.direction == ACROSS else ACROSS
        if self._origin is None or self._overtyped:
            return
        typed = [self._tiles.pop(cell) for cell in self._line]
        self._line, self.cursor = [], self._free_from(self._origin)
        for piece in typed:
            self._put(piece)
        self.unnamed_joker = self.unnamed_joker and next(reversed(self._line), None)

    def lay(self, tile: Tile) -> None:
        """After a joker comes its face, or the joker again to leave that to the rules."""
        if joker := self.unnamed_joker:
            self._tiles[joker], self.unnamed_joker = Tile(tile.face, Colour.JOKER), None
        else:
            self.unnamed_joker = self.cursor if tile.colour is Colour.JOKER else None
            self._put(tile)

    def _put(self, piece: Piece) -> None:
        if self.cursor is None:
            return
        if self.single:
            self._tiles = {self.cursor: _typed_on(self._tiles.get(self.cursor), piece)}
            return
        self._overtyped |= self.cursor in self._tiles
        self._tiles[self.cursor] = piece
        self._line.append(self.cursor)
        self.cursor = self._free_from(self.cursor.step(self.direction), past_own=not self._overtyped)

    def answer(self, question: Question, piece: Piece) -> None:
        self._tiles[question.cells[0]] = piece

    def erase(self) -> None:
        """The tile under the cursor, or else the last one typed."""
        self.cursor, self.unnamed_joker = self.unnamed_joker or self.cursor, None
        if self.cursor not in self._tiles and self._tiles:
            self.cursor = self._line[-1] if self._line else next(reversed(self._tiles))
        if self.cursor in self._tiles:
            del self._tiles[self.cursor]
            self._line = [cell for cell in self._line if cell != self.cursor]
            self._origin = self._origin if self._line else self.cursor

    def _free_from(self, cell: Cell, *, past_own: bool = False) -> Cell | None:
        while cell in self.position.tiles or (past_own and cell in self._tiles):
            cell = cell.step(self.direction)
        return cell if self.position.is_free(cell) else None

    def _likely_direction(self, cell: Cell) -> Cell:
        """Across the line that a tapped tile is in; otherwise toward the nearest tile, or the centre."""
        board = self.position.layout.board
        others = {*self.position.tiles, *self._tiles} or {self.position.layout.centre}

        def distance(step: Cell) -> int:
            if cell.step(step, -1) in others:
                return 1
            return next((far for far in range(1, len(board)) if cell.step(step, far) in others), len(board))

        nearer_down = distance(DOWN) < distance(ACROSS)
        return DOWN if nearer_down != (cell in self.position.tiles) else ACROSS


def _typed_on(earlier: Piece | None, piece: Piece) -> Piece:
    """Two digits typed on one square make one number."""
    faces = [tile.face or "" for tile in (earlier, piece) if isinstance(tile, Tile)]
    number = "".join(faces)
    return Tile(str(int(number))) if len(faces) == len(number) == 2 and number.isdigit() else piece
