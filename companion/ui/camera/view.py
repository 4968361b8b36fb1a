"""A camera's picture, and over it the grid, the coloured squares and the handles to drag."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import ObjectProperty

from companion.games.pieces import SQUARE_COLOURS
from companion.table.sources.frames import Preview
from companion.table.survey import Path, Place
from companion.ui import theme
from companion.ui.drawing import strokes
from companion.ui.drawing.geometry import Point
from companion.ui.drawing.palette import TILE_PAINTS
from companion.ui.language import _
from companion.ui.widgets.pieces import Sketch

_GRID = theme.rgba("#FF2BD6")  # No board is this colour.
_HANDLE = dp(20)


@dataclass(frozen=True)
class Overlay:
    lines: Sequence[Path] = ()
    colours: Mapping[Place, str] = field(default_factory=dict)  # The letter of each coloured square.
    glare: Sequence[Path] = ()
    handles: Path = ()


class CameraView(Sketch):
    overlay = ObjectProperty(Overlay())
    tapped = ObjectProperty(None, allownone=True)  # Called with the place.
    dragged = ObjectProperty(None, allownone=True)  # With the handle's index and its place.
    dropped = ObjectProperty(None, allownone=True)

    def __init__(self, **properties: object) -> None:
        self._preview: Preview | None = None
        self._texture: Texture | None = None
        super().__init__(**properties)
        self.bind(overlay=self.redraw)

    def show(self, preview: Preview | None) -> None:
        if preview is self._preview:
            return
        before, self._preview = self._preview, preview
        if preview is None or before is None or preview.size != before.size:
            self._texture = _texture_of(preview.size) if preview else None
            self.redraw()
        if preview and self._texture:
            self._texture.blit_buffer(preview.rgba, colorfmt="rgba")
            self.canvas.ask_update()

    def point_of(self, place: Sequence[float]) -> Point:
        width, height = self._picture_size
        return self.center_x + (place[0] - 0.5) * width, self.center_y - (place[1] - 0.5) * height

    def draw(self) -> None:
        if self._texture is None:
            return
        Color(1, 1, 1)
        Rectangle(texture=self._texture, pos=self.point_of((0, 1)), size=self._picture_size)
        overlay: Overlay = self.overlay
        for centre in map(self.point_of, overlay.handles):
            # A ring, so that what it marks shows through.
            strokes.ring(centre, _HANDLE, dp(7), theme.INK)
            strokes.ring(centre, _HANDLE, dp(4), theme.AMBER)
        for path in overlay.lines:
            strokes.line(self._points(path), 1, _GRID)
        for place, letter in overlay.colours.items():
            paint, centre = TILE_PAINTS[SQUARE_COLOURS[letter]], self.point_of(place)
            strokes.disc(centre, dp(9), theme.WHITE)
            strokes.disc(centre, dp(7.5), paint.fill)
            strokes.lettering(paint.symbol, centre, dp(14), paint.ink)
        for path in overlay.glare:
            strokes.line(self._points(path), dp(4), theme.WRONG, close=True)
            middle = self.point_of([sum(shares) / len(path) for shares in zip(*path, strict=True)])
            strokes.lettering(_("glare"), middle, dp(16), theme.WRONG)
        for centre in map(self.point_of, overlay.handles):
            strokes.disc(centre, dp(3), theme.AMBER)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not (self.dragged and self._texture and self.collide_point(*touch.pos)):
            return False
        points = list(map(self.point_of, self.overlay.handles))
        nearest = min(points, key=lambda point: math.dist(point, touch.pos), default=None)
        near = nearest is not None and math.dist(nearest, touch.pos) <= theme.TARGET * 0.75
        touch.ud["handle"] = (points.index(nearest), nearest) if nearest and near else None
        touch.ud["dragged"] = False
        touch.grab(self)
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ud["dragged"] |= math.dist(touch.pos, touch.opos) > dp(4)
        if touch.ud["handle"] and touch.ud["dragged"]:
            # It keeps its distance from the finger, which would otherwise hide the corner.
            index, (x, y) = touch.ud["handle"]
            self.dragged(index, self._place_of((x + touch.x - touch.ox, y + touch.y - touch.oy)))
        return True

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        if not touch.ud["dragged"]:
            self.tapped(self._place_of(touch.pos))
        elif touch.ud["handle"]:
            self.dropped()
        return True

    @property
    def _picture_size(self) -> tuple[float, float]:
        width, height = self._preview.size if self._preview else (1, 1)
        zoom = min(self.width / width, self.height / height)
        return width * zoom, height * zoom

    def _place_of(self, point: Point) -> Place:
        width, height = self._picture_size
        x, y = 0.5 + (point[0] - self.center_x) / width, 0.5 - (point[1] - self.center_y) / height
        return min(max(x, 0), 1), min(max(y, 0), 1)

    def _points(self, path: Path) -> list[float]:
        return [coordinate for place in path for coordinate in self.point_of(place)]


def _texture_of(size: tuple[int, int]) -> Texture:
    texture = Texture.create(size=size, colorfmt="rgba")
    texture.flip_vertical()
    return texture
