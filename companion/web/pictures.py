"""The photos that a player's page shows, always cropped to the play area."""

from collections.abc import Collection
from io import BytesIO

from PIL import Image, ImageDraw

from calibration.pictures import encode_jpeg
from companion.formats.close_ups import Region, close_up
from companion.games.pieces import Cell
from companion.inputs.box.result import CalibrationResult
from companion.match.journal import Picture

_SHOWN = 480  # Pixels across a close-up.
_MARGIN = 0.06  # Of the play area, so that an edge which is one row out can be seen to be.


def marked(picture: Picture, located_by: Picture, cells: Collection[Cell], surroundings: float) -> bytes:
    """A close-up with the cells outlined. An earlier picture doesn't say where a later move's cells are."""
    photo = Image.open(BytesIO(picture.jpeg))
    outlines = [outline.corners for outline in located_by.outlines if outline.cell in cells]
    # Photos of one size were squared up to the same frame. A table of hexagons outgrows its frame.
    if not outlines or Image.open(BytesIO(located_by.jpeg)).size != photo.size:
        return picture.jpeg
    left, top, width, height = close_up(outlines, photo.size, surroundings)
    zoom = _SHOWN / max(width, height)
    size = max(1, round(width * zoom)), max(1, round(height * zoom))
    part = photo.resize(size, box=(left, top, left + width, top + height))
    for corners in outlines if picture is located_by else ():
        points = [((x - left) * zoom, (y - top) * zoom) for x, y in (*corners, corners[0])]
        # Dark under light, so that it shows on any table.
        for colour, thickness in (("#22303a", 8), ("#f7b733", 4)):
            ImageDraw.Draw(part).line(points, colour, thickness, joint="curve")
    part.save(jpeg := BytesIO(), "JPEG", quality=85)
    return jpeg.getvalue()


def play_area(result: CalibrationResult) -> Region:
    """Of a first photo, in which something was found."""
    places = [
        *(place for line in result.lines for place in line),
        *(result.rival.places if result.rival else ()),
    ]
    spans = []
    for along, room in zip(zip(*places, strict=True), result.picture_size, strict=True):
        margin = _MARGIN * (max(along) - min(along))
        first, last = max(0.0, min(along) - margin), min(1.0, max(along) + margin)
        spans.append((int(first * room), max(1, int((last - first) * room))))
    (left, width), (top, height) = spans
    return left, top, width, height


def play_area_jpeg(result: CalibrationResult) -> bytes:
    left, top, width, height = play_area(result)
    return encode_jpeg(result.picture[top : top + height, left : left + width], 75)
