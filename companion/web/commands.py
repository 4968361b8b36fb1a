"""Turns a player's form into the referee's commands. It runs on the referee's thread."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from companion.formats.values import FormatError, quoted
from companion.games.cells import square_named
from companion.games.pieces import WHITE_SIDE, Cell, Colour, Hexagon, Piece, Placement, Side, Tile
from companion.inputs.phone import PhoneInput
from companion.match.events import (
    ClockPaused,
    ClockResumed,
    Counted,
    Disputed,
    Ended,
    Outcome,
    Passed,
    Redone,
    Undone,
)
from companion.match.sheet import Entry
from companion.match.view import MatchView
from companion.referee.commands import Command, EndTurn
from companion.referee.referee import Referee
from companion.web.table import SharedTable
from companion.words.answers import answers_to
from companion.words.language import _
from companion.words.rulebook import labelled

Form = Mapping[str, str]
Item = TypeVar("Item")

_JOKERS = "?*jJ★"


class OutdatedError(Exception):
    """The form was drawn before the sheet last changed, so it may mean another move or question."""


class FormError(Exception):
    """No page of ours sends such a form."""


def perform(table: SharedTable, form: Form) -> None:
    """Raises `OutdatedError`, `FormatError`, `FormError`, and what recording does."""
    referee, phone, words = table.referee, table.phone, form.get("command", "").split()
    match words:
        case ["press", turn] if phone:
            phone.press(_integer(turn))
        case ["release"] if phone:
            phone.release()
        # A confirmed box's photo is read again just as the players start, which changes the revision.
        case ["resume"] if phone and referee.match.awaits_go:
            referee.send(ClockResumed())
        case _ if phone is None or form.get("revision") != str(table.revision):
            raise OutdatedError
        case ["photo", *rest]:
            _about_photos(phone, rest)
        case _:
            for command in _commands(referee, words, form):
                referee.send(command)
            phone.learn()


def tile_choices(match: MatchView) -> list[Tile]:
    """Those that a square tile can be corrected to. A form gives its place in this list."""
    return sorted(
        match.game.tiles, key=lambda tile: (len(tile.face or "???"), tile.face or "", tile.colour or "")
    )


def colour_choices(match: MatchView, entry: Entry) -> list[str]:
    """The same for a hexagon's side."""
    pieces = (*match.position.tiles.values(), *(placement.piece for placement in entry.placements))
    sides = (side for piece in pieces if isinstance(piece, Hexagon) for side in piece.sides)
    return sorted({WHITE_SIDE, *(side.colour for side in sides)} - {""})


def _about_photos(phone: PhoneInput, words: list[str]) -> None:
    match words:
        case ["confirm"]:
            phone.confirm()
        case ["paint", column, row]:
            phone.paint(Cell(_integer(column), _integer(row)))
        case ["rival"]:
            phone.take_rival_outline()
        case ["anyway"]:
            phone.use_anyway()
        case _:
            raise FormError(words)


def _commands(referee: Referee, words: list[str], form: Form) -> Iterator[Command]:
    match, state = referee.match, referee.state
    match words:
        case ["pass"]:
            yield EndTurn(state.turn, Passed())
        case ["undo"]:
            yield Undone()
        case ["redo"]:
            yield Redone()
        case ["pause"]:
            yield ClockPaused()
        case ["resume"]:
            yield ClockResumed()
        case ["count"] if match.uncounted:
            yield Counted(_count(form))
        case ["show-points"] if match.uncounted:
            yield Counted()
        case ["answer", number] if asked := match.pressing_question:
            yield from _item(list(answers_to(match, *asked)), number).events_to_record(match)
        case ["split", number]:
            yield _item(state.splits, number)
        case ["dispute", line, Outcome.CORRECT]:
            entry = _item(match.entries, line)
            yield Disputed(entry.index, Outcome.CORRECT, tuple(_corrected(match, entry, form)))
        case ["dispute", line, outcome] if outcome in tuple(Outcome):
            yield Disputed(_item(match.entries, line).index, Outcome(outcome))
        case ["end"]:
            yield Ended(tuple(_racks(match, form)) if match.game.subtracts_racks else ())
        case _:
            raise FormError(words)


def _integer(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise FormError(text) from None


def _count(form: Form) -> int:
    if not re.fullmatch("[0-9]{1,4}", points := form.get("points", "").strip()):
        raise FormatError(_("Type the number of points."))
    return int(points)


def _item(items: Sequence[Item], number: str) -> Item:
    if not 0 <= _integer(number) < len(items):
        raise FormError(number)
    return items[_integer(number)]


def _corrected(match: MatchView, entry: Entry, form: Form) -> Iterator[Placement]:
    tiles, colours = tile_choices(match), colour_choices(match, entry)
    for number, placement in enumerate(entry.placements):
        piece: Piece = placement.piece
        if isinstance(piece, Hexagon):
            sides = (_corrected_side(side, n, colours, form) for n, side in enumerate(piece.sides))
            yield Placement(placement.cell, Hexagon(tuple(sides)))
        elif (choice := form.get(f"tile-{number}", "")) != "none":
            yield placement if choice == "same" else Placement(placement.cell, _item(tiles, choice))
    if name := form.get("missed-cell", "").strip():
        try:
            cell = square_named(name)
        except ValueError:
            raise FormatError(_("{name} is not a square, such as H8").format(name=quoted(name))) from None
        yield Placement(cell, _item(tiles, form.get("missed-tile", "")))


def _corrected_side(side: Side, number: int, colours: list[str], form: Form) -> Side:
    if (colour := form.get(f"colour-{number}", "")) == "same":
        return side
    return Side(_item(colours, colour), _item(range(10), form.get(f"digit-{number}", "")))


def _racks(match: MatchView, form: Form) -> Iterator[tuple[Tile, ...]]:
    most = match.game.rack_size(match.setup.rules)
    for player, name in enumerate(match.setup.players):
        faces = [
            face for face in form.get(f"rack-{player}", "") if not face.isspace() and face not in ",;.+-"
        ]
        if len(faces) > most or any(face not in "0123456789" + _JOKERS for face in faces):
            text = _("type up to {count} digits, one for each tile left").format(count=most)
            raise FormatError(labelled(name, text))
        yield tuple(Tile(None, Colour.JOKER) if face in _JOKERS else Tile(face) for face in faces)
