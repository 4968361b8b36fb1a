"""Photographs an invented game on an invented table."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from calibration.arrays import Image, Points
from calibration.warp import corners_of
from companion.games.cells import cell_name
from companion.games.pieces import Cell, Colour, Placement, Tile
from companion.match.match import Match
from tools.render.camera import Camera, Light, Sensor
from tools.render.fonts import Fonts
from tools.render.paint import Canvas, colour, legible_ink
from tools.render.squares.boards import BoardStyle, draw_board
from tools.render.squares.editions import Edition, draw_edition
from tools.render.squares.stock import TILE_COLOURS
from tools.render.squares.tiles import LaidTile, Shadows, TileStyle, draw_tiles

_TABLE_MARGIN = 7  # Cells.


@dataclass(frozen=True)
class Conditions:
    cell_pixels: float = (
        45  # The side of the farthest squares or, if the picture's size is given, of the middle one.
    )
    tilt: float = 15
    handheld: bool = False  # The camera moves between photos, and now and then turns its picture.
    seats: bool = False  # Later tiles face any seat or, if round, any way at all.
    exposure: float | None = None
    picture_size: tuple[int, int] | None = None  # Otherwise a little more than the board.


class Table:
    """One box, one room and one camera. Tiles keep the exact place at which they were first drawn."""

    def __init__(
        self,
        rng: np.random.Generator,
        rows: tuple[str, ...],
        fonts: Fonts,
        conditions: Conditions,
        title: str = "",
    ) -> None:
        self._rng, self._size, self._conditions = rng, np.array([len(rows[0]), len(rows)]), conditions
        self.paints = {name: colour(rng, name) for name in TILE_COLOURS}
        self._inks = {name: legible_ink(rng, paint) for name, paint in self.paints.items()}
        self.tile_style, self.board_style = TileStyle.random(rng, fonts), BoardStyle.random(rng, self.paints)
        self._rows, self._fonts = rows, fonts
        self._scale = int(np.clip(1.3 * conditions.cell_pixels, 48, 110))
        self.repaint(replace(self.board_style, title=title))
        self.shadows, self.light, self.sensor = Shadows.random(rng), Light.random(rng), Sensor.random(rng)
        if conditions.exposure:
            blue, green, red = np.array(self.light.tint) * conditions.exposure / np.mean(self.light.tint)
            self.light = replace(self.light, tint=(blue, green, red))
        self._laid: dict[Placement, LaidTile] = {}
        self._roll = 90 * rng.integers(4) + (
            rng.uniform(-45, 45) if rng.random() < 0.25 else rng.normal(0, 4)
        )
        self._seat, self._barrel = rng.uniform(0, 360), rng.uniform(-0.02, 0.06)
        self.camera = self._framing()

    def repaint(self, style: BoardStyle) -> None:
        self._board = draw_board(self._rng, style, self._rows, self._fonts, self._scale, _TABLE_MARGIN)

    def reprint(self, edition: Edition) -> None:
        """As a publisher's board."""
        self._board = draw_edition(self._rng, edition, self._rows, self._fonts, self._scale, _TABLE_MARGIN)

    def lay(self, placements: Iterable[Placement], upright: bool = False, facing: float = 0.0) -> None:
        for placement in placements:
            tile, rng = placement.piece, self._rng
            assert isinstance(tile, Tile)
            name = "white" if tile.colour in (Colour.JOKER, None) else str(tile.colour)
            degrees = rng.normal(facing, 3)
            if self._conditions.seats and not upright:
                degrees += rng.uniform(0, 360) if self.tile_style.rounding == 1 else 90 * rng.integers(4)
            centre = np.add(placement.cell, 0.5) + rng.normal(0, 0.025, 2)
            face = "" if tile.colour is Colour.JOKER else tile.face or ""
            self._laid[placement] = LaidTile(
                self.tile_style, face, self.paints[name], self._inks[name], centre, degrees
            )

    def lift(self, placements: Iterable[Placement]) -> None:
        for placement in placements:
            del self._laid[placement]

    def flat(self) -> Canvas:
        canvas = self._board.copy()
        draw_tiles(canvas, list(self._laid.values()), self.camera.lean, self.shadows)
        return canvas

    def seen(self, canvas: Canvas) -> Image:
        return self.light.fall_on(self.camera.view(canvas.pixels, canvas.scale, canvas.origin))

    def photo(self) -> bytes:
        """A JPEG file."""
        if self._conditions.handheld:
            self._roll += self._rng.normal(0, 4) + 90 * self._rng.integers(4) * (self._rng.random() < 0.2)
            self._seat += self._rng.normal(0, 25)
            self.camera = self._framing()
            self.light = replace(self.light, glare_spot=Light.random(self._rng).glare_spot)
        return self.sensor.jpeg(self.seen(self.flat()), self._rng)

    def _framing(self) -> Camera:
        """A camera with the whole board in view, drawn back only if the picture's size is given."""
        conditions, rng, size = self._conditions, self._rng, self._size
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (size + 1) - 0.5
        side = int(size.max() * conditions.cell_pixels * 1.35)
        x, y = size / 2 + rng.normal(0, 0.4, 2)
        tilt = conditions.tilt * (rng.uniform(0.6, 1) if conditions.handheld else 1)
        picture_size = conditions.picture_size or (side * 4 // 3, side)
        camera = Camera(
            picture_size, (x, y), conditions.cell_pixels, tilt, self._seat, self._roll, barrel=self._barrel
        )
        while True:
            camera = (
                camera if conditions.picture_size else _with_far_squares(camera, size, conditions.cell_pixels)
            )
            pixels = camera.to_pixels(corners)
            if ((pixels > 0) & (pixels < camera.picture_size)).all():
                return camera
            if conditions.picture_size:
                camera = replace(camera, cell_pixels=camera.cell_pixels * 0.97)
            else:
                side += 24
                camera = replace(camera, picture_size=(side * 4 // 3, side))


def _with_far_squares(camera: Camera, size: Points, cell_pixels: float) -> Camera:
    """Moved in until nine squares in ten are at least this large."""
    for _ in range(3):
        nodes = camera.to_pixels(corners_of((0, 0, size[0], size[1])))
        across, down = np.diff(nodes, axis=1)[1:], np.diff(nodes, axis=0)[:, 1:]
        sides = np.sqrt(np.abs(across[..., 0] * down[..., 1] - across[..., 1] * down[..., 0]))
        camera = replace(camera, cell_pixels=camera.cell_pixels * cell_pixels / np.quantile(sides, 0.1))
    return camera


def photograph_game(match: Match, table: Table, folder: Path) -> None:
    """Write the photos into `folder`, and the truth beside it as a file of moves with their rulings."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "00.jpg").write_bytes(table.photo())
    for number, entry in enumerate(match.entries, 1):
        table.lay(entry.placements, upright=number == 1)
        (folder / f"{number:02}.jpg").write_bytes(table.photo())
        if not entry.on_table:
            table.lift(entry.placements)
    write_truth(match, folder.with_suffix(".json"))


def write_truth(match: Match, path: Path) -> None:
    moves = [
        {
            "verdict": e.verdict,
            "faults": e.ruling.faults,
            "score": e.score,
            "tiles": [_tile(p.cell, p.piece) for p in e.placements],
        }
        for e in match.entries
        if e.ruling
    ]
    path.write_text(json.dumps({"game": match.game.name, "board": match.layout.board, "moves": moves}) + "\n")


def _tile(cell: Cell, tile: object) -> dict[str, str | None]:
    assert isinstance(tile, Tile)
    return {"cell": cell_name(cell), "face": tile.face, "colour": tile.colour}
