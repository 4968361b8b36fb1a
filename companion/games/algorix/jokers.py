"""What the jokers can mean. Meanings are kept jointly: in `?+?=3`, one joker's face fixes the other's."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from string import digits

from companion.games.algorix.arithmetic import judge, operations_in_play
from companion.games.algorix.patterns import MOST_MEANINGS, Pattern, nearest_reading, true_readings
from companion.games.pieces import Cell, Colour, Tile
from companion.games.rules import Rules
from companion.games.ruling import Breach, Equation, Fault, Meanings, Rule

Run = tuple[Cell, ...]


def judge_runs(
    runs: Sequence[Run], tiles: Mapping[Cell, Tile], meanings: tuple[Meanings, ...], rules: Rules
) -> tuple[tuple[Equation, ...], tuple[Meanings, ...]]:
    """Each run's equation, and the meanings that make all the true ones true together."""
    narrowed = meanings
    misfits: dict[Run, Equation] = {}
    for run in runs:
        blanks = [index for index, cell in enumerate(run) if tiles[cell].face is None]
        if not blanks:
            continue
        pattern = tuple(tiles[cell].face or _faces_open(cell, meanings, rules) for cell in run)
        options = sorted("".join([text[index] for index in blanks]) for text in true_readings(pattern, rules))
        joined = _joined(narrowed, Meanings(tuple(run[index] for index in blanks), tuple(options)))
        if joined is None:
            misfits[run] = _misfit(run, tiles, pattern, rules)
        else:
            narrowed = joined
    example = {
        cell: face for group in narrowed for cell, face in zip(group.cells, group.options[0], strict=True)
    }
    equations = tuple(
        misfits.get(run) or judge("".join(tiles[cell].face or example[cell] for cell in run), rules, run)
        for run in runs
    )
    return equations, narrowed


def settle(meanings: tuple[Meanings, ...]) -> tuple[dict[Cell, Tile], tuple[Meanings, ...]]:
    """The jokers that have one meaning left, and the meanings of the others."""
    settled, still_open = {}, []
    for group in meanings:
        kept = [index for index, cell in enumerate(group.cells) if len(group.faces_at(cell)) > 1]
        for index, cell in enumerate(group.cells):
            if index not in kept:
                settled[cell] = Tile(group.options[0][index], Colour.JOKER)
        if len(kept) == len(group.cells):
            still_open.append(group)
        elif kept:
            options = tuple("".join([option[index] for index in kept]) for option in group.options)
            still_open.append(Meanings(tuple(group.cells[index] for index in kept), options))
    return settled, tuple(still_open)


def _faces_open(cell: Cell, meanings: tuple[Meanings, ...], rules: Rules) -> str:
    for group in meanings:
        if cell in group.cells:
            return "".join(sorted(group.faces_at(cell)))
    return digits + operations_in_play(rules) + "="


def _joined(meanings: tuple[Meanings, ...], new: Meanings) -> tuple[Meanings, ...] | None:
    """The meanings that also agree with `new`, or `None` if there are none."""
    apart = []
    for group in meanings:
        if set(group.cells).isdisjoint(new.cells):
            apart.append(group)
        else:
            new = _agreeing(group, new)
    return (*apart, new) if new.options else None


def _agreeing(first: Meanings, second: Meanings) -> Meanings:
    shared = [cell for cell in second.cells if cell in first.cells]
    in_first, in_second = ([group.cells.index(cell) for cell in shared] for group in (first, second))
    extra = [index for index in range(len(second.cells)) if index not in in_second]
    endings = defaultdict(list)
    for option in second.options:
        endings[tuple([option[i] for i in in_second])].append("".join([option[i] for i in extra]))
    options = (
        "".join(option) + ending
        for option in first.options
        for ending in endings[tuple([option[i] for i in in_first])]
    )
    cells = (*first.cells, *(second.cells[index] for index in extra))
    return Meanings(cells, tuple(islice(options, MOST_MEANINGS)))


def _misfit(run: Run, tiles: Mapping[Cell, Tile], pattern: Pattern, rules: Rules) -> Equation:
    text = "".join(tiles[cell].face or "?" for cell in run)
    breach = judge(nearest_reading(pattern, rules), rules, run).breach
    if breach is None or true_readings(pattern, rules):
        # True alone, but only with a meaning that another equation rules out.
        return Equation(run, text, Breach(Fault.FALSE_EQUATION, Rule.JOKER_KEEPS_MEANING, run))
    return Equation(run, text, breach, true_backwards=bool(true_readings(pattern[::-1], rules)))
