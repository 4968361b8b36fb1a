"""Read one tile as six sides of colour and digit, with all that has been learnt about the box."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from calibration.arrays import Array, Image
from calibration.lattice.edge_template import EdgeTemplate
from calibration.lattice.geometry import NORMALS, Axial, centres
from calibration.lattice.palette import Palette
from calibration.warp import Pyramid
from companion.games.pieces import WHITE_SIDE, Hexagon, Side
from companion.games.questions import Doubt
from companion.observation import SURE, CellView, Reading, Sight
from companion.vision.faces import FaceReader
from companion.vision.hexagons.artwork import BLANK_WORTH, Artwork, whichever_way_up
from companion.vision.hexagons.digit_templates import DigitTemplates, digit_windows
from companion.vision.hexagons.digits import DigitOdds, DigitStyle
from companion.vision.hexagons.light import NO_SAMPLES, SideSamples
from companion.vision.hexagons.palette_hypotheses import PaletteHypotheses, Sides
from companion.vision.hexagons.palette_model import Names, Printing

REFERENCE_TILES = 3  # The nearest tell the light. Their number is fixed, so late moves cost no more.
SURE_DIGIT = 0.99  # Below this, a side is read again from crops around the first.
ANY_DIGIT = 0.5  # With less than this on all six sides together, there is nothing to read again.
NUDGES = ((2.5, 0.0), (-2.5, 0.0), (0.0, 2.5), (0.0, -2.5))  # Crop pixels.
MOST_READINGS = 5
UNREADABLE = 0.05  # The chance that every side bears some digit, or is rightly blank.
AMONG_THE_CHOICES = 0.5  # With less chance than this that a tile is any of those offered, it is unreadable.
MOSTLY_LEGIBLE = 0.6  # Of the sides.
EITHER_WAY = 0.05  # The chance of the other of 6 and 9, from which it is offered.


@dataclass(frozen=True, eq=False)
class TileSamples:
    """What one picture shows of one tile, before anything is made of it."""

    crops: Image
    faces: Array  # The face reader's probabilities for the six sides.
    samples: SideSamples

    @property
    def digits_seen(self) -> float:
        """A table's grain gets a little of every digit, so only a digit that stands out counts."""
        digit = self._best_chances[0]
        return float(digit[digit > ANY_DIGIT].sum())

    @property
    def legibility(self) -> float:
        """About how many sides can be made out. A blank counts for less: a frame that misses sees many."""
        digit, blank = self._best_chances
        return float((digit + BLANK_WORTH * blank).sum())

    @property
    def is_clear(self) -> bool:
        digit, blank = self._best_chances
        return bool(np.maximum(digit, blank).min() > SURE and blank.sum() < digit.sum())

    @property
    def _best_chances(self) -> tuple[Array, Array]:
        digits, blank = whichever_way_up(self.faces)
        return digits.max(axis=1), blank


class HexagonTileReader:
    def __init__(
        self, faces: FaceReader, artwork: Artwork, edge_template: EdgeTemplate, palette: Palette | None = None
    ) -> None:
        self.edge_template = edge_template
        self.artwork = artwork
        self.colours = PaletteHypotheses(palette)
        self.style = DigitStyle()
        self._templates = DigitTemplates()
        self._faces = faces

    def sample(self, picture: Pyramid, cell: Axial, frame: Array) -> TileSamples:
        first_crops = self.artwork.digit_crops(picture, frame)
        faces = self._faces.read(first_crops)
        unsure = self.style.odds(faces).digits.max(axis=(0, 2)) < SURE_DIGIT
        if unsure.any() and faces[..., :10].sum() > ANY_DIGIT:
            crops = np.concatenate(
                [self.artwork.digit_crops(picture, frame, nudge)[unsure] for nudge in NUDGES]
            )
            again = self._faces.read(crops).reshape(len(NUDGES), -1, *faces.shape[1:])
            faces[unsure] = (faces[unsure] + again.sum(axis=0)) / (len(NUDGES) + 1)
        return TileSamples(first_crops, faces, self.samples(picture, cell, frame))

    def references(self, tiles: Iterable[Axial], cell: Axial) -> list[Axial]:
        """Those of `tiles` that can best tell the light on a cell."""
        others = [at for at in tiles if at != cell and self.colours.knows(at)]
        order = np.linalg.norm(centres(others) - centres([cell]), axis=1).argsort(kind="stable")
        return [others[n] for n in order[:REFERENCE_TILES]]

    def read(
        self, sampled: Mapping[Axial, TileSamples], references: Mapping[Axial, SideSamples]
    ) -> list[CellView]:
        """Tiles that are read together are coloured together, so each tells the others' light."""
        odds = [self._odds(seen_tile)[0] for seen_tile in sampled.values()]
        colourings = self.colours.colourings(_sides(sampled, odds, references))
        return [
            _view(seen_tile, odds[n], _of_tile(colourings, n)) for n, seen_tile in enumerate(sampled.values())
        ]

    def learn(
        self,
        sampled: Mapping[Axial, TileSamples],
        references: Mapping[Axial, SideSamples],
        tiles: Sequence[Hexagon],
    ) -> None:
        odds = [self.style.odds(seen_tile.faces) for seen_tile in sampled.values()]
        names = tuple(side.colour for tile in tiles for side in tile.sides)
        self.colours.learn(_sides(sampled, odds, references), names)
        for seen_tile, tile in zip(sampled.values(), tiles, strict=True):
            self._learn_digits(seen_tile, tile)

    def _learn_digits(self, seen_tile: TileSamples, tile: Hexagon) -> None:
        self.style.learn_facing(seen_tile.faces)
        odds, windows = self._odds(seen_tile)
        for k, side in enumerate(tile.sides):
            chances = odds.digits[int(side.colour == WHITE_SIDE), k]
            # A guess that was let through may be wrong, and as a template it would silence later doubts.
            settled = chances.max() > SURE or chances.argmax() != side.digit
            if settled and side.digit in range(10) and seen_tile.faces[k, :, :10].sum() > ANY_DIGIT:
                self._templates.learn(windows[k], str(side.digit))
        self.style.learn_blanks(seen_tile.faces, tile)

    def _odds(self, seen_tile: TileSamples) -> tuple[DigitOdds, Array]:
        """With the box's own digits weighed in, and the windows that they were compared with."""
        turns, sure = self.style.turns(seen_tile.faces)
        windows = digit_windows(seen_tile.crops, turns)
        return self.style.odds(seen_tile.faces, self._templates.digit_weights(windows, sure)), windows

    def samples(self, picture: Pyramid, cell: Axial, frame: Array) -> SideSamples:
        places = centres([cell]) + NORMALS * self.artwork.coloured[:, 1].mean()
        return SideSamples(places, *self.artwork.side_colours(picture, frame))


