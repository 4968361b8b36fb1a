"""What the pages' templates draw, worked out from a snapshot."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from companion.formats.drawing import Drawing, Point, draw_table, outline
from companion.games.pieces import SQUARE_COLOURS, Cell, Hexagon, Layout, Piece, Placement, Side, Surface
from companion.games.position import Position, Tiles
from companion.games.questions import Doubt, Question
from companion.games.rules import Rules
from companion.inputs.box.result import CalibrationResult
from companion.inputs.phone import FIRST_PHOTO, PhoneStatus
from companion.match.clock import ClockKind
from companion.match.events import Disputed, Outcome
from companion.match.sheet import Entry
from companion.match.view import MatchView, Preview
from companion.web.pictures import play_area
from companion.web.table import TableSnapshot
from companion.words import face_text, piece_text, question_text, refereeing
from companion.words.language import _
from companion.words.pieces import side_text
from companion.words.summaries import tally_rows

_FEWEST_ACROSS = 200  # In a drawing's units: five hexagons, or the starting tiles would fill the page.


@dataclass(frozen=True)
class TableView:
    drawing: Drawing
    marks: Mapping[tuple[Point, ...], str]  # The style of each outline.


@dataclass(frozen=True)
class Chip:
    """A tile or a hexagon's side, over the points that it gives."""

    face: str
    colour: str
    name: str
    points: str = ""


@dataclass(frozen=True)
class BoardOverlay:
    """What was found in a first photo, in its pixels."""

    region: tuple[int, int, int, int]
    lines: tuple[tuple[Point, ...], ...]
    rival: tuple[Point, ...]
    squares: tuple[tuple[Cell, Point, str, bool], ...]  # Each with its colour, and whether to check it.
    unit: float  # About a square's width.


def last_lines(snapshot: TableSnapshot) -> Sequence[Entry]:
    """The last, with the others of its photo. The end of a turn of several moves says nothing by itself."""
    entries, recorded = snapshot.state.entries, snapshot.state.recorded
    end = len(entries) - (len(entries) > 1 and entries[-1].ends_turn_of(entries[-2]))
    read = recorded[-1].entries if recorded else range(0)
    return entries[read.start if read and read.stop == end else max(0, end - 1) : end]


def table_view(
    match: MatchView, position: Position, lines: Sequence[Entry] = (), asked: Collection[Cell] = ()
) -> TableView:
    """With the tiles of these lines picked out. An illegal move's are shown, though they go back."""
    surface, moves = match.game.surface, [entry for entry in lines if not entry.standing.is_withdrawn]
    lifted = tuple(p for entry in moves for p in entry.placements if p.cell not in position.tiles)
    drawing = draw_table(replace(position, tiles=position.tiles.including(lifted)), surface)
    left, top, width, height = drawing.view
    more = max(0.0, _FEWEST_ACROSS - width)
    marks = {p.cell: "recent" if entry.on_table else "wrong" for entry in moves for p in entry.placements}
    marks |= dict.fromkeys(asked, "asked")
    return TableView(
        replace(drawing, view=(left - 3 - more / 2, top - 3, width + 6 + more, height + 6)),
        {outline(cell, surface): style for cell, style in marks.items()},
    )


def hexagon_view(hexagon: Hexagon) -> TableView:
    position = Position(Layout(), Rules(), Tiles((Placement(Cell(0, 0), hexagon),)))
    return TableView(draw_table(position, Surface.HEXAGONS), {})


def chip(piece: Piece | Side, points: str = "") -> Chip:
    if isinstance(piece, Side):
        return Chip(str(piece.digit), piece.colour, side_text(piece), points)
    assert not isinstance(piece, Hexagon)
    return Chip(
        face_text(piece.face) if piece.face else "★", piece.colour or "wood", piece_text(piece), points
    )


def tally(entry: Entry) -> list[list[Chip]]:
    if entry.ruling is None or entry.score <= 0:
        return []
    return [[chip(*term) for term in row] for row in tally_rows(entry.ruling, entry.after.position.tiles)]


