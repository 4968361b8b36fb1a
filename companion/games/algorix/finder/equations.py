"""Every true equation that a rack can make of a pattern such as `__3____`, where `_` is an empty square.

The side with fewer blanks gives the goals: values that the other side must reach. That side is then undone
one operation at a time (if `x + 4` must be 9, `x` must be 5) until what is left is short enough to look up
in a table of values. Tables are shared by all patterns.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache

from companion.games.algorix.arithmetic import operations_in_play
from companion.games.algorix.finder.rack import COSTS, Cost, Rack
from companion.games.rules import Direction, Order, Rules

BLANK = "_"

# Fractions are residues of this prime, which hash and multiply as fast as integers. Equal fractions have
# equal residues, and the sides of an equation of up to 26 tiles can't differ by a multiple of it.
_PRIME = 2**89 - 1
_MOST_REMEMBERED = 1_000_000  # Expressions and equations, at about 200 bytes each.

Expression = tuple[int, Cost, str]  # Its value, the faces that it takes from the rack, and its text.
Goal = tuple[int, Cost, str, str]  # The value wanted, the cost so far, and the text before and after the gap.
Solutions = dict[Cost, list[str]]


class Solver:
    """A `level` is a rank of precedence. An expression of one level has only its signs and tighter ones."""

    def __init__(self, rack: Rack, rules: Rules, check: Callable[[], None]) -> None:
        levels = ("+-", "x/") if rules.order is Order.PRECEDENCE else ("+-x/",)
        self._levels = ["".join(s for s in signs if s in operations_in_play(rules)) for signs in levels]
        self._either_way = rules.direction is Direction.EITHER
        self._faces = rack.faces
        self._affordable = rack.losses
        self._check = check
        self._tables: dict[tuple[int, str], list[Expression]] = {}
        self._indexes: dict[tuple[int, str], dict[int, list[Expression]]] = {}
        self._solutions: dict[str, Solutions] = {}
        self._remembered = 0

    def solutions(self, pattern: str) -> Solutions:
        """The texts that are true under the rules, by what they take from the rack."""
        if pattern not in self._solutions:
            if self._remembered > _MOST_REMEMBERED:
                self._tables, self._indexes, self._solutions, self._remembered = {}, {}, {}, 0
            texts = {text: cost for cost, text in self._true_forward(pattern)}
            if self._either_way:
                texts |= {text[::-1]: cost for cost, text in self._true_forward(pattern[::-1])}
            by_cost = defaultdict(list)
            for text, cost in texts.items():
                if not text.replace("=", "").isdigit():
                    by_cost[cost].append(text)
            self._solutions[pattern] = dict(by_cost)
            self._remembered += len(texts)
        return self._solutions[pattern]

    def _true_forward(self, pattern: str) -> Iterator[tuple[Cost, str]]:
        for left, _sign, extra, right in self._splits(pattern, "="):
            if left.count(BLANK) <= right.count(BLANK):
                goals = [(value, cost + extra, text + "=", "") for value, cost, text in self._table(0, left)]
                unknown = right
            else:
                goals = [(value, cost + extra, "", "=" + text) for value, cost, text in self._table(0, right)]
                unknown = left
            goals = [goal for goal in goals if goal[1] in self._affordable]
            yield from self._reach(0, unknown, goals, pattern.count(BLANK))

    def _splits(self, pattern: str, signs: str) -> Iterator[tuple[str, str, Cost, str]]:
        """Each way to read the pattern as one of these signs between two operands."""
        for at in range(1, len(pattern) - 1):
            if pattern[at - 1] in "+-x/=" or pattern[at + 1] in "+-x/=":
                continue
            left, right = pattern[:at], pattern[at + 1 :]
            if pattern[at] in signs:
                yield left, pattern[at], 0, right
            elif pattern[at] == BLANK and "=" not in pattern:
                yield from ((left, sign, COSTS[sign], right) for sign in signs if sign in self._faces)

    def _reach(self, level: int, pattern: str, goals: list[Goal], blanks: int) -> Iterator[tuple[Cost, str]]:
        """The equations, of `blanks` new tiles in all, in which the pattern meets one of the goals."""
        if not goals:
            return
        self._check()
        if 2 * pattern.count(BLANK) <= blanks:
            index, affordable = self._index(level, pattern), self._affordable
            yield from [
                (cost + spent, before + text + after)
                for wanted, spent, before, after in goals
                if wanted in index
                for _value, cost, text in index[wanted]
                if cost + spent in affordable
            ]
        elif level == len(self._levels):
            yield from self._spell(pattern, goals)
        else:
            yield from self._reach(level + 1, pattern, goals, blanks)
            for left, sign, extra, right in self._splits(pattern, self._levels[level]):
                if left.count(BLANK) >= right.count(BLANK):
                    gap = level, left
                    known = [(v, c + extra, "", sign + text) for v, c, text in self._table(level + 1, right)]
                else:
                    gap = level + 1, right
                    known = [(v, c + extra, text + sign, "") for v, c, text in self._table(level, left)]
                yield from self._reach(*gap, self._undone(goals, sign, known), blanks)
                if sign in "x/":
                    yield from self._zeroed(*gap, goals, sign, known)

    def _undone(self, goals: list[Goal], sign: str, known: list[Goal]) -> list[Goal]:
        """The goals for one operand, given each value of the other with its text beside the gap."""
        if not known:
            return []
        gap_is_first, affordable = not known[0][2], self._affordable
        if sign == "/" and not gap_is_first:
            # If k ÷ x = g, then x = (1 ÷ g) × k.
            goals = [
                (_inverse(wanted), cost, before, after) for wanted, cost, before, after in goals if wanted
            ]
        undone: list[Goal] = []
        for value, extra, head, tail in known:
            if extra not in affordable or (value == 0 and sign in "x/"):
                continue
            self._check()
            times, plus = (-1, value) if sign == "-" and not gap_is_first else _effect(_OPPOSITE[sign], value)
            undone += [
                ((wanted * times + plus) % _PRIME, cost + extra, before + head, tail + after)
                for wanted, cost, before, after in goals
                if cost + extra in affordable
            ]
        return undone

    def _zeroed(
        self, level: int, pattern: str, goals: list[Goal], sign: str, known: list[Goal]
    ) -> Iterator[tuple[Cost, str]]:
        """`x × 0`, `0 × x` and `0 ÷ x` can't be undone: they meet a goal of 0 whatever x is."""
        affordable = self._affordable
        for value, extra, head, tail in known:
            if value or (sign == "/" and tail):
                continue
            for wanted, spent, before, after in goals:
                if wanted == 0 and spent + extra in affordable:
                    self._check()
                    yield from (
                        (cost + spent + extra, before + head + text + tail + after)
                        for operand, cost, text in self._table(level, pattern)
                        if cost + spent + extra in affordable and (operand or sign == "x")
                    )

    def _spell(self, pattern: str, goals: list[Goal]) -> Iterator[tuple[Cost, str]]:
        """A long number needs no table: the goal gives its digits."""
        least, beyond = 10 ** (len(pattern) - 1) * (len(pattern) > 1), 10 ** len(pattern)
        for wanted, cost, before, after in goals:
            if least <= wanted < beyond:
                slots = list(zip(pattern, str(wanted), strict=True))
                cost += sum(COSTS[digit] for slot, digit in slots if slot == BLANK)
                if cost in self._affordable and all(slot in (BLANK, digit) for slot, digit in slots):
                    yield cost, f"{before}{wanted}{after}"

    def _index(self, level: int, pattern: str) -> dict[int, list[Expression]]:
        if (level, pattern) not in self._indexes:
            index = defaultdict(list)
            for expression in self._table(level, pattern):
                index[expression[0]].append(expression)
            self._indexes[level, pattern] = index
        return self._indexes[level, pattern]

    def _table(self, level: int, pattern: str) -> list[Expression]:
        if (level, pattern) not in self._tables:
            table = self._numbers(pattern) if level == len(self._levels) else self._operations(level, pattern)
            self._tables[level, pattern] = table
            self._remembered += len(table)
        return self._tables[level, pattern]

    def _operations(self, level: int, pattern: str) -> list[Expression]:
        table, affordable = list(self._table(level + 1, pattern)), self._affordable
        for left, sign, sign_cost, right in self._splits(pattern, self._levels[level]):
            for operand, operand_cost, operand_text in self._table(level + 1, right):
                if operand or sign != "/":
                    self._check()
                    times, plus = _effect(sign, operand)
                    extra, tail = sign_cost + operand_cost, sign + operand_text
                    table += [
                        ((value * times + plus) % _PRIME, cost + extra, text + tail)
                        for value, cost, text in self._table(level, left)
                        if cost + extra in affordable
                    ]
        return table

    def _numbers(self, pattern: str) -> list[Expression]:
        if not pattern.replace(BLANK, "0").isdigit():
            return []
        heads = self._table(len(self._levels), pattern[:-1]) if len(pattern) > 1 else [(0, 0, "")]
        last = (
            [(f, COSTS[f]) for f in self._faces if f.isdigit()]
            if pattern[-1] == BLANK
            else [(pattern[-1], 0)]
        )
        return [
            ((value * 10 + int(digit)) % _PRIME, cost + extra, text + digit)
            for digit, extra in last
            for value, cost, text in heads
            if text != "0" and cost + extra in self._affordable
        ]


_OPPOSITE = {"+": "-", "-": "+", "x": "/", "/": "x"}


def _effect(sign: str, operand: int) -> tuple[int, int]:
    """What the sign and its right operand multiply a value by, and what they add to it."""
    if sign in "+-":
        return 1, operand if sign == "+" else -operand
    return operand if sign == "x" else _inverse(operand), 0


@lru_cache(maxsize=2**14)
def _inverse(value: int) -> int:
    return pow(value, -1, _PRIME)
