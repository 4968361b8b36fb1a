"""A referee for physical tabletop games.

The names in `__all__` are the public interface, and docs/python.md describes them. Every module inside
the package is internal, and may change in any release.

>>> from companion import Match, Placement, Setup, Tile, explain, square_named
>>> match = Match(Setup("algorix", ("Fox", "Owl")))
>>> cells = map(square_named, ["F8", "G8", "H8", "I8", "J8"])
>>> entry = match.play(Placement(cell, Tile(face)) for cell, face in zip(cells, "3+4=7"))
>>> entry.verdict.value, match.totals
('legal', (15, 0))
"""

from companion.errors import InputError
from companion.formats.moves_in import load_match
from companion.games.cells import cell_name, square_named
from companion.games.malformed import MalformedError
from companion.games.pieces import Cell, Colour, Hexagon, Layout, Placement, Side, Tile
from companion.games.rules import Direction, Order, Rules
from companion.games.ruling import Fault, Ruling, Verdict
from companion.match.match import Match
from companion.match.setup import Setup
from companion.words import explain

__all__ = [
    "Cell",
    "Colour",
    "Direction",
    "Fault",
    "Hexagon",
    "InputError",
    "Layout",
    "MalformedError",
    "Match",
    "Order",
    "Placement",
    "Rules",
    "Ruling",
    "Setup",
    "Side",
    "Tile",
    "Verdict",
    "cell_name",
    "explain",
    "load_match",
    "square_named",
]
