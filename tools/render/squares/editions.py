"""Invented boards as publishers print them: any ground, busy margins, artwork and moulded grids."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.arrays import Points
from tools.render.camera import Bgr
from tools.render.fonts import Fonts, glyph, pick_font
from tools.render.paint import Canvas, colour, legible_ink, luminance, mix, mottle, rounded_square, table_top
from tools.render.squares.artwork import (
    emblem_outline,
    print_logo,
    print_shapes,
    print_text,
    rectangle,
    shade_of,
    textured,
)
from tools.render.squares.boards import SQUARE_COLOURS, BoardStyle, crease, print_squares
from tools.render.squares.lettering import Lettering, foreign_mask
from tools.render.squares.margins import Margin, Side, print_margins

_BLACK, _WHITE = (0.0, 0.0, 0.0), (255.0, 255.0, 255.0)
_DISTINCT = 13  # CIELAB distance, with lightness halved, that a maker keeps between plain and coloured.


@dataclass(frozen=True)
class Edition:
    """Lengths are in cells."""

    style: BoardStyle
    margins: Sequence[Margin]
    marking: str  # How a coloured square shows: "filled", "toothed" or "emblem".
    worded: bool  # Coloured squares carry a few lines of small print.
    clues: float  # The share of plain squares with a printed digit, as in a puzzle.
    heavy_every: int  # Lines. 0 if all are alike.
    outline: float  # Of the line round all the squares.
    relief: float  # How much light a raised grid catches.
    texture: float
    logo: bool  # Across the middle.
    shading: float = 0.0  # How much darker some blocks of plain squares are.
    wash: float = 0.0  # How far the plain squares fade to another colour across the board.

    @classmethod
    def random(
        cls,
        rng: np.random.Generator,
        palette: dict[str, Bgr],
        margins: Sequence[Margin],
        any_colours: bool = False,
    ) -> "Edition":
        """The squares have the tiles' colours, by name, or else `any_colours`."""
        style = BoardStyle.random(rng, palette)
        paints = _paints(rng, palette, any_colours)
        plain = paints["."]
        line = _line_on(rng, plain, rng.choice([14, 30]))
        frames = [plain, plain, line, shade_of(rng, plain, 0.4), colour(rng, "any"), colour(rng, "dark")]
        style = replace(
            style,
            paints=paints,
            line=line,
            frame=frames[rng.integers(len(frames))],
            frame_width=rng.uniform(1.1, 4) if margins else rng.uniform(0.03, 1.5),
            printing=str(rng.choice(["nothing", "nothing", "double", "sign", *["digit"] * any_colours])),
        )
        return cls(
            style,
            margins,
            marking=str(rng.choice(["filled", "toothed", "emblem"], p=[0.68, 0.1, 0.22])),
            worded=bool(rng.random() < 0.3),
            clues=0.0,
            heavy_every=int(rng.choice([3, 3, 4, 5, 8])) * (rng.random() < 0.12),
            outline=rng.uniform(0.05, 0.22) * (rng.random() < 0.4),
            relief=rng.uniform(0.15, 0.5) * (rng.random() < 0.15),
            texture=rng.uniform(0.01, 0.06) * (rng.random() < 0.4),
            logo=bool(rng.random() < 0.2),
            wash=rng.uniform(0.05, 0.3) * (rng.random() < 0.15),
        )

    @classmethod
    def puzzle(
        cls, rng: np.random.Generator, palette: dict[str, Bgr], margins: Sequence[Margin]
    ) -> "Edition":
        """A grid on a page."""
        edition = cls.random(rng, palette, margins, any_colours=True)
        paper, ink = colour(rng, str(rng.choice(["pale", "white"]))), colour(rng, "dark")
        style = replace(
            edition.style,
            paints={letter: _distinct(rng, paper) for letter in SQUARE_COLOURS} | {".": paper},
            line=mix(paper, ink, rng.uniform(0.25, 1)),
            line_width=rng.uniform(0.015, 0.06),
            rounding=0,
            bevel=0,
            frame=paper if rng.random() < 0.8 else shade_of(rng, paper, 0.7),
            frame_width=rng.uniform(0.3, 7),
            printing="nothing",
        )
        return cls(
            style,
            margins,
            marking="filled",
            worded=False,
            clues=rng.uniform(0, 0.6) if rng.random() < 0.85 else 1.0,
            heavy_every=int(rng.choice([3, 3, 3, 0])),
            outline=rng.uniform(0.03, 0.12),
            relief=0,
            texture=0,
            logo=False,
            shading=rng.uniform(0.05, 0.25) * (rng.random() < 0.25),
        )

    def with_faint_squares(self, rng: np.random.Generator) -> "Edition":
        """On a ground that is a shade of one of the inks, and barely differs from it."""
        inks = [self.style.paints[letter] for letter in SQUARE_COLOURS]
        while True:
            towards = [_BLACK, _WHITE, self.style.paints["."], colour(rng, "any")][rng.integers(4)]
            plain = mix(inks[rng.integers(len(inks))], towards, rng.uniform(0.05, 0.9))
            if 0.85 < min(colour_distance(ink, plain) for ink in inks) / _DISTINCT < rng.uniform(1.2, 2):
                break
        style = replace(self.style, paints=self.style.paints | {".": plain})
        frame = plain if style.frame == self.style.paints["."] else style.frame
        return replace(self, style=replace(style, frame=frame, line=_line_on(rng, plain, 14)))

    def with_faint_lines(self, rng: np.random.Generator) -> "Edition":
        plain = self.style.paints["."]
        line = _line_on(rng, plain, 20)
        line = mix(plain, line, rng.uniform(8, 20) / abs(luminance(line) - luminance(plain)))
        frame = plain if rng.random() < 0.5 else self.style.frame
        return replace(self, style=replace(self.style, line=line, frame=frame), outline=0, relief=0)


