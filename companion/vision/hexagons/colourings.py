"""Weigh the ways of colouring some sides, with colours of the palette or with new ones.

Only the look of the sides counts. Whether a colouring would make the move legal is never asked.
"""

from dataclasses import dataclass

import numpy as np

from calibration.arrays import Array
from companion.vision.hexagons.light import LIGHTINGS, SHARED_TINT, SideSamples, light_covariances
from companion.vision.hexagons.shadows import shades, weigh_shadows

# A label for each side: an index into the known colours or, past their end, a colour not seen before.
Colouring = tuple[int, ...]

NEW_COLOUR = (0.45, 0.3)  # The mean and spread of each channel of a colour that has not been seen.
BRIGHTEST = 0.85  # The first sides' brightest channel, which sets the palette's scale.
SURPRISE = 0.03  # The weight that a lighting keeps, although the known tiles show no sign of it.
DEEPEST_SHADOW = 0.3  # The least gain that a colour is corrected for.
FAINT_CHANNEL = 0.05  # One with little light in it says little about the lamp.
STRAIGHT_SHADOW = 0.15  # The odds of such an edge near a tile.

_PRIORS = np.array([lighting.prior for lighting in LIGHTINGS])
_MILD = slice(0, 2)  # The lightings that a straight shadow is added to.


@dataclass(frozen=True, eq=False)
class Fit:
    evidence: Array  # The logarithm, for each colouring.
    colours: Array  # Each label's colour, for each colouring.
    variances: Array


