"""A photo of the table, with some of its cells outlined."""

from collections.abc import Collection
from io import BytesIO

from kivy.core.image import Image as CoreImage
from kivy.graphics import Color, Rectangle
from kivy.metrics import dp

from companion.games.pieces import Cell
from companion.match.journal import Picture
from companion.ui import theme
from companion.ui.drawing import strokes
from companion.ui.widgets.pieces import Sketch

_SURROUNDINGS = 0.7  # Cells shown around a close-up.


class PhotoView(Sketch):
    """`outlined` is the picture whose outlines are used, where it isn't the one shown."""

    def __init__(
        self,
        picture: Picture,
        cells: Collection[Cell] = (),
        *,
        close_up: bool = False,
        outlined: Picture | None = None,
        **properties: object,
    ) -> None:
        super().__init__(**properties)
        self.texture = CoreImage(BytesIO(picture.jpeg), ext="jpg", nocache=True, mipmap=True).texture
        width, height = self.texture.size
        self.outlines = [
            [(x, height - y) for x, y in outline.corners]
            for outline in (outlined or picture).outlines
            if outline.cell in cells
        ]
        self._region = self._around_outlines() if close_up and self.outlines else (0, 0, width, height)

    def draw(self) -> None:
        left, bottom, width, height = self._region
        scale = min(self.width / width, self.height / height)
        x, y = self.center_x - width * scale / 2, self.center_y - height * scale / 2
        Color(1, 1, 1)
        Rectangle(
            texture=self.texture.get_region(*self._region), pos=(x, y), size=(width * scale, height * scale)
        )
        for corners in self.outlines:
            points = [at for px, py in corners for at in (x + (px - left) * scale, y + (py - bottom) * scale)]
            # Dark under light, so that it shows on any table.
            strokes.line(points, dp(4.5), theme.INK, close=True)
            strokes.line(points, dp(2.5), theme.AMBER, close=True)

    def _around_outlines(self) -> tuple[int, int, int, int]:
        xs, ys = zip(*(corner for corners in self.outlines for corner in corners), strict=True)
        first = [x for x, _ in self.outlines[0]]
        margin = (max(first) - min(first)) * _SURROUNDINGS
        width, height = self.texture.size
        left, bottom = min(max(0, min(xs) - margin), width - 1), min(max(0, min(ys) - margin), height - 1)
        right, top = min(width, max(xs) + margin), min(height, max(ys) + margin)
        return int(left), int(bottom), max(1, int(right - left)), max(1, int(top - bottom))
