"""A drawing of each way to place the camera, seen from the side of the table."""

from collections.abc import Sequence

from companion.games.pieces import SQUARE_COLOURS
from companion.ui import theme
from companion.ui.camera.choice import Mount
from companion.ui.drawing import strokes
from companion.ui.drawing.paints import TILE_PAINTS
from companion.ui.widgets.pieces import RedrawnWidget

_WIDTH, _HEIGHT = 100, 84  # The drawings' own units, from the bottom left.
_BOARD = (12, 9, 62, 9, 68, 25, 22, 25)
_WOOD, _BEAM = theme.rgba("#C99B62"), theme.rgba("#F7B733", 0.35)
_SCREEN, _SKIN = theme.rgba("#7FD1C3"), theme.rgba("#B9805A")


class MountPicture(RedrawnWidget):
    def __init__(self, mount: Mount, **properties: object) -> None:
        super().__init__(**properties)
        self._mount = mount

    def draw(self) -> None:
        self._shape((0, 4, 92, 4, 100, 30, 12, 30), _WOOD)
        self._shape((0, 0, 92, 0, 92, 4, 0, 4), theme.mixed(_WOOD, theme.INK, 0.3))
        self._board()
        {Mount.LIFTED: self._lifted, Mount.OVERHEAD: self._overhead, Mount.PROPPED: self._propped}[
            self._mount
        ]()

    def _lifted(self) -> None:
        self._line((71, 10, 88, 10, 92, 23, 76, 23, 71, 10), 0.8, theme.INK)
        self._line((84, 27, 86, 42, 82, 55, 74, 63), 1.6, theme.TEAL)
        self._shape((69, 67, 77, 66, 72, 59), theme.TEAL)
        self._beam(41, 62)
        self._tablet((22, 62, 56, 62, 61, 76, 28, 76))
        self._line((2, 78, 22, 68), 7, _SKIN)
        self._line((22, 68, 29, 69), 3.5, _SKIN)

    def _overhead(self) -> None:
        self._beam(41, 68)
        self._line((14, 28, 14, 79, 41, 79, 41, 74), 2.2, theme.MUTED)
        self._shape((33, 68, 49, 68, 49, 76, 33, 76), theme.INK)
        self._lens(41, 68)
        self._tablet((71, 10, 88, 10, 92, 23, 76, 23))

    def _propped(self) -> None:
        for shelf, colour in enumerate((theme.TEAL, theme.WRONG, theme.FELT)):
            low = 12 + 7 * shelf
            self._shape((73, low, 93, low, 93, low + 6, 73, low + 6), colour)
        self._beam(72, 72)
        self._line((91, 32, 85, 58), 2, theme.MUTED)
        self._tablet((75, 32, 86, 35, 80, 78, 67, 74))
        self._lens(73, 73)

    def _board(self) -> None:
        self._shape(_BOARD, theme.CARD)
        paints = [TILE_PAINTS[colour].fill for colour in SQUARE_COLOURS.values()]
        for column in range(5):
            x = 23 + 7.6 * column
            self._shape((x, 15, x + 6, 15, x + 8, 19.5, x + 2, 19.5), paints[column % len(paints)])

    def _beam(self, x: float, y: float) -> None:
        self._shape((x, y, *_BOARD[6:], *_BOARD[:6]), _BEAM)

    def _tablet(self, corners: Sequence[float]) -> None:
        self._shape(corners, _SCREEN)
        self._line((*corners, *corners[:4]), 2, theme.INK)

    def _lens(self, x: float, y: float) -> None:
        centre = self._pixels((x, y))
        strokes.disc((centre[0], centre[1]), 3 * self._unit, theme.INK)
        strokes.disc((centre[0], centre[1]), 1.4 * self._unit, theme.WHITE)

    def _shape(self, corners: Sequence[float], colour: theme.Rgba) -> None:
        strokes.polygon(self._pixels(corners), colour)

    def _line(self, points: Sequence[float], width: float, colour: theme.Rgba) -> None:
        strokes.line(self._pixels(points), width * self._unit, colour)

    @property
    def _unit(self) -> float:
        return float(min(self.width / _WIDTH, self.height / _HEIGHT))

    def _pixels(self, points: Sequence[float]) -> list[float]:
        middle = (_WIDTH / 2, _HEIGHT / 2)
        return [
            self.center[at % 2] + (value - middle[at % 2]) * self._unit for at, value in enumerate(points)
        ]
