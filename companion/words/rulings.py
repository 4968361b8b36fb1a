"""A ruling, explained: what was read, the arithmetic, each tile's points and the rules behind it."""

from dataclasses import dataclass
from fractions import Fraction

from companion.games.cells import cell_name
from companion.games.pieces import Cell, Colour, Surface
from companion.games.ruling import (
    ArithmeticStep,
    Contact,
    Equation,
    Fault,
    Points,
    Rule,
    Ruling,
    Surplus,
    Verdict,
)
from companion.words.language import _, later, ngettext
from companion.words.pieces import colour_text, equation_text, face_text, number_text, piece_text, side_text
from companion.words.rulebook import citation, labelled

_MOST_CELLS_NAMED = 9

_VERDICTS = {Verdict.LEGAL: later("Legal"), Verdict.ILLEGAL: later("Illegal"), Verdict.PASS: later("Pass")}

_FAULTS = {
    Fault.OFF_BOARD: later("off the board"),
    Fault.OCCUPIED: later("already taken"),
    Fault.TOO_MANY_TILES: later("too many tiles"),
    Fault.OFF_CENTRE: later("misses the centre square"),
    Fault.NOT_CONNECTED: later("not connected"),
    Fault.NOT_AN_EQUATION: later("not an equation"),
    Fault.LEADING_ZERO: later("leading zero"),
    Fault.DIVISION_BY_ZERO: later("division by zero"),
    Fault.FALSE_EQUATION: later("false equation"),
    Fault.COLOUR_MISMATCH: later("the colours don't match"),
}


@dataclass(frozen=True)
class Finding:
    """One equation, contact or misplacement, and the working behind it."""

    text: str
    holds: bool
    cells: tuple[Cell, ...]
    steps: tuple[str, ...] = ()


@dataclass(frozen=True)
class Explanation:
    headline: str
    findings: tuple[Finding, ...]
    points: str  # Tile by tile. Empty unless the move scores.
    rules: tuple[str, ...]  # Each begins with whose rule it is.
    warnings: tuple[str, ...]

    @property
    def lines(self) -> tuple[str, ...]:
        """All but the headline, with the working indented."""
        found = (line for f in self.findings for line in (f.text, *(f"  {step}" for step in f.steps)))
        return tuple(filter(None, (*found, self.points, *self.rules, *self.warnings)))


def verdict_text(verdict: Verdict) -> str:
    return _(_VERDICTS[verdict])


def fault_text(fault: Fault) -> str:
    return _(_FAULTS[fault])


def points_text(points: int) -> str:
    return ngettext("{count} point", "{count} points", points).format(count=number_text(points))


def cells_text(cells: tuple[Cell, ...], surface: Surface) -> str:
    names = [cell_name(cell, surface) for cell in cells[:_MOST_CELLS_NAMED]]
    return ", ".join(names + ["…"] * (len(cells) > _MOST_CELLS_NAMED))


def headline(ruling: Ruling) -> str:
    if ruling.verdict is Verdict.PASS:
        return verdict_text(ruling.verdict)
    detail = ", ".join(map(fault_text, ruling.faults)) or points_text(ruling.score)
    return labelled(verdict_text(ruling.verdict), detail)


def explain(ruling: Ruling, surface: Surface = Surface.SQUARES) -> Explanation:
    findings = (
        *misplacements(ruling, surface),
        *map(equation_finding, ruling.equations),
        *map(_contact, ruling.contacts),
    )
    rules: tuple[Rule, ...] = (*(breach.rule for breach in ruling.breaches), *ruling.cited)
    return Explanation(
        headline(ruling),
        findings,
        _sum_of_points(ruling) if ruling.verdict is Verdict.LEGAL and ruling.points else "",
        tuple(map(citation, dict.fromkeys(rules))),
        tuple(map(_warning, ruling.warnings)),
    )


