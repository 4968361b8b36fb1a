"""Labelled patches of table, for the network that finds hexagons."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.arrays import Array, Image, Points
from calibration.lattice.detector import USUAL_PIXELS
from calibration.lattice.geometry import CORNERS, NORMALS, centres, ring_around
from companion.games.pieces import Hexagon, Side
from tools.render.camera import Camera, Light, Sensor
from tools.render.fonts import Fonts, pick_font
from tools.render.hands import Arm
from tools.render.hexagons.artwork import FACE_REACH, print_face
from tools.render.hexagons.boxes import Box, Pattern, invent_box, invent_tile, with_outlined_digits
from tools.render.hexagons.scene import Lying, Mount, Scene
from tools.render.hexagons.tables import KINDS, invent_table
from tools.render.paint import Canvas, colour, rounded_square, turned
from tools.render.squares.artwork import emblem_outline, pips, print_shapes, print_text
from tools.render.squares.lettering import foreign_mask

SIDE = 128  # Pixels.
_MOST_TILES = 40


@dataclass(frozen=True, eq=False)
class TableSample:
    picture: Image
    frames: Array  # The first two rows of each face-up tile's, then zeros.


def table_sample(rng: np.random.Generator, fonts: Fonts) -> TableSample:
    """Some have tiles that are too large or too small, whose hubs and clusters must not pass for tiles."""
    octaves = rng.uniform(-0.62, 0.62) if rng.random() < 0.8 else rng.uniform(-1.5, 2.2)
    scale, tilt = 2 * USUAL_PIXELS * 2**octaves, 45 * rng.random() ** 1.5
    x, y = rng.normal(0, 0.25 * SIDE / scale, 2)
    camera = Camera((2 * SIDE,) * 2, (x, y), scale, tilt, rng.uniform(0, 360), rng.uniform(0, 360), focal=5)
    box, reach = _box(rng, fonts), (2**0.5 / np.cos(np.radians(tilt)) + 0.4) * SIDE / scale
    table = _table(rng, box, fonts, scale, reach)
    gap = rng.uniform(0.003, 0.08)
    scene = Scene(rng, box, table, camera, Mount.FIXED, Light(), Sensor(), gap, drift=0)
    faces = [_face(rng, box, scale, marks) for marks in [rng.random() < 0.1] * 5]
    places = _places(rng, reach, gap) if rng.random() < 0.88 else []
    scene.racks = [Lying(faces[rng.integers(5)], at, turn + 60 * rng.integers(6)) for at, turn in places]
    back, pile = _back(rng, box, scale), rng.uniform(-reach, reach, 2) * 0.6
    for _ in range(rng.integers(1, 9) * (rng.random() < 0.5)):
        at = pile + rng.normal(0, rng.choice([0.3, 1.2]), 2)
        if all(np.linalg.norm(at - place) > 1 for place, _ in places):
            scene.stock.append(Lying(back, at, rng.uniform(0, 360)))
    canvas = scene.flat({})
    lit = Light.random(rng, scale=2).fall_on(camera.view(canvas.pixels, canvas.scale, canvas.origin))
    picture = Sensor.random(rng).record(lit, rng)
    frames = np.zeros((_MOST_TILES, 2, 3), np.float32)
    for n, tile in enumerate(scene.racks):
        axes = turned(np.eye(2) * (1 - gap) / 2, tile.degrees)
        ahead, behind = (camera.to_pixels(tile.centre + way * axes) / 2 for way in (1, -1))
        frames[n] = np.column_stack([(ahead - behind).T, camera.to_pixels(tile.centre) / 2 - 0.5])
    shrinking = int(rng.choice([cv2.INTER_AREA, cv2.INTER_AREA, cv2.INTER_NEAREST_EXACT]))
    if shrinking != cv2.INTER_AREA:
        frames[: len(places), :, 2] += 0.25
    return TableSample(cv2.resize(picture, (SIDE, SIDE), interpolation=shrinking), frames)


def _box(rng: np.random.Generator, fonts: Fonts) -> Box:
    box = invent_box(rng, fonts, list(Pattern)[rng.integers(len(Pattern))] if rng.random() < 0.6 else None)
    if rng.random() < 0.15:
        box = with_outlined_digits(rng, box)
    if rng.random() < 0.35:
        plain, hub, line = (
            np.array(colour(rng, str(rng.choice(["any", "white", "wood"])))) for _ in range(3)
        )
        box = replace(box, plain=plain, hub_colour=hub, line_colour=line, thickness=rng.uniform(0.02, 0.2))
    if rng.random() < 0.2:
        box = replace(box, rim_width=rng.uniform(0.02, 0.07), line_width=rng.uniform(0, 0.06))
    return replace(box, back=np.array(colour(rng, str(rng.choice(["any", "any", "white", "wood", "dark"])))))


def _face(rng: np.random.Generator, box: Box, scale: float, dotted: bool) -> Image:
    """A `dotted` one can't be read, but must be found if the players are to be told so."""
    tile = invent_tile(rng, box)
    if rng.random() < 0.15:
        few = rng.choice(list(box.palette), 2)
        tile = Hexagon(tuple(Side(str(rng.choice(few)), side.digit) for side in tile.sides))
    if not dotted:
        return print_face(box, tile, scale)
    canvas = _canvas_of(print_face(replace(box, digit_height=0), tile, scale), scale)
    for normal, side in zip(NORMALS, tile.sides, strict=True):
        for pip in pips(min(side.digit, 6)):
            canvas.fill(rounded_square(0.04, 1) + box.digit_radius * normal + 0.06 * pip, (20, 20, 20))
    return canvas.pixels


