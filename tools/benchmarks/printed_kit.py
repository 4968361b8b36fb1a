"""Whether our own reader reads our own kit: whole games, rasterised from the PDFs and seen at a tilt.

python -m tools.benchmarks.printed_kit [GAMES]
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from companion.games.pieces import Colour, Hexagon, Placement, Surface, Tile
from companion.games.position import Position, Tiles
from companion.games.protocol import Game
from companion.games.questions import Doubt
from companion.games.rules import Rules
from companion.kit import Paper
from companion.match.match import Match
from companion.match.setup import Setup
from tools.photo_game import PhotoGame
from tools.render.printed import Printout, photographs
from tools.self_play import ALGORIX, HEXAMINOS, PLAYERS, algorix_game, hexaminos_solo, turns_of

Moves = Sequence[Sequence[Placement]]

_TILTS = (20, 30)


def self_played(game: Game, rng: Random, turns: int) -> tuple[Position, Moves]:
    """The position at the start, and the moves."""
    if game.surface is Surface.SQUARES:
        return Position(game.layout, Rules(), Tiles()), algorix_game(rng, turns)
    _score, last = hexaminos_solo(rng, PLAYERS["best move"], turns)
    start = last.layout.start
    return Position(last.layout, Rules(), Tiles(start)), [[p] for p in last.tiles.placements[len(start) :]]


def outcomes(printout: Printout, position: Position, moves: Moves, rng: Random, tilt: float) -> Iterator[str]:
    """For each move: right, asked (right, with a question that the rules alone wouldn't ask) or wrong."""
    game = printout.game
    match = Match(Setup(game.name))
    played = PhotoGame(match)
    pictures = photographs(printout, position.layout.start, moves, rng, tilt)
    played.take(next(pictures))
    for move, picture in zip(moves, pictures, strict=True):
        truth = game.rule(position, move)
        position = position.after(truth)
        entry = played.take(picture)
        if (
            entry is None
            or (entry.verdict, entry.score) != (truth.verdict, truth.score)
            or _as_seen(entry.placements) != _as_seen(move)
            or match.layout.board != position.layout.board
        ):
            yield "wrong"
        else:
            yield "asked" if any(q.doubt is not Doubt.JOKER for q in entry.questions) else "right"


def _as_seen(move: Sequence[Placement]) -> set[object]:
    """The reader chooses the hexagons' origin and which way is up, and sees no face on a joker."""
    seen: set[object] = set()
    for placement in move:
        match placement.piece:
            case Hexagon() as hexagon:
                seen.add(frozenset(turns_of(hexagon)))
            case Tile(colour=Colour.JOKER):
                seen.add(placement.cell)
            case _:
                seen.add(placement)
    return seen


def main(games: int = 2) -> None:
    for game in (ALGORIX, HEXAMINOS):
        for seed in range(games):
            rng, paper, tilt = Random(seed), list(Paper)[seed % len(Paper)], _TILTS[seed % len(_TILTS)]
            position, moves = self_played(game, rng, 48)
            tally = Counter(outcomes(Printout(game, paper), position, moves, rng, tilt))
            print(
                f"{game.title} on {paper}, tilted {tilt}°: {len(moves)} moves, {sum(map(len, moves))} tiles: "
                f"{tally['right']} right, {tally['asked']} asked, {tally['wrong']} wrong",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
