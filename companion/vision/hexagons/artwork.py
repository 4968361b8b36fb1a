"""Where this box prints its digits and colours, learnt from the starting tiles. Lengths are tile widths."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.arrays import Array, Image, Points
from calibration.lattice.geometry import APOTHEM, NORMALS, TANGENTS
from calibration.lattice.sampling import sample, square_grid
from calibration.warp import Pyramid
from companion.vision.faces import BLANK, CROP_SIZE, FACES, FaceReader

GLYPH_PIXELS = 17.5  # The middle of the heights that the face reader is trained on.
DIGIT_RADII = (0.2, 0.23, 0.26, 0.29, 0.32, 0.35, 0.38, 0.41)
DIGIT_HEIGHTS = (0.115, 0.15, 0.195, 0.255)
USUAL_PLACES = ((0.32, 0.19), (0.37, 0.15), (0.26, 0.17))  # Radius and height, to try before either is known.
ENOUGH_DIGITS = 3.0  # To stop trying them.
COMMONEST_DIGIT = 2 / 3  # The share of sides beyond which one digit is suspect.
BLANK_WORTH = 0.4  # Of a digit. With none, a place where white sides pass for digits would beat the true one.
COLOUR_SPACING = 0.022
BORDER = 0.035  # Kept clear of the edge and of the next side, for lines and for errors in the outline.
AGREEING_COLOUR = 0.25  # Of the typical difference between sides.

_CROP = square_grid((CROP_SIZE - 1) / 2, CROP_SIZE)


def _wedge() -> Points:
    """Points of one side's wedge, as distance along the side and distance out from the centre."""
    along, out = square_grid(APOTHEM - BORDER, round(2 * APOTHEM / COLOUR_SPACING)).reshape(-1, 2).T
    return np.column_stack([along, out])[out / 2 - abs(along) * 3**0.5 / 2 > BORDER]


@dataclass(frozen=True, eq=False)
class Artwork:
    digit_radius: float
    digit_height: float
    coloured: Points  # The part of `_wedge` that shows a side's colour.

    def digit_crops(self, picture: Pyramid, frame: Array, nudge: tuple[float, float] = (0, 0)) -> Image:
        return digit_crops(picture, frame, self.digit_radius, self.digit_height, nudge)

    def side_colours(self, picture: Pyramid, frame: Array) -> tuple[Array, Array]:
        """Each side's colour from 0 to 1, and how much it varies within the side."""
        pixels = sample(picture, frame, _on_each_side(self.coloured), COLOUR_SPACING) / 255
        middle = len(self.coloured) // 2
        colours = np.sort(pixels, axis=1)[:, middle]
        return colours, np.sort(abs(pixels - colours[:, None]).max(axis=-1), axis=1)[:, middle]


def digit_crops(
    picture: Pyramid, frame: Array, radius: float, height: float, nudge: tuple[float, float] = (0, 0)
) -> Image:
    """One crop for each side, with the tile's edge at the bottom. `nudge` is in the crop's pixels."""
    step = height / GLYPH_PIXELS
    points = ((_CROP + nudge) * step + (0, radius)).reshape(-1, 2)
    crops = sample(picture, frame, _on_each_side(points), step)
    return crops.reshape(6, CROP_SIZE, CROP_SIZE, 3).astype(np.uint8)


def digit_chances(faces: FaceReader, crops: Image) -> tuple[Array, Array]:
    return whichever_way_up(faces.read(crops))


def whichever_way_up(faces: Array) -> tuple[Array, Array]:
    """For each crop, the chance of 0 to 8 facing any way, with a 9 as a 6, and the chance of a blank."""
    chances = faces.sum(axis=1)
    chances[:, 6] += chances[:, 9]
    return chances[:, :9], chances[:, FACES.index(BLANK)]


def count_digits(faces: FaceReader, picture: Pyramid, frame: Array) -> float:
    """About how many sides of a hexagon bear a digit, in any artwork."""
    count = 0.0
    for place in USUAL_PLACES:
        odds = digit_chances(faces, digit_crops(picture, frame, *place))[0].max(axis=1)
        count = max(count, float(odds[odds > 0.5].sum()))
        # The places overlap, so where one shows no trace of a digit, the others won't either.
        if count >= ENOUGH_DIGITS or odds.sum() < 0.1:
            break
    return count


def learn_artwork(faces: FaceReader, picture: Pyramid, frames: Sequence[Array]) -> Artwork:
    return Artwork(*_digit_place(faces, picture, frames), _coloured_part(picture, frames))


def _digit_place(faces: FaceReader, picture: Pyramid, frames: Sequence[Array]) -> tuple[float, float]:
    """The middle of the range of places where digits read well, which leaves most room for error."""
    places = np.array([(radius, height) for radius in DIGIT_RADII for height in DIGIT_HEIGHTS])
    crops = np.array([[digit_crops(picture, frame, *place) for frame in frames] for place in places])
    crops = crops.reshape(len(places), -1, *crops.shape[3:])
    # Each place is tried on a few sides, and only the better ones on the rest.
    few = np.arange(crops.shape[1]) % 5 == 0
    first = _read_at_each_place(faces, crops[:, few])
    better = np.argsort(_illegibility(first), kind="stable")[: len(places) // 3]
    odds = np.hstack([first[better], _read_at_each_place(faces, crops[better][:, ~few])])
    # Artwork that passes for a digit, as a spot does for a 0, passes for the same one on every side.
    sameness = np.maximum(odds[..., :-1].mean(axis=1).max(axis=1) - COMMONEST_DIGIT, 0)
    places, misses = places[better], 12 * sameness + _illegibility(odds)
    weights = np.exp((misses.min() - misses) / 0.05)
    radius, log_height = weights @ np.column_stack([places[:, 0], np.log(places[:, 1])]) / weights.sum()
    return float(radius), float(np.exp(log_height))


def _read_at_each_place(faces: FaceReader, crops: Image) -> Array:
    """Places, sides, then the chance of each digit and last of a blank."""
    odds = np.column_stack(digit_chances(faces, crops.reshape(-1, *crops.shape[2:])))
    return odds.reshape(*crops.shape[:2], -1)


def _illegibility(odds: Array) -> Array:
    return np.asarray(-np.log(odds[..., :-1].max(axis=2) + BLANK_WORTH * odds[..., -1] + 0.02).mean(axis=1))


def _coloured_part(picture: Pyramid, frames: Sequence[Array]) -> Points:
    """Colour is what differs between sides: hubs, lines and plain ground don't, and ink has no hue."""
    wedge = _wedge()
    pixels = np.concatenate(
        [sample(picture, frame, _on_each_side(wedge), COLOUR_SPACING) for frame in frames]
    )
    variety = np.linalg.norm((pixels - pixels.mean(axis=-1, keepdims=True)).std(axis=0), axis=-1)
    varied = variety >= 0.75 * np.quantile(variety, 0.9)
    colours = np.median(pixels[:, varied], axis=1)
    tolerance = AGREEING_COLOUR * np.linalg.norm(colours.std(axis=0)) + 1
    agreement = np.exp(-0.5 * (np.linalg.norm(pixels - colours[:, None], axis=-1) / tolerance) ** 2).mean(
        axis=0
    )
    return np.asarray(wedge[agreement >= 0.85 * np.quantile(agreement, 0.92)])


def _on_each_side(points: Points) -> Points:
    # With the edge at the bottom, rightwards runs against the clockwise tangent.
    return np.asarray(points @ np.stack([-TANGENTS, NORMALS], axis=1))
