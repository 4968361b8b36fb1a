"""What the rest of the program may know about a game."""

from collections.abc import Sequence
from typing import Protocol

from companion.games.contents import Contents
from companion.games.pieces import Layout, Piece, Placement, Surface, Tile
from companion.games.position import Position
from companion.games.rules import Rules
from companion.games.ruling import Ruling, Verdict
from companion.games.search import Search


class Game(Protocol):
    """A game has no state. The methods that take placements, a rack or a layout raise `MalformedError`."""

    name: str  # On the command line and in files.
    title: str  # As the box spells it.
    surface: Surface
    layout: Layout  # The table to use when the players describe none.
    learns_layout: bool  # Whether boxes differ, so that a photo or a file gives the layout.
    tiles: frozenset[Tile]  # Every face and colour in the full box, whatever the variant. None for hexagons.
    options: tuple[str, ...]  # The fields of `Rules` that it heeds.
    exchanges: bool  # Whether a player who passes may exchange tiles.
    subtracts_racks: bool  # Whether tiles left at the end cost points.
    contents: Contents  # The box that we can print, which is empty if we have none.
    solo_ranks: tuple[tuple[int, str], ...]  # The rulebook's titles, each from its score up, lowest first.

    def most_tiles(self, rules: Rules) -> int:
        """How many tiles one legal move can lay."""

    def rack_size(self, rules: Rules) -> int:
        """How many tiles a player holds."""

    def fits_board(self, columns: int, rows: int) -> bool:
        """Whether the game can be played on a board of this many squares."""

    def check_layout(self, layout: Layout) -> Layout:
        """The layout to play on, given the one that was seen or read."""

    def check_pieces(self, placements: Sequence[Placement]) -> tuple[Placement, ...]:
        """The same placements with whatever they imply filled in, such as a sign's colour."""

    def check_rack(self, rack: Sequence[Piece], rules: Rules) -> tuple[Piece, ...]:
        """The same rack as the finder takes it. A square tile shows its digit, or is a joker."""

    def offer_moves(self, position: Position, rack: Sequence[Piece], search: Search) -> None:
        """Offer every legal move that beats the search's floor. Call it through `hints.find_moves`."""

    def rule(self, position: Position, placements: Sequence[Placement]) -> Ruling:
        """Judge a move without changing the position. No placements is a pass."""

    def review(self, position: Position) -> Ruling:
        """Mark every equation or contact on the table true or false, in whatever order it was laid."""

    def keeps_turn(self, verdict: Verdict) -> bool:
        """Whether the same player goes again."""

    def tiles_to_draw(self, position: Position, players: int) -> int | None:
        """How many tiles are left in the bag, if the box is known."""

    def may_end(self, position: Position, passes: int, players: int) -> bool:
        """Whether to offer the end, after this many passes in a row."""

    def rack_penalty(self, rack: Sequence[Tile]) -> int:
        """What the tiles left on a rack cost. Each shows its digit, or is a joker."""
