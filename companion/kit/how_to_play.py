"""The pages of how to play, three topics to a side, with their examples drawn in the kit's own tiles."""

from collections.abc import Mapping, Sequence
from math import ceil, sqrt

from companion.games.contents import TwoFaced
from companion.games.interface import Game
from companion.games.pieces import Cell, Colour, Hexagon, Piece, Tile
from companion.kit import board, hexagons, squares
from companion.kit.inks import BLACK, GREY
from companion.kit.sheets import TEXT_WIDTH, Point, Sheets
from companion.words.how_to_play import Example, Topic, how_to_play
from companion.words.language import _
from companion.words.rulebook import labelled

_TOPICS_A_PAGE = 3
_TOP, _TOPIC_HEIGHT = 115, 79
_LEFT = -TEXT_WIDTH / 2
_DRAWING_WIDTH, _DRAWING_HEIGHT = 80, 59
_WORDS_LEFT = _LEFT + _DRAWING_WIDTH + 8
_FRAME = 1.6  # Round a new tile, before the drawing is scaled down.
_HEXAGON_PITCH = 1.14 * hexagons.WIDTH  # Apart, or small tiles would run into one another.


def print_how_to_play(sheets: Sheets, game: Game, signs: Mapping[Colour, str]) -> None:
    topics = how_to_play(game)
    count = ceil(len(topics) / _TOPICS_A_PAGE)
    credit = _("The rules are told in our own words. The tiles in the drawings are our own design.")
    for page in range(count):
        heading = _("how to play, page {number} of {count}").format(number=page + 1, count=count)
        with sheets.page(heading, "", credit, has_ruler=False):
            for row, topic in enumerate(topics[page * _TOPICS_A_PAGE :][:_TOPICS_A_PAGE]):
                with sheets.placed((0, _TOP - row * _TOPIC_HEIGHT)):
                    _words(sheets, topic, page * _TOPICS_A_PAGE + row + 1)
                    with sheets.placed((_LEFT + _DRAWING_WIDTH / 2, -_DRAWING_HEIGHT / 2)):
                        _drawing(sheets, topic.example, game, signs)
    # The board must begin on a sheet of its own.
    if sheets.is_two_sided and count % 2:
        sheets.blank_page()


def _words(sheets: Sheets, topic: Topic, number: int) -> None:
    sheets.line((_LEFT, 4), (-_LEFT, 4), GREY)
    width = -_LEFT - _WORDS_LEFT
    y = sheets.paragraph(f"{number}. {topic.title}", (_WORDS_LEFT, -4.5), width, 5.6, bold=True)
    for paragraph in topic.paragraphs:
        y = sheets.paragraph(paragraph, (_WORDS_LEFT, y - 2), width, 4.3)
    y = sheets.paragraph(topic.caption, (_LEFT, -_DRAWING_HEIGHT - 5.5), _DRAWING_WIDTH + 4, 3.6)
    sheets.paragraph(_outcome(topic.example), (_LEFT, y - 0.5), _DRAWING_WIDTH + 4, 3.6, bold=True)


def _outcome(example: Example) -> str:
    ruling = example.ruling
    if not example.is_legal:
        return example.outcome
    terms = [str(side.digit) for contact in ruling.contacts for side in contact.sides] or [
        str(tile.value) if tile.times == 1 else f"{tile.value}×{tile.times}" for tile in ruling.points
    ]
    return labelled(example.outcome, " + ".join(terms))


def _drawing(sheets: Sheets, example: Example, game: Game, signs: Mapping[Colour, str]) -> None:
    """Centred on the origin, as large as fits."""
    layout, tiles = example.before.layout, example.after.tiles
    place = _square_place if layout.board else _hexagon_place
    xs, ys = zip(*map(place, layout.corner_squares or tiles), strict=True)
    margin = board.SQUARE if layout.board else 1.2 * _HEXAGON_PITCH
    scale = min(_DRAWING_WIDTH / (max(xs) - min(xs) + margin), _DRAWING_HEIGHT / (max(ys) - min(ys) + margin))
    with sheets.placed((-scale * (min(xs) + max(xs)) / 2, -scale * (min(ys) + max(ys)) / 2), scale=scale):
        for panel in board.panels(layout) if layout.board else ():
            board.print_squares(sheets, layout, panel, signs)
        for cell, piece in tiles.items():
            with sheets.placed(place(cell)):
                _piece(sheets, piece, game)
        for new in example.ruling.placements:
            with sheets.placed(place(new.cell)):
                _pick_out(sheets, new.piece)


def _square_place(cell: Cell) -> Point:
    return board.middle(*cell)


def _hexagon_place(cell: Cell) -> Point:
    return (cell.column + cell.row / 2) * _HEXAGON_PITCH, -cell.row * _HEXAGON_PITCH * sqrt(3) / 2


def _piece(sheets: Sheets, piece: Piece, game: Game) -> None:
    if isinstance(piece, Hexagon):
        with sheets.placed((0, 0), -hexagons.FIRST_SIDE):
            hexagons.print_hexagon(sheets, piece)
    else:
        squares.print_cut_out(sheets, _in_the_box(piece, game.contents), piece.face)


def _in_the_box(tile: Tile, contents: Sequence[TwoFaced | Hexagon]) -> TwoFaced:
    return next(
        printed
        for printed in contents
        if isinstance(printed, TwoFaced)
        and printed.colour is tile.colour
        and (tile.colour is Colour.JOKER or tile.face in (printed.digit, printed.sign))
    )


def _pick_out(sheets: Sheets, piece: Piece) -> None:
    if isinstance(piece, Hexagon):
        with sheets.placed((0, 0), -hexagons.FIRST_SIDE, scale=_HEXAGON_PITCH / hexagons.WIDTH):
            sheets.outline(hexagons.OUTLINE, BLACK, 1.5 * _FRAME)
    else:
        sheets.frame(board.SQUARE, _FRAME, BLACK)
