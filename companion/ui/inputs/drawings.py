"""A drawing of each of the main ways in which the table is seen."""

from companion.ui import theme
from companion.ui.widgets.side_view import SKIN, SideView

PICTURED = ("phone", "camera", "touch", "grid")


class InputPicture(SideView):
    def __init__(self, name: str, **properties: object) -> None:
        super().__init__(**properties)
        self._name = name

    def draw(self) -> None:
        super().draw()
        {"phone": self._phone, "camera": self._overhead, "touch": self._touch, "grid": self._grid}[
            self._name
        ]()

    def _phone(self) -> None:
        self._beam(46, 50)
        self._tablet((36, 44, 57, 44, 57, 82, 36, 82))
        self._icon("photo", 46.5, 63, 15, theme.INK)

    def _touch(self) -> None:
        self._tablet((42, 34, 96, 34, 96, 78, 42, 78))
        for column, colour in enumerate((theme.WRONG, theme.WHITE, theme.AMBER)):
            x = 48 + 15 * column
            self._shape((x, 57, x + 12, 57, x + 12, 69, x, 69), colour)
        self._icon("finger", 74, 42, 46, SKIN)

    def _grid(self) -> None:
        self._line((40, 25, 38, 40), 1.2, theme.INK)
        self._shape((14, 40, 62, 40, 62, 80, 14, 80), theme.DEEP_FELT)
        for column in range(4):
            for row in range(3):
                x, y = 19 + 11 * column, 45 + 12 * row
                self._shape((x, y, x + 5, y, x + 5, y + 6, x, y + 6), theme.AMBER)
        self._line((62, 60, 76, 58, 83, 44, 84, 23), 2, theme.INK)
        self._tablet((71, 10, 88, 10, 92, 23, 76, 23))
