"""The variants and house rules that a table agrees on before it plays."""

from dataclasses import dataclass
from enum import StrEnum

RACK_SIZES = (7, 9)


class Order(StrEnum):
    PRECEDENCE = "precedence"  # × and ÷ first.
    LEFT_TO_RIGHT = "left-to-right"


class Direction(StrEnum):
    FORWARD = "forward"  # Left to right and top to bottom.
    EITHER = "either"


@dataclass(frozen=True)
class Rules:
    """A game heeds the fields that its `options` names, and ignores the rest."""

    rack: int = 7
    doubling: bool = True
    junior: bool = False
    order: Order = Order.PRECEDENCE
    direction: Direction = Direction.FORWARD
