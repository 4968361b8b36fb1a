"""What is printed round a board's squares. Each kind is drawn along one side, outwards from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from calibration.arrays import Points
from tools.render.camera import Bgr
from tools.render.fonts import Fonts, glyph, pick_font
from tools.render.paint import Canvas, colour, legible_ink, mix, rounded_square, turned
from tools.render.squares.artwork import (
    CAPITALS,
    emblem_outline,
    pips,
    print_shapes,
    print_text,
    rectangle,
    shade_of,
)


@dataclass(frozen=True)
class Side:
    """The squares end at y = 0 and run from x = 0 to `length`. The margin is `depth` deep, below them."""

    canvas: Canvas
    length: int
    depth: float
    ground: Bgr
    plain: Bgr
    colours: tuple[Bgr, ...]
    line: Bgr
    line_width: float
    font: Path

    def box(self, left: float, top: float, width: float, height: float, paint: Bgr) -> Points:
        """Outlined as the squares are. Returns its centre."""
        for inset, fill in (
            (-self.line_width / 2, self.line),
            (self.line_width / 2 + 0.7 / self.canvas.scale, paint),
        ):
            self.canvas.fill(
                rectangle(left + inset, top + inset, left + width - inset, top + height - inset), fill
            )
        return np.array([left + width / 2, top + height / 2])

    def shape(self, outline: Points, paint: Bgr) -> None:
        self.canvas.fill(outline, paint)
        self.canvas.stroke(outline, self.line, self.line_width, closed=True)

    def write(self, text: str, centre: Points, height: float, degrees: float, ink: Bgr) -> None:
        self.canvas.stamp(glyph(self.font, text), centre, height, degrees, ink)


def coordinates(rng: np.random.Generator, side: Side, labels: np.random.Generator) -> None:
    boxed, corners = rng.random() < 0.7, int(rng.random() < 0.4)
    height = 1.0 if rng.random() < 0.65 else rng.uniform(0.5, 1)
    gap = rng.uniform(0, 0.25) * (rng.random() < 0.2)
    paint = [side.plain, side.ground, shade_of(rng, side.plain, 0.4), colour(rng, "any")][rng.integers(4)]
    ink, size = legible_ink(rng, paint if boxed else side.ground), height * rng.uniform(0.28, 0.6)
    names = CAPITALS if labels.random() < 0.5 else [str(number) for number in range(1, 27)]
    names, degrees = names[: side.length][:: labels.choice([-1, 1])], 90 * int(labels.integers(4))
    for place in range(-corners, side.length + corners):
        if boxed:
            side.box(place, gap, 1, height, paint)
        if 0 <= place < side.length:
            side.write(names[place], np.array([place + 0.5, gap + height / 2]), size, degrees, ink)


def score_track(rng: np.random.Generator, side: Side, labels: np.random.Generator) -> None:
    pitch = 1.0 if rng.random() < 0.5 else rng.uniform(0.5, 1.3)
    gap, round_ = rng.uniform(0, 0.8) * (rng.random() < 0.7), rng.random() < 0.25
    paints = [shade_of(rng, paint, 1) for paint in (side.plain, side.ground, side.plain)][
        : rng.integers(1, 4)
    ]
    every, size = rng.choice([1, 1, 1, 5]), pitch * rng.uniform(0.25, 0.5)
    if every == 5:
        gap = max(gap, 0.2)  # Or it would be a row of squares to anyone.
    inks, first = [legible_ink(rng, paint) for paint in paints], labels.integers(60)
    for lane in range(1 + (side.depth > gap + 2 * pitch and rng.random() < 0.3)):
        for n, left in enumerate(np.arange(-gap - pitch, side.length + gap, pitch)):
            paint, centre = paints[n % len(paints)], np.array([left, gap + lane * pitch]) + pitch / 2
            if round_:
                side.canvas.fill(rounded_square(0.92 * pitch, 1) + centre, paint)
            else:
                side.box(left, gap + lane * pitch, pitch, pitch, paint)
            if n % every == 0:
                side.write(str(first + n), centre, size, 0, inks[n % len(paints)])


def printed_pieces(rng: np.random.Generator, side: Side, labels: np.random.Generator) -> None:
    """A winding path of pictures of tiles."""
    pitch, gap = 1.0 if rng.random() < 0.4 else rng.uniform(0.75, 1.1), rng.uniform(0.2, 1.5)
    body, dotted = colour(rng, str(rng.choice(["white", "wood", "any"]))), rng.random() < 0.5
    ink, tile, lane = legible_ink(rng, body), rounded_square(0.93 * pitch, rng.uniform(0, 0.3)), 0
    for x in np.arange(-1.5, side.length + 2, pitch):
        lanes = {lane, lane := (1 - lane if labels.random() < 0.3 else lane)}
        for centre in (np.array([x, gap + (n + 0.5) * pitch]) for n in sorted(lanes)):
            side.canvas.fill(tile + centre, body)
            if dotted:
                for pip in pips(int(labels.integers(7))):
                    side.canvas.fill(rounded_square(0.16, 1) + centre + 0.27 * pitch * pip, ink)
            else:
                side.write(str(labels.choice(list("0123456789+=AERT"))), centre, 0.5 * pitch, 0, ink)


def legend(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    gap, height = rng.uniform(0.0, 0.5), rng.uniform(0.6, 1.3)
    apart, swatch = rng.uniform(0, 0.3) * side.length / len(side.colours), rng.random() < 0.3
    step = (side.length + apart) / len(side.colours)
    for n, paint in enumerate(side.colours):
        left, width = n * step, height if swatch else step - apart
        side.box(left, gap, width, height, paint)
        start, ground = (left + width + 0.1, side.ground) if swatch else (left + 0.3, paint)
        words = np.array([(start, gap + 0.1), (left + step - 0.5, gap + height - 0.1)])
        print_text(rng, side.canvas, side.font, words, rng.uniform(0.2, 0.4), legible_ink(rng, ground))


def title(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    count, aligned = int(rng.integers(5, min(side.length - 1, 11))), rng.random() < 0.4
    pitch, gap = 1.0 if aligned else rng.uniform(0.6, 1.3), rng.uniform(0.05, 0.6)
    left = float(rng.integers(side.length - count + 1)) if aligned else (side.length - count * pitch) / 2
    setting, paint = rng.integers(3), colour(rng, str(rng.choice(["any", "white", "wood"])))
    if setting == 1:
        side.box(left - 0.3, gap, count * pitch + 0.6, pitch, paint)
    ink, degrees = legible_ink(rng, paint if setting else side.ground), 90 * rng.choice([0, 0, 1, 2])
    for place, letter in enumerate(rng.choice(CAPITALS, count)):
        if setting == 2:
            side.box(left + place * pitch, gap, pitch, pitch, paint)
        side.write(str(letter), np.array([left + place * pitch, gap]) + pitch / 2, 0.6 * pitch, degrees, ink)


def paragraph(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    left, gap = rng.uniform(-1, side.length / 2) * (rng.random() < 0.6), rng.uniform(0.08, 0.7)
    box = np.array(
        [(left, gap), (rng.uniform(left + 3, side.length + 1), gap + 0.4 + rng.uniform(0, side.depth))]
    )
    ground = side.ground
    if rng.random() < 0.3:
        width, height = box[1] - box[0]
        side.box(left, gap, width, height, ground := shade_of(rng, ground, 1))
    print_text(rng, side.canvas, side.font, box, rng.uniform(0.2, 1.0), legible_ink(rng, ground))


def tile_counts(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    """A list that runs along the side, one entry to a line."""
    pitch, gap, ink = (
        rng.choice([0.5, 1, rng.uniform(0.3, 1)]),
        rng.uniform(0.1, 0.5),
        legible_ink(rng, side.ground),
    )
    ruled, size = rng.random() < 0.4, rng.uniform(0.15, 0.3)
    for n, x in enumerate(np.arange(0, side.length - 0.2, pitch)):
        if ruled:
            side.box(x, gap, pitch, 1.2, side.ground)
        side.write(f"{CAPITALS[n % 26]}-{n % 9 + 1}", np.array([x + pitch / 2, gap + 0.6]), size, 90, ink)


def border_lines(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    for _line in range(rng.integers(1, 4)):
        y = 1.0 if rng.random() < 0.3 else rng.uniform(0.1, side.depth)
        ink = side.line if rng.random() < 0.5 else colour(rng, "any")
        side.canvas.stroke(np.array([(-y, y), (side.length + y, y)]), ink, rng.uniform(0.02, 0.25))


def other_grid(rng: np.random.Generator, side: Side, labels: np.random.Generator) -> None:
    """A score pad, or the next puzzle on the page."""
    pitch, gap = 1.0 if rng.random() < 0.4 else rng.uniform(0.35, 0.85), rng.uniform(0.3, 1.6)
    left, ink = labels.uniform(-2, 3) * (rng.random() < 0.6), legible_ink(rng, side.plain)
    for y in gap + pitch * np.arange(rng.integers(1, 5)):
        for x in np.arange(left, left + side.length * min(pitch + 0.2, 1), pitch):
            centre = side.box(x, y, pitch, pitch, side.plain if labels.random() < 0.9 else side.line)
            if labels.random() < 0.3:
                side.write(str(labels.integers(10)), centre, 0.5 * pitch, 0, ink)


def patterned_band(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    pitch, gap = rng.choice([0.5, 1, rng.uniform(0.3, 1.5)]), rng.uniform(0.05, 0.5)
    outline, paints = emblem_outline(rng) * pitch, [colour(rng, "any") for _ in range(rng.integers(1, 4))]
    paints = paints if rng.random() < 0.5 else list(side.colours)
    for n, x in enumerate(np.arange(-0.5, side.length + 1, pitch)):
        side.canvas.fill(outline + np.array([x, gap + pitch / 2]), paints[n % len(paints)])


def ornaments(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    """One motif beside each square, often boxed as the squares are."""
    gap, boxed = rng.uniform(0, 0.3) * (rng.random() < 0.4), rng.random() < 0.75
    paint = [side.plain, side.plain, side.ground, shade_of(rng, side.plain, 0.6)][rng.integers(4)]
    ink = [side.line, legible_ink(rng, paint), colour(rng, "any"), side.colours[0]][rng.integers(4)]
    strokes = rng.uniform(0, 1, (rng.integers(1, 6), rng.integers(2, 4), 2))
    filled, width, corners = rng.random() < 0.3, rng.uniform(0.02, 0.1), int(rng.random() < 0.3)
    for left in range(-corners, side.length + corners):
        if boxed:
            side.box(left, gap, 1, 1, paint)
        for path in np.add(strokes, (left, gap)):
            side.canvas.stroke(path, ink, width)
            if filled:
                side.canvas.fill(path, ink)


def illustration(rng: np.random.Generator, side: Side, labels: np.random.Generator) -> None:
    print_shapes(
        labels,
        side.canvas,
        np.array([(-1, 0.6), (side.length + 1, side.depth + 0.6)]),
        int(rng.integers(3, 25)),
    )


def peg_holes(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    gap, ink = rng.uniform(0.05, 0.4), legible_ink(rng, side.plain)
    for left in range(side.length):
        centre = side.box(left, gap, 1, 1, side.plain)
        for hole in np.mgrid[-2:3, -1:2].reshape(2, -1).T * (0.17, 0.27):
            side.canvas.fill(rounded_square(0.09, 1) + centre + hole, ink)


def racks(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    """Seven places for a player's tiles."""
    gap, paint = rng.uniform(0.15, 0.7), shade_of(rng, side.plain, 0.5)
    for place in range(7):
        side.box((side.length - 7) // 2 + place, gap, 1, 1, paint)


def ruler(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    ink = legible_ink(rng, side.ground)
    side.box(0, 0, side.length, 1, side.ground)
    for n in range(5 * side.length + 1):
        side.canvas.stroke(np.array([(n / 5, 0), (n / 5, 0.3 if n % 5 else 1)]), ink, 0.03)


def bunting(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    flag = turned(np.array([(-0.5, -0.5), (0.5, -0.5), (0, 0.5)]), 180 * int(rng.integers(2)))
    for x in range(side.length):
        side.canvas.fill(
            flag + np.array([x + 0.5, 0.55]), mix(side.colours[x % len(side.colours)], side.ground, 0.1)
        )


def scallops(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    paint = side.plain if rng.random() < 0.5 else side.colours[0]
    arc = np.array([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, np.pi, 12)]) * (0.5, 0.8)
    for x in range(side.length):
        side.canvas.fill(arc + np.array([x + 0.5, 0]), paint)
        side.canvas.stroke(arc + np.array([x + 0.5, 0]), side.line, side.line_width)


def pencils(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    """One that points at each row."""
    half, gap = rng.uniform(0.25, 0.45), rng.uniform(0.05, 0.3)
    point = np.array([(0, gap), (half, gap + 0.5), (-half, gap + 0.5)])
    wood = colour(rng, "wood")
    for n, x in enumerate(np.arange(side.length) + 0.5):
        side.canvas.fill(point + np.array([x, 0]), wood)
        side.canvas.fill(rectangle(x - half, gap + 0.5, x + half, 2), side.colours[n % len(side.colours)])


def bricks(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    height, paint = rng.choice([0.5, 1]), shade_of(rng, side.plain, 0.4)
    for course in range(2):
        for left in range(course - 1, side.length, 2):
            side.box(left, course * height, 2, height, paint)


def film_strip(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    gap, dark = rng.uniform(0, 0.2), colour(rng, "dark")
    side.canvas.fill(rectangle(0, gap, side.length, gap + 1.1), dark)
    for x in range(side.length):
        side.canvas.fill(rectangle(x + 0.1, gap + 0.27, x + 0.9, gap + 0.83), side.plain)
        for hole in np.mgrid[:3, :2].reshape(2, -1).T * (1 / 3, 0.84):
            side.canvas.fill(rounded_square(0.13, 0) + hole + (x + 1 / 6, gap + 0.13), side.ground)


def ruled_boxes(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    """Of the squares' own paper and lines, so that only their size sets them apart."""
    top, paint = 0.0, shade_of(rng, side.plain, 0.4) if rng.random() < 0.5 else side.plain
    for _course in range(rng.integers(1, 4)):
        width = float(rng.choice([2, 2, 3, 0.5, 1, rng.uniform(1.3, 5), side.length]))
        height = float(rng.choice([0.5, 0.7, 1.5, 2] + [1] * 6 * (width != 1)))
        for left in np.arange(-rng.choice([0, 1, rng.random()]), side.length, width):
            side.box(left, top, width, height, paint)
        top += height


def cut_outs(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    """Any outlined shapes, in the board's own colours, that repeat in step with the squares."""
    pitch = float(rng.choice([1, 1, 1, 0.5, 2]))
    if rng.random() < 0.4:
        side.box(0, 0, side.length, rng.choice([1, rng.uniform(0.6, 2)]), shade_of(rng, side.plain, 1))
    for _layer in range(rng.integers(1, 4)):
        half = rng.uniform(0, 1, (rng.integers(2, 6), 2)) * (pitch / 2, rng.uniform(0.7, 1.8))
        half = half[np.argsort(half[:, 1])]
        outline, middle = np.vstack([half, half[::-1] * (-1, 1)]), pitch * rng.choice([0.5, 0.5, 1])
        paints = [(side.plain,), side.colours, (colour(rng, "any"),), (side.line,)][rng.integers(4)]
        for n, x in enumerate(np.arange(middle, side.length, pitch)):
            side.shape(np.add(outline, (x, 0)), paints[n % len(paints)])


def honeycomb(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    cell = np.array([(0, -0.55), (0.5, -0.3), (0.5, 0.3), (0, 0.55), (-0.5, 0.3), (-0.5, -0.3)])
    paint = shade_of(rng, side.plain, 0.4)
    for course in range(rng.integers(1, 3)):
        for x in range(side.length - course):
            side.shape(np.add(cell, (x + 0.5 + course / 2, 0.55 + 0.85 * course)), paint)


def piano_keys(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    depth, white, black = rng.uniform(1, 2), colour(rng, "white"), colour(rng, "dark")
    for x in range(side.length):
        side.box(x, 0, 1, depth, white)
        if x % 7 not in (0, 3):
            side.canvas.fill(rectangle(x - 0.28, 0, x + 0.28, 0.6 * depth), black)


def abacus(rng: np.random.Generator, side: Side, labels: np.random.Generator) -> None:
    """One rod for each row."""
    side.box(0, 0, side.length, 1.6, shade_of(rng, side.plain, 0.4))
    for n, x in enumerate(np.arange(side.length) + 0.5):
        side.canvas.stroke(np.array([(x, 0), (x, 1.6)]), side.line, side.line_width)
        for place in labels.permutation(5)[:3]:
            bead = rounded_square(1, 1) * (0.75, 0.3) + (x, 0.2 + 0.3 * place)
            side.canvas.fill(bead, side.colours[n % len(side.colours)])


def meander(rng: np.random.Generator, side: Side, _: np.random.Generator) -> None:
    path = np.array([(0, 5), (0, 1), (4, 1), (4, 3), (2, 3), (2, 5), (5, 5)]) / 5
    side.box(0, 0, side.length, 1.2, side.plain)
    ink = side.line if rng.random() < 0.5 else side.colours[0]
    for x in range(side.length):
        side.canvas.stroke(np.add(path, (x, 0)), ink, side.line_width + 0.02)


# The first generator makes the design, which several sides may share. The second is each side's own.
Margin = Callable[[np.random.Generator, Side, np.random.Generator], None]

TRAINING_MARGINS: tuple[Margin, ...] = (
    *[coordinates, ornaments] * 3,
    *[score_track, title, paragraph, printed_pieces, legend] * 2,
    tile_counts,
    border_lines,
    other_grid,
    patterned_band,
    illustration,
    peg_holes,
    racks,
    ruler,
    bunting,
)
# For the board finder's second round: those that look most like squares.
HARDER_MARGINS: tuple[Margin, ...] = (*[ruled_boxes, cut_outs] * 4, scallops, pencils, bricks, film_strip)
HELD_OUT_MARGINS: tuple[Margin, ...] = (honeycomb, piano_keys, abacus, meander)


def print_margins(
    rng: np.random.Generator, side: Side, size: Points, kinds: Sequence[Margin], fonts: Fonts
) -> None:
    """`side.canvas` has the squares in its middle, from (0, 0) to `size`."""
    canvas, (left, top) = side.canvas, side.canvas.origin
    designs = [
        (kinds[int(rng.integers(len(kinds)))], int(rng.integers(2**31)), pick_font(rng, fonts))
        for _ in range(4)
    ]
    sharing = [(0, 0, 0, 0), (0, 0, 1, 2), (0, 1, 0, 1), (0, 1, 2, 3), (0, 0, 4, 4), (0, 4, 1, 4)][
        rng.integers(6)
    ]
    for turn, number in enumerate(np.roll(sharing, rng.integers(4))):
        length, height = size[:: -1 if turn % 2 else 1].tolist()
        if number < len(designs):
            kind, seed, font = designs[number]
            along = Canvas(canvas.pixels, canvas.scale, (left, top - height))
            kind(np.random.default_rng(seed), replace(side, canvas=along, length=length, font=font), rng)
        canvas.pixels = cv2.rotate(canvas.pixels, cv2.ROTATE_90_COUNTERCLOCKWISE)
