"""Whether a row of faces is a true equation, and the working that shows it."""

import operator
import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from companion.games.pieces import Cell
from companion.games.rules import Direction, Order, Rules
from companion.games.ruling import ArithmeticStep, Breach, Equation, Fault, Rule

OPERATIONS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "x": operator.mul,
    "/": operator.truediv,
}

_SIGN = re.compile(r"([-+x/])")
_SIGNS_BETWEEN_NUMBERS = re.compile(r"[0-9]+([-+x/=][0-9]+)*")
LEADING_ZERO = re.compile(r"(?<![0-9])0[0-9]")


def operations_in_play(rules: Rules) -> str:
    return "+" if rules.junior else "".join(OPERATIONS)


def judge(text: str, rules: Rules, cells: tuple[Cell, ...] = ()) -> Equation:
    """Judge faces such as `7x3=21`, which lie on `cells` if they lie anywhere."""
    forward = _read(text, rules, cells)
    if forward.breach is None:
        return forward
    backward = _read(text[::-1], rules, cells[::-1])
    if backward.breach is not None:
        return forward
    return replace(backward if rules.direction is Direction.EITHER else forward, true_backwards=True)


def rules_behind(equation: Equation, rules: Rules) -> list[Rule]:
    """The rulings and house rules without which this equation might have been judged otherwise."""
    cited = []
    if equation.true_backwards:
        cited.append(Rule.READ_EITHER_WAY if rules.direction is Direction.EITHER else Rule.READ_FORWARD)
    if equation.sides is not None:
        if re.search(r"[-+][0-9]+[x/]", equation.text):
            cited.append(Rule.PRECEDENCE if rules.order is Order.PRECEDENCE else Rule.LEFT_TO_RIGHT)
        results = [step.result for step in equation.steps if step.result is not None]
        if any(result < 0 or result.denominator > 1 for result in results):
            cited.append(Rule.EXACT_FRACTIONS)
    return cited


def _read(text: str, rules: Rules, cells: tuple[Cell, ...]) -> Equation:
    if broken := _broken_form(text, rules):
        return Equation(cells, text, Breach(Fault.NOT_AN_EQUATION, broken, cells))
    if LEADING_ZERO.search(text):
        return Equation(cells, text, Breach(Fault.LEADING_ZERO, Rule.NO_LEADING_ZERO, cells))
    steps: list[ArithmeticStep] = []
    try:
        left, right = (_work_out(side, rules.order, steps) for side in text.split("="))
    except ZeroDivisionError:
        breach = Breach(Fault.DIVISION_BY_ZERO, Rule.NO_DIVISION_BY_ZERO, cells)
        return Equation(cells, text, breach, tuple(steps))
    false = None if left == right else Breach(Fault.FALSE_EQUATION, Rule.EQUATION_TRUE, cells)
    return Equation(cells, text, false, tuple(steps), (left, right))


def _broken_form(text: str, rules: Rules) -> Rule | None:
    signs = set(_SIGN.findall(text))
    if "=" not in text:
        return Rule.EVERY_RUN if len(text) > 1 else Rule.EQUATION_FORM
    if text.count("=") > 1 or not signs:
        return Rule.EQUATION_FORM
    if not _SIGNS_BETWEEN_NUMBERS.fullmatch(text):
        return Rule.SIGN_BETWEEN_NUMBERS
    return None if signs <= set(operations_in_play(rules)) else Rule.ADDITIONS_ONLY


def _work_out(side: str, order: Order, steps: list[ArithmeticStep]) -> Fraction:
    """The value of one side. Each operation is added to `steps` as it is done."""
    parts = _SIGN.split(side)
    numbers, signs = [Fraction(int(number)) for number in parts[::2]], parts[1::2]
    while signs:
        urgent = (index for index, sign in enumerate(signs) if sign in "x/")
        at = next(urgent, 0) if order is Order.PRECEDENCE else 0
        left, sign, right = numbers[at], signs.pop(at), numbers.pop(at + 1)
        if sign == "/" and right == 0:
            steps.append(ArithmeticStep(left, sign, right, None))
            raise ZeroDivisionError
        numbers[at] = OPERATIONS[sign](left, right)
        steps.append(ArithmeticStep(left, sign, right, numbers[at]))
    return numbers[0]
