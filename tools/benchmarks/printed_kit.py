"""Whether our own reader reads our own kit: whole games, rasterised from the PDFs and seen at a tilt.

python -m tools.benchmarks.printed_kit [GAMES] [--save-ink]
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

import pypdfium2

from companion.games.interface import Game
from companion.games.pieces import Colour, Hexagon, Placement, Surface, Tile
from companion.games.position import Position, Tiles
from companion.games.questions import Doubt
from companion.games.rules import Rules
from companion.kit import Paper, printable
from companion.match.match import Match
from companion.match.setup import Setup
from tools.photo_game import PhotoGame
from tools.render.printed import PIXELS_PER_MM, Printout, photographs
from tools.self_play import ALGORIX, HEXAMINOS, PLAYERS, algorix_game, hexaminos_solo, turns_of

Moves = Sequence[Sequence[Placement]]

_TILTS = (20, 30)


class InkSavingPrintout(Printout):
    def __init__(self, game: Game, paper: Paper) -> None:
        super().__init__(game, paper)
        self.document = pypdfium2.PdfDocument(printable(game, paper, save_ink=True))


def ink_used(printout: Printout) -> float:
    """Square centimetres of solid ink. A pixel counts for how far its darkest channel is from white."""
    pages = (page.render(scale=PIXELS_PER_MM * 25.4 / 72).to_numpy()[..., :3] for page in printout.document)
    return float(sum((1 - page.min(axis=-1) / 255).sum() for page in pages)) / (10 * PIXELS_PER_MM) ** 2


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


def main(games: int = 2, save_ink: bool = False) -> None:
    printout = InkSavingPrintout if save_ink else Printout
    for game in (ALGORIX, HEXAMINOS):
        print(f"{game.title} takes {ink_used(printout(game, Paper.A4)):.0f} cm² of ink")
        for seed in range(games):
            rng, paper, tilt = Random(seed), list(Paper)[seed % len(Paper)], _TILTS[seed % len(_TILTS)]
            position, moves = self_played(game, rng, 48)
            tally = Counter(outcomes(printout(game, paper), position, moves, rng, tilt))
            print(
                f"{game.title} on {paper}, tilted {tilt}°: {len(moves)} moves, {sum(map(len, moves))} tiles: "
                f"{tally['right']} right, {tally['asked']} asked, {tally['wrong']} wrong",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="?", type=int, default=2)
    parser.add_argument("--save-ink", action="store_true")
    main(**vars(parser.parse_args()))