def picture_address(entry: Entry, side: str, cells: Collection[Cell], surroundings: float) -> str:
    """It changes with the line's photo, so that a page loads it again."""
    named = " ".join(f"{cell.column},{cell.row}" for cell in cells)
    query = urlencode({"cells": named, "around": surroundings, "photo": entry.line.picture})
    return f"picture/{entry.index}/{side}?{query}"


def question_pictures(match: MatchView, index: int, question: Question) -> Iterator[tuple[str, str]]:
    """Each address, with its caption."""
    entry = match.entries[index]
    if entry.line.picture is None:
        return
    if question.doubt is Doubt.BOARD_EXTENT:
        yield picture_address(entry, "after", match.layout.corner_squares, 2), _("Photo of the move")
        return
    # A tile now covers the square. A picture from before the first move may have the board another way up.
    if question.doubt is Doubt.SQUARE_COLOUR and entry.before.position.tiles:
        yield picture_address(entry, "before", question.cells, 0.5), _("Before")
    yield picture_address(entry, "after", question.cells, 0.5), _("Photo of the move")


def found_board(result: CalibrationResult) -> BoardOverlay:
    (width, height), board, region = result.picture_size, Layout(result.profile.board), play_area(result)

    def pixels(place: tuple[float, float]) -> Point:
        return round(place[0] * width), round(place[1] * height)

    return BoardOverlay(
        region,
        tuple(tuple(map(pixels, line)) for line in result.lines),
        tuple(map(pixels, result.rival.places)) if result.rival else (),
        tuple(
            (cell, pixels(at), SQUARE_COLOURS.get(board.square(cell) or "", ""), cell in result.to_check)
            for cell, at in result.squares.items()
        ),
        min(region[2:]) / ((result.handles.columns or 8) * 1.12),
    )


def outcomes(match: MatchView, entry: Entry) -> dict[Outcome, Preview]:
    """Those on offer. Tiles that later moves rest on can't simply be taken back."""
    offered = (o for o in Outcome if o is Outcome.UPHOLD or (entry.placements and o is not Outcome.CORRECT))
    previews = {outcome: match.preview(Disputed(entry.index, outcome)) for outcome in offered}
    return {o: p for o, p in previews.items() if not (o is Outcome.TAKE_BACK and p.newly_illegal)}


def announcement(snapshot: TableSnapshot) -> str:
    """The last lines, for a voice or a screen reader."""
    return refereeing.announcement(snapshot.match, last_lines(snapshot), snapshot.has_scores)


def player_announcement(snapshot: TableSnapshot) -> str:
    asked = snapshot.match.pressing_question
    return f"{announcement(snapshot)} {question_text(asked[1], snapshot.match.game.surface) if asked else ''}"


def button(snapshot: TableSnapshot) -> dict[str, Any]:
    """The big one. A photo is sent with the `turn` in which it was pressed."""
    phone, match = snapshot.phone, snapshot.match
    if phone is None or match.state.over:
        return {"hidden": True}
    first = {"turn": FIRST_PHOTO, "detail": PhoneStatus.detail}
    if not phone.knows_table:
        return {"text": _("Photograph the table"), "next": first}
    return {
        "text": _("End turn: {name}").format(name=match.setup.players[match.player]),
        "next": {"turn": snapshot.state.turn, "detail": phone.detail},
        "first": first | {"replaces": phone.first_photos},
    }


def clocks(match: MatchView) -> dict[str, Any] | None:
    """As they stand now. The page runs the player's on until it next asks."""
    clock, now = match.clock, match.now()
    if clock.control.kind is ClockKind.NONE:
        return None
    return {
        "seconds": [clock.shown(player, now) for player in range(len(match.totals))],
        "running": clock.times.player if clock.running else None,
        "down": clock.control.has_limit,
        "hurried": clock.warns(now),
    }