def draw_edition(
    rng: np.random.Generator, edition: Edition, rows: tuple[str, ...], fonts: Fonts, scale: int, margin: int
) -> Canvas:
    style, size = edition.style, np.array([len(rows[0]), len(rows)])
    width, height = ((size + 2 * margin) * scale).tolist()
    canvas = Canvas(table_top(rng, (height, width), scale), scale, (-margin, -margin))
    if rng.random() < 0.35:
        print_shapes(rng, canvas, np.array([(-margin, -margin), size + margin]), int(rng.integers(10, 70)))
    reach = style.frame_width * (rng.uniform(0.75, 1.25, 4) if rng.random() < 0.5 else np.ones(4))
    card = rectangle(*-reach[:2], *size + reach[2:])
    canvas.fill(card + rng.normal(0, 0.05, 2), shade_of(rng, _BLACK, 0.8))
    canvas.fill(card, style.frame)
    if edition.margins:
        colours = tuple(style.paints[letter] for letter in SQUARE_COLOURS)
        side = Side(
            canvas,
            0,
            style.frame_width,
            style.frame,
            style.paints["."],
            colours,
            style.line,
            style.line_width,
            pick_font(rng, fonts),
        )
        print_margins(rng, side, size, edition.margins, fonts)
    half = style.line_width / 2
    canvas.fill(rectangle(-half, -half, *size + half), style.line)
    _draw_squares(rng, canvas, edition, rows, ".rgyb")
    _draw_lines(rng, canvas, edition, size)
    _print_on_squares(rng, canvas, edition, rows, fonts)
    crease(rng, canvas, style, size)
    if edition.texture:
        canvas.pixels = textured(rng, canvas, edition.texture)
    return canvas


def colour_distance(first: Bgr, second: Bgr) -> float:
    lab = cv2.cvtColor(np.array([[first, second]], np.float32) / 255, cv2.COLOR_BGR2Lab)[0]
    return float(np.linalg.norm((lab[0] - lab[1]) * (0.5, 1, 1)))


def _paints(rng: np.random.Generator, palette: dict[str, Bgr], any_colours: bool) -> dict[str, Bgr]:
    kind = str(rng.choice(["pale", "white", "dark", "wood", "any"], p=[0.23, 0.16, 0.08, 0.16, 0.37]))
    while True:
        plain, paleness = colour(rng, kind), rng.uniform(0, 0.65) * (rng.random() < 0.6)
        plain = mix(plain, _BLACK, rng.uniform(0, 0.4) * (kind == "wood"))
        if any_colours:
            return {letter: _distinct(rng, plain) for letter in SQUARE_COLOURS} | {".": plain}
        paints = {letter: mix(palette[name], _WHITE, paleness) for letter, name in SQUARE_COLOURS.items()}
        if all(colour_distance(paint, plain) > _DISTINCT for paint in paints.values()):
            return paints | {".": plain}


def _line_on(rng: np.random.Generator, plain: Bgr, least_contrast: float) -> Bgr:
    while True:
        ink = colour(rng, str(rng.choice(["dark", "dark", "white", "any"])))
        line = mix(plain, ink, rng.uniform(0.15, 1))
        if abs(luminance(line) - luminance(plain)) >= least_contrast:
            return line


def _distinct(rng: np.random.Generator, plain: Bgr) -> Bgr:
    while True:
        paint = colour(rng, str(rng.choice(["any"] * 8 + ["red", "blue", "blue", "dark", "pale"])))
        paint = mix(paint, _WHITE, rng.uniform(0, 0.6) * (rng.random() < 0.4))
        if colour_distance(paint, plain) > _DISTINCT:
            return paint


