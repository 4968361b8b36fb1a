"""A moment of celebration. Confetti falls over its box, and lies where it stops."""

import math
from random import Random

from kivy.metrics import dp

from companion.ui import theme
from companion.ui.animations import Motion
from companion.ui.drawing import strokes
from companion.ui.widgets.pieces import RedrawnWidget

_PIECES = 70
_FALLS_FOR = 1.6  # Seconds.
_COLOURS = (theme.AMBER, theme.WHITE, *map(theme.rgba, ("#FF7A6B", "#6BD6FF", "#8BE28B")))


class Confetti(RedrawnWidget):
    """It keeps to the sides, and leaves the middle for words."""

    _fallen = 1.0

    def throw(self) -> None:
        Motion(_FALLS_FOR, self._fall)

    def draw(self) -> None:
        random = Random(0)
        for piece in range(_PIECES):
            inwards = dp(10) + random.random() * self.width * 0.13
            x, rest = self.x + inwards if piece % 2 else self.right - inwards, random.uniform(0.1, 0.9)
            y = self.y + self.height * (rest + (1 - self._fallen) * random.uniform(1, 3))
            angle = random.uniform(0, math.tau) + 9 * self._fallen
            reach = dp(4) * math.cos(angle), dp(4) * math.sin(angle)
            strokes.line(
                (x - reach[0], y - reach[1], x + reach[0], y + reach[1]), dp(5), random.choice(_COLOURS)
            )

    def _fall(self, fallen: float) -> None:
        self._fallen = fallen
        self.redraw()
