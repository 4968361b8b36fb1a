"""Play an invented game, wrong placements and passes included, and say what its rulings should be.

The scoring here is written apart from the referee's, so that the two check each other.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from calibration.lattice.geometry import Axial, centres, neighbours, ring_around
from companion.games.pieces import WHITE_SIDE, Hexagon, Side
from tools.render.hexagons.boxes import TILES_IN_BOX, Box, invent_tile

WRONG_PLACEMENTS = 0.1  # Of the turns.
PASSES = 0.02
ROOM = (4.9, 4.1)  # How far a tile's centre may lie from the middle of the table, across and down.


@dataclass(frozen=True)
class Turn:
    verdict: str
    score: int = 0
    cell: Axial | None = None
    tile: Hexagon | None = None


@dataclass(frozen=True)
class Game:
    start: dict[Axial, Hexagon]
    turns: list[Turn]


def play(rng: np.random.Generator, box: Box, tiles: int = TILES_IN_BOX - 2, slips: bool = True) -> Game:
    """Without `slips`, every turn lays a tile legally."""
    second = [(1, 0), (1, 1), (2, 0)][rng.choice(3, p=[0.8, 0.1, 0.1])]
    start = {(0, 0): invent_tile(rng, box), second: invent_tile(rng, box)}
    position, turns = dict(start), []
    sprawl = rng.uniform(0.3, 12)
    while len(position) < tiles + 2:
        wanted = str(rng.choice(["illegal", "pass", "legal"], p=_odds(slips)))
        if wanted == "pass":
            turns.append(Turn(wanted))
            continue
        options = [turn for turn in _placements(position, invent_tile(rng, box)) if turn.verdict == wanted]
        if options:
            turn = max(options, key=lambda turn: turn.score + rng.gumbel(0, sprawl))
            turns.append(turn)
            if turn.verdict == "legal" and turn.cell and turn.tile:
                position[turn.cell] = turn.tile
    return Game(start, turns)


def _odds(slips: bool) -> list[float]:
    return [WRONG_PLACEMENTS, PASSES, 1 - WRONG_PLACEMENTS - PASSES] if slips else [0, 0, 1]


def _placements(position: Mapping[Axial, Hexagon], tile: Hexagon) -> Iterator[Turn]:
    for cell in ring_around(position):
        if (abs(centres([cell])[0] - (0.5, 0)) > ROOM).any():
            continue
        facing = {k: position[n].sides[(k + 3) % 6] for k, n in enumerate(neighbours(cell)) if n in position}
        for shift in range(6):
            sides = tile.sides[shift:] + tile.sides[:shift]
            if all(_match(sides[k], other) for k, other in facing.items()):
                score = sum(sides[k].digit + other.digit for k, other in facing.items())
                yield Turn("legal", score, cell, Hexagon(sides))
            else:
                yield Turn("illegal", 0, cell, Hexagon(sides))


def _match(first: Side, second: Side) -> bool:
    return first.colour == second.colour or WHITE_SIDE in (first.colour, second.colour)
