"""How long a ruling takes, as a share of a 60 Hz frame, and how scoring a file grows with its length.

python -m tools.benchmarks.rulings
"""

import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from companion.formats.moves_in import load_match
from companion.formats.moves_out import write_match
from companion.formats.tiles import write_placement
from companion.games.algorix.box import JOKER
from companion.games.algorix.game import WIDEST_BOARD
from companion.games.algorix.patterns import true_readings
from companion.games.pieces import (
    ACROSS,
    DOWN,
    SQUARE_STEPS,
    Cell,
    Hexagon,
    Layout,
    Placement,
    Side,
    Surface,
    Tile,
)
from companion.games.ruling import Verdict
from companion.match.events import PositionTaken
from companion.match.match import Match
from companion.match.setup import Setup
from companion.words import explain

FRAME = 1 / 60
_RED = Hexagon((Side("red", 3),) * 6)


def seconds(action: Callable[[], object], repeats: int) -> float:
    """The median of the processor's time, which other programs on the machine don't add to."""
    times = []
    for _ in range(repeats):
        true_readings.cache_clear()
        started = time.process_time()
        action()
        times.append(time.process_time() - started)
    return statistics.median(times)


def line(start: Cell, faces: str) -> list[Placement]:
    return [
        Placement(start.step(ACROSS, n), JOKER if face == "?" else Tile(face)) for n, face in enumerate(faces)
    ]


def crowded_game() -> tuple[Match, list[Placement]]:
    """A board with about as many tiles as the box holds, and a move that completes its last row."""
    tiles = [tile for row in range(0, 15, 2) for tile in line(Cell(0, row), "12x34+56=232x2")]
    match = Match(Setup("algorix"))
    match.record(PositionTaken(tuple(tiles[:-2])))
    return match, tiles[-2:]


def cases() -> Iterator[tuple[str, Match, list[Placement]]]:
    match, move = crowded_game()
    yield f"ALGORIX, {len(match.position.tiles)} tiles down", match, move
    for faces in ("1?+5=?7", "?x?=?", "????=56", "??x??=0", "0=??x??"):
        yield f"ALGORIX, {faces}", Match(Setup("algorix")), line(Cell(4, 7), faces)
    match = Match(Setup("hexaminos"))
    for q in range(2, 49):
        match.play([Placement(Cell(q, 0), _RED)])
    yield "HEXAMINOS, the 48th tile", match, [Placement(Cell(9, 1), _RED)]


def rule_and_explain(match: Match, move: list[Placement]) -> None:
    explain(match.try_move(move), match.game.surface)


def score_file(path: Path) -> None:
    json.dumps(write_match(load_match(path)))


def file_of_hexagons(folder: Path, moves: int) -> Path:
    """Every move is legal, so the position grows with the file."""
    tiles = [write_placement(Placement(Cell(q, 0), _RED), Surface.HEXAGONS) for q in range(moves + 2)]
    path = folder / f"{moves}.json"
    path.write_text(
        json.dumps({"game": "hexaminos", "start": tiles[:2], "moves": [{"tiles": [t]} for t in tiles[2:]]})
    )
    return path


def file_of_equations(folder: Path, moves: int) -> Path:
    """Legal moves on the widest board: `1x1=1` again and again, each from a digit of an earlier one."""
    corners = [Cell(WIDEST_BOARD // 2, WIDEST_BOARD // 2)]
    match = Match(Setup("algorix", layout=Layout(("." * WIDEST_BOARD,) * WIDEST_BOARD)))
    for corner in corners:
        for step in SQUARE_STEPS:
            cells = [corner.step(step, far) for far in range(5)]
            faces = "1x1=1" if step in (ACROSS, DOWN) else "1=1x1"
            move = [
                Placement(c, Tile(f))
                for c, f in zip(cells, faces, strict=True)
                if c not in match.position.tiles
            ]
            if len(match.entries) < moves and match.try_move(move).verdict is Verdict.LEGAL:
                match.play(move)
                corners += cells[2::2]
    path = folder / f"algorix-{moves}.json"
    path.write_text(json.dumps(write_match(match)))
    return path


def main() -> None:
    for name, match, move in cases():
        taken = seconds(partial(rule_and_explain, match, move), 21)
        print(f"{name:<28} {taken * 1000:6.2f} ms  {taken / FRAME:5.2f} of a frame")
    with tempfile.TemporaryDirectory() as folder:
        for file_of, moves in ((file_of_equations, 25), (file_of_hexagons, 48), (file_of_hexagons, 1000)):
            paths = [file_of(Path(folder), count) for count in (moves, 10 * moves)]
            # In turn and for equally long, so that a busy spell on the machine slows both alike.
            rounds = [
                (seconds(partial(score_file, paths[0]), 10), seconds(partial(score_file, paths[1]), 1))
                for _ in range(3)
            ]
            short, long = map(statistics.median, zip(*rounds, strict=True))
            times = f"{moves} moves in {short:.3f} s, {10 * moves} in {long:.3f} s"
            print(f"{file_of.__name__}: {times}, {long / short:.1f} times")


if __name__ == "__main__":
    main()
