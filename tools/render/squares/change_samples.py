"""Labelled pairs of boards, for the network that finds tiles."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from calibration.arrays import Array, Image, Points
from companion.vision.faces import BLANK, OTHER
from companion.vision.squares.changes import CELL_PIXELS, Change
from tools.render.camera import Bgr, Light
from tools.render.fonts import Fonts
from tools.render.hands import Arm
from tools.render.paint import Canvas, colour, luminance, mottle, turned
from tools.render.squares.boards import SQUARE_COLOURS, SQUARE_SIGNS, random_rows
from tools.render.squares.editions import Edition, draw_edition
from tools.render.squares.margins import TRAINING_MARGINS
from tools.render.squares.other_games import Square, TileSet
from tools.render.squares.stock import (
    BOARD_SIZE,
    SQUARES,
    TILE_COLOURS,
    photographed,
    random_board,
    random_face,
    random_palette,
    random_tile,
)
from tools.render.squares.tiles import LaidTile, Shadows, TileStyle, draw_tiles

Tiles = dict[Square, LaidTile]


@dataclass(frozen=True, eq=False)
class ChangeSample:
    pictures: Image  # Now and before.
    leans: Array
    changes: Array
    tops: Array


def change_sample(rng: np.random.Generator, fonts: Fonts, hard: bool = False) -> ChangeSample:
    """Two pictures of one board, with tiles laid, lifted and swapped between them.

    `hard` ones have more tiles that look like their squares, and more shadows and glare that move.
    """
    palette = random_palette(rng)
    board, rows = random_board(rng, fonts, palette, scale=32, margin=1, hard=hard)
    positions = _two_positions(rng, _tile_maker(rng, fonts, palette, rows, hard), hard)
    return _photographed_twice(rng, board, *positions, hard, Shadows.random)


def edition_change_sample(rng: np.random.Generator, fonts: Fonts) -> ChangeSample:
    """The same on a publisher's board, with any game's tiles, which may throw long and soft shadows."""
    palette, rows = random_palette(rng), random_rows(rng, BOARD_SIZE, most=0.42)
    if puzzle := rng.random() < 0.12:
        edition, rows = Edition.puzzle(rng, palette, TRAINING_MARGINS), ("." * BOARD_SIZE,) * BOARD_SIZE
    else:
        edition = Edition.random(rng, palette, TRAINING_MARGINS, any_colours=rng.random() < 0.6)
        edition = replace(edition, logo=bool(rng.random() < 0.45))
    board = draw_edition(rng, edition, rows, fonts, scale=32, margin=1)
    if rng.random() < (0.5 if puzzle else 0.1):
        board.pixels = cv2.GaussianBlur(
            board.pixels, (0, 0), rng.uniform(0.01, 0.06 if puzzle else 0.03) * board.scale
        )
    if puzzle:
        return _photographed_twice(
            rng, board, {}, {}, np.zeros((BOARD_SIZE,) * 2, np.int64), True, Shadows.from_any_lamp
        )
    tiles = TileSet.random(rng, fonts, palette, edition.style.paints["."])
    positions = _two_positions(rng, partial(tiles.tile, rng), True, partial(tiles.paired, rng))
    return _photographed_twice(rng, board, *positions, rng.random() < 0.5, Shadows.from_any_lamp)


def _photographed_twice(
    rng: np.random.Generator,
    board: Canvas,
    before: Tiles,
    now: Tiles,
    changes: Array,
    hard: bool,
    new_shadows: Callable[[np.random.Generator], Shadows],
) -> ChangeSample:
    camera_moves, light_changes = rng.random() < 0.6, rng.random() < (0.65 if hard else 0.5)
    lean, light, shadows = _random_lean(rng), _random_light(rng, hard), new_shadows(rng)
    sharpness = rng.uniform(22, 60)
    pictures, leans, tops = [], [], np.zeros((BOARD_SIZE, BOARD_SIZE, 2), np.float32)
    for tiles in (before, now):
        canvas = board.copy()
        draw_tiles(canvas, list(tiles.values()), partial(_lean_at, lean), shadows)
        if tiles is now:
            if rng.random() < 0.12:
                changes[_reach_in(rng, canvas) > 0.3] = Change.HIDDEN
            for (column, row), tile in tiles.items():
                top = tile.centre + lean[row + 1, column + 1] * tile.style.thickness
                tops[row, column] = top - (column + 0.5, row + 0.5)
        picture = _misregistered(rng, photographed(rng, canvas, sharpness, lean[5, 5], light))
        pictures.append(cv2.resize(picture, (len(lean) * CELL_PIXELS,) * 2, interpolation=cv2.INTER_AREA))
        leans.append(lean + rng.normal(0, 0.05, 2))
        lean = _random_lean(rng) if camera_moves else lean
        if light_changes:
            light, shadows = _random_light(rng, hard), new_shadows(rng) if rng.random() < 0.5 else shadows
        elif camera_moves:
            light = replace(light, glare_spot=Light.random(rng, scale=2).glare_spot)
    return ChangeSample(np.stack(pictures[::-1]), np.stack(leans[::-1]).astype(np.float32), changes, tops)


def _tile_maker(
    rng: np.random.Generator, fonts: Fonts, palette: dict[str, Bgr], rows: tuple[str, ...], hard: bool
) -> Callable[[Square], LaidTile]:
    style = TileStyle.random(rng, fonts)
    box = rng.choice(["coloured", "one-colour", "blocks"], p=[0.65, 0.17, 0.18])
    bodies = [*palette.values(), palette["white"]]
    if box != "coloured":
        bodies = [
            colour(rng, str(rng.choice(["wood", "white", "any"] + ["dark"] * 4 * int(box == "blocks"))))
        ]
        style = replace(style, width=rng.uniform(0.88, 1.0))
    if box == "blocks":
        style = replace(style, thickness=rng.uniform(0.2, 0.5), rounding=rng.uniform(0, 0.3))
    sloppiness = rng.uniform(0.01, 0.06)

    def new_tile(square: Square) -> LaidTile:
        face = OTHER if box == "blocks" and rng.random() < 0.8 else random_face(rng)
        body = bodies[rng.integers(len(bodies))]
        if box == "coloured" and rng.random() < 0.15:
            face, body = BLANK, palette["white"]
        if hard and box == "coloured" and rng.random() < 0.3:
            letter = rows[square[1]][square[0]]
            if letter in SQUARE_SIGNS:
                face, body = SQUARE_SIGNS[letter], palette[SQUARE_COLOURS[letter]]
            elif rng.random() < 0.4:
                face, body = BLANK, palette["white"]
        tile = random_tile(rng, style, face, body, square, float(style.rounding == 1), sloppiness)
        return replace(tile, ink=colour(rng, str(rng.choice(TILE_COLOURS)))) if luminance(body) < 50 else tile

    return new_tile


def _two_positions(
    rng: np.random.Generator,
    new_tile: Callable[[Square], LaidTile],
    hard: bool,
    paired: Callable[[Tiles], Tiles] = dict,
) -> tuple[Tiles, Tiles, Array]:
    crowding = mottle(rng, (BOARD_SIZE,) * 2, (4, 4)) * 0.2 + rng.uniform(-0.1, 0.65)
    before = paired({s: new_tile(s) for s in SQUARES if rng.random() < crowding[s]})
    now, changes = {}, np.zeros((BOARD_SIZE, BOARD_SIZE), np.int64)
    laying, nudging = rng.uniform(0.02, 0.4), rng.uniform(0, 0.4)
    lines = _random_lines(rng) if hard and rng.random() < 0.5 else None
    for square in SQUARES:
        old, luck, change = before.get(square), rng.random(), Change.EMPTY
        if old is None and (luck < laying if lines is None else luck < 0.97 and square in lines):
            now[square], change = new_tile(square), Change.GAINED
        elif old and luck < 0.07:
            change = Change.LOST
        elif old:
            now[square], change = old, Change.KEPT
            if luck < 0.14 and (other := new_tile(square)).face != old.face:
                now[square], change = other, Change.REPLACED
            elif rng.random() < nudging:
                now[square] = replace(
                    old, centre=old.centre + rng.normal(0, 0.03, 2), degrees=old.degrees + rng.normal(0, 3)
                )
        changes[square[::-1]] = change
    return before, now | paired({s: tile for s, tile in now.items() if s not in before}), changes


def _random_lines(rng: np.random.Generator) -> set[Square]:
    """Squares in straight runs, as players lay their tiles."""
    squares = set()
    for _ in range(rng.integers(1, 4)):
        line, start, across = int(rng.integers(BOARD_SIZE)), int(rng.integers(-1, 5)), rng.random() < 0.5
        squares |= {(n, line) if across else (line, n) for n in range(start, start + rng.integers(3, 8))}
    return squares


def _random_light(rng: np.random.Generator, hard: bool) -> Light:
    light = Light.random(rng, 0.25, scale=2)
    if hard and rng.random() < 0.4:
        edge = (*light.shadow_edge[:2], rng.uniform(0.006, 0.06))
        light = replace(light, shadow=rng.uniform(0.3, 0.6), shadow_edge=edge)
    if hard and rng.random() < 0.25:
        light = replace(light, glare=rng.uniform(0.25, 0.55))
    return light


def _lean_at(lean: Points, centre: Points) -> Points:
    return np.asarray(lean[int(centre[1]) + 1, int(centre[0]) + 1])


def _random_lean(rng: np.random.Generator) -> Points:
    middle = turned(np.array([np.tan(np.radians(rng.uniform(0, 50))), 0]), rng.uniform(0, 360))
    across = np.stack(np.meshgrid(*[np.arange(BOARD_SIZE + 2) - 4.5] * 2), axis=-1)
    return np.asarray(middle + across / rng.uniform(14, 40))


def _reach_in(rng: np.random.Generator, canvas: Canvas) -> Array:
    """Draw an arm, and return the share of each square that it covers."""
    cover = Arm.random(rng).draw(canvas, rng.uniform(0, BOARD_SIZE, 2), rng.uniform(0, 360))
    return cv2.resize(cover, (BOARD_SIZE + 2,) * 2, interpolation=cv2.INTER_AREA)[1:-1, 1:-1] / 255


def _misregistered(rng: np.random.Generator, picture: Image) -> Image:
    side = len(picture)
    error = rng.uniform(0.002, 0.03) * side / (BOARD_SIZE + 2)
    x, y = (
        axis + np.float32(error) * mottle(rng, (side, side), (3, 3))
        for axis in np.indices((side, side), np.float32)[::-1]
    )
    return cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