def misplacements(ruling: Ruling, surface: Surface) -> list[Finding]:
    """The faults that belong to no equation or contact."""
    shown = {equation.breach for equation in ruling.equations}
    others = (b for b in ruling.breaches if b not in shown and b.fault is not Fault.COLOUR_MISMATCH)
    return [
        Finding(labelled(cells_text(b.cells, surface), fault_text(b.fault)), False, b.cells) for b in others
    ]


def ends_text(cells: tuple[Cell, ...]) -> str:
    return "-".join(map(cell_name, dict.fromkeys((cells[0], cells[-1]))))


def equation_finding(equation: Equation) -> Finding:
    written = equation_text(equation.text)
    if equation.cells:
        written = f"{ends_text(equation.cells)}  {written}"
    steps = list(map(_step, equation.steps))
    if equation.breach is None:
        verdict = _("true, read backwards") if equation.true_backwards else _("true")
        # A lone step would only repeat the equation.
        return Finding(
            labelled(written, verdict), True, equation.cells, tuple(steps) if len(steps) > 1 else ()
        )
    if equation.sides:
        left, right = map(number_text, equation.sides)
        steps.append(_("{left} is not {right}").format(left=left, right=right))
    elif equation.breach.fault is Fault.FALSE_EQUATION and not steps and "?" in equation.text:
        steps.append(_("nothing that the ? can stand for makes it true"))
    if equation.true_backwards:
        steps.append(
            _("it would be true backwards: {equation}").format(equation=equation_text(equation.text[::-1]))
        )
    return Finding(labelled(written, fault_text(equation.breach.fault)), False, equation.cells, tuple(steps))


def _step(step: ArithmeticStep) -> str:
    operation = f"{_operand(step.left)} {face_text(step.sign)} {_operand(step.right)}"
    if step.result is None:
        return _("{operation} has no value").format(operation=operation)
    return f"{operation} = {number_text(step.result)}"


def _operand(number: Fraction) -> str:
    return number_text(number) if number >= 0 and number.denominator == 1 else f"({number_text(number)})"


def _contact(contact: Contact) -> Finding:
    first, second = (cell_name(cell, Surface.HEXAGONS) for cell in contact.cells)
    touching = _("{side} at {cell} against {other_side} at {other_cell}").format(
        side=side_text(contact.sides[0]),
        cell=first,
        other_side=side_text(contact.sides[1]),
        other_cell=second,
    )
    return contact_finding(contact, touching)


def contact_finding(contact: Contact, touching: str) -> Finding:
    """`touching` says which sides they are."""
    outcome = points_text(contact.points) if contact.matches else fault_text(Fault.COLOUR_MISMATCH)
    return Finding(labelled(touching, outcome), contact.matches, contact.cells)


def _sum_of_points(ruling: Ruling) -> str:
    if ruling.contacts:
        terms = [str(side.digit) for contact in ruling.contacts for side in contact.sides]
    else:
        terms = list(map(_term, ruling.points))
    total = "" if terms == [str(ruling.score)] else f" = {ruling.score}"
    return labelled(_("Points"), " + ".join(terms) + total)


def _term(points: Points) -> str:
    """A digit speaks for itself. Any other tile is shown beside what it scores."""
    term = str(points.value) if points.times == 1 else f"{points.value}×{points.times}"
    return term if points.label == str(points.value) else f"{term} [{face_text(points.label)}]"


def _warning(surplus: Surplus) -> str:
    tile = surplus.tile
    if tile is None:
        kind = _("tiles")
    elif tile.face is None and tile.colour is not None:
        kind = (
            _("jokers")
            if tile.colour is Colour.JOKER
            else _("{colour} tiles").format(colour=colour_text(tile.colour))
        )
    else:
        kind = piece_text(tile)
    return _("Check the tiles ({kind}): {on_table} on the table, and the box holds {in_box}.").format(
        kind=kind, on_table=surplus.on_table, in_box=surplus.in_box
    )