class ColourModel:
    """A Gaussian over the light on the sides and over every label's colour, given the known sides.

    The unknowns are each side's gains less 1, its veils, then how far each label is from its mean.
    """

    def __init__(
        self,
        means: Array,
        variances: Array,
        labels: int,
        known: SideSamples,
        known_labels: Array,
        sides: SideSamples,
    ) -> None:
        size = sides.colours.size
        self._gains, self._veils = slice(0, size), slice(size, 2 * size)
        self._departures = slice(2 * size, None)
        self._known, spare = len(means), labels - len(means)
        self._means = np.vstack([means, np.full((spare, 3), NEW_COLOUR[0])])
        prior = np.vstack([variances, np.full((spare, 3), NEW_COLOUR[1] ** 2)]).ravel()
        if len(known_labels):
            exposure = _exposure(means[known_labels].mean(axis=0), known.unclipped.mean(axis=0))
        else:
            exposure = np.full(3, BRIGHTEST / (sides.unclipped.max() + 1e-3))
            if len(means):
                exposure *= _white_balance(means, sides.unclipped * exposure)
        self._seen, self._stretch = sides.unclipped * exposure, float(np.log(exposure + 1e-6).sum())
        gains, veils = light_covariances(known + sides, exposure, first=not len(means))

        count, colours = 3 * len(known_labels), means[known_labels].reshape(-1, 1)
        picks = np.eye(3 * labels)[_channels(known_labels)]
        among = (
            gains[:, :count, :count] * (colours * colours.T)
            + veils[:, :count, :count]
            + picks * prior @ picks.T
        )
        errors = (known.unclipped * exposure).reshape(-1, 1) - colours
        # The last columns are what a gain on each known side would do, then the errors themselves.
        columns = np.hstack([picks * prior, colours * _by_side(len(known_labels)), errors])
        links = np.dstack(
            [
                colours * gains[:, :count, count:],
                veils[:, :count, count:],
                np.tile(columns, (len(LIGHTINGS), 1, 1)),
            ]
        )
        products = links.transpose(0, 2, 1) @ np.linalg.solve(among, links)
        unknowns = 2 * size + len(prior)
        self._mean = products[:, :unknowns, -1]
        self._covariance = -products[:, :unknowns, :unknowns]
        self._covariance[:, self._gains, self._gains] += gains[:, count:, count:]
        self._covariance[:, self._veils, self._veils] += veils[:, count:, count:]
        self._covariance[:, self._departures, self._departures] += np.diag(prior)
        self._known_fit = -0.5 * (products[:, -1, -1] + np.linalg.slogdet(among)[1])
        in_any_lighting = float(np.logaddexp.reduce(self._known_fit + np.log(_PRIORS)))
        self._known_fit -= in_any_lighting
        self.known_evidence = in_any_lighting + len(known_labels) * self._stretch
        weights = _PRIORS * (np.exp(self._known_fit) + SURPRISE)
        self._weights = weights / weights.sum()
        self._known_gains = products[:, :, unknowns:-1]
        self._shades = shades((known + sides).places - sides.places.mean(axis=0))

    @property
    def corrected(self) -> Array:
        """The sides in the palette's light, as far as the known sides alone can tell."""
        return self._without_light(self._weights @ self._mean)

    def fit(self, colourings: list[Colouring], shadows: bool = True) -> Fit:
        """Without straight `shadows` it is quicker, and good enough to search with."""
        labels = np.array(colourings)
        each, size = np.arange(len(labels)), self._seen.size
        # What the gain multiplies in a new colour is the mean of the sides that show it.
        alike = labels[:, :, None] == labels[:, None, :]
        averaging, is_new = alike / alike.sum(axis=2, keepdims=True), labels[..., None] >= self._known
        lit = np.where(is_new, averaging @ self._seen, self._means[labels]).reshape(-1, size, 1)
        picks = np.eye(self._means.size)[_channels(labels)]
        effects = np.dstack([lit * np.eye(size), np.tile(np.eye(size), (len(labels), 1, 1)), picks])

        links = effects @ self._covariance[:, None]
        among = links @ effects.transpose(0, 2, 1)
        errors = (self._seen - self._means[labels]).reshape(-1, size, 1) - effects @ self._mean[
            :, None, :, None
        ]
        pulls = np.linalg.solve(among, errors)
        evidence = -0.5 * ((errors * pulls).sum(axis=(2, 3)) + np.linalg.slogdet(among)[1])
        evidence += len(self._seen) * self._stretch
        light = self._mean[:, None] + (links * pulls).sum(axis=2)
        lightings, options = np.arange(len(LIGHTINGS)), evidence + np.log(self._weights)[:, None]
        if shadows:
            odds, changes = self._under_shadows(effects, lit, links, among, pulls)
            odds += evidence[_MILD] + (self._known_fit + np.log(_PRIORS * STRAIGHT_SHADOW))[_MILD, None]
            lightings, options = np.append(lightings, lightings[_MILD]), np.vstack([options, odds])
            light = np.vstack([light, light[_MILD] + changes])

        likeliest = options.argmax(axis=0)
        lighting, unknowns = lightings[likeliest], light[likeliest, each]
        links, among = links[lighting, each], among[lighting, each]
        colours = self._means + unknowns[:, self._departures].reshape(len(labels), -1, 3)
        found = np.where(is_new, averaging @ self._without_light(unknowns), colours[each[:, None], labels])
        colours[each[:, None], labels] = found
        departures = links[..., self._departures]
        explained = (departures * np.linalg.solve(among, departures)).sum(axis=1)
        variances = np.einsum("wii->wi", self._covariance)[lighting, self._departures] - explained
        return Fit(np.logaddexp.reduce(options, axis=0), colours, variances.reshape(colours.shape))

    def _under_shadows(
        self, effects: Array, lit: Array, links: Array, among: Array, pulls: Array
    ) -> tuple[Array, Array]:
        """For each mild lighting and colouring: a shadow edge's odds, and how it moves the unknowns."""
        unknowns, products = self._mean.shape[1], self._known_gains[_MILD, None]
        count, own = products.shape[-1], _by_side(len(self._seen))
        through_known = products[:, :, :unknowns]
        direct = np.broadcast_to(lit * own, (len(products), len(lit), *own.shape))
        by_gain = np.concatenate([-effects @ through_known, direct], axis=-1)
        solved = np.linalg.solve(among[_MILD], by_gain)
        slopes, stiffness = (by_gain * pulls[_MILD]).sum(axis=2), by_gain.swapaxes(2, 3) @ solved
        slopes[..., :count] += products[:, :, -1]
        stiffness[..., :count, :count] += products[:, :, unknowns:-1]
        odds, gains = weigh_shadows(self._shades, slopes, stiffness)
        changes = -(through_known @ gains[..., :count, None])[..., 0]
        changes -= (links[_MILD] * (solved @ gains[..., None])).sum(axis=2)
        changes[..., self._gains] += gains[..., count:] @ own.T
        return odds, changes

    def _without_light(self, unknowns: Array) -> Array:
        gains, veils = (
            unknowns[..., part].reshape(*unknowns.shape[:-1], -1, 3) for part in (self._gains, self._veils)
        )
        return np.asarray((self._seen - veils) / np.maximum(1 + gains, DEEPEST_SHADOW))


def _exposure(expected: Array, seen: Array) -> Array:
    """For each channel. Gains are added where they truly multiply, so the lamp's tint must go first."""
    overall = (expected.sum(axis=-1, keepdims=True) + 1e-3) / (seen.sum(axis=-1, keepdims=True) + 1e-3)
    return np.asarray(overall * (expected + FAINT_CHANNEL) / (overall * seen + FAINT_CHANNEL))


def _white_balance(means: Array, seen: Array) -> Array:
    """The exposure that brings most sides close to a known colour, when none of them has a label yet.

    Each side is tried as each colour. The loss is robust, because some sides may show new colours.
    """
    exposures = _exposure(means[:, None], seen).reshape(-1, 3)
    apart = np.linalg.norm(seen[:, None] - means / exposures[:, None, None], axis=-1).min(axis=2)
    tints = np.log(exposures).var(axis=1) * 3 / (2 * SHARED_TINT**2)
    return np.asarray(exposures[(np.log1p((apart / FAINT_CHANNEL) ** 2).sum(axis=1) + tints).argmin()])


def _channels(labels: Array) -> Array:
    return np.asarray(3 * labels[..., None] + np.arange(3)).reshape(*labels.shape[:-1], 3 * labels.shape[-1])


def _by_side(sides: int) -> Array:
    """Spreads one number for each side over its three channels."""
    return np.eye(sides).repeat(3, axis=0)
