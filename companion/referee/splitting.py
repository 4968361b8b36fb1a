"""Finds the moves among new tiles that were laid in more than one turn."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, islice, permutations

from companion.games.hints import find_moves
from companion.games.interface import Game
from companion.games.malformed import MalformedError
from companion.games.pieces import Cell, Placement
from companion.games.position import Position
from companion.games.ruling import Ruling, Verdict
from companion.games.search import Search
from companion.referee.comparison import one_by_one

_MOST_EQUATIONS_IN_A_MOVE = 4
_MOST_EQUATIONS = 8
_MOST_TO_ORDER = 3  # Tiles.
_MOST_POSITIONS = 20  # That one search goes through.

Placements = tuple[Placement, ...]


@dataclass(frozen=True)
class Gap:
    """What is known of the time between the last picture that was recorded and this one."""

    skipped: bool = False  # A picture is missing, or couldn't be used.
    laid: frozenset[Cell] = frozenset()  # The new tiles in that picture.
    hidden: frozenset[Cell] = frozenset()


def two_moves(game: Game, position: Position, placements: Placements) -> list[tuple[Placements, Placements]]:
    """Each way to lay these tiles as a legal move and then another, with the fewest equations first."""
    return _then_legal(game, position, _first_moves(game, position, placements))


def likeliest_moves(
    game: Game, position: Position, placements: Placements, gap: Gap
) -> tuple[list[Placements], bool]:
    """In a game of several tiles a move: the moves in order, and whether their number is in doubt."""
    if not placements:
        return [placements], False
    if game.rule(position, placements).verdict is Verdict.LEGAL:
        splits = two_moves(game, position, placements) if gap.skipped else []
        unseen = [(first, rest) for first, rest in splits if not _cells(rest) & gap.laid]
        shown = [[first, rest] for first, rest in unseen if gap.laid and not _cells(rest) & gap.hidden]
        return next(iter(shown), [placements]), bool(unseen)
    if moves := _legal_moves(game, position, placements, gap.laid):
        return moves, True
    too_many = len(placements) > game.most_tiles(position.rules)
    firsts = sorted(_first_moves(game, position, placements), key=lambda found: -len(found[0]))
    for first, rest, _ in sorted(firsts, key=lambda found: _cells(found[0]) != gap.laid):
        # The second is illegal. A long equation that is false only at its end is still one move.
        if _cells(first) == gap.laid or (too_many and len(game.rule(position, placements).equations) > 1):
            return [first, rest], True
    return [placements], too_many


def likeliest_order(game: Game, position: Position, placements: Placements, gap: Gap) -> Placements:
    """In a game of one tile a move. Players tend to lay a tile where it scores best, which is a hint."""

    def unlikeliness(order: Placements) -> tuple[int, bool, int]:
        now, illegal, forgone = position, 0, 0
        for placement in order:
            ruling = game.rule(now, (placement,))
            if ruling.verdict is not Verdict.LEGAL:
                illegal += 1
                continue
            with suppress(MalformedError):
                best = find_moves(game, now, [placement.piece], Search(float("inf"), most=1)).moves
                forgone += max((move.score for move in best), default=ruling.score) - ruling.score
            now = now.after(ruling)
        return illegal, bool(gap.laid) and order[0].cell not in gap.laid, forgone

    return (
        min(permutations(placements), key=unlikeliness) if len(placements) <= _MOST_TO_ORDER else placements
    )


def count_legal_moves(game: Game, position: Position, placements: Placements) -> int:
    """How many legal moves in a row lay just these tiles. 0 if there is no such way."""
    if game.most_tiles(position.rules) == 1:
        each = one_by_one(game, position, placements)
        return len(each) * all(ruling.verdict is Verdict.LEGAL for ruling in each)
    is_one = game.rule(position, placements).verdict is Verdict.LEGAL
    return 1 if is_one else len(_legal_moves(game, position, placements))


def _legal_moves(
    game: Game, position: Position, placements: Placements, early: frozenset[Cell] = frozenset()
) -> list[Placements]:
    """Two or more legal moves that lay all these tiles, or none. The `early` cells go first if they can."""
    tried: set[Placements] = set()

    def search(position: Position, tiles: Placements) -> Iterator[list[Placements]]:
        tried.add(tiles)
        firsts = sorted(_first_moves(game, position, tiles), key=lambda found: not _cells(found[0]) <= early)
        splits = _then_legal(game, position, firsts)
        yield from map(
            list, sorted(splits, key=lambda split: len(_cells(split[0]) ^ early)) if early else splits
        )
        for first, rest, ruling in firsts:
            if rest not in tried and len(tried) < _MOST_POSITIONS:
                yield from ([first, *later] for later in search(position.after(ruling), rest))

    return next(search(position, placements), [])


def _then_legal(
    game: Game, position: Position, firsts: Iterable[tuple[Placements, Placements, Ruling]]
) -> list[tuple[Placements, Placements]]:
    found = []
    for first, rest, ruling in firsts:
        if (second := game.rule(position.after(ruling), rest)).verdict is Verdict.LEGAL:
            found.append((len(ruling.equations) + len(second.equations), first, rest))
    return [(first, rest) for _, first, rest in sorted(found, key=lambda split: split[0])]


def _first_moves(
    game: Game, position: Position, placements: Placements
) -> Iterator[tuple[Placements, Placements, Ruling]]:
    """Each legal move made of some of these tiles, with the others and its ruling."""
    new, most = _cells(placements), game.most_tiles(position.rules)
    runs = [equation.cells for equation in islice(game.rule(position, placements).equations, _MOST_EQUATIONS)]
    whole = [
        new & frozenset().union(*chosen)
        for count in range(1, _MOST_EQUATIONS_IN_A_MOVE + 1)
        for chosen in combinations(runs, count)
    ]
    # The later move may have lengthened the earlier one's equation, at either end or both.
    parts = [new & frozenset(run[a:b]) for run in runs for a, b in combinations(range(len(run) + 1), 2)]
    for cells in dict.fromkeys((*whole, *parts, *(new - part for part in parts))):
        if 0 < len(cells) <= most and cells != new:
            first, rest = (
                tuple(p for p in placements if (p.cell in cells) is early) for early in (True, False)
            )
            if (ruling := game.rule(position, first)).verdict is Verdict.LEGAL:
                yield first, rest, ruling


def _cells(placements: Placements) -> frozenset[Cell]:
    return frozenset(placement.cell for placement in placements)