def _back(rng: np.random.Generator, box: Box, scale: float) -> Image:
    canvas, ink = _canvas_of(print_face(box, None, scale), scale), colour(rng, "any")
    if rng.random() < 0.75:
        canvas.pixels[:] = box.back
    if (kind := rng.integers(4)) == 1:
        canvas.fill(emblem_outline(rng) * rng.uniform(0.2, 0.7), ink)
    elif kind == 2:
        canvas.stamp(foreign_mask(rng, box.lettering), np.zeros(2), rng.uniform(0.2, 0.5), 0, ink)
    return canvas.pixels


def _canvas_of(face: Image, scale: float) -> Canvas:
    return Canvas(face, scale, (-FACE_REACH, -FACE_REACH))


def _table(rng: np.random.Generator, box: Box, fonts: Fonts, scale: float, reach: float) -> Canvas:
    """A cloth's pattern is of any size beside the tiles, and may itself be of hexagons."""
    zoom = 2 ** rng.uniform(-1.5, 1)
    pixels = invent_table(rng, box, scale * zoom, str(rng.choice(KINDS)), reach / zoom).pixels
    table, corners = Canvas(pixels, scale, (-reach, -reach)), np.array([(-reach, -reach), (reach, reach)])
    if rng.random() < 0.06:
        size, ink = rng.uniform(0.5, 1.5), colour(rng, "any")
        count, paints = int(1.6 * reach / size) + 1, [colour(rng, "any") for _ in range(rng.integers(3))]
        for middle in size * centres([(q, r) for q in range(-count, count) for r in range(-count, count)]):
            if paints:
                table.fill(size * CORNERS + middle, paints[rng.integers(len(paints))])
            table.stroke(size * CORNERS + middle, ink, 0.04, closed=True)
    if rng.random() < 0.3:
        print_shapes(rng, table, corners, int(rng.integers(3, 60)))
    if rng.random() < 0.1:
        page = np.sort(rng.uniform(-reach, reach, (2, 2)), axis=0)
        print_text(rng, table, pick_font(rng, fonts), page, rng.uniform(0.2, 0.8), colour(rng, "dark"))
    if rng.random() < 0.05:
        Arm.random(rng).draw(table, rng.uniform(*corners), rng.uniform(0, 360))
    return table


def _places(rng: np.random.Generator, reach: float, gap: float) -> list[tuple[Points, float]]:
    """Each tile's centre and turn: a layout, and some that lie loose."""
    cells = [(0, 0)]
    for _ in range(int(min(1.5 * reach**2, 30) * rng.random() ** 1.5)):
        ring = ring_around(cells)
        cells.append(ring[rng.integers(len(ring))])
    places = [(at + rng.normal(0, gap / 4, 2), rng.normal(0, 20 * gap)) for at in centres(cells)]
    for at in rng.uniform(-reach, reach, (rng.integers(9), 2)) * 0.7:
        if all(np.linalg.norm(at - place) > 1.12 for place, _ in places):
            places.append((at, rng.uniform(0, 60)))
    return places
