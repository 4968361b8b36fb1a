"""A self-test for a new matrix: a few patterns of tiles that between them use every wire."""

from collections.abc import Set
from enum import Enum, auto

from calibration.sensors.orientation import Spot


class WiringFault(Enum):
    STUCK = auto()  # Something is felt where nothing lies.
    OPEN = auto()  # A tile isn't felt.
    CROSSED = auto()  # A tile is felt somewhere else.
    PHANTOM = auto()  # The fourth corner of a rectangle: a diode is missing.


def patterns(rows: int, columns: int) -> list[frozenset[Spot]]:
    """Nothing, then one tile at a time, then three corners of a rectangle in each of the four ways."""
    diagonal = [(n % rows, n % columns) for n in range(max(rows, columns))]
    # The diagonal reads the same with rows and columns exchanged.
    singles = [*diagonal, (0, columns - 1)]
    block = frozenset((row, column) for row in (0, 1) for column in (0, 1))
    triples = [block - {corner} for corner in sorted(block)] if min(rows, columns) > 1 else []
    return [frozenset(), *(frozenset({spot}) for spot in singles), *triples]


def diagnose(laid: Set[Spot], felt: Set[Spot]) -> WiringFault | None:
    extra, missing = felt - laid, laid - felt
    if missing:
        return WiringFault.CROSSED if extra else WiringFault.OPEN
    rows, columns = {row for row, _ in laid}, {column for _, column in laid}
    if extra and all(row in rows and column in columns for row, column in extra):
        return WiringFault.PHANTOM
    return WiringFault.STUCK if extra else None
