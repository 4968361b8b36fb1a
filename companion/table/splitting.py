"""Two moves that were seen as one, because nobody pressed the clock between them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from companion.games.pieces import Placement
from companion.games.position import Position
from companion.games.protocol import Game
from companion.games.ruling import Verdict
from companion.match.events import Edited, Moved
from companion.match.match import Match

_MOST_EQUATIONS = 6

Split = tuple[tuple[Placement, ...], tuple[Placement, ...]]


def splits(game: Game, position: Position, placements: tuple[Placement, ...]) -> Iterator[Split]:
    """Each way to lay these tiles as a legal move and then another, parted along their equations."""
    runs = [set(equation.cells) for equation in game.rule(position, placements).equations][:_MOST_EQUATIONS]
    for count in range(1, len(runs)):
        for chosen in combinations(runs, count):
            cells = set().union(*chosen)
            first, second = (
                tuple(p for p in placements if (p.cell in cells) is early) for early in (True, False)
            )
            ruling = game.rule(position, first)
            if ruling.verdict is Verdict.LEGAL is game.rule(position.after(ruling), second).verdict:
                yield first, second


def splits_of_last_move(match: Match) -> list[Split]:
    last = match.entries[-1] if match.entries else None
    if last is None or not isinstance(last.play, Moved):
        return []
    return list(splits(match.game, last.before.position, last.play.placements))


def split_last_move(match: Match, split: Split) -> None:
    last = match.entries[-1]
    assert isinstance(last.play, Moved)
    read = [question for question in last.questions if question in last.play.questions]
    first, second = (
        replace(
            last.play,
            placements=part,
            questions=tuple(q for q in read if set(q.cells) <= {p.cell for p in part}),
        )
        for part in split
    )
    match.record(Edited(last.index, first))
    match.record(second)