def best_tile(view: CellView) -> Hexagon:
    tile = view.readings[0].piece
    assert isinstance(tile, Hexagon)
    return tile


def _sides(
    sampled: Mapping[Axial, TileSamples], odds: list[DigitOdds], references: Mapping[Axial, SideSamples]
) -> Sides:
    printing = Printing(np.hstack([o.evidence for o in odds]), np.hstack([o.blank for o in odds]))
    samples = sum((seen_tile.samples for seen_tile in sampled.values()), NO_SAMPLES)
    return Sides(list(sampled), samples, printing, references)


def _of_tile(colourings: Mapping[Names, float], number: int) -> dict[Names, float]:
    """One tile's share. The likeliest colouring of all the tiles stays first, so that their names agree."""
    sides = slice(6 * number, 6 * number + 6)
    chances: dict[Names, float] = {}
    for names in sorted(colourings, key=lambda names: -colourings[names]):
        chances[names[sides]] = chances.get(names[sides], 0) + colourings[names]
    first = next(iter(chances.values()))
    return {names: min(chance, first) for names, chance in chances.items()}


def _view(seen_tile: TileSamples, odds: DigitOdds, colourings: Mapping[Names, float]) -> CellView:
    readings = [
        Reading(tile, chance * share)
        for names, chance in colourings.items()
        for tile, share in _numberings(names, odds.digits)
    ]
    readings.sort(key=lambda reading: -reading.confidence)
    return CellView(
        Sight.OCCUPIED, tuple(readings[:MOST_READINGS]), doubt=_doubt(readings, odds), crops=seen_tile.crops
    )


def _numberings(names: Names, odds: Array) -> Iterator[tuple[Hexagon, float]]:
    """The likeliest digits for these colours, then the same with one side's digit changed."""
    chances = odds[[int(name == WHITE_SIDE) for name in names], range(6)]
    ranked = np.argsort(-chances, axis=1).tolist()
    best = [digits[0] for digits in ranked]
    changed = ([*best[:side], digit, *best[side + 1 :]] for side in range(6) for digit in ranked[side][1:3])
    each = chances[range(6), best]
    upturned = [k for k in range(6) if best[k] in (6, 9) and chances[k, 15 - best[k]] > EITHER_WAY]
    if len(upturned) < 2:
        for digits in (best, *changed):
            yield Hexagon(tuple(map(Side, names, digits))), float(chances[range(6), digits].prod())
        return
    # Such digits all face one way, so they stand or fall together.
    rest = float(np.delete(each, upturned).prod())
    for digits in (best, [15 - digit if k in upturned else digit for k, digit in enumerate(best)]):
        yield (
            Hexagon(tuple(map(Side, names, digits))),
            rest * float(chances[range(6), digits][upturned].min()),
        )


def _doubt(readings: list[Reading], odds: DigitOdds) -> Doubt:
    first, second = (reading.piece for reading in readings[:2])
    assert isinstance(first, Hexagon) and isinstance(second, Hexagon)
    chances = odds.digits[[int(side.colour == WHITE_SIDE) for side in first.sides], range(6)]
    if chances.sum(axis=1).prod() < UNREADABLE or odds.legible.mean() < MOSTLY_LEGIBLE:
        return Doubt.UNREADABLE
    if sum(reading.confidence for reading in readings[:MOST_READINGS]) < AMONG_THE_CHOICES:
        return Doubt.UNREADABLE
    swaps = [{a.digit, b.digit} for a, b in zip(first.sides, second.sides, strict=True) if a != b]
    return Doubt.SIX_OR_NINE if all(swap == {6, 9} for swap in swaps) else Doubt.WHICH_TILE
