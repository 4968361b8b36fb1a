"""Labelled stretches of table round a board, for the network that tells its squares from all else."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.arrays import Array, Image
from calibration.grid.labels import CELL_PIXELS
from tools.render.camera import Light
from tools.render.fonts import Fonts
from tools.render.hands import Arm
from tools.render.paint import Canvas, colour, mottle, table_top, turned
from tools.render.squares.boards import BoardStyle, draw_board, random_rows
from tools.render.squares.editions import Edition, draw_edition
from tools.render.squares.margins import HARDER_MARGINS, TRAINING_MARGINS
from tools.render.squares.other_games import Square, TileSet
from tools.render.squares.stock import photographed, random_palette
from tools.render.squares.tiles import Shadows, draw_tiles

CELLS = 20  # The side of a sample.
_SCALE = 24
_EXPOSURE = 0.92


@dataclass(frozen=True, eq=False)
class BoardSample:
    picture: Image
    inside: Array  # For each cell, as are the rest.
    covered: Array  # The share of it.
    coloured: Array
    paints: Array  # As printed, in BGR.


def board_sample(
    rng: np.random.Generator, fonts: Fonts, hard: bool = False, faint: bool = False
) -> BoardSample:
    """A `hard` one has more kinds of margin. A `faint` one has little contrast in its print or its light."""
    if rng.random() < 0.03:
        return _outside(_photo(rng, _cloth(rng), np.zeros(2)))
    palette, size = (
        random_palette(rng),
        int(rng.choice([9, 9, 10, 11, 12, 13, 13, 14, 15, 15, 15, 16, 17, 19])),
    )
    rows, margin = random_rows(rng, size, most=0.42), max(3, (CELLS - size + 1) // 2)
    margins = TRAINING_MARGINS + HARDER_MARGINS * hard if rng.random() < 0.85 else ()
    kind = rng.choice(["simple", "puzzle", "four colours", "any colours"], p=[0.1, 0.15, 0.4, 0.35])
    if kind == "puzzle" or rng.random() < 0.04:
        kept = rng.random((size, size)) < 0.2 * (rng.random() < 0.3)
        rows = tuple(map("".join, np.where(kept, [list(row) for row in rows], ".")))
    if kind == "simple":
        style = BoardStyle.random(rng, palette)
        canvas = draw_board(rng, style, rows, fonts, _SCALE, margin)
    else:
        edition = (
            Edition.puzzle(rng, palette, margins)
            if kind == "puzzle"
            else Edition.random(rng, palette, margins, kind == "any colours")
        )
        if kind == "any colours" and rng.random() < 0.1:
            edition = replace(edition, clues=rng.uniform(0.05, 0.4))
        if faint and kind != "puzzle" and rng.random() < 0.6:
            edition = edition.with_faint_squares(rng)
        if faint and rng.random() < 0.25:
            edition = edition.with_faint_lines(rng)
        style, canvas = edition.style, draw_edition(rng, edition, rows, fonts, _SCALE, margin)
    lean = turned(np.array([np.tan(np.radians(50 * rng.random() ** 1.5)), 0]), rng.uniform(0, 360))
    covered = np.zeros((size + 2 * margin,) * 2, np.float32)
    if kind != "puzzle" and rng.random() < 0.7:
        tile_set, taken = TileSet.random(rng, fonts, palette, style.paints["."]), taken_squares(rng, size)
        if faint and rng.random() < 0.3:
            tile_set = tile_set.like(rng, style.paints["."])
        spare = [
            replace(tile, centre=tile.centre + rng.normal(0, 0.2, 2))
            for tile in tile_set.laid(rng, _beside(rng, size)).values()
        ]
        draw_tiles(
            canvas, [*tile_set.laid(rng, taken).values(), *spare], lambda _: lean, Shadows.from_any_lamp(rng)
        )
        for column, row in taken:
            covered[row + margin, column + margin] = 1
    if rng.random() < 0.08:
        arm = Arm.random(rng).draw(canvas, rng.uniform(0, size, 2), rng.uniform(0, 360))
        covered = np.maximum(covered, cv2.resize(arm, covered.shape, interpolation=cv2.INTER_AREA) / 255)
    top, left = rng.integers(len(covered) - CELLS + 1, size=2)
    if rng.random() < 0.07:
        return _outside(_photo(rng, _on_a_wrong_lattice(rng, canvas), lean))
    canvas.pixels = canvas.pixels[
        top * _SCALE : (top + CELLS) * _SCALE, left * _SCALE : (left + CELLS) * _SCALE
    ]
    part = np.s_[top : top + CELLS, left : left + CELLS]
    letters = np.pad([list(row) for row in rows], margin, constant_values=" ")[part]
    paints = np.array([[style.paints.get(letter, (0, 0, 0)) for letter in row] for row in letters], np.uint8)
    return BoardSample(
        _photo(rng, canvas, lean, _poor_exposure(rng) if faint else _EXPOSURE),
        letters != " ",
        covered[part].astype(np.float32),
        np.isin(letters, list("rgyb")),
        paints,
    )


def _outside(picture: Image) -> BoardSample:
    none = np.zeros((CELLS, CELLS), bool)
    return BoardSample(picture, none, none.astype(np.float32), none, np.zeros((CELLS, CELLS, 3), np.uint8))


def taken_squares(rng: np.random.Generator, size: int) -> list[Square]:
    """Runs across and down. Now and then some lie apart or along a diagonal, or the board is nearly full."""
    share = rng.choice([0, rng.uniform(0.01, 0.12), rng.uniform(0.5, 1.1)], p=[0.76, 0.18, 0.06])
    taken = rng.random((size, size)) < share
    for _ in range(rng.integers(1, 5) * (rng.random() < 0.1)):
        steps, (row, column) = np.arange(rng.integers(3, 7)), rng.integers(size - 5, size=2)
        taken[row + steps, column + steps[:: rng.choice([-1, 1])]] = True
    for _ in range(int(share == 0) + int(2 * size * rng.random() ** 2)):
        line, start = (
            rng.choice([int(rng.integers(size)), 0, size - 1], p=[0.8, 0.1, 0.1]),
            rng.integers(-2, size - 2),
        )
        (taken if rng.random() < 0.5 else taken.T)[line, max(start, 0) : start + rng.integers(3, 10)] = True
    return [(column, row) for row, column in np.argwhere(taken).tolist()]


def _beside(rng: np.random.Generator, size: int) -> list[Square]:
    """Where a player's own tiles lie."""
    line, start = int(rng.choice([-3, -2, size + 1, size + 2])), int(rng.integers(size - 5))
    squares = [(start + n, line) for n in range(7 * (rng.random() < 0.3))]
    return squares if rng.random() < 0.5 else [(y, x) for x, y in squares]


