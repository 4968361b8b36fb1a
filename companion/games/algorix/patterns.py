"""Every true equation that fits a run in which some tiles may show several faces.

Trying each face of four jokers would take 50,625 sums. Instead the run is first given a shape (which
tiles are digits, which are operations, where the `=` is), each side's values are listed once, and the
two lists are matched.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, islice, product
from math import prod
from string import digits

from companion.games.algorix.arithmetic import LEADING_ZERO, operations_in_play
from companion.games.rules import Direction, Order, Rules

Pattern = tuple[str, ...]  # For each tile of a run, the faces that it may show.

# The box's four jokers never reach these limits. They keep a file with many more from running for hours,
# at the price of missing some of its meanings.
MOST_MEANINGS = 15**4
_MOST_SHAPES = 3**6
_MOST_SUMS = 200_000


@lru_cache(maxsize=64)
def true_readings(pattern: Pattern, rules: Rules) -> tuple[str, ...]:
    """The faces, in the run's own order, of each true equation."""
    readings = list(islice(_true_forward(pattern, rules), MOST_MEANINGS))
    if rules.direction is Direction.EITHER:
        readings += (text[::-1] for text in islice(_true_forward(pattern[::-1], rules), MOST_MEANINGS))
    return tuple(dict.fromkeys(readings))


def nearest_reading(pattern: Pattern, rules: Rules) -> str:
    """The best-formed faces, which name the fault of a run that nothing fits."""
    readings = ("".join(_safest(faces) for faces in shape) for shape in _shapes(pattern, rules))
    return min(readings, key=_flaws_of_form, default="".join(faces[0] for faces in pattern))


def _safest(faces: str) -> str:
    return next((face for face in faces if face not in "0/"), faces[0])


def _flaws_of_form(text: str) -> tuple[bool, bool]:
    return bool(LEADING_ZERO.search(text)), "/0" in text


def _shapes(pattern: Pattern, rules: Rules) -> list[Pattern]:
    """The ways to narrow each tile to digits, operations or `=` so that the run has an equation's form."""
    kinds = {"9": digits, "+": operations_in_play(rules), "=": "="}
    shapes: list[tuple[str, Pattern]] = [("", ())]
    for faces in pattern:
        narrowed = {kind: "".join(face for face in faces if face in kinds[kind]) for kind in "+=9"}
        shapes = [
            (outline + kind, (*shape, narrow))
            for outline, shape in shapes
            for kind, narrow in narrowed.items()
            if narrow and (kind == "9" or (outline.endswith("9") and not (kind == "=" and "=" in outline)))
        ][:_MOST_SHAPES]
    return [shape for outline, shape in shapes if outline.endswith("9") and set(outline) == set(kinds)]


def _true_forward(pattern: Pattern, rules: Rules) -> Iterator[str]:
    work = 0
    for shape in sorted(_shapes(pattern, rules), key=_sums_needed):
        work += _sums_needed(shape)
        if work > _MOST_SUMS:
            return
        equals = shape.index("=")
        lefts, rights = _values(shape[:equals], rules.order), _values(shape[equals + 1 :], rules.order)
        # Equal fractions round to the same float, which is quick to look up. The exact test follows.
        by_value = defaultdict(list)
        for text, done, term, below in rights:
            by_value[(done + term) / below].append((text, done + term, below))
        for text, done, term, below in lefts:
            for other, other_above, other_below in by_value.get((done + term) / below, ()):
                if (done + term) * other_below == other_above * below:
                    yield f"{text}={other}"


def _sums_needed(shape: Pattern) -> int:
    equals = shape.index("=")
    return prod(map(len, shape[:equals])) + prod(map(len, shape[equals + 1 :]))


def _values(side: Pattern, order: Order) -> list[tuple[str, int, int, int]]:
    """Each way to write a side: its faces, then `done`, `term` and `below`.

    Its value is (done + term) / below, where `term` is the part that a further × or ÷ would act on.
    Plain integers are many times faster here than `Fraction`.
    """
    parts = [tuple(part) for _, part in groupby(side, key=lambda faces: faces[0] in digits)]
    sums = [(text, 0, number, 1) for text, number in _numbers(parts[0])]
    for (signs,), tiles in zip(parts[1::2], parts[2::2], strict=True):
        if order is Order.LEFT_TO_RIGHT:
            sums = [(text, 0, done + term, below) for text, done, term, below in sums]
        longer = []
        for sign, (faces, number) in product(signs, _numbers(tiles)):
            tail = sign + faces
            if sign == "x":
                longer += [(text + tail, done, term * number, below) for text, done, term, below in sums]
            elif sign != "/":
                added = number if sign == "+" else -number
                longer += [
                    (text + tail, done + term, added * below, below) for text, done, term, below in sums
                ]
            elif number:
                longer += [
                    (text + tail, done * number, term, below * number) for text, done, term, below in sums
                ]
        sums = longer
    return sums


def _numbers(tiles: Pattern) -> list[tuple[str, int]]:
    first = tiles[0].replace("0", "") if len(tiles) > 1 else tiles[0]
    return [(text, int(text)) for text in map("".join, product(first, *tiles[1:]))]
