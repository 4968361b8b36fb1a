"""What our own fifty hexagons score in solo games, beside the rulebook's ranks from 200 to 700.

python -m tools.benchmarks.hexagon_set [GAMES]
"""

import statistics
import sys
from random import Random

from tools.self_play import HEXAMINOS, PLAYERS, hexaminos_solo


def main(games: int = 50) -> None:
    for name, player in PLAYERS.items():
        scores, tables = zip(*(hexaminos_solo(Random(seed), player) for seed in range(games)), strict=True)
        ranked = sum(200 <= score <= 700 for score in scores)
        finished = sum(len(table.tiles) == len(HEXAMINOS.contents) for table in tables)
        print(
            f"{name:<18} {min(scores)} to {max(scores)}, median {statistics.median(scores):.0f}; "
            f"{ranked} of {games} from 200 to 700; {finished} laid every tile",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
