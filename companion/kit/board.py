"""A square board, cut between its squares into panels that fit a sheet."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise, product
from math import ceil

from companion.games.cells import cell_name, column_name
from companion.games.pieces import SQUARE_COLOURS, Cell, Colour, Layout
from companion.kit.inks import BLACK, GREY, INKS, PLAIN_SQUARE, WHITE
from companion.kit.sheets import Point, Sheets, rectangle
from companion.words.language import _
from companion.words.pieces import face_text

SQUARE = 22.0
BORDER = 7.0  # Holds the columns' letters and the rows' numbers.
_MOST_SQUARES = 8  # Along one side of a panel.
_RULE = 0.7
_THIN_RULE, _SQUARE_BORDER = 0.2, 1.3  # To save ink. The border still shows round a tile.


@dataclass(frozen=True)
class BoardPart:
    """Its edges are measured rightwards and downwards from the corner of A1."""

    columns: range
    rows: range
    left: float
    right: float
    top: float
    bottom: float


def panels(layout: Layout) -> list[BoardPart]:
    """In reading order."""
    return [
        BoardPart(columns, rows, left, right, top, bottom)
        for rows, top, bottom in _strips(len(layout.board))
        for columns, left, right in _strips(len(layout.board[0]))
    ]


def _strips(squares: int) -> list[tuple[range, float, float]]:
    count = ceil(squares / _MOST_SQUARES)
    cuts = [ceil(squares * index / count) for index in range(count + 1)]
    return [
        (
            range(first, stop),
            first * SQUARE - BORDER * (first == 0),
            stop * SQUARE + BORDER * (stop == squares),
        )
        for first, stop in pairwise(cuts)
    ]


def print_board(sheets: Sheets, layout: Layout, signs: Mapping[Colour, str], is_ours: bool) -> None:
    credit = _("This board is our own design, not the published one.") if is_ours else ""
    instructions = _(
        "Cut along the marks, and tape the sheets edge to edge from behind. A tile laid on a square of "
        "its own colour scores double: the square shows that colour's sign. The first move covers the "
        "framed square."
    )
    for number, panel in enumerate(parts := panels(layout), 1):
        heading = _("board, sheet {number} of {count}: {first} to {last}").format(
            number=number,
            count=len(parts),
            first=cell_name(Cell(panel.columns[0], panel.rows[0])),
            last=cell_name(Cell(panel.columns[-1], panel.rows[-1])),
        )
        width, height = panel.right - panel.left, panel.bottom - panel.top
        corner = (-width / 2 - panel.left, height / 2 + panel.top)
        with sheets.page(heading, instructions, credit):
            sheets.cut_marks((-width / 2, width / 2), (-height / 2, height / 2), width, height)
            with sheets.placed(corner, window=rectangle(width, height)):
                print_squares(sheets, layout, panel, signs)
                _coordinates(sheets, layout, panel)
        # The whole file prints on both sides in one go, so a panel needs a blank back.
        sheets.blank_page()


def middle(column: float, row: float) -> Point:
    return (column + 0.5) * SQUARE, -(row + 0.5) * SQUARE


def print_squares(sheets: Sheets, layout: Layout, panel: BoardPart, signs: Mapping[Colour, str]) -> None:
    for cell in (Cell(column, row) for row, column in product(panel.rows, panel.columns)):
        colour = SQUARE_COLOURS.get(layout.square(cell) or "")
        with sheets.placed(middle(*cell)):
            _ground(sheets, colour)
            if colour:
                sheets.letter(face_text(signs[colour]), (0, 0), 0.22 * SQUARE, BLACK)
            if cell == layout.centre:
                sheets.outline(
                    rectangle(0.72 * SQUARE, 0.72 * SQUARE), GREY if sheets.saves_ink else WHITE, _RULE
                )


def _ground(sheets: Sheets, colour: Colour | None) -> None:
    if not sheets.saves_ink:
        sheets.fill(rectangle(SQUARE, SQUARE), INKS[colour].square if colour else PLAIN_SQUARE)
    elif colour:
        sheets.frame(SQUARE, _SQUARE_BORDER, INKS[colour].ground)
    sheets.outline(rectangle(SQUARE, SQUARE), GREY, _THIN_RULE if sheets.saves_ink else _RULE)


def _coordinates(sheets: Sheets, layout: Layout, panel: BoardPart) -> None:
    outside = (SQUARE + BORDER) / 2 / SQUARE
    for column, row in product(panel.columns, (-outside, len(layout.board) - 1 + outside)):
        sheets.letter(column_name(column), middle(column, row), 2.8, GREY)
    for row, edge in product(panel.rows, (-outside, len(layout.board[0]) - 1 + outside)):
        sheets.letter(str(row + 1), middle(edge, row), 2.8, GREY)
