"""Numbers, times and rulings in the short form that screens and pages use."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from companion.games.pieces import Cell, Piece, Side, Surface
from companion.games.ruling import Contact, Equation, Fault, Ruling
from companion.match.events import MoveSplit
from companion.match.sheet import Entry
from companion.match.view import MatchView
from companion.words.entries import entry_text, standing_text
from companion.words.language import _, later, ngettext
from companion.words.pieces import colour_text, number_text, sums_text
from companion.words.rulebook import labelled
from companion.words.rulings import (
    Finding,
    contact_finding,
    ends_text,
    equation_finding,
    fault_text,
    misplacements,
)

_RANKS = {
    "débutant": later("Beginner"),
    "amateur": later("Amateur"),
    "confirmé": later("Expert"),
    "professionnel": later("Professional"),
    "champion": later("Champion"),
    "sur-homme": later("Superhuman"),
}


def signed(points: int) -> str:
    return f"+{points}" if points > 0 else number_text(points)


def totals_text(names: Iterable[str], totals: Iterable[int]) -> str:
    return "  ·  ".join(labelled(name, number_text(total)) for name, total in zip(names, totals, strict=True))


def duration(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def play_text(entry: Entry, surface: Surface) -> str:
    if not (entry.ruling and entry.ruling.contacts):
        return entry_text(entry, surface)
    at_fault = [contact for contact in entry.ruling.contacts if not contact.matches]
    text = sums_text(map(_touching, at_fault or entry.ruling.contacts))
    if at_fault:
        text = labelled(text, fault_text(Fault.COLOUR_MISMATCH))
    return f"{text} ({standing})" if (standing := standing_text(entry.standing)) else text


def goes_back_text(entry: Entry) -> str:
    if entry.ruling and entry.ruling.contacts:
        return _("Take this hexagon back.")
    return ngettext("Take this tile back.", "Take these tiles back.", len(entry.placements))


def rank_text(rank: str) -> str:
    """The rulebook's ranks are French."""
    return _(_RANKS[rank]) if rank in _RANKS else rank


def split_text(match: MatchView, split: MoveSplit) -> str:
    last = match.entries[split.entry]
    ruling = match.game.rule(last.before.position, [p for p in last.placements if p.cell in split.cells])
    return f"{sums_text(equation.text for equation in ruling.equations)}   {signed(ruling.score)}"


def findings_of(ruling: Ruling, surface: Surface) -> tuple[Finding, ...]:
    return tuple(contact_finding(contact, _touching(contact)) for contact in ruling.contacts) or (
        *misplacements(ruling, surface),
        *map(_with_squares_last, ruling.equations),
    )


def tally_rows(ruling: Ruling, older: Mapping[Cell, Piece]) -> list[list[tuple[Piece | Side, str]]]:
    """Each scoring tile or touching side, with what it gives. A tile of two equations gives in the first."""
    if ruling.contacts:
        return [[(side, signed(side.digit)) for contact in ruling.contacts for side in contact.sides]]
    pieces = {**older, **{placement.cell: placement.piece for placement in ruling.placements}}
    terms = [(p.cell, signed(p.value) if p.times == 1 else f"{p.value}×{p.times}") for p in ruling.points]
    left = dict(terms)
    # On one row, two equations would read as one false one.
    if left.keys() == {cell for equation in ruling.equations for cell in equation.cells}:
        return [[(pieces[cell], left.pop(cell, "")) for cell in e.cells] for e in ruling.equations]
    return [[(pieces[cell], term) for cell, term in terms if cell in pieces]]


def _with_squares_last(equation: Equation) -> Finding:
    """Before an equation, a square's number runs into its first digit."""
    finding = equation_finding(replace(equation, cells=()))
    return replace(finding, text=f"{finding.text} ({ends_text(equation.cells)})", cells=equation.cells)


def _touching(contact: Contact) -> str:
    (own, other), names = contact.sides, [colour_text(side.colour) or "?" for side in contact.sides]
    if not contact.matches:
        return _("{colour} against {other}").format(colour=names[0], other=names[1])
    colours = (
        names[0]
        if names[0] == names[1]
        else _("{colour} and {other}").format(colour=names[0], other=names[1])
    )
    return _("{digit} + {other} on {colours}").format(digit=own.digit, other=other.digit, colours=colours)
