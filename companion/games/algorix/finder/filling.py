"""The faces that make all of a shape's equations true at once."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from companion.games.algorix.box import FACE_POINTS
from companion.games.algorix.finder.equations import Solver
from companion.games.algorix.finder.rack import Cost, Rack
from companion.games.algorix.finder.search_board import OPEN_JOKER, SearchBoard, Span
from companion.games.position import Position
from companion.games.search import Search

Faces = dict[int, str]  # By square.


class Filler:
    def __init__(self, position: Position, grid: SearchBoard, rack: Rack, search: Search) -> None:
        self._losses = rack.losses
        self._search = search
        self._solver = Solver(rack, position.rules, search.check)
        self._meanings = [
            (tuple(map(grid.square, group.cells)), group.options) for group in position.meanings
        ]
        listed = {square for squares, _options in self._meanings for square in squares}
        self._meanings += [
            ((square,), tuple(FACE_POINTS))
            for square, slot in grid.slots.items()
            if slot == OPEN_JOKER and square not in listed
        ]
        self._choices: dict[frozenset[int], list[Faces]] = {}

    def can_fill(self, spans: Sequence[Span]) -> bool:
        if len(spans) == 1 and OPEN_JOKER not in spans[0].pattern:
            return bool(self._solver.solutions(spans[0].pattern))
        return any(self.fillings(spans, lambda loss: True))

    def fillings(self, spans: Sequence[Span], is_worthwhile: Callable[[int], bool]) -> Iterator[Faces]:
        """`is_worthwhile` is told how many points the tiles have given up so far, and may end that branch."""
        # Short spans have few solutions, and each one fixes a face of the spans that cross it.
        ordered = sorted(spans, key=lambda span: span.blanks)
        for jokers in self._joker_choices(spans) if self._meanings else [{}]:
            yield from self._filled(ordered, jokers, 0, is_worthwhile)

    def _filled(
        self, spans: list[Span], faces: Faces, spent: Cost, is_worthwhile: Callable[[int], bool]
    ) -> Iterator[Faces]:
        self._search.check()
        span, rest, losses = spans[0], spans[1:], self._losses
        pattern = "".join(map(faces.get, span.squares, span.pattern))
        is_crossed = any(span.new & other.new for other in rest)
        for cost, texts in self._solver.solutions(pattern).items():
            if spent + cost not in losses or not is_worthwhile(losses[spent + cost]):
                continue
            for text in texts:
                more = faces | dict(zip(span.squares, text, strict=True))
                fillings = self._filled(rest, more, spent + cost, is_worthwhile) if rest else iter((more,))
                if first := next(fillings, None):
                    yield first
                    yield from fillings
                elif not is_crossed:
                    break  # The other texts would leave the other spans the same tiles.

    def _joker_choices(self, spans: Sequence[Span]) -> Iterator[Faces]:
        """What the open jokers in these spans may mean together."""
        jokers = {
            square
            for span in spans
            if OPEN_JOKER in span.pattern
            for square, slot in zip(span.squares, span.pattern, strict=True)
            if slot == OPEN_JOKER
        }
        groups = []
        for squares, options in self._meanings:
            if used := frozenset(jokers.intersection(squares)):
                if used not in self._choices:
                    places = [index for index, square in enumerate(squares) if square in used]
                    distinct = dict.fromkeys(
                        tuple((squares[i], faces[i]) for i in places) for faces in options
                    )
                    self._choices[used] = list(map(dict, distinct))
                groups.append(self._choices[used])
        for choice in product(*groups):
            yield {square: face for faces in choice for square, face in faces.items()}
