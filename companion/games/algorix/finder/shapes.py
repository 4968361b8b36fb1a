"""Where a move's tiles can go, whatever they show.

A shape is a set of spans that leaves no new tile merely touching another. Every move's shape is reached by
adding spans one at a time, each through a tile that is already down: connected moves allow no other kind.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from companion.games.algorix.finder.grid import Grid, Span, Squares, members


class Shape(NamedTuple):
    spans: tuple[Span, ...] = ()
    new: Squares = 0
    ends: Squares = 0
    across: Squares = 0  # The new tiles that lie in one of the spans across.
    down: Squares = 0

    def including(self, span: Span) -> "Shape":
        is_across = span.squares.step == 1
        return Shape(
            (*self.spans, span),
            self.new | span.new,
            self.ends | span.ends,
            self.across | span.new if is_across else self.across,
            self.down if is_across else self.down | span.new,
        )


class Shapes:
    """`is_promising` may rule out any span that the rack could not fill even by itself."""

    def __init__(self, grid: Grid, most_tiles: int, is_promising: Callable[[Span], bool]) -> None:
        self._grid = grid
        self._most_tiles = most_tiles
        self._is_promising = is_promising
        self._spans: dict[range, Span | None] = {}
        self._spans_through: dict[tuple[int, int], list[Span]] = {}
        anchors = grid.points or (grid.centre,)
        openings = (span for square in anchors for step in grid.steps for span in self._through(square, step))
        self._openings = sorted(dict.fromkeys(openings), key=lambda span: span.blanks)

    def grown(self, shape: Shape) -> Iterator[Shape]:
        """The shapes with one more equation, and whatever others that one forces. Some may repeat."""
        spare = self._most_tiles - shape.new.bit_count()
        if not spare:
            return
        if self._grid.taken or not shape.spans:
            for span in self._openings:
                if span.blanks > spare:
                    break
                if not (span.new & (shape.new | shape.ends) or span.ends & shape.new):
                    yield from self._completed(shape.including(span))
        for step, covered in zip(self._grid.steps, (shape.across, shape.down), strict=True):
            for square in members(shape.new & ~covered):
                yield from self._crossed(shape, square, step)

    def _completed(self, shape: Shape) -> Iterator[Shape]:
        taken = self._grid.taken | shape.new
        for step, covered in zip(self._grid.steps, (shape.across, shape.down), strict=True):
            if touching := shape.new & ~covered & (taken << step | taken >> step):
                return self._crossed(shape, touching.bit_length() - 1, step)
        return iter((shape,))

    def _crossed(self, shape: Shape, square: int, step: int) -> Iterator[Shape]:
        new, ends, most = shape.new, shape.ends, self._most_tiles
        for span in self._through(square, step):
            if (span.new | new).bit_count() <= most and not (span.new & ends or span.ends & new):
                yield from self._completed(shape.including(span))

    def _through(self, square: int, step: int) -> list[Span]:
        if (square, step) not in self._spans_through:
            spans = map(self._span, self._grid.runs_through(square, step, self._most_tiles))
            self._spans_through[square, step] = [span for span in spans if span]
        return self._spans_through[square, step]

    def _span(self, run: range) -> Span | None:
        if run not in self._spans:
            span = self._grid.span(run)
            self._spans[run] = span if span and self._is_promising(span) else None
        return self._spans[run]
