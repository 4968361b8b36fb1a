"""The colour of each of a board's squares, as far as the pictures so far have shown it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calibration.arrays import Array
from calibration.board_matching import LETTERS
from calibration.grid.labels import CellLabels
from calibration.grid.symmetry import USUAL_SHARES, letter_odds, with_symmetry
from calibration.network import softmax

_POSSIBLE = 0.03  # A letter with this chance is worth a question.
_ENOUGH_PICTURES = 3  # Of one square. Glare may have moved by then, and after that little does.


@dataclass(frozen=True, eq=False)
class SquareColours:
    """Rows and columns of squares. Each sum is over the pictures in which the square was bare."""

    pictures: Array
    log_odds: Array  # The sum, for each of `LETTERS`.
    other_colour: Array  # The sum of the chances that it is none of the four colours.

    @classmethod
    def unseen(cls, shape: tuple[int, ...]) -> "SquareColours":
        return cls(np.zeros(shape), np.zeros((*shape, len(LETTERS))), np.zeros(shape))

    def with_picture(self, labels: CellLabels, bare: Array) -> "SquareColours":
        bare = bare & labels.in_view
        return SquareColours(
            self.pictures + bare,
            self.log_odds + bare[..., None] * np.log(letter_odds(labels) + 1e-6),
            self.other_colour + bare * labels.other_colour,
        )

    def without(self, squares: Array) -> "SquareColours":
        kept = ~squares
        return SquareColours(self.pictures * kept, self.log_odds * kept[..., None], self.other_colour * kept)

    def turned(self, quarters: int) -> "SquareColours":
        sums = self.pictures, self.log_odds, self.other_colour
        return SquareColours(*(np.rot90(values, quarters) for values in sums))

    @cached_property
    def letters(self) -> Array:
        return np.asarray(np.array(list(LETTERS))[self._odds.argmax(axis=-1)])

    @cached_property
    def unsure(self) -> Array:
        """A mask of the squares that may have another letter. One that was never bare may have any."""
        return np.asarray((self._possible.sum(axis=-1) > 1) | (self.pictures == 0))

    @property
    def worth_another_picture(self) -> Array:
        return np.asarray(self.unsure & (self.pictures < _ENOUGH_PICTURES))

    @cached_property
    def certainty(self) -> Array:
        """The chance that each square's letter will do. Any will, for a colour that is none of the four."""
        plain, best = self._odds[..., 0], self._odds.max(axis=-1)
        other = self.other_colour / np.maximum(self.pictures, 1) * (best > plain)
        return np.asarray((best + other * (1 - plain - best)) * (self.pictures > 0))

    def choices(self, row: int, column: int) -> tuple[str, ...]:
        """Likeliest first."""
        ranked = np.argsort(-self._odds[row, column], kind="stable")
        seen = self.pictures[row, column] > 0
        return tuple(LETTERS[n] for n in ranked if self._possible[row, column, n] or not seen)

    @cached_property
    def _possible(self) -> Array:
        return np.asarray(self._odds > _POSSIBLE)

    @cached_property
    def _odds(self) -> Array:
        # Pictures of one square err alike, so they are averaged and not multiplied.
        seen = softmax(self.log_odds / np.maximum(self.pictures, 1)[..., None], axis=2)
        return with_symmetry(np.where(self.pictures[..., None] > 0, seen, USUAL_SHARES))[0]
