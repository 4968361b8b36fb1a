"""Tiles, cells and layouts, to and from JSON."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.formats.values import (
    FormatError,
    Json,
    as_integer,
    as_list,
    as_object,
    as_word,
    optional,
    required,
    unexpected,
    within,
)
from companion.games.cells import cell_name, square_named
from companion.games.interface import Game
from companion.games.malformed import MalformedError
from companion.games.pieces import (
    UNKNOWN_SIDE,
    WHITE_SIDE,
    Cell,
    Colour,
    Hexagon,
    Layout,
    Piece,
    Placement,
    Side,
    Surface,
    Tile,
)
from companion.match.setup import tidy_name
from companion.words.errors import error_text
from companion.words.language import _
from companion.words.pieces import one_of

_MOST_TILES = 10_000  # More than the widest board holds.
_SIGNS = str.maketrans(
    dict.fromkeys("×*·\N{MULTIPLICATION X}\N{DOT OPERATOR}", "x")
    | dict.fromkeys("÷:\N{DIVISION SLASH}\N{FRACTION SLASH}", "/")
    | dict.fromkeys("−\N{HYPHEN}\N{EN DASH}\N{EM DASH}", "-")
    | {" ": ""}
)


@contextmanager
def as_format_error(game: Game) -> Iterator[None]:
    """For tiles or a layout that read well, and that the game says can't exist."""
    try:
        yield
    except MalformedError as error:
        raise FormatError(error_text(error, game.surface)) from error


def plain_faces(written: object) -> str:
    """Digits and `+ - x / =`, however the signs were typed."""
    return as_word(written).translate(_SIGNS)


def read_placements(value: object, surface: Surface) -> tuple[Placement, ...]:
    if len(tiles := as_list(value)) > _MOST_TILES:
        raise FormatError(_("more than 10,000 tiles are laid at once"))
    placements = []
    for number, tile in enumerate(tiles, 1):
        with within(_("tile {number}").format(number=number)):
            data = as_object(tile)
            placements.append(
                Placement(_read_cell(required(data, "cell"), surface), read_piece(data, surface))
            )
    return tuple(placements)


def read_piece(data: Json, surface: Surface) -> Piece:
    if surface is Surface.HEXAGONS:
        return Hexagon(tuple(map(_read_side, as_list(required(data, "sides")))))
    face = plain_faces(optional(data, "face", ""))
    named = _colour_name(data)
    try:
        return Tile(None if face in ("", "?") else face, Colour(named) if named else None)
    except ValueError:
        raise unexpected(named, one_of(list(Colour))) from None


def read_layout(data: Json, game: Game) -> Layout:
    if not game.learns_layout:
        return game.layout
    if game.surface is Surface.HEXAGONS:
        tiles = required(data, "start")
        with within("start"):
            return Layout(start=read_placements(tiles, game.surface))
    with within("board"):
        rows = as_list(optional(data, "board", list(game.layout.board)))
        board = tuple(as_word(row).replace(" ", "") for row in rows)
    with within("start"):
        return Layout(board, read_placements(optional(data, "start", []), game.surface))


def write_layout(layout: Layout, game: Game) -> Json:
    if not game.learns_layout:
        return {}
    start = [write_placement(placement, game.surface) for placement in layout.start]
    parts: Json = {"board": list(layout.board), "start": start}
    return {key: part for key, part in parts.items() if part}


def write_placement(placement: Placement, surface: Surface) -> Json:
    return {"cell": write_cell(placement.cell, surface), **write_piece(placement.piece)}


def write_cell(cell: Cell, surface: Surface) -> str | list[int]:
    return list(map(int, cell)) if surface is Surface.HEXAGONS else cell_name(cell)


def write_piece(piece: Piece) -> Json:
    if isinstance(piece, Hexagon):
        return {"sides": [_write_side(side) for side in piece.sides]}
    return {"face": piece.face} | ({} if piece.colour is None else {"colour": piece.colour.value})


def _write_side(side: Side) -> Json | None:
    return None if side == UNKNOWN_SIDE else {"colour": side.colour, "digit": int(side.digit)}


def _colour_name(data: Json) -> str:
    return as_word(optional(data, "colour", optional(data, "color", "")))


def _read_side(value: object) -> Side:
    if value is None:
        return UNKNOWN_SIDE
    data = as_object(value)
    colour = tidy_name(_colour_name(data))
    # Any name will do for a colour, except for the one that matches all others.
    colour = WHITE_SIDE if colour == "blanc" else colour
    if not colour:
        raise FormatError(_("a side has no colour"))
    if colour == WHITE_SIDE and data.get("digit") in (None, ""):
        return Side(colour, 0)
    return Side(colour, as_integer(required(data, "digit")))


def _read_cell(value: object, surface: Surface) -> Cell:
    if surface is Surface.HEXAGONS:
        if not isinstance(value, list) or len(value) != len(Cell._fields):
            raise unexpected(value, _("a cell such as [1, -2]"))
        return Cell(*map(as_integer, value))
    try:
        return square_named(as_word(value))
    except ValueError:
        raise unexpected(value, _("a cell such as H8")) from None
