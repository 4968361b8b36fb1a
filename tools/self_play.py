"""Seeded games that the finders play against themselves, for tests and benchmarks."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from companion.games.algorix.box import JOKER, SIGN_COLOURS
from companion.games.algorix.finder import offer_moves
from companion.games.contents import TwoFaced
from companion.games.hints import find_moves
from companion.games.pieces import Colour, Hexagon, Layout, Piece, Placement, Tile
from companion.games.position import Position, Tiles
from companion.games.registry import GAMES
from companion.games.rules import Rules
from companion.games.search import Found, Move, Search

ALGORIX, HEXAMINOS = GAMES["algorix"], GAMES["hexaminos"]

Player = Callable[[Sequence[Move], Random], Move]  # Chooses among all the moves, which come best first.

PLAYERS: dict[str, Player] = {
    "worst move": lambda moves, rng: moves[-1],
    "any move": lambda moves, rng: rng.choice(moves),
    "best of five seen": lambda moves, rng: max(rng.choices(moves, k=5), key=lambda move: move.score),
    "best move": lambda moves, rng: moves[0],
}


def drawn_rack(rng: Random, size: int, jokers: int = 0, junior: bool = False) -> list[Tile]:
    colours = {SIGN_COLOURS["+"], SIGN_COLOURS["="]} if junior else set(SIGN_COLOURS.values())
    bag = [tile.on_rack for tile in ALGORIX.contents if isinstance(tile, TwoFaced) and tile.colour in colours]
    return [*rng.sample(bag, size - jokers), *[JOKER] * jokers]


def moves_on_one_line(position: Position, rack: Sequence[Tile]) -> Found:
    return Search(math.inf, None).run(lambda search: offer_moves(position, rack, search, one_line=True))


def algorix_position(rng: Random, turns: int, rules: Rules, layout: Layout = ALGORIX.layout) -> Position:
    """After so many turns as people play them: on one line, and seldom the best move."""
    position = Position(layout, rules, Tiles())
    for _turn in range(turns):
        rack = [
            Tile(str(rng.randrange(10)), Colour.WHITE),
            *drawn_rack(rng, rng.randint(4, 6), 0, rules.junior),
        ]
        if moves := moves_on_one_line(position, rack).moves:
            position = position.after(ALGORIX.rule(position, rng.choice(moves).placements))
    return position


def algorix_game(rng: Random, turns: int) -> list[list[Placement]]:
    """Best moves from one box, with jokers laid blank. A rack that can't play is exchanged."""
    bag = [tile for tile in ALGORIX.contents if isinstance(tile, TwoFaced)]
    rng.shuffle(bag)
    position, moves = Position(ALGORIX.layout, Rules(), Tiles()), []
    for _turn in range(turns):
        rack = bag[: position.rules.rack]
        found = find_moves(ALGORIX, position, [tile.on_rack for tile in rack], Search(math.inf, 1))
        if not found.moves:
            rng.shuffle(bag)
            continue
        move = []
        # Digits first: any tile of its colour will do for a sign.
        for placement in sorted(
            found.moves[0].placements, key=lambda p: p.piece not in [t.on_rack for t in rack]
        ):
            tile = next(tile for tile in rack if _shows(tile, placement.piece))
            rack.remove(tile)
            bag.remove(tile)
            move.append(replace(placement, piece=JOKER) if tile.on_rack == JOKER else placement)
        moves.append(move)
        position = position.after(ALGORIX.rule(position, move))
    return moves


def _shows(tile: TwoFaced, piece: Piece) -> bool:
    faces = (tile.digit, tile.sign)
    return (
        isinstance(piece, Tile)
        and piece.colour is tile.colour
        and (tile.digit is None or piece.face in faces)
    )


def hexaminos_solo(rng: Random, player: Player, turns: int | None = None) -> tuple[int, Position]:
    """The score and the table, once our tiles are all down or none in hand fits."""
    stock = [tile for tile in HEXAMINOS.contents if isinstance(tile, Hexagon)]
    rng.shuffle(stock)
    start = tuple(replace(placement, piece=stock.pop()) for placement in HEXAMINOS.layout.start)
    position, score = Position(Layout(start=start), Rules(), Tiles(start)), 0
    for _turn in range(len(stock) if turns is None else turns):
        hand = stock[: HEXAMINOS.rack_size(position.rules)]
        if not (moves := find_moves(HEXAMINOS, position, hand, Search(math.inf, None)).moves):
            break
        ruling = HEXAMINOS.rule(position, player(moves, rng).placements)
        position, score = position.after(ruling), score + ruling.score
        stock.remove(next(tile for tile in hand if ruling.placements[0].piece in turns_of(tile)))
    return score, position


def turns_of(tile: Hexagon) -> list[Hexagon]:
    return [Hexagon(tile.sides[turn:] + tile.sides[:turn]) for turn in range(len(tile.sides))]
