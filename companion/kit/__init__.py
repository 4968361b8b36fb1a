"""A box to print: boards and tiles as a vector PDF at true scale."""

from companion.kit.printable import printable
from companion.kit.sheets import Paper

__all__ = ["Paper", "printable"]
