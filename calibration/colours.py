"""The colours of a board's squares, and of the light that falls on them."""

from itertools import pairwise

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from calibration.arrays import Array, Image

PLAIN = "."
# Degrees: the middle and half the width of what people call by each name.
HUES = {"r": (355.0, 30.0), "y": (48.0, 23.0), "g": (123.0, 52.0), "b": (220.0, 45.0)}

_SAME_TINT = 0.06  # Log ratio between channels, within which two squares are the same colour.
_COLOURED = 0.105  # And beyond which a square isn't plain.
_PALER, _SAME_HUE = 0.35, 0.95  # The share of a colour's tint that glare leaves; a cosine between tints.
_FEWEST_OF_A_KIND = 4
_JPEG_STEP = 5.0  # Grey levels, by which compression tints the blocks of a dim picture.
_FAINTEST_STEP, _ABOVE_NOISE = 0.045, 5.0  # Between neighbours: a log ratio, and times the usual one.
_PALEST = 0.08  # Saturation below which a hue means nothing.
_STRONGEST_CAST = 0.33  # Of a lamp and a tinted paper together. Beyond it, plain squares have a colour.
_GREEN, _GREEN_IS_PAPER = np.array([-0.35, 1, -0.65]) / 1.243, 0.7  # At right angles to a lamp's warmth.
_BRIGHTER = 0.1  # Of the brightest square, by which a coloured one outshines a dark board.
_UNLIKE_GLARE = 0.4  # And of the board around it, which is more than the peak of a glare does.
_LIGHT_REACH = 3.0  # Cells over which the colour of the light is averaged.
_BORDER_PLAY, _HUE_SCATTER = 24.0, 8.0  # Degrees.
_FIRST_HUE = -60  # Where the circle of hues is cut, between blue and red.
_FEWEST_MIRRORED, _MOST_GLARE = 12, 0.3  # Coloured squares; a share of all squares.
_CLIPPED = 250
_DARK_BOARD = 0.36  # The usual square's share of the brightest one's light. A shadow takes less than this.


def square_paints(rectified: Image, shape: tuple[int, int]) -> Array:
    """The BGR colour of each cell of a rectified picture, whatever is printed in its middle."""
    rows, columns = shape
    small = cv2.resize(rectified, (8 * columns, 8 * rows), interpolation=cv2.INTER_AREA)
    inner = (
        small.reshape(rows, 8, columns, 8, 3)[:, 1:-1, :, 1:-1]
        .transpose(0, 2, 4, 1, 3)
        .reshape(rows, columns, 3, -1)
    )
    return np.asarray(np.sort(inner, axis=-1)[..., 17:19].mean(axis=-1), np.float32)


def tint(paints: Array) -> Array:
    """Colour apart from brightness: the log of each channel, less their mean."""
    logs = np.log(paints + 4)
    return np.asarray(logs - logs.mean(axis=-1, keepdims=True))


def hue_and_saturation(tints: Array) -> tuple[Array, Array]:
    hsv = cv2.cvtColor(np.exp(tints).astype(np.float32).reshape(-1, 1, 3), cv2.COLOR_BGR2HSV).reshape(
        tints.shape
    )
    return hsv[..., 0], hsv[..., 1]


def degrees_apart(first: Array | float, second: Array | float) -> Array:
    return np.asarray(np.abs((np.subtract(first, second) + 180) % 360 - 180))


def plain_tint(paints: Array, plain: Array) -> Array:
    """For every square, the tint that a plain one would have there, given where bare plain ones lie."""
    if _is_dark(paints, plain):
        return np.zeros_like(paints)  # A dark square says nothing of the light.
    usable = plain & (paints.max(axis=-1) < _CLIPPED)
    usable = usable if usable.sum() > plain.sum() / 4 else plain
    tints = tint(paints)
    overall = np.median(tints[usable] if usable.any() else tints.reshape(-1, 3), axis=0)
    weights = (usable & (np.linalg.norm(tints - overall, axis=-1) < 2.5 * _COLOURED)).astype(np.float32)
    nearby = cv2.GaussianBlur((tints - overall) * weights[..., None], (0, 0), _LIGHT_REACH)
    return np.asarray(overall + nearby / (cv2.GaussianBlur(weights, (0, 0), _LIGHT_REACH)[..., None] + 0.02))


def paper_tint(plain: Array) -> Array:
    """How much of the plain squares' tint is their own, as far as can be told with no white to compare."""
    seen = np.median(plain.reshape(-1, 3), axis=0)
    cast = float(np.linalg.norm(seen))
    own = seen * np.clip(cast / _STRONGEST_CAST - 1, 0.15, 1)
    # Lamps are warm or cold, and seldom green or mauve.
    return np.asarray(own + _GREEN_IS_PAPER * ((seen - own) @ _GREEN) * _GREEN)


def name_squares(paints: Array, bare: Array) -> Array:
    """A letter for each square. Plain is the commonest colour among the `bare` squares."""
    coloured, tints = _coloured_on_dark(paints) if _is_dark(paints, bare) else _coloured_on_pale(paints, bare)
    hue, saturation = hue_and_saturation(tints)
    letters = np.full(bare.shape, PLAIN)
    for letter, (middle, reach) in HUES.items():
        letters[coloured & (saturation > _PALEST) & (degrees_apart(hue, middle) <= reach)] = letter
    hue = (hue - _FIRST_HUE) % 360 + _FIRST_HUE
    for lower, upper in pairwise(HUES):
        if (either := np.isin(letters, [lower, upper])).any():
            border = _border_among(hue[either], usual=HUES[upper][0] - HUES[upper][1])
            letters[either] = np.where(hue[either] < border, lower, upper)
    return _with_glare_filled_in(letters, bare, burnt=paints.max(axis=-1) >= _CLIPPED)


