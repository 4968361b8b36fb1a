"""Our own kit as if printed: the PDF rasterised, cut out, laid on a table as a game, and photographed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pypdfium2

from calibration.arrays import Image
from companion.games.contents import TwoFaced
from companion.games.interface import Game
from companion.games.pieces import Cell, Colour, Hexagon, Piece, Placement, Surface, Tile
from companion.kit import Paper, board, hexagons, printable, squares
from companion.kit.sheets import Point
from tools.render.camera import Camera, Light, Sensor

PIXELS_PER_MM = 4
_WOOD = (70, 105, 145)
_INK_RANGE = (18, 238)  # Neither ink nor paper is as pure as the file's black and white.
_SHADOW = 0.8  # Millimetres that a tile on card casts.
_WOBBLE, _TWIST = 0.35, 1.2  # Millimetres and degrees: the spread with which a tile is laid.


class Printout:
    def __init__(self, game: Game, paper: Paper) -> None:
        self.game = game
        self.document = pypdfium2.PdfDocument(printable(game, paper))
        self._pages: dict[int, Image] = {}

    def cut(self, page: int, centre: Point, width: float, height: float) -> Image:
        """Millimetres from the middle of the page, as the kit measures."""
        if page not in self._pages:
            rendered = self.document[page].render(scale=PIXELS_PER_MM * 25.4 / 72).to_numpy()
            self._pages[page] = np.array(rendered[..., :3])
        rows, columns = self._pages[page].shape[:2]
        middle = ((columns - 1) / 2 + centre[0] * PIXELS_PER_MM, (rows - 1) / 2 - centre[1] * PIXELS_PER_MM)
        size = round(width * PIXELS_PER_MM), round(height * PIXELS_PER_MM)
        return np.asarray(cv2.getRectSubPix(self._pages[page], size, middle))

    def board(self) -> Image:
        """The panels, taped together."""
        panels = board.panels(self.game.layout)
        pages = range(len(self.document) - 2 * len(panels), len(self.document), 2)
        rows: dict[range, list[Image]] = {}
        for page, panel in zip(pages, panels, strict=True):
            piece = self.cut(page, (0, 0), panel.right - panel.left, panel.bottom - panel.top)
            rows.setdefault(panel.rows, []).append(piece)
        return np.vstack([np.hstack(row) for row in rows.values()])

    def piece(self, piece: Piece) -> tuple[Image, Image, float]:
        """Its picture, its mask, and how many degrees anticlockwise to turn it."""
        return self._hexagon(piece) if isinstance(piece, Hexagon) else self._square(piece)

    def _square(self, tile: Tile) -> tuple[Image, Image, float]:
        index, printed = next(
            (index, printed)
            for index, printed in enumerate(self.game.contents)
            if isinstance(printed, TwoFaced)
            and printed.colour is tile.colour
            and (tile.colour is Colour.JOKER or tile.face in (printed.digit, printed.sign))
        )
        sheet, place = divmod(index, len(squares.PLACES))
        (x, y), is_back = squares.PLACES[place], tile.face == printed.sign
        face = self.cut(2 * sheet + is_back, (-x if is_back else x, y), squares.TILE, squares.TILE)
        return face, np.full(face.shape[:2], 255, np.uint8), 0

    def _hexagon(self, tile: Hexagon) -> tuple[Image, Image, float]:
        index, turn = next(
            (self.game.contents.index(turned), turn)
            for turn in range(6)
            if (turned := Hexagon(tile.sides[turn:] + tile.sides[:turn])) in self.game.contents
        )
        sheet, place = divmod(index, len(hexagons.PLACES))
        face = self.cut(sheet, hexagons.PLACES[place], 1.2 * hexagons.WIDTH, 1.2 * hexagons.WIDTH)
        angles = np.radians(60 * np.arange(6))
        corners = np.column_stack([np.cos(angles), np.sin(angles)]) * hexagons.WIDTH / np.sqrt(3)
        mask = np.zeros(face.shape[:2], np.uint8)
        outline = np.round(16 * (corners * PIXELS_PER_MM + (len(face) - 1) / 2)).astype(np.int32)
        cv2.fillConvexPoly(mask, outline, 255, cv2.LINE_AA, shift=4)
        return face, mask, -hexagons.FIRST_SIDE - 60 * turn


def photographs(
    printout: Printout,
    start: Sequence[Placement],
    moves: Sequence[Sequence[Placement]],
    rng: Random,
    tilt: float,
) -> Iterator[Image]:
    """The table before the first move and after each, from a camera that leans `tilt` degrees and sways."""
    if printout.game.surface is Surface.SQUARES:
        pitch, cell_pixels, margin = board.SQUARE, 52, 1.6
        cells = [
            Cell(0, 0),
            Cell(len(printout.game.layout.board[0]) - 1, len(printout.game.layout.board) - 1),
        ]
    else:
        pitch, cell_pixels, margin = hexagons.WIDTH + 1, 110, 2.2
        cells = [placement.cell for move in (start, *moves) for placement in move]
    places = np.array([_place(cell, printout.game.surface) for cell in cells], float)
    scale, origin = pitch * PIXELS_PER_MM, places.min(axis=0) - margin
    width, height = places.max(axis=0) + margin - origin
    table = np.full(
        (round(3 * margin * scale + height * scale), round(3 * margin * scale + width * scale), 3),
        _WOOD,
        np.uint8,
    )
    origin = origin - 1.5 * margin  # A tilted camera sees beyond what it frames.
    if printout.game.surface is Surface.SQUARES:
        sheet = _inked(printout.board())
        left, top = np.round((-0.5 - origin) * scale - board.BORDER * PIXELS_PER_MM).astype(int)
        table[top : top + sheet.shape[0], left : left + sheet.shape[1]] = sheet
    size = round(1.15 * width * cell_pixels), round(1.05 * height * cell_pixels)
    camera = Camera(
        size, tuple(places.min(axis=0) / 2 + places.max(axis=0) / 2), cell_pixels, tilt, focal=1.1
    )
    light = Light(tint=(0.86, 0.93, 0.98), slope=(rng.uniform(-0.2, 0.2), rng.uniform(-0.2, 0.2)))
    seat, noise = rng.uniform(-25, 25), np.random.default_rng(rng.getrandbits(32))
    for move in (start, *moves):
        for placement in move:
            centre = (_place(placement.cell, printout.game.surface) - origin) * scale
            _lay(table, *printout.piece(placement.piece), (centre[0], centre[1]), rng)
        swayed = replace(camera, seat=seat + rng.gauss(0, 2), roll=rng.gauss(0, 1))
        yield Sensor().record(light.fall_on(swayed.view(table, scale, (origin[0], origin[1]))), noise)


def _place(cell: Cell, surface: Surface) -> Point:
    if surface is Surface.SQUARES:
        return cell
    return cell.column + cell.row / 2, cell.row * 3**0.5 / 2


def _inked(picture: Image) -> Image:
    darkest, lightest = _INK_RANGE
    return np.asarray(cv2.convertScaleAbs(picture, alpha=(lightest - darkest) / 255, beta=darkest))


def _lay(table: Image, face: Image, mask: Image, degrees: float, centre: Point, rng: Random) -> None:
    reach = len(face)
    x, y = (round(middle + rng.gauss(0, _WOBBLE) * PIXELS_PER_MM) for middle in centre)
    patch = table[y - reach : y + reach, x - reach : x + reach]
    turn = cv2.getRotationMatrix2D(((reach - 1) / 2,) * 2, degrees + rng.gauss(0, _TWIST), 1)
    turn[:, 2] = turn[:, 2] + reach / 2
    laid = cv2.warpAffine(_inked(face), turn, (2 * reach,) * 2, borderMode=cv2.BORDER_REPLICATE)
    cover = cv2.warpAffine(mask, turn, (2 * reach,) * 2) / 255
    offset = round(_SHADOW * PIXELS_PER_MM / 2)
    shade = 1 - 0.35 * cv2.GaussianBlur(np.roll(cover, offset, axis=(0, 1)), (0, 0), offset)
    patch[:] = patch * (shade * (1 - cover))[..., None] + laid * cover[..., None]
