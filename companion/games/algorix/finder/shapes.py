"""Where a move's tiles can go, whatever they show.

A shape is a set of spans that leaves no new tile merely touching another. Every move's shape is reached by
adding spans one at a time, each through a tile that is already down: connected moves allow no other kind.
"""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from companion.games.algorix.finder.search_board import SearchBoard, Span, Squares, members

_BLANKS = attrgetter("blanks")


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

    def __init__(self, grid: SearchBoard, most_tiles: int, is_promising: Callable[[Span], bool]) -> None:
        self._grid = grid
        self._most_tiles = most_tiles
        self._span = cache(grid.span)
        self._line = cache(grid.line)
        self._through = cache(self._spans_through)
        self._is_promising = cache(is_promising)
        self._hopeless: set[Span] = set()
        # Older tiles side by side lie in the same spans, so the first of them will do.
        everywhere = product(grid.points or (grid.centre,), grid.steps)
        anchors = [(square, step) for square, step in everywhere if square - step not in grid.points]
        openings = (span for square, step in anchors for span in self._through(square, step, most_tiles))
        self._openings = sorted(dict.fromkeys(openings), key=_BLANKS)

    def grown(self, shape: Shape) -> Iterator[Shape]:
        """The shapes with one more equation, and whatever others that one forces. Some may repeat."""
        if self._grid.taken or not shape.spans:
            short_enough = bisect(self._openings, self._most_tiles - shape.new.bit_count(), key=_BLANKS)
            yield from self._with_any(
                shape, [s for s in self._openings[:short_enough] if not s.new & shape.new]
            )
        for step, covered in zip(self._grid.steps, (shape.across, shape.down), strict=True):
            for square in members(shape.new & ~covered):
                if spans := self._fitting(shape, square, step):
                    yield from self._with_any(shape, spans)

    def _with_any(self, shape: Shape, spans: list[Span]) -> Iterator[Shape]:
        for span in spans:
            if span in self._hopeless or span.new & shape.ends or span.ends & shape.new:
                continue
            # Crossings first: many spans on a crowded board fail there, and need never be solved.
            for completed in self._completed(shape.including(span)):
                if not self._is_promising(span):
                    self._hopeless.add(span)
                    break
                yield completed

    def _completed(self, shape: Shape) -> Iterable[Shape]:
        taken = self._grid.taken | shape.new
        for step, covered in zip(self._grid.steps, (shape.across, shape.down), strict=True):
            if touching := shape.new & ~covered & (taken << step | taken >> step):
                spans = self._fitting(shape, touching.bit_length() - 1, step)
                return self._with_any(shape, spans) if spans else ()
        return (shape,)

    def _fitting(self, shape: Shape, square: int, step: int) -> list[Span]:
        """The spans through one of the shape's squares that the rack has enough tiles left for."""
        new, most = shape.new, self._most_tiles
        spans = self._through(square, step, most - (new & ~self._line(square, step)).bit_count())
        return [span for span in spans if (span.new | new).bit_count() <= most] if spans else spans

    def _spans_through(self, square: int, step: int, most_blanks: int) -> list[Span]:
        return list(filter(None, map(self._span, self._grid.runs_through(square, step, most_blanks))))