def _border_among(hues: Array, usual: float) -> float:
    """A lamp or a tinted board can push a whole colour to the usual border, so that moves between the two."""
    cuts = np.linspace(usual - _BORDER_PLAY, usual + _BORDER_PLAY, 25)
    room = np.abs(cuts[:, None] - hues).min(axis=1).clip(max=_HUE_SCATTER)
    parts_two_colours = (hues.min() < cuts) & (cuts < hues.max()) & (room == _HUE_SCATTER)
    return float(cuts[np.argmax(room * (1 + parts_two_colours) - abs(cuts - usual) / 10)])


def _with_glare_filled_in(letters: Array, bare: Array, burnt: Array) -> Array:
    """A burnt-out square seems plain. If all the rest of the board is symmetric, its mirror image tells."""
    for axes in (0, 1, (0, 1)):
        mirrored, washed = np.flip(letters, axes), burnt & (letters == PLAIN)
        compared = bare & ~washed & np.flip(bare & ~washed, axes)
        enough = np.count_nonzero(compared & (letters != PLAIN)) >= _FEWEST_MIRRORED
        if enough and (letters == mirrored)[compared].all() and washed.mean() < _MOST_GLARE:
            letters = np.where(washed & np.flip(bare, axes), mirrored, letters)
    return letters


def _coloured_on_pale(paints: Array, bare: Array) -> tuple[Array, Array]:
    """Which squares aren't plain, and every square's tint under a white lamp."""
    tints = tint(paints)
    sample = tints[bare] if bare.any() else tints.reshape(-1, 3)
    commonest = sample[(np.linalg.norm(sample[:, None] - sample, axis=-1) < _SAME_TINT).sum(axis=1).argmax()]
    plain = plain_tint(paints, bare & (np.linalg.norm(tints - commonest, axis=-1) < _COLOURED))
    # Glare washes a square out, towards the colour of the lamp or, where the sensor clips, towards none.
    washed = np.where(paints.max(axis=-1, keepdims=True) < _CLIPPED, 1.0, np.linspace(0, 1, 5))
    apart = np.linalg.norm(tints[..., None, :] - washed[..., None] * plain[..., None, :], axis=-1).min(
        axis=-1
    )
    coloured, offsets = apart > _COLOURED, tints - plain
    unclear = ~bare | (paints.max(axis=-1) >= _CLIPPED)
    for _ in range(2):  # The first finds may have hidden others among their neighbours.
        faint, like = _faintly_coloured(paints, coloured | unclear, offsets[coloured])
        offsets[faint], coloured = like[faint], coloured | faint
    return coloured, offsets + paper_tint(plain)


def _faintly_coloured(paints: Array, settled: Array, kinds: Array) -> tuple[Array, Array]:
    """Squares that just stand out from their plain neighbours, and the tint of each at full strength.

    Glare makes a square paler than its kind, and a whole kind can be faint, as blue is on a blue board.
    """
    tints = tint(paints)
    padded = np.pad(
        np.where(settled[..., None], np.nan, tints), ((1, 1), (1, 1), (0, 0)), constant_values=np.nan
    )
    around = sliding_window_view(padded, (3, 3), (0, 1)).reshape(*tints.shape, 9).copy()
    around[..., 4] = tints
    steps = tints - np.nanmedian(around, axis=-1)
    size = np.linalg.norm(steps, axis=-1)
    ways = steps / (size[..., None] + 1e-6)
    noise = float(np.median(size[~settled])) if not settled.all() else 0.0
    distinct = ~settled & (size > max(_FAINTEST_STEP, _ABOVE_NOISE * noise))
    distinct &= size * paints.mean(axis=-1) > _JPEG_STEP
    peers = ways[distinct] @ ways[distinct].T > _SAME_HUE
    kinds = np.vstack([kinds, _COLOURED * ways[distinct][peers.sum(axis=1) >= _FEWEST_OF_A_KIND]])
    if not len(kinds):
        return np.zeros_like(settled), tints
    sizes = np.linalg.norm(kinds, axis=-1)
    alike = ways @ kinds.T / sizes * (size[..., None] > _PALER * sizes)
    return distinct & (alike.max(axis=-1) > _SAME_HUE), kinds[alike.argmax(axis=-1)]


def _coloured_on_dark(paints: Array) -> tuple[Array, Array]:
    """The same by differences, since the ratios between a dark square's channels are mostly noise."""
    # What is left once every small bright patch is removed: the plain squares, in their own shadow or glare.
    ground, level = (
        cv2.morphologyEx(view, cv2.MORPH_OPEN, np.ones((side, side)), borderValue=0)
        for view, side in ((paints, 3), (paints.max(axis=-1), 5))
    )
    added, brightest = paints - ground, paints.max()
    outshines = paints.max(axis=-1) - level > np.maximum(_BRIGHTER * brightest, _UNLIKE_GLARE * level)
    unveiled = added + np.minimum(ground, np.median(ground, axis=(0, 1)))
    lamp = tint(unveiled.max(axis=(0, 1))) / 2  # Only half trusted: a board may lack one of the colours.
    tinted = hue_and_saturation(tint(unveiled) - lamp)[1] > _COLOURED
    tinted &= np.ptp(added / np.exp(lamp), axis=-1) > _BRIGHTER / 2 * brightest
    return outshines & tinted, tint(unveiled) - lamp


def _is_dark(paints: Array, bare: Array) -> bool:
    usual = np.median((paints[bare] if bare.any() else paints).max(axis=-1))
    return bool(usual < _DARK_BOARD * paints.max())
