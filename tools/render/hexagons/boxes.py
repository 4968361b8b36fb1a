"""Invent a box: its palette, its artwork and its 50 tiles. Lengths are in tile widths, flat to flat."""

import colorsys
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from calibration.arrays import Array
from companion.games.pieces import WHITE_SIDE, Hexagon, Side
from tools.render.fonts import Fonts
from tools.render.squares.lettering import Lettering

TILES_IN_BOX = 50
# Between any two colours of a box, in BGR bytes: a publisher picks colours that players can tell apart.
LEAST_COLOUR_GAP = 70.0


class Pattern(StrEnum):
    WEDGES = "wedges"
    BANDS = "bands"  # A strip along each side, around a plain middle.
    STRIPS = "strips"  # The same, too narrow for the digit, which stands on the plain middle.
    ARCHES = "arches"  # Half a disc on each side.
    SPOTS = "spots"  # A whole disc beside each side.
    BUBBLES = "bubbles"  # Wedges, with each digit in a plain disc.


class Facing(StrEnum):
    OUT = "out"  # The digit's foot is at the tile's edge.
    IN = "in"
    ONE_WAY = "one-way"


@dataclass(frozen=True, eq=False)
class Box:
    palette: dict[str, Array]  # BGR bytes, white included.
    pattern: Pattern
    plain: Array  # Wherever the pattern leaves no colour.
    depth: float  # Of a band, strip or arch, or the radius of a spot or bubble.
    hub_radius: float
    hub_is_round: bool
    hub_colour: Array
    line_width: float
    line_colour: Array
    rim_width: float
    corner_radius: float
    thickness: float
    back: Array
    lettering: Lettering
    facing: Facing
    one_way_turn: float  # Degrees.
    ink: Array | None  # None is black or white, whichever shows better.
    digit_height: float
    digit_radius: float
    digits: range
    digit_on_white: bool
    digit_outline: float = 0.0  # Its width, in digit heights. It is dark around pale ink, and the reverse.


def invent_colour(rng: np.random.Generator, hue: float, mood: str) -> Array:
    saturation, value = {
        "bright": (rng.uniform(0.65, 0.95), rng.uniform(0.6, 0.97)),
        "deep": (rng.uniform(0.6, 0.95), rng.uniform(0.4, 0.8)),
        "pastel": (rng.uniform(0.35, 0.58), rng.uniform(0.75, 0.97)),
    }[mood]
    return np.array([255 * share for share in colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1]])


def invent_palette(rng: np.random.Generator) -> dict[str, Array]:
    count = int(rng.integers(3, 7))
    mood = str(rng.choice(["bright", "deep", "pastel"], p=[0.6, 0.2, 0.2]))
    colours = [np.array([rng.uniform(218, 245), rng.uniform(236, 246), rng.uniform(240, 248)])]
    if rng.random() < 0.12:
        colours.append(np.full(3, rng.uniform(25, 55)))
    while len(colours) <= count:
        colour = invent_colour(rng, rng.random(), mood if rng.random() < 0.85 else "bright")
        if all(np.linalg.norm(colour - other) > LEAST_COLOUR_GAP for other in colours):
            colours.append(colour)
    return {WHITE_SIDE: colours[0]} | {f"colour-{n}": colours[n] for n in range(1, count + 1)}


def invent_digit_place(rng: np.random.Generator, pattern: Pattern) -> tuple[float, float, float]:
    """A digit's height, its distance from the centre, and a depth of pattern that suits both."""
    if pattern is Pattern.WEDGES:
        return rng.uniform(0.15, 0.25), rng.uniform(0.29, 0.35), 0.0
    height = rng.uniform(0.14, 0.19)
    if pattern is Pattern.STRIPS:
        depth = rng.uniform(0.09, 0.13)
        return height, 0.47 - depth - height / 2, depth
    if pattern in (Pattern.SPOTS, Pattern.BUBBLES):
        return height * 0.95, rng.uniform(0.31, 0.34), height * (0.8 if pattern is Pattern.SPOTS else 0.66)
    depth = height + rng.uniform(0.07, 0.11)
    return height, 0.49 - depth / 2, depth


def invent_box(rng: np.random.Generator, fonts: Fonts, pattern: Pattern | None = None) -> Box:
    if pattern is None:
        pattern = list(Pattern)[rng.choice(len(Pattern), p=[0.45, 0.23, 0.08, 0.08, 0.08, 0.08])]
    palette = invent_palette(rng)
    height, radius, depth = invent_digit_place(rng, pattern)
    dark, pale = np.full(3, rng.uniform(12, 45)), np.full(3, rng.uniform(232, 250))
    buff = np.array([150.0, 190, 212]) * rng.uniform(0.8, 1.1)
    # White sections would vanish into a white middle.
    plain = pale if pattern is Pattern.BUBBLES else (dark, buff, np.full(3, 128.0))[rng.integers(3)]
    on_colour = pattern not in (Pattern.STRIPS, Pattern.BUBBLES)
    dark_ink_shows = on_colour and min(brightness(colour) for colour in palette.values()) > 85
    lowest, facing = int(rng.random() < 0.7), list(Facing)[rng.choice(3, p=[0.45, 0.3, 0.25])]
    return Box(
        palette=palette,
        pattern=pattern,
        plain=plain,
        depth=depth,
        hub_radius=min(rng.uniform(0.07, 0.2), radius - height * 0.62) * (rng.random() < 0.5),
        hub_is_round=bool(rng.random() < 0.5),
        hub_colour=(dark, pale, buff)[rng.integers(3)],
        line_width=rng.uniform(0.008, 0.03) * (rng.random() < 0.55),
        line_colour=dark if rng.random() < 0.65 else pale,
        rim_width=rng.uniform(0.008, 0.03) * (rng.random() < 0.4),
        corner_radius=rng.uniform(0.03, 0.12) * (rng.random() < 0.35),
        thickness=rng.uniform(0.02, 0.08),
        back=invent_colour(rng, rng.random(), "deep"),
        lettering=Lettering.random(rng, fonts),
        facing=facing,
        one_way_turn=float(rng.choice([0, 30])),
        ink=dark if dark_ink_shows and rng.random() < 0.6 else None,
        digit_height=height * (0.9 if facing is Facing.ONE_WAY else 1),
        digit_radius=radius,
        digits=range(lowest, int(rng.choice([5, 6, 6, 7, 9, 9])) + 1),
        digit_on_white=bool(rng.random() < 0.25),
    )


def with_outlined_digits(rng: np.random.Generator, box: Box) -> Box:
    """One ink on every colour, which the outline makes legible even on a ground of its own shade."""
    ink = rng.uniform(232, 252) if rng.random() < 0.7 else rng.uniform(12, 45)
    return replace(box, ink=np.full(3, ink), digit_outline=rng.uniform(0.04, 0.12))


def brightness(colour: Array) -> float:
    return float(colour @ (0.114, 0.587, 0.299))


def invent_tile(rng: np.random.Generator, box: Box) -> Hexagon:
    colours = [name for name in box.palette if name != WHITE_SIDE]
    sides: list[Side] = []
    for _ in range(6):
        colour = sides[-1].colour if sides and rng.random() < 0.2 else str(rng.choice(colours))
        if rng.random() < 0.1:
            colour = WHITE_SIDE
        printed = colour != WHITE_SIDE or box.digit_on_white
        sides.append(Side(colour, int(rng.choice(box.digits)) if printed else 0))
    return Hexagon(tuple(sides))
