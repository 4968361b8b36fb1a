"""The tiles of any game played on squares: digits, letters, dominoes, blocks and blanks."""

from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from calibration.arrays import Image
from companion.vision.faces import BLANK
from tools.render.camera import Bgr
from tools.render.fonts import DIGIT_HEIGHT, MASK_SIZE, Fonts, glyph
from tools.render.paint import colour, legible_ink, luminance
from tools.render.squares.artwork import CAPITALS, pips, shade_of
from tools.render.squares.lettering import foreign_mask
from tools.render.squares.stock import random_face, random_tile
from tools.render.squares.tiles import LaidTile, TileStyle

Square = tuple[int, int]


@dataclass(frozen=True)
class TileSet:
    kind: str
    style: TileStyle
    bodies: tuple[Bgr, ...]
    white: Bgr  # Of a blank tile.
    sloppiness: float

    @classmethod
    def random(cls, rng: np.random.Generator, fonts: Fonts, palette: dict[str, Bgr], plain: Bgr) -> "TileSet":
        """Some sets are made of much the same stuff as the board's `plain` squares."""
        kind = str(rng.choice(["numbers", "letters", "dominoes", "blocks"], p=[0.38, 0.28, 0.24, 0.1]))
        style, sloppiness = TileStyle.random(rng, fonts), rng.uniform(0.01, 0.06)
        if kind == "numbers" and rng.random() < 0.8:
            return cls(kind, style, (*palette.values(), palette["white"]), palette["white"], sloppiness)
        names = ["dark", "dark", "wood"] if kind == "blocks" else ["white", "white", "wood", "any"]
        body = colour(rng, str(rng.choice(names))) if rng.random() < 0.75 else shade_of(rng, plain, 0.5)
        style = replace(style, width=rng.uniform(0.88, 1.0), rounding=rng.uniform(0, 0.3), ring=False)
        if kind in ("blocks", "dominoes"):
            style = replace(style, thickness=rng.uniform(0.12, 0.5), rim=style.rim * rng.random())
        return cls(kind, style, (body,), body, min(sloppiness, 0.035 if kind == "dominoes" else 1))

    def like(self, rng: np.random.Generator, plain: Bgr) -> "TileSet":
        """With blanks that are all but the colour of the `plain` squares."""
        body = shade_of(rng, plain, 0.2)
        return replace(self, bodies=self.bodies if len(self.bodies) > 1 else (body,), white=body)

    def tile(self, rng: np.random.Generator, square: Square) -> LaidTile:
        body, style = self.bodies[rng.integers(len(self.bodies))], self.style
        face = random_face(rng) if self.kind == "numbers" else BLANK
        if blank := rng.random() < 0.15:
            face, body = BLANK, self.white
        tile = random_tile(rng, style, face, body, square, float(style.rounding == 1), self.sloppiness)
        if blank or self.kind == "numbers":
            return tile
        if self.kind == "dominoes":
            ink = legible_ink(rng, body) if rng.random() < 0.8 else colour(rng, "any")
            return replace(
                tile,
                emblem=_pip_mask(int(rng.integers(1, 7))),
                ink=ink,
                style=replace(style, glyph_height=0.55),
            )
        if self.kind == "letters":
            # Letters are burnt into wood, however dark it is.
            ink = colour(rng, "dark") if luminance(body) > 60 else tile.ink
            letter = glyph(style.lettering.font, str(rng.choice(CAPITALS)))
            return replace(tile, emblem=letter, ink=ink, body=shade_of(rng, tile.body, 0.08))
        ink = colour(rng, str(rng.choice(["red", "green", "yellow", "blue", "white"])))
        return replace(
            tile, emblem=foreign_mask(rng, style.lettering), ink=ink if luminance(body) < 70 else tile.ink
        )

    def laid(self, rng: np.random.Generator, squares: list[Square]) -> dict[Square, LaidTile]:
        return self.paired(rng, {square: self.tile(rng, square) for square in squares})

    def paired(self, rng: np.random.Generator, halves: dict[Square, LaidTile]) -> dict[Square, LaidTile]:
        """Dominoes take their squares in pairs, where they can."""
        tiles = dict(halves)
        for square in halves if self.kind == "dominoes" else ():
            for way in rng.permutation([(1, 0), (0, 1)]).tolist():
                other = (square[0] + way[0], square[1] + way[1])
                if other in tiles and not any(tiles[square].joined + tiles[other].joined):
                    first = tiles[square]
                    tiles[square] = replace(first, joined=(way[0], way[1]))
                    tiles[other] = replace(
                        tiles[other],
                        joined=(-way[0], -way[1]),
                        body=first.body,
                        centre=first.centre + way,
                        degrees=first.degrees,
                    )
        return tiles


@cache
def _pip_mask(count: int) -> Image:
    mask = np.zeros((MASK_SIZE, MASK_SIZE), np.uint8)
    for x, y in (MASK_SIZE / 2 + 0.48 * DIGIT_HEIGHT * pips(count)).astype(int).tolist():
        cv2.circle(mask, (x, y), DIGIT_HEIGHT // 6, 255, -1, cv2.LINE_AA)
    return mask
