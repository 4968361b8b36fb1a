"""A photo with what was read in it, and the verdict."""

import textwrap
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

import cv2
from PIL import Image, ImageDraw, ImageFont

from calibration.arrays import Points
from companion.games.pieces import Hexagon, Piece
from companion.games.ruling import Verdict
from companion.match.sheet import Entry
from companion.match.view import MatchView
from companion.observation import Evidence
from companion.referee.state import RecordedObservation
from companion.words.entries import entry_details, entry_text
from companion.words.pieces import colour_text, face_text
from companion.words.rulings import points_text

_WIDTH = 1100
_LINE, _LETTERS = 26, 96
_LEGAL, _ILLEGAL, _ASKED, _PAPER, _INK = "#00a651", "#e6194b", "#ff9f00", "#ffffff", "#1b1b1b"


def annotated_jpeg(recorded: RecordedObservation, match: MatchView) -> bytes:
    evidence, lines = recorded.observation.evidence, recorded.entries
    assert evidence
    page = annotated(evidence, match.entries[lines[-1]] if lines else None, match)
    page.save(jpeg := BytesIO(), "JPEG", quality=88)
    return jpeg.getvalue()


def annotated(evidence: Evidence, entry: Entry | None, match: MatchView) -> Image.Image:
    zoom = _WIDTH / evidence.picture.shape[1]
    photo = cv2.cvtColor(cv2.resize(evidence.picture, None, fx=zoom, fy=zoom), cv2.COLOR_BGR2RGB)
    lines = [part for line in _caption(entry, match) for part in textwrap.wrap(line, _LETTERS)]
    page = Image.new("RGB", (_WIDTH, len(photo) + _LINE * (len(lines) + 1)), _PAPER)
    page.paste(Image.fromarray(photo))
    draw = ImageDraw.Draw(page)
    for number, line in enumerate(lines):
        draw.text((12, len(photo) + _LINE * (number + 0.5)), line, _INK, _font(19))
    laid = {p.cell: p.piece for p in (entry.placements if entry else match.position.tiles.placements)}
    asked = {cell for question in entry.questions for cell in question.cells} if entry else set()
    verdict = _ILLEGAL if entry and entry.verdict is Verdict.ILLEGAL else _LEGAL
    outlines = {cell: evidence.outlines[cell] * zoom for cell in (*laid, *asked) if cell in evidence.outlines}
    for cell, outline in outlines.items():
        draw.polygon(outline.ravel().tolist(), outline=_ASKED if cell in asked else verdict, width=3)
    for cell, outline in outlines.items():
        _label(draw, outline, _short(laid.get(cell)) + "?" * (cell in asked))
    return page


def _caption(entry: Entry | None, match: MatchView) -> list[str]:
    if entry is None:
        return [match.game.title]
    player, play = match.setup.players[entry.player], entry_text(entry, match.game.surface)
    headline = f"{player} · {play} · {points_text(entry.score)}"
    return [headline, *entry_details(entry, match)]


def _short(piece: Piece | None) -> str:
    if isinstance(piece, Hexagon):
        return " ".join(f"{colour_text(side.colour)[:1]}{side.digit}" for side in piece.sides)
    return "" if piece is None else f"{face_text(piece.face)} {colour_text(piece.colour or '')}".strip()


def _label(draw: ImageDraw.ImageDraw, outline: Points, text: str) -> None:
    corner = tuple(outline.min(axis=0) - (0, 4))
    draw.rectangle(draw.textbbox(corner, f" {text} ", _font(13)), _PAPER)
    draw.text(corner, f" {text} ", _INK, _font(13))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    """The one that comes with Kivy, found without importing it: Pillow's own has no × or ÷."""
    kivy = find_spec("kivy")
    assert kivy and kivy.origin
    return ImageFont.truetype(Path(kivy.origin).parent / "data" / "fonts" / "DejaVuSans.ttf", size)
