"""Invents games of ALGORIX: true equations, with now and then a false one, a joker or a pass."""

import numpy as np

from companion.games.algorix.arithmetic import judge
from companion.games.pieces import Cell, Colour, Layout, Placement, Tile
from companion.games.rules import Rules
from companion.games.ruling import Fault, Verdict
from companion.match.match import Match
from companion.match.setup import Setup

SIGN_COLOURS = {"+": Colour.RED, "-": Colour.GREEN, "x": Colour.YELLOW, "/": Colour.BLUE, "=": Colour.WHITE}
_DIGIT_COLOURS = [Colour.RED] * 3 + [Colour.GREEN] * 3 + [Colour.YELLOW, Colour.BLUE] + [Colour.WHITE] * 4
_TRIES = 3_000


def invent_game(
    rng: np.random.Generator,
    rows: tuple[str, ...],
    moves: int,
    false_share: float = 0.12,
    pass_share: float = 0.03,
) -> Match:
    """Up to `moves` moves, or as many as the board has room for."""
    match = Match(Setup("algorix", layout=Layout(rows)))
    while len(match.entries) < moves and (move := _legal_move(rng, match)):
        luck = rng.random()
        if luck < false_share and match.entries:
            move = _falsified(rng, match, move)
        elif luck > 1 - pass_share and match.entries:
            move = ()
        elif luck > 0.82:
            move = _with_joker(rng, match, move)
        match.play(move)
    return match


def _legal_move(rng: np.random.Generator, match: Match) -> tuple[Placement, ...] | None:
    tiles, middle = match.position.tiles, len(match.layout.board) // 2
    anchors = list(tiles) or [Cell(middle, middle)]
    for _ in range(_TRIES):
        text, anchor = _equation(rng), anchors[rng.integers(len(anchors))]
        old = tiles.get(anchor)
        if not (
            places := [n for n, face in enumerate(text) if not isinstance(old, Tile) or old.face == face]
        ):
            continue
        place, (across, down) = int(rng.choice(places)), [(1, 0), (0, 1)][rng.integers(2)]
        cells = [
            Cell(anchor.column + (n - place) * across, anchor.row + (n - place) * down)
            for n in range(len(text))
        ]
        move = tuple(
            Placement(c, _tile(rng, face)) for c, face in zip(cells, text, strict=True) if c not in tiles
        )
        if match.try_move(move).verdict is Verdict.LEGAL:
            return move
    return None


def _equation(rng: np.random.Generator) -> str:
    while True:
        numbers = [
            str(rng.integers(10 if rng.random() < 0.8 else 60)) for _ in range(2 + (rng.random() < 0.2))
        ]
        side = "".join(number + str(rng.choice(list("+++---x/"))) for number in numbers)[:-1]
        sides = judge(f"{side}=0", Rules()).sides
        if sides and sides[0].denominator == 1 and sides[0] >= 0:
            return f"{side}={sides[0]}" if rng.random() < 0.8 else f"{sides[0]}={side}"


def _tile(rng: np.random.Generator, face: str) -> Tile:
    return Tile(face, SIGN_COLOURS.get(face) or _DIGIT_COLOURS[rng.integers(len(_DIGIT_COLOURS))])


def _falsified(rng: np.random.Generator, match: Match, move: tuple[Placement, ...]) -> tuple[Placement, ...]:
    for place in rng.permutation(len(move)):
        wrong = (
            *move[:place],
            Placement(move[place].cell, _tile(rng, str(rng.integers(10)))),
            *move[place + 1 :],
        )
        if match.try_move(wrong).faults == (Fault.FALSE_EQUATION,):
            return wrong
    return move


def _with_joker(rng: np.random.Generator, match: Match, move: tuple[Placement, ...]) -> tuple[Placement, ...]:
    """Only where one meaning fits, so that any question about the move is the reader's."""
    place = rng.integers(len(move))
    blank = (*move[:place], Placement(move[place].cell, Tile(None, Colour.JOKER)), *move[place + 1 :])
    return move if match.try_move(blank).questions else blank
