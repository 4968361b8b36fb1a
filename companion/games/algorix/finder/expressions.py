"""The values that a rack can give to one side of an equation, such as `_3__`, where `_` is an empty square.

A `level` is a rank of precedence. An expression of one level holds only its signs and tighter ones, and the
last level holds only numbers.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from companion.games.algorix.arithmetic import operations_in_play
from companion.games.algorix.finder.rack import COSTS, Cost, Rack
from companion.games.rules import Order, Rules

BLANK = "_"

# Fractions are residues of this prime, which hash and multiply as fast as integers. Equal fractions have
# equal residues, and the sides of an equation of up to 26 tiles can't differ by a multiple of it.
PRIME = 2**89 - 1

Expression = tuple[int, Cost, str]  # Its value, the faces that it takes from the rack, and its text.
Split = tuple[str, list[tuple[str, Cost]], str]  # An operand, the signs that may follow it, and the other.


class Expressions:
    def __init__(self, rack: Rack, rules: Rules, check: Callable[[], None]) -> None:
        levels = ("+-", "x/") if rules.order is Order.PRECEDENCE else ("+-x/",)
        self.levels = ["".join(s for s in signs if s in operations_in_play(rules)) for signs in levels]
        self.size = 0  # How many are remembered.
        self.table = cache(self._table)
        self.by_value = cache(self._by_value)
        self._affordable = rack.losses
        self._digits = [(face, COSTS[face]) for face in rack.faces if face.isdigit()]
        self._signs = {
            signs: [(sign, COSTS[sign]) for sign in signs if sign in rack.faces]
            for signs in (*self.levels, "=")
        }
        self._check = check

    def forget(self) -> None:
        self.table.cache_clear()
        self.by_value.cache_clear()
        self.size = 0

    def splits(self, pattern: str, signs: str) -> Iterator[Split]:
        """Each place where the pattern can have one of these signs between two operands."""
        from_rack = [] if "=" in pattern else self._signs[signs]
        for at in range(1, len(pattern) - 1):
            slot = pattern[at]
            choices = from_rack if slot == BLANK else [(slot, 0)] if slot in signs else None
            if choices and pattern[at - 1] not in "+-x/=" and pattern[at + 1] not in "+-x/=":
                yield pattern[:at], choices, pattern[at + 1 :]

    def _by_value(self, level: int, pattern: str) -> dict[int, list[Expression]]:
        index = defaultdict(list)
        for expression in self.table(level, pattern):
            index[expression[0]].append(expression)
        return index

    def _table(self, level: int, pattern: str) -> list[Expression]:
        table = self._numbers(pattern) if level == len(self.levels) else self._operations(level, pattern)
        self.size += len(table)
        return table

    def _operations(self, level: int, pattern: str) -> list[Expression]:
        table, affordable = list(self.table(level + 1, pattern)), self._affordable
        for left, signs, right in self.splits(pattern, self.levels[level]):
            for sign, sign_cost in signs:
                self._check()
                endings = [
                    (*effect(sign, value), cost + sign_cost, sign + text)
                    for value, cost, text in self.table(level + 1, right)
                    if cost + sign_cost in affordable and (value or sign != "/")
                ]
                table += [
                    ((value * times + plus) % PRIME, cost + extra, text + ending)
                    for times, plus, extra, ending in endings
                    for value, cost, text in self.table(level, left)
                    if cost + extra in affordable
                ]
        return table

    def _numbers(self, pattern: str) -> list[Expression]:
        if not may_be_number(pattern):
            return []
        heads = self.table(len(self.levels), pattern[:-1]) if len(pattern) > 1 else [(0, 0, "")]
        return [
            ((value * 10 + int(digit)) % PRIME, cost + extra, text + digit)
            for digit, extra in (self._digits if pattern[-1] == BLANK else [(pattern[-1], 0)])
            for value, cost, text in heads
            if text != "0" and cost + extra in self._affordable
        ]


def may_be_number(pattern: str) -> bool:
    return pattern.replace(BLANK, "0").isdigit()


def effect(sign: str, operand: int) -> tuple[int, int]:
    """What a sign and its right operand multiply a value by, and what they then add to it."""
    if sign in "+-":
        return 1, operand if sign == "+" else -operand
    return operand if sign == "x" else inverse(operand), 0


@lru_cache(maxsize=2**14)
def inverse(value: int) -> int:
    return pow(value, -1, PRIME)
