"""What a rack can show. The search deals in faces, and chooses the tiles behind them last."""

from collections import Counter
from collections.abc import Callable, Sequence
from string import digits

from companion.games.algorix.arithmetic import operations_in_play
from companion.games.algorix.box import FACE_POINTS, SIGN_COLOURS
from companion.games.pieces import Colour, Tile
from companion.games.rules import Rules

# A cost is a bag of faces, packed so that bags add up as integers. The base exceeds the largest rack,
# and is odd so that costs spread well in a dictionary.
Cost = int
COSTS = {face: 11**index for index, face in enumerate(FACE_POINTS)}

_SIGNS = {colour: sign for sign, colour in SIGN_COLOURS.items()}


class Rack:
    def __init__(self, tiles: Sequence[Tile], rules: Rules, check: Callable[[], None]) -> None:
        in_play = digits + operations_in_play(rules) + "="
        self.size = len(tiles)
        self.counts = Counter(tiles)
        # For each different tile, what each of its faces scores.
        self.points = {tile: _points_by_face(tile, in_play) for tile in self.counts}
        self.faces = "".join(face for face in in_play if any(face in shown for shown in self.points.values()))
        best = sorted(((max(self.points[tile].values()), tile) for tile in tiles), key=lambda pair: -pair[0])
        self._best = [points for points, _tile in best]
        self._best_by_colour = {c: [points for points, tile in best if tile.colour is c] for c in Colour}
        # Every bag that the rack can show, and the fewest points that it gives up against the best faces.
        self.losses: dict[Cost, int] = {0: 0}
        # Jokers first, because they multiply the bags most.
        for tile in sorted(tiles, key=lambda tile: tile.colour is not Colour.JOKER):
            self._add(self.points[tile], check)

    def most_points(self, tiles: int, colour: Colour | None = None) -> int:
        """The most that so many tiles, of one colour or of any, can score before doubling."""
        return sum((self._best if colour is None else self._best_by_colour[colour])[:tiles])

    def _add(self, points_by_face: dict[str, int], check: Callable[[], None]) -> None:
        losses, before = self.losses, list(self.losses.items())
        for face, points in points_by_face.items():
            check()
            extra_cost, extra_loss = COSTS[face], max(points_by_face.values()) - points
            for cost, loss in before:
                cost, loss = cost + extra_cost, loss + extra_loss
                if losses.get(cost, loss) >= loss:
                    losses[cost] = loss


def _points_by_face(tile: Tile, in_play: str) -> dict[str, int]:
    if tile.face is None or tile.colour is None:
        return dict.fromkeys(in_play, 0)
    return {face: FACE_POINTS[face] for face in (tile.face, _SIGNS[tile.colour]) if face in in_play}
