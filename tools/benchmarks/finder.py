"""How long the ALGORIX finder takes, in processor time, beside a brute force that must agree with it.

python -m tools.benchmarks.finder [POSITIONS]
"""

import gc
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TypeVar

from companion.games.hints import find_moves
from companion.games.position import Position, Tiles
from companion.games.rules import Rules
from companion.games.search import USUAL_SECONDS, Search
from tools.brute_force import algorix_moves, on_one_line
from tools.self_play import ALGORIX, algorix_position, drawn_rack, moves_on_one_line

Result = TypeVar("Result")

_TURNS = 10
_RACKS = ((7, 0), (7, 1), (7, 2), (9, 0), (9, 2))  # Tiles, and how many of them are jokers.


def timed(action: Callable[[], Result]) -> tuple[Result, float]:
    gc.collect()  # Neither search should pay for the other's garbage.
    started = time.process_time()
    return action(), time.process_time() - started


def spread(times: Sequence[float]) -> str:
    return f"median {statistics.median(times):.3f} s, slowest {max(times):.3f} s"


def against_brute_force(positions: Sequence[Position], rng: Random) -> None:
    ours, theirs, moves = [], [], 0
    for position in positions:
        rack = drawn_rack(rng, 5)
        found, seconds = timed(partial(moves_on_one_line, position, rack))
        expected, baseline = timed(partial(algorix_moves, position, rack, on_one_line(position, len(rack))))
        if {frozenset(move.placements): move.score for move in found.moves} != expected:
            sys.exit(f"The finder and the brute force disagree on {rack}")
        ours.append(seconds)
        theirs.append(baseline)
        moves += len(expected)
    ratios = [baseline / seconds for baseline, seconds in zip(theirs, ours, strict=True)]
    print(f"5 tiles, every move on one line ({moves} in all, the same from both)")
    print(f"  finder       {spread(ours)}\n  brute force  {spread(theirs)}")
    print(
        f"  {sum(theirs) / sum(ours):.0f} times faster in all, {statistics.median(ratios):.0f} at the median"
    )


def every_move_on_one_line(positions: Sequence[Position], rng: Random) -> None:
    counts, times = [], []
    for position in positions:
        found, seconds = timed(partial(moves_on_one_line, position, drawn_rack(rng, 7)))
        counts.append(len(found.moves))
        times.append(seconds)
    print(f"7 tiles, every move on one line (median {statistics.median(counts):.0f} moves): {spread(times)}")


def best_moves(positions: Sequence[Position], rng: Random) -> None:
    for size, jokers in _RACKS:
        searches = (
            partial(
                find_moves, ALGORIX, position, drawn_rack(rng, size, jokers), Search(now=time.process_time)
            )
            for position in positions
        )
        founds, times = zip(*map(timed, searches), strict=True)
        proved = sum(found.exhaustive for found in founds)
        print(
            f"  {size} tiles, {jokers} jokers: {spread(times)}, {proved} of {len(founds)} exhaustive",
            flush=True,
        )


def main(count: int = 10) -> None:
    rng, rules = Random(0), Rules(rack=9)
    positions = [algorix_position(Random(seed), _TURNS, rules) for seed in range(count)]
    sizes = [len(position.tiles) for position in positions]
    print(f"{count} positions after {_TURNS} turns, with {min(sizes)} to {max(sizes)} tiles down")
    against_brute_force(positions, rng)
    every_move_on_one_line(positions, rng)
    print(f"The five best moves, on any number of lines, within {USUAL_SECONDS:g} s")
    best_moves(positions, rng)
    print("The same on an empty board")
    best_moves([Position(ALGORIX.layout, rules, Tiles())] * count, rng)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