def _draw_squares(
    rng: np.random.Generator, canvas: Canvas, edition: Edition, rows: tuple[str, ...], letters: str
) -> None:
    """Those with one of these `letters`."""
    style = edition.style
    # A filled outline spills most of a pixel, which would swallow thin lines.
    square = rounded_square(1 - style.line_width - 1.4 / canvas.scale, style.rounding)
    chequer = rng.uniform(0.02, 0.07) * (rng.random() < 0.06)
    shaded = edition.shading * (rng.random((len(rows), len(rows[0]))) < 0.4)
    faded = shade_of(rng, style.paints["."], edition.wash)
    fading = (0.5 + 0.4 * mottle(rng, shaded.shape, (3, 3))).clip(0, 1)
    for (row, column), letter in np.ndenumerate([list(text) for text in rows]):
        if letter not in letters:
            continue
        centre = np.array([column, row]) + 0.5
        plain = letter == "." or edition.marking == "emblem"
        paint = (
            mix(style.paints["."], faded, fading.item(row, column)) if plain else style.paints[str(letter)]
        )
        paint = mix(paint, _BLACK, chequer * ((row + column) % 2) + shaded[row // 3, column // 3])
        canvas.fill(square + centre, mix(paint, _WHITE if style.bevel > 0 else _BLACK, abs(style.bevel)))
        if style.bevel:
            canvas.fill(square * 0.86 + centre, paint)


def _draw_lines(rng: np.random.Generator, canvas: Canvas, edition: Edition, size: Points) -> None:
    style = edition.style
    ink = style.line if rng.random() < 0.5 else legible_ink(rng, style.paints["."])
    lines = [
        (place, np.array([(place, 0), (place, size[1 - axis])])[:, :: 1 - 2 * axis])
        for axis in (0, 1)
        for place in range(size[axis] + 1)
    ]
    if edition.relief:
        fall = rng.choice([-1, 1], 2) * rng.uniform(0.03, 0.07, 2)
        for shift, paint in (
            (fall, mix(style.paints["."], _BLACK, edition.relief)),
            (0, mix(style.line, _WHITE, edition.relief)),
        ):
            for _, line in lines:
                canvas.stroke(line + shift, paint, style.line_width)
    heavy = style.line_width + rng.uniform(0.02, 0.08)
    for place, line in lines:
        if edition.heavy_every and place % edition.heavy_every == 0:
            canvas.stroke(line, ink, heavy)
    if edition.outline:
        out = max(edition.outline - style.line_width, 0) / 2 * rng.integers(2)
        canvas.stroke(rectangle(-out, -out, *size + out), ink, edition.outline, closed=True)


def _print_on_squares(
    rng: np.random.Generator, canvas: Canvas, edition: Edition, rows: tuple[str, ...], fonts: Fonts
) -> None:
    style, lettering = edition.style, Lettering.random(rng, fonts)
    size, squares = np.array([len(rows[0]), len(rows)]), np.array([list(letters) for letters in rows])
    if edition.logo:
        print_logo(rng, canvas, fonts, size / 2 + rng.normal(0, 0.3, 2))
        # No publisher hides a square that changes the score.
        _draw_squares(rng, canvas, edition, rows, "" if edition.marking == "emblem" else "rgyb")
    for _ in range(style.watermarks):
        faint = mix(style.paints["."], style.line, rng.uniform(0.1, 0.3))
        column, row = rng.integers(size)
        if squares[row, column] == ".":
            canvas.stamp(
                foreign_mask(rng, lettering), np.array([column, row]) + 0.5, 0.6, rng.uniform(0, 360), faint
            )
    outline = emblem_outline(rng) if edition.marking == "emblem" else _toothed(int(rng.integers(3, 6)))
    edge, line_height = (
        colour(rng, str(rng.choice(["any", "white", "dark"]))) if rng.random() < 0.6 else None,
        rng.uniform(0.16, 0.3),
    )
    inks = {letter: legible_ink(rng, paint) for letter, paint in style.paints.items()}
    pens = [
        colour(rng, str(rng.choice(["red", "blue", "any"]))) if rng.random() < 0.4 else inks["."]
        for _ in "ab"
    ]
    pens, clue_height = pens[: rng.integers(1, 3)], rng.uniform(0.35, 0.7)
    for (row, column), letter in np.ndenumerate(squares):
        centre = np.array([column, row]) + 0.5
        if letter == ".":
            if rng.random() < edition.clues:
                clue = glyph(lettering.font, str(rng.integers(1, 10)))
                canvas.stamp(clue, centre, clue_height, 0, pens[rng.integers(len(pens))])
            continue
        if edition.marking != "filled":
            canvas.fill(outline + centre, style.paints[str(letter)])
        if edition.marking == "emblem" and edge:
            canvas.stroke(outline + centre, edge, 0.03, closed=True)
        if edition.worded and edition.marking != "emblem":
            words = centre + np.array([(-0.36, -1.5 * line_height), (0.36, 1.5 * line_height)])
            print_text(rng, canvas, lettering.font, words, line_height, inks[str(letter)])
    if not edition.worded:
        print_squares(rng, canvas, style, rows, lettering, 0.6 if edition.marking == "emblem" else 1)


def _toothed(teeth: int) -> Points:
    """A square whose teeth bite into the lines round it."""
    along = np.linspace(-0.45, 0.45, 2 * teeth + 1)
    side = np.column_stack([along, -0.45 - 0.13 * (np.arange(len(along)) % 2)])
    return np.vstack([side, side[:, ::-1] * (-1, 1), -side, side[:, ::-1] * (1, -1)])
