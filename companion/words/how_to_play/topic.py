"""One page of how to play, and the move that illustrates it."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.games.interface import Game
from companion.games.pieces import Layout, Placement
from companion.games.position import Position, Tiles
from companion.games.rules import Rules
from companion.games.ruling import Authority, Ruling, Verdict
from companion.words.language import _
from companion.words.rulebook import authority_text, labelled
from companion.words.rulings import points_text

Move = Sequence[Placement]


@dataclass(frozen=True)
class Example:
    before: Position
    ruling: Ruling

    @classmethod
    def played(cls, game: Game, layout: Layout, moves: Sequence[Move]) -> "Example":
        """The last of these moves. Each lays only the tiles that aren't down yet."""
        position, ruling = Position(layout, Rules(), Tiles(layout.start)), Ruling()
        for move in moves:
            position = position.after(ruling)
            ruling = game.rule(position, [tile for tile in move if tile.cell not in position.tiles])
        return cls(position, ruling)

    @property
    def after(self) -> Position:
        """With the new tiles down, even if they must go back."""
        return self.before.after(self.ruling)

    @property
    def is_legal(self) -> bool:
        return self.ruling.verdict is Verdict.LEGAL

    @property
    def outcome(self) -> str:
        return points_text(self.ruling.score) if self.is_legal else _("Not allowed")


@dataclass(frozen=True)
class Topic:
    title: str
    sentences: tuple[str, ...]
    example: Example
    caption: str  # What to notice in the example.
    our_ruling: str = ""  # What we decided where the rulebook is silent.

    @property
    def paragraphs(self) -> tuple[str, ...]:
        if not self.our_ruling:
            return self.sentences
        return *self.sentences, labelled(authority_text(Authority.RULING), self.our_ruling)
