"""Print a box's tiles, and lay them on a canvas."""

import cv2
import numpy as np

from calibration.arrays import Array, Image, Points
from calibration.lattice.geometry import APOTHEM, CORNERS, NORMALS, rigid
from companion.games.pieces import WHITE_SIDE, Hexagon, Side
from tools.render.camera import Bgr
from tools.render.fonts import DIGIT_HEIGHT
from tools.render.hexagons.boxes import Box, Facing, Pattern, brightness
from tools.render.paint import Canvas, rounded_square, turned

FACE_REACH = 0.62  # From a printed face's centre to its border, in tile widths.
_SOLID = (255.0, 255.0, 255.0)


def paint(colour: Array) -> Bgr:
    blue, green, red = colour.tolist()
    return blue, green, red


def outline(box: Box) -> Points:
    hubs = CORNERS * (1 - box.corner_radius / APOTHEM)
    angles = np.radians(np.arange(6)[:, None] * 60 + np.linspace(-60, 0, 4))
    arcs = box.corner_radius * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    return np.asarray(hubs[:, None] + arcs).reshape(-1, 2)


def digit_turn(box: Box, side: int, tile_turn: int) -> float:
    """Clockwise degrees from upright. `tile_turn` is in sixths, and shows only on a one-way tile."""
    if box.facing is Facing.ONE_WAY:
        return box.one_way_turn + 60 * tile_turn
    return 60 * side + (-90 if box.facing is Facing.OUT else 90)


def has_digit(box: Box, side: Side) -> bool:
    return side.colour != WHITE_SIDE or box.digit_on_white


def print_face(box: Box, tile: Hexagon | None, scale: float, tile_turn: int = 0) -> Image:
    """A square picture centred on the tile, whose artwork runs past its edge. None is a tile's back."""
    size = round(2 * FACE_REACH * scale)
    corner = -size / 2 / scale
    canvas = Canvas(np.empty((size, size, 3), np.uint8), scale, (corner, corner))
    if tile is None:
        canvas.pixels[:] = box.back
        canvas.stroke(CORNERS * 2 * box.digit_radius, paint(box.hub_colour), 0.03, closed=True)
        return canvas.pixels
    canvas.pixels[:] = box.plain
    for k, side in enumerate(tile.sides):
        canvas.fill(turned(_coloured_shape(box), 60 * k), paint(box.palette[side.colour]))
    _print_trim(canvas, box)
    for k, side in enumerate(tile.sides):
        if box.digit_height and has_digit(box, side):
            _print_digit(canvas, box, side, NORMALS[k] * box.digit_radius, digit_turn(box, k, tile_turn))
    return canvas.pixels


def lay(canvas: Canvas, box: Box, face: Image, centre: Points, degrees: float, width: float = 1.0) -> None:
    """Put a printed face, cut to the tile's outline, on a canvas of the same scale."""
    middle = (centre - canvas.origin) * canvas.scale - 0.5
    left, top = np.maximum(middle.astype(int) - len(face) // 2, 0)
    right, bottom = np.maximum(middle.astype(int) + len(face) // 2 + 1, 0)
    patch = canvas.pixels[top:bottom, left:right]
    if patch.size == 0:
        return
    half = (len(face) - 1) / 2
    placing = rigid(middle[0] - left, middle[1] - top, degrees, width) @ rigid(-half, -half)
    corner = (canvas.origin[0] + left / canvas.scale, canvas.origin[1] + top / canvas.scale)
    cut = Canvas(np.zeros(patch.shape[:2], np.uint8), canvas.scale, corner)
    # Anti-aliased fills spill half a pixel.
    cut.fill(turned(outline(box) * (width - 1 / canvas.scale), degrees) + centre, _SOLID)
    alpha = cut.pixels * np.float32(1 / 255)
    patch[:] = cv2.blendLinear(cv2.warpAffine(face, placing[:2], patch.shape[1::-1]), patch, alpha, 1 - alpha)


def _coloured_shape(box: Box) -> Points:
    """For the side that faces right."""
    edge = CORNERS[:2] * 1.05
    if box.pattern in (Pattern.WEDGES, Pattern.BUBBLES):
        return np.vstack([edge, (0, 0)])
    if box.pattern is Pattern.SPOTS:
        return np.asarray(rounded_square(2 * box.depth, 1) + NORMALS[0] * box.digit_radius)
    if box.pattern is Pattern.ARCHES:
        angles = np.radians(np.linspace(85, 275, 20))
        return np.column_stack([APOTHEM + box.depth * np.cos(angles), 0.25 * np.sin(angles)])
    return np.vstack([edge, CORNERS[1::-1] * (1 - box.depth / APOTHEM)])


def _print_trim(canvas: Canvas, box: Box) -> None:
    if box.line_width:
        for corner in CORNERS:
            canvas.stroke(np.array([(0, 0), corner]), paint(box.line_colour), box.line_width)
    if box.rim_width:
        canvas.stroke(outline(box), paint(box.line_colour), 2 * box.rim_width, closed=True)
    if box.hub_radius:
        hub = rounded_square(2, 1) if box.hub_is_round else CORNERS / APOTHEM
        canvas.fill(hub * box.hub_radius, paint(box.hub_colour))


def _print_digit(canvas: Canvas, box: Box, side: Side, centre: Points, degrees: float) -> None:
    ground = box.plain if box.pattern in (Pattern.STRIPS, Pattern.BUBBLES) else box.palette[side.colour]
    if box.pattern is Pattern.BUBBLES:
        canvas.fill(rounded_square(2 * box.depth, 1) + centre, paint(ground))
    ink = box.ink if box.ink is not None else np.full(3, 245.0 if brightness(ground) < 135 else 22.0)
    mask = box.lettering.mask(str(side.digit))
    if box.digit_outline:
        pen = cv2.getStructuringElement(
            cv2.MORPH_ELLIPSE, (2 * round(box.digit_outline * DIGIT_HEIGHT) + 1,) * 2
        )
        wider = cv2.dilate(mask, pen)
        canvas.stamp(wider, centre, box.digit_height, degrees, paint(265 - ink), box.lettering.stretch)
    canvas.stamp(mask, centre, box.digit_height, degrees, paint(ink), box.lettering.stretch)