def _cloth(rng: np.random.Generator) -> Canvas:
    """Checks of the very size of a cell, or a bare table."""
    shape = (CELLS * _SCALE, CELLS * _SCALE)
    if rng.random() < 0.25:
        return Canvas(table_top(rng, shape, _SCALE * rng.uniform(1, 8)), _SCALE, (0, 0))
    down, across = np.indices(shape) * rng.choice([1, 1, 2]) // _SCALE % 2
    share = ((down + across) / 2 if rng.random() < 0.7 else down ^ across)[..., None] * rng.uniform(0.3, 1)
    ground, ink = (np.array(colour(rng, str(rng.choice(["any", name])))) for name in ("white", "dark"))
    return Canvas((ground + share * (ink - ground)).astype(np.uint8), _SCALE, (0, 0))


def _on_a_wrong_lattice(rng: np.random.Generator, canvas: Canvas) -> Canvas:
    """Through cells that are a fraction or a multiple of the squares, or that lie across them."""
    steps = [
        ((2, 0), (0, 2)),
        ((0.5, 0), (0, 0.5)),
        ((1, 1), (-1, 1)),
        ((1, 1), (0, 1)),
        ((2, 0), (0, 1)),
        ((0.5, 0), (0, 1)),
        ((0.5, 0.5), (-0.5, 0.5)),
    ]
    linear, flaw = np.array(steps[rng.integers(len(steps))], float), rng.random()
    middle = np.full(2, len(canvas.pixels) // (2 * _SCALE) * _SCALE)
    if flaw < 0.15:
        linear = turned(np.eye(2) * rng.uniform(0.4, 0.8), rng.uniform(0, 90))
    elif flaw < 0.25:
        linear = np.diag(1 + rng.choice([-1, 1], 2) * rng.uniform(0.12, 0.3, 2) * (1, rng.integers(2)))
    elif flaw < 0.5:
        linear, middle = (
            np.eye(2),
            middle + _SCALE * rng.uniform(0.35, 0.65, 2) * np.array([1, rng.integers(2)]),
        )
    mapping = np.column_stack([linear, middle - linear @ np.full(2, CELLS * _SCALE / 2)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    pixels = cv2.warpAffine(
        canvas.pixels, mapping, (CELLS * _SCALE,) * 2, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return Canvas(pixels, _SCALE, (0, 0))


def _poor_exposure(rng: np.random.Generator) -> float:
    return float(rng.choice([rng.uniform(0.25, 0.6), _EXPOSURE, rng.uniform(1, 1.15)], p=[0.55, 0.35, 0.1]))


def _photo(rng: np.random.Generator, canvas: Canvas, lean: Array, exposure: float = _EXPOSURE) -> Image:
    """In even light: shadows and glare are added in training, anew each time.

    A dim picture is brightened again, and so keeps its noise and the colours that JPEG lost.
    """
    picture = photographed(rng, canvas, rng.uniform(14, 48), lean, Light(tint=(exposure,) * 3))
    picture = cv2.convertScaleAbs(picture, alpha=max(1, _EXPOSURE / exposure))
    side, error = len(picture), _SCALE * rng.choice([0.015, 0.03, 0.06])
    x, y = (
        axis + np.float32(error) * mottle(rng, (side, side), (3, 3))
        for axis in np.indices((side, side), np.float32)[::-1]
    )
    picture = cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(picture, (CELLS * CELL_PIXELS,) * 2, interpolation=cv2.INTER_AREA)
