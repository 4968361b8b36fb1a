"""What a box holds, in enough detail to print it or to deal from it."""

from dataclasses import dataclass

from companion.games.pieces import Colour, Hexagon, Tile


@dataclass(frozen=True)
class TwoFaced:
    """A square tile with a digit on one face and a sign on the other. A joker has neither."""

    colour: Colour
    digit: str | None = None
    sign: str | None = None
    sign_points: int = 0

    @property
    def on_rack(self) -> Tile:
        return Tile(self.digit, self.colour)


Contents = tuple[TwoFaced, ...] | tuple[Hexagon, ...]
