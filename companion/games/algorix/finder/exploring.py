"""Goes through the shapes, the quickest to solve first, and skips those that can't beat the moves in hand."""

from collections.abc import Sequence
from functools import reduce
from heapq import heappop, heappush
from operator import or_

from companion.games.algorix.finder.filling import Filler
from companion.games.algorix.finder.laying import Layer
from companion.games.algorix.finder.rack import Rack
from companion.games.algorix.finder.search_board import OPEN_JOKER, SearchBoard, Span, Squares, members
from companion.games.algorix.finder.shapes import Shape, Shapes
from companion.games.pieces import Tile
from companion.games.position import Position
from companion.games.search import Search

# Blanks in a span. Up to here, solving it costs less than listing the shapes that it would be part of.
_QUICK_TO_SOLVE = 4


def offer_moves(position: Position, tiles: Sequence[Tile], search: Search, *, one_line: bool = False) -> None:
    """With `one_line`, only the moves whose tiles all lie in one of their equations."""
    _Exploration(position, tiles, search, one_line).run()


class _Exploration:
    def __init__(self, position: Position, tiles: Sequence[Tile], search: Search, one_line: bool) -> None:
        self._search = search
        self._one_line = one_line
        self._grid = SearchBoard(position)
        self._rack = Rack(tiles, position.rules, search.check)
        self._filler = Filler(position, self._grid, self._rack, search)
        self._layer = Layer(self._grid, self._rack, search)
        self._shapes = Shapes(self._grid, self._rack.size, self._is_promising)
        self._seen: set[Squares] = set()
        self._older_points: dict[Squares, int] = {}
        self._queue: list[tuple[int, int, Squares, Shape]] = []

    def run(self) -> None:
        self._grow(Shape())
        while self._queue:
            self._search.check()
            longest, minus_ceiling, new, shape = heappop(self._queue)
            if -minus_ceiling > self._search.floor:
                self._offer(shape, -minus_ceiling)
            # A shape that can't be filled is part of no move.
            if self._can_grow(new) and (longest > _QUICK_TO_SOLVE or self._filler.can_fill(shape.spans)):
                self._grow(shape)

    def _is_promising(self, span: Span) -> bool:
        self._search.check()
        if "=" not in span.pattern + self._rack.faces and OPEN_JOKER not in span.pattern:
            return False
        return span.blanks > _QUICK_TO_SOLVE or self._filler.can_fill((span,))

    def _can_grow(self, new: Squares) -> bool:
        return new.bit_count() < (2 if self._one_line else self._rack.size)

    def _grow(self, smaller: Shape) -> None:
        for shape in self._shapes.grown(smaller):
            if shape.new in self._seen or (self._one_line and all(s.new != shape.new for s in shape.spans)):
                continue
            self._search.check()
            self._seen.add(shape.new)
            ceiling = self._ceiling(shape)
            if ceiling > self._search.floor or self._can_grow(shape.new):
                heappush(self._queue, (max(span.blanks for span in shape.spans), -ceiling, shape.new, shape))

    def _ceiling(self, shape: Shape) -> int:
        """What the shape would score if the best faces of the best tiles happened to be true there."""
        rack = self._rack
        ceiling = self._points_of_older(shape) + rack.most_points(shape.new.bit_count())
        for colour, squares in self._grid.doubling.items():
            if doubled := shape.new & squares:
                ceiling += rack.most_points(doubled.bit_count(), colour)
        return ceiling

    def _points_of_older(self, shape: Shape) -> int:
        # A tile where two equations cross counts once.
        old = reduce(or_, [span.old for span in shape.spans])
        if old not in self._older_points:
            self._older_points[old] = sum(self._grid.points[square] for square in members(old))
        return self._older_points[old]

    def _offer(self, shape: Shape, ceiling: int) -> None:
        squares, older_points = list(members(shape.new)), self._points_of_older(shape)
        # The same new faces may fit several meanings of an open joker, and are still one move.
        offered = set()
        for faces in self._filler.fillings(shape.spans, lambda loss: ceiling - loss > self._search.floor):
            shown = "".join([faces[square] for square in squares])
            if shown not in offered:
                offered.add(shown)
                self._layer.offer(squares, shown, older_points)
