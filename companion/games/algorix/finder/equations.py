"""Every true equation that a rack can make of a pattern such as `__3____`.

The side with fewer blanks gives the goals: values that the other side must reach. That side is then undone
one operation at a time (if `x + 4` must be 9, `x` must be 5) until what is left is short enough to look up
in a table of values.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import cache

from companion.games.algorix.finder.expressions import (
    BLANK,
    PRIME,
    Expressions,
    Split,
    effect,
    inverse,
    may_be_number,
)
from companion.games.algorix.finder.rack import COSTS, Cost, Rack
from companion.games.rules import Direction, Rules

_MOST_REMEMBERED = 1_000_000  # Expressions and equations, at about 200 bytes each.
_OPPOSITE = {"+": "-", "-": "+", "x": "/", "/": "x"}

Goal = tuple[int, Cost, str, str]  # The value wanted, the cost so far, and the text before and after the gap.
Step = tuple[int, int, Cost, str, str]  # What to multiply a goal by and add to it, then as in a goal.
Written = tuple[Cost, str]
Solutions = dict[Cost, list[str]]


@dataclass(frozen=True)
class _Undoing:
    """How goals for an operation become goals for its longer operand, for each value of the shorter."""

    level: int
    gap: str
    steps: list[Step]
    divisions: list[Step]  # If k ÷ x = g, then x = (1 ÷ g) × k: these apply to a goal's inverse.
    zeros: list[tuple[Cost, str, str]]  # `x × 0`, `0 × x` and `0 ÷ x` are 0 whatever x is.


class Solver:
    def __init__(self, rack: Rack, rules: Rules, check: Callable[[], None]) -> None:
        self._rack = rack
        self._rules = rules
        self._check = check
        self._expressions = Expressions(rack, rules, check)
        self._balanced = cache(self._balance)
        self._undoings = cache(self._ways_to_undo)
        self._solutions: dict[str, Solutions] = {}
        self._texts = 0

    def solutions(self, pattern: str) -> Solutions:
        """The texts that are true under the rules, by what they take from the rack."""
        if pattern not in self._solutions:
            if self._expressions.size + self._texts > _MOST_REMEMBERED:
                self._forget()
            texts = {text: cost for cost, text in self._true_forward(pattern)}
            if self._rules.direction is Direction.EITHER:
                texts |= {text[::-1]: cost for cost, text in self._true_forward(pattern[::-1])}
            by_cost = defaultdict(list)
            for text, cost in texts.items():
                by_cost[cost].append(text)
            self._solutions[pattern] = by_cost
            self._texts += len(texts)
        return self._solutions[pattern]

    def _forget(self) -> None:
        self._expressions.forget()
        self._balanced.cache_clear()
        self._undoings.cache_clear()
        self._solutions, self._texts = {}, 0

    def _true_forward(self, pattern: str) -> Iterator[Written]:
        for left, [(_sign, extra)], right in self._expressions.splits(pattern, "="):
            # Another pattern often has the same two sides the other way round.
            if (left.count(BLANK), left) <= (right.count(BLANK), right):
                yield from self._balanced(left, right, extra)
            else:
                for cost, text in self._balanced(right, left, extra):
                    yield cost, "".join(reversed(text.partition("=")))

    def _balance(self, known: str, gap: str, extra: Cost) -> list[Written]:
        """`extra` is what the `=` between the sides costs."""
        sides = self._expressions.table(0, known)
        goals = [(value, cost + extra, text + "=", "") for value, cost, text in sides]
        found = self._reach(0, gap, goals, ((known + gap).count(BLANK) + bool(extra)) // 2)
        return [(cost, text) for cost, text in found if not text.replace("=", "").isdigit()]

    def _reach(self, level: int, gap: str, goals: list[Goal], short: int) -> list[Written]:
        """The equations in which the gap meets a goal. A gap of up to `short` blanks is looked up."""
        if not goals:
            return []
        if gap.count(BLANK) <= short:
            return self._looked_up(level, gap, goals)
        self._check()
        found = list(self._spelt(gap, goals))
        for undoing in self._undoings(level, gap):
            is_short = undoing.gap.count(BLANK) <= short
            reachable = self._expressions.by_value(undoing.level, undoing.gap) if is_short else None
            nearer = self._undone(goals, undoing.steps, reachable)
            if undoing.divisions:
                inverses = [
                    (inverse(wanted), cost, before, after) for wanted, cost, before, after in goals if wanted
                ]
                nearer += self._undone(inverses, undoing.divisions, reachable)
            found += self._reach(undoing.level, undoing.gap, nearer, short)
            if undoing.zeros:
                found += self._zeroed(undoing, goals)
        return found

    def _undone(self, goals: list[Goal], steps: list[Step], reachable: Container[int] | None) -> list[Goal]:
        affordable = self._rack.losses
        return [
            (value, cost + extra, before + head, tail + after)
            for wanted, cost, before, after in goals
            if cost in affordable
            for times, plus, extra, head, tail in steps
            if cost + extra in affordable
            for value in [(wanted * times + plus) % PRIME]
            if reachable is None or value in reachable
        ]

    def _looked_up(self, level: int, gap: str, goals: list[Goal]) -> list[Written]:
        by_value, affordable = self._expressions.by_value(level, gap), self._rack.losses
        return [
            (cost + spent, before + text + after)
            for wanted, spent, before, after in goals
            if wanted in by_value
            for _value, cost, text in by_value[wanted]
            if cost + spent in affordable
        ]

    def _spelt(self, gap: str, goals: list[Goal]) -> Iterator[Written]:
        """A long number needs no table: the goal gives its digits."""
        least, beyond = 10 ** (len(gap) - 1) * (len(gap) > 1), 10 ** len(gap)
        for wanted, cost, before, after in goals if may_be_number(gap) else ():
            if least <= wanted < beyond:
                slots = list(zip(gap, str(wanted), strict=True))
                cost += sum(COSTS[digit] for slot, digit in slots if slot == BLANK)
                if cost in self._rack.losses and all(slot in (BLANK, digit) for slot, digit in slots):
                    yield cost, f"{before}{wanted}{after}"

    def _zeroed(self, undoing: _Undoing, goals: list[Goal]) -> Iterator[Written]:
        affordable = self._rack.losses
        for _wanted, spent, before, after in [goal for goal in goals if goal[0] == 0]:
            for extra, head, tail in undoing.zeros:
                if spent + extra in affordable:
                    self._check()
                    yield from [
                        (cost + spent + extra, before + head + text + tail + after)
                        for value, cost, text in self._expressions.table(undoing.level, undoing.gap)
                        if cost + spent + extra in affordable and (value or not head.endswith("/"))
                    ]

    def _ways_to_undo(self, level: int, pattern: str) -> list[_Undoing]:
        """One for each place where the last operation to be done can stand."""
        levels = self._expressions.levels
        undoings = (
            self._undoing(rank, split)
            for rank in range(level, len(levels))
            for split in self._expressions.splits(pattern, levels[rank])
        )
        return [undoing for undoing in undoings if undoing.steps or undoing.divisions or undoing.zeros]

    def _undoing(self, level: int, split: Split) -> _Undoing:
        left, signs, right = split
        gap_is_first = left.count(BLANK) >= right.count(BLANK)
        gap, known = (
            ((level, left), (level + 1, right)) if gap_is_first else ((level + 1, right), (level, left))
        )
        undoing = _Undoing(*gap, [], [], [])
        for sign, sign_cost in signs:
            for value, cost, text in self._expressions.table(*known):
                if (cost := cost + sign_cost) not in self._rack.losses:
                    continue
                head, tail = ("", sign + text) if gap_is_first else (text + sign, "")
                if value == 0 and sign in "x/":
                    if sign == "x" or not gap_is_first:
                        undoing.zeros.append((cost, head, tail))
                elif gap_is_first or sign in "+x":
                    undoing.steps.append((*effect(_OPPOSITE[sign], value), cost, head, tail))
                elif sign == "-":
                    undoing.steps.append((-1, value, cost, head, tail))
                else:
                    undoing.divisions.append((value, 0, cost, head, tail))
        return undoing
