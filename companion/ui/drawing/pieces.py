"""Tiles, as thick things with a shadow. `unit` is a cell's width in pixels."""

from kivy.metrics import dp

from companion.games.pieces import UNKNOWN_SIDE, WHITE_SIDE, Colour, Hexagon, Piece, Side, Tile
from companion.ui import theme
from companion.ui.drawing import strokes
from companion.ui.drawing.geometry import HEXAGON_RADIUS, Point, around, hexagon_corners
from companion.ui.drawing.paints import TILE_PAINTS, Paint, side_paint
from companion.words import face_text

_SHADOW = (0.0, 0.0, 0.0, 0.22)
_SEAM = theme.rgba("#FFF8E8")
_ROOM_FOR_SYMBOLS = dp(44)  # A smaller hexagon has room for its digits alone.


def draw_piece(piece: Piece | Side, centre: Point, unit: float) -> None:
    if isinstance(piece, Tile):
        _draw_tile(piece, centre, unit)
    elif isinstance(piece, Hexagon):
        _draw_hexagon(piece, centre, unit)
    else:
        _draw_side(piece, centre, unit)


def draw_blank(paint: Paint, centre: Point, unit: float) -> None:
    (x, y), width = centre, unit * 0.94
    strokes.slab(centre, width, width, unit * 0.14, theme.mixed(paint.fill, theme.INK, 0.36))
    strokes.slab((x, y + unit * 0.03), width - unit * 0.04, width - unit * 0.1, unit * 0.12, paint.fill)


def _draw_side(side: Side, centre: Point, unit: float) -> None:
    """Alone, as a square chip."""
    paint = side_paint(side.colour)
    draw_blank(paint, centre, unit)
    strokes.lettering("?" if side == UNKNOWN_SIDE else str(side.digit), centre, unit * 0.6, paint.ink)
    if paint.symbol:
        _draw_corner_symbol(paint, centre, unit)


def _draw_tile(tile: Tile, centre: Point, unit: float) -> None:
    paint, (x, y) = TILE_PAINTS[tile.colour], centre
    draw_blank(paint, centre, unit)
    if tile.face is None:
        strokes.symbol(paint.symbol or "?", (x, y + unit * 0.04), unit * 0.55, paint.ink)
        return
    face = face_text(tile.face)
    size = unit * (0.5 if len(face) > 1 else 0.68 if face.isdigit() else 0.76)
    strokes.lettering(face, (x, y + unit * 0.03), size, paint.ink)
    # A sign tells its own colour.
    if tile.colour is Colour.JOKER or (face.isdigit() and tile.colour not in (None, Colour.WHITE)):
        _draw_corner_symbol(paint, centre, unit)


def _draw_corner_symbol(paint: Paint, centre: Point, unit: float) -> None:
    """At the top left, where it can't pass for a power or a decimal point."""
    x, y = centre
    strokes.symbol(paint.symbol, (x - unit * 0.3, y + unit * 0.31), unit * 0.24, paint.ink)


def _draw_hexagon(hexagon: Hexagon, centre: Point, unit: float) -> None:
    radius = unit * HEXAGON_RADIUS * 0.96
    corners = hexagon_corners(centre, radius)
    strokes.polygon(hexagon_corners((centre[0], centre[1] - unit * 0.04), radius), _SHADOW)
    for index, side in enumerate(hexagon.sides):
        strokes.polygon(wedge(centre, radius, index), side_paint(side.colour).fill)
    for index in range(3):
        strokes.line((*corners[2 * index : 2 * index + 2], *corners[2 * index + 6 : 2 * index + 8]), 1, _SEAM)
    strokes.line(corners, unit * 0.02, _SEAM, close=True)
    for index, side in enumerate(hexagon.sides):
        _letter_side(side, index, centre, unit)


def wedge(centre: Point, radius: float, side: int) -> tuple[float, ...]:
    return (*centre, *around(centre, radius, side - 0.5), *around(centre, radius, side + 0.5))


def _letter_side(side: Side, index: int, centre: Point, unit: float) -> None:
    if side in (UNKNOWN_SIDE, Side(WHITE_SIDE, 0)):
        return
    paint = side_paint(side.colour)
    strokes.lettering(str(side.digit), around(centre, unit * 0.35, index), unit * 0.24, paint.ink)
    if unit >= _ROOM_FOR_SYMBOLS:
        strokes.symbol(paint.symbol, around(centre, unit * 0.17, index), unit * 0.11, paint.ink)
