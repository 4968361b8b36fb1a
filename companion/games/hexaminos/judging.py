"""From a hexagon laid on the table to its ruling."""

from collections.abc import Iterator

from companion.games.pieces import HEXAGON_STEPS, UNKNOWN_SIDE, WHITE_SIDE, Hexagon, Placement, Side
from companion.games.position import Position
from companion.games.questions import Doubt, Question
from companion.games.ruling import Breach, Contact, Fault, Points, Rule, Ruling, Surplus

TILES_IN_BOX = 50


def rule(position: Position, placement: Placement) -> Ruling:
    if obstruction := position.obstruction((placement,)):
        return obstruction
    contacts = tuple(_contacts(position, placement))
    if not contacts:
        return Ruling((placement,), (Breach(Fault.NOT_CONNECTED, Rule.TOUCH_A_TILE, (placement.cell,)),))
    own = [contact.sides[0].digit for contact in contacts]
    facing = (Points(c.cells[1], str(c.sides[1].digit), c.sides[1].digit) for c in contacts)
    has_white = any(side.colour == WHITE_SIDE for contact in contacts for side in contact.sides)
    on_table = len(position.tiles) + 1
    return Ruling(
        placements=(placement,),
        breaches=_mismatches(contacts),
        contacts=contacts,
        points=(Points(placement.cell, "+".join(map(str, own)), sum(own)), *facing),
        cited=(Rule.WHITE_MATCHES_ANY, Rule.DIGIT_FACING_WHITE) if has_white else (),
        questions=_unknown_sides(contacts),
        warnings=(Surplus(None, on_table, TILES_IN_BOX),) if on_table > TILES_IN_BOX else (),
    )


def review(position: Position) -> Ruling:
    placements = position.tiles.placements
    starting = {placement.cell for placement in position.layout.start}
    contacts = tuple(
        contact
        for placement in placements
        for contact in _contacts(position, placement)
        # Each contact once. The starting tiles lie as they fell, and need not match each other.
        if contact.cells[0] > contact.cells[1] and not starting.issuperset(contact.cells)
    )
    return Ruling(placements, _mismatches(contacts), contacts=contacts, questions=_unknown_sides(contacts))


def _contacts(position: Position, placement: Placement) -> Iterator[Contact]:
    for index, step in enumerate(HEXAGON_STEPS):
        cell = placement.cell.step(step)
        neighbour = position.tiles.get(cell)
        if isinstance(neighbour, Hexagon) and isinstance(placement.piece, Hexagon):
            sides = placement.piece.sides[index], neighbour.sides[index - len(HEXAGON_STEPS) // 2]
            yield Contact((placement.cell, cell), sides, may_touch(*sides))


def may_touch(first: Side, second: Side) -> bool:
    """An unknown side passes for now, and is asked about."""
    colours = {first.colour, second.colour}
    return len(colours) == 1 or WHITE_SIDE in colours or UNKNOWN_SIDE in (first, second)


def _mismatches(contacts: tuple[Contact, ...]) -> tuple[Breach, ...]:
    return tuple(
        Breach(Fault.COLOUR_MISMATCH, Rule.COLOURS_MATCH, c.cells) for c in contacts if not c.matches
    )


def _unknown_sides(contacts: tuple[Contact, ...]) -> tuple[Question, ...]:
    return tuple(
        Question(Doubt.WHICH_SIDE, cells)
        for contact in contacts
        for side, cells in zip(contact.sides, (contact.cells, contact.cells[::-1]), strict=True)
        if side == UNKNOWN_SIDE
    )
