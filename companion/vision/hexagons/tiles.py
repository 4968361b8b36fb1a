"""Read one tile as six sides of colour and digit, with all that has been learnt about the box."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from calibration.arrays import Array
from calibration.lattice.geometry import NORMALS, Axial, centres
from calibration.lattice.model import Lattice
from calibration.warp import Pyramid
from companion.games.pieces import WHITE_SIDE, Hexagon, Side
from companion.games.questions import Doubt
from companion.observation import CellView, Reading, Sight
from companion.vision.faces import FaceReader
from companion.vision.hexagons.artwork import Artwork
from companion.vision.hexagons.digits import DigitStyle
from companion.vision.hexagons.light import NO_SWATCHES, Swatches
from companion.vision.hexagons.palette import KnownSides, Palette

REFERENCE_TILES = 3  # The nearest tell the light. Their number is fixed, so late moves cost no more.
SURE_DIGIT = 0.99  # Below this, a side is read again from crops around the first.
NUDGES = ((2.5, 0.0), (-2.5, 0.0), (0.0, 2.5), (0.0, -2.5))  # Crop pixels.
MOST_READINGS = 5
UNREADABLE = 0.02  # All readings together. A tile below this looks like nothing in the box.


@dataclass(frozen=True, eq=False)
class Glance:
    """What one picture shows of one tile, before anything is made of it."""

    cell: Axial
    faces: Array  # The face reader's probabilities for the six sides.
    swatches: Swatches

    @property
    def digits_seen(self) -> float:
        return float(self.faces[..., :10].sum())


class TileReader:
    def __init__(self, faces: FaceReader, artwork: Artwork) -> None:
        self.artwork = artwork
        self.palette = Palette()
        self.style = DigitStyle()
        self._faces = faces

    def glance(self, picture: Pyramid, cell: Axial, frame: Array) -> Glance:
        faces = self._faces.read(self.artwork.digit_crops(picture, frame))
        unsure = self.style.odds(faces).digits.max(axis=(0, 2)) < SURE_DIGIT
        if unsure.any():
            crops = np.concatenate(
                [self.artwork.digit_crops(picture, frame, nudge)[unsure] for nudge in NUDGES]
            )
            again = self._faces.read(crops).reshape(len(NUDGES), -1, *faces.shape[1:])
            faces[unsure] = (faces[unsure] + again.sum(axis=0)) / (len(NUDGES) + 1)
        return Glance(cell, faces, self._swatches(picture, cell, frame))

    def known_sides(
        self, picture: Pyramid, lattice: Lattice, tiles: Mapping[Axial, Hexagon], cell: Axial
    ) -> KnownSides:
        """The sides of the nearest of `tiles`, which must be in plain view."""
        names = set(self.palette.names)
        others = [
            at
            for at, tile in tiles.items()
            if at != cell and all(side.colour in names for side in tile.sides)
        ]
        order = np.linalg.norm(centres(others) - centres([cell]), axis=1).argsort(kind="stable")
        nearest = [others[n] for n in order[:REFERENCE_TILES]]
        swatches = sum((self._swatches(picture, at, lattice.tile_frame(at)) for at in nearest), NO_SWATCHES)
        return KnownSides(swatches, [side.colour for at in nearest for side in tiles[at].sides])

    def read(self, glance: Glance, known: KnownSides) -> CellView:
        odds = self.style.odds(glance.faces)
        readings = [
            Reading(tile, chance * share)
            for names, chance in self.palette.colourings(glance.swatches, known, odds.evidence).items()
            for tile, share in _numberings(names, odds.digits)
        ]
        readings.sort(key=lambda reading: -reading.confidence)
        return CellView(Sight.OCCUPIED, tuple(readings[:MOST_READINGS]), doubt=_doubt(readings))

    def learn(self, glance: Glance, known: KnownSides, tile: Hexagon) -> None:
        self.palette.learn(glance.swatches, known, [side.colour for side in tile.sides])
        self.style.learn_facing(glance.faces)
        self.style.learn_blanks(glance.faces, tile)

    def _swatches(self, picture: Pyramid, cell: Axial, frame: Array) -> Swatches:
        places = centres([cell]) + NORMALS * self.artwork.coloured[:, 1].mean()
        return Swatches(places, *self.artwork.side_colours(picture, frame))


def best_tile(view: CellView, rank: int = 0) -> Hexagon:
    tile = view.readings[rank].piece
    assert isinstance(tile, Hexagon)
    return tile


def _numberings(names: tuple[str, ...], odds: Array) -> Iterator[tuple[Hexagon, float]]:
    """The likeliest digits for these colours, then the same with one side's digit changed."""
    chances = odds[[int(name == WHITE_SIDE) for name in names], range(6)]
    ranked = np.argsort(-chances, axis=1).tolist()
    best = [digits[0] for digits in ranked]
    changed = ([*best[:side], digit, *best[side + 1 :]] for side in range(6) for digit in ranked[side][1:3])
    for digits in (best, *changed):
        yield Hexagon(tuple(map(Side, names, digits))), float(chances[range(6), digits].prod())


def _doubt(readings: list[Reading]) -> Doubt:
    if sum(reading.confidence for reading in readings) < UNREADABLE:
        return Doubt.UNREADABLE
    first, second = (reading.piece for reading in readings[:2])
    assert isinstance(first, Hexagon) and isinstance(second, Hexagon)
    swaps = [{a.digit, b.digit} for a, b in zip(first.sides, second.sides, strict=True) if a != b]
    return Doubt.SIX_OR_NINE if swaps == [{6, 9}] else Doubt.WHICH_TILE
