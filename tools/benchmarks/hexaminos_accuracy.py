"""Referee rendered games of HEXAMINOS on invented boxes, in fonts that the digit reader has never seen.

python -m tools.benchmarks.hexaminos_accuracy CACHE --first-seed 9100 --games 10
"""

import json
from collections import Counter
from dataclasses import dataclass
from itertools import permutations, product
from pathlib import Path
from typing import Any

import click

from calibration.lattice.geometry import Axial, turned_cell
from calibration.pictures import photos_in
from companion.cli.photo_scoring import play_pictures
from companion.games.pieces import WHITE_SIDE, Hexagon, Placement
from companion.games.questions import Doubt
from companion.inputs.attempt import Job
from companion.match.events import Moved
from companion.match.setup import Setup
from companion.match.sheet import Entry
from companion.match.view import MatchView
from companion.referee.referee import Referee
from tools.render.fonts import bundled_fonts, held_out_fonts
from tools.render.hexagons.folders import seeded_game

Json = dict[str, Any]
SUMMARY = (
    "{0[right]}/{0[moves]} right, {0[silent]} silently wrong, {0[asked]} asked "
    "({0[six-or-nine]} about a 6 or 9), {0[caught]}/{0[mismatches]} mismatches caught, {0[refused]} refused"
)


@dataclass(frozen=True)
class Axes:
    """From the reader's cells and sides to the truth's."""

    sixths: int
    shift: Axial

    def tile(self, placement: Placement) -> tuple[Axial, list[tuple[str, int]]]:
        assert isinstance(placement.piece, Hexagon)
        q, r = turned_cell(placement.cell, self.sixths)
        sides = [placement.piece.sides[(k - self.sixths) % 6] for k in range(6)]
        return (q + self.shift[0], r + self.shift[1]), [(side.colour, side.digit) for side in sides]


def grade(truth_file: Path) -> Counter[str]:
    """Referee the folder beside a file of truth, as `score` does."""
    folder = truth_file.with_suffix("")
    attempt = play_pictures([folder], Job(lambda: Referee.start(Setup("hexaminos"))))
    match, photos = attempt.referee.match, photos_in(folder)
    for warning in attempt.warnings:
        click.echo(f"  {warning.source}: {warning.text}")
    read = [[entry for entry in _moves(match) if _source(entry) == photo.name] for photo in photos[1:]]
    return _tally(json.loads(truth_file.read_text()), match, read)


def compared(truth: Json, match: MatchView) -> Counter[str]:
    """Pair a match's moves with the truth's in order. One that was invented counts as silently wrong."""
    moves, count = _moves(match), len(truth["moves"])
    tally = _tally(truth, match, [moves[n : n + 1] for n in range(count)])
    return tally + Counter(silent=len(moves[count:]))


def _moves(match: MatchView) -> list[Entry]:
    return [entry for entry in match.entries if isinstance(entry.play, Moved)]


def _source(entry: Entry) -> str:
    assert isinstance(entry.play, Moved)
    return entry.play.source


def _tally(truth: Json, match: MatchView, read: list[list[Entry]]) -> Counter[str]:
    """A move is right when its verdict, score, cell and all six colours and digits are."""
    axes = _axes(match.layout.start, truth["start"])
    names = _colour_names(axes, read, truth["moves"])
    tally: Counter[str] = Counter()
    for number, (entries, wanted) in enumerate(zip(read, truth["moves"], strict=True), 1):
        doubts = {question.doubt for entry in entries for question in entry.questions}
        right = len(entries) == 1 and _agrees(axes, names, entries[0], wanted)
        doubts -= {Doubt.PASS_OR_SAME_TURN} if right else set()
        mismatch = wanted["verdict"] == "illegal"
        facts = {
            "moves": True,
            "right": right,
            "asked": bool(doubts),
            "six-or-nine": doubts == {Doubt.SIX_OR_NINE},
            "silent": bool(entries) and not right and not doubts,
            "refused": not entries,
            "mismatches": mismatch,
            "caught": mismatch and any(entry.verdict == "illegal" for entry in entries),
        }
        tally.update(fact for fact, holds in facts.items() if holds)
        if facts["silent"]:
            click.echo(f"  move {number} is silently wrong")
    return tally


def _axes(start: tuple[Placement, ...], truth: list[Json]) -> Axes:
    def agreement(axes: Axes) -> int:
        tiles = dict(map(axes.tile, start))
        pairs = (zip(tiles.get(tuple(tile["cell"]), []), tile["sides"], strict=False) for tile in truth)
        return sum(1 + (digit == side["digit"]) for sides in pairs for (_, digit), side in sides)

    options = []
    for sixths, (first, _) in product(range(6), permutations(truth)):
        q, r = turned_cell(start[0].cell, sixths)
        options.append(Axes(sixths, (first["cell"][0] - q, first["cell"][1] - r)))
    return max(options, key=agreement)


def _colour_names(axes: Axes, read: list[list[Entry]], truth: list[Json]) -> dict[str, str]:
    """Pair the reader's names with the truth's, one to one. Only white must be called what it is."""
    pairs: Counter[tuple[str, str]] = Counter()
    for entries, wanted in zip(read, truth, strict=True):
        for placement, tile in product((p for entry in entries for p in entry.placements), wanted["tiles"]):
            sides = zip(axes.tile(placement)[1], tile["sides"], strict=True)
            pairs.update((colour, side["colour"]) for (colour, _), side in sides)
    names = {WHITE_SIDE: WHITE_SIDE}
    for (given, true), _ in pairs.most_common():
        if given not in names and true not in names.values():
            names[given] = true
    return names


def _agrees(axes: Axes, names: dict[str, str], entry: Entry, wanted: Json) -> bool:
    tiles = [
        {
            "cell": list(cell),
            "sides": [{"colour": names.get(colour), "digit": digit} for colour, digit in sides],
        }
        for cell, sides in map(axes.tile, entry.placements)
    ]
    return (entry.verdict, entry.score, tiles) == (wanted["verdict"], wanted["score"], wanted["tiles"])


@click.command()
@click.argument("cache", type=click.Path(path_type=Path))
@click.option("--first-seed", default=9100)
@click.option("--games", default=10)
@click.option("--tiles", default=48, help="How many are laid in each game.")
@click.option("--bundled-fonts", "bundled", is_flag=True, help="In place of those kept out of training.")
@click.option("--outlined", is_flag=True, help="Print each digit with an outline.")
def main(cache: Path, first_seed: int, games: int, tiles: int, bundled: bool, outlined: bool) -> None:
    total: Counter[str] = Counter()
    for seed in range(first_seed, first_seed + games):
        truth = seeded_game(cache, seed, bundled_fonts() if bundled else held_out_fonts(), tiles, outlined)
        tally = grade(truth)
        click.echo(f"{seed} ({json.loads(truth.read_text())['scene']}): {SUMMARY.format(tally)}")
        total += tally
    click.echo(SUMMARY.format(total))


if __name__ == "__main__":
    main()
