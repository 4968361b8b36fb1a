"""A camera's picture, and over it the grid, the coloured squares and the handles to drag."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median

from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import ObjectProperty

from companion.games.pieces import SQUARE_COLOURS
from companion.inputs.box.handles import Place, Polyline
from companion.inputs.sources.frames import FramePreview
from companion.ui import theme
from companion.ui.drawing import strokes
from companion.ui.drawing.geometry import Point
from companion.ui.drawing.paints import TILE_PAINTS
from companion.ui.language import _
from companion.ui.widgets.pieces import RedrawnWidget

_GRID = theme.rgba("#FF2BD6")  # No board is this colour.
_RIVAL = theme.rgba("#29B6FF")
_HANDLE = dp(20)
_AROUND_FOCUS = 1.25  # Leaves room to drag a corner outwards.
_MOST_ZOOM = 4


@dataclass(frozen=True)
class Overlay:
    lines: Sequence[Polyline] = ()
    squares: Mapping[Place, str] = field(default_factory=dict)  # The letter of each, in rows.
    to_check: Sequence[Place] = ()
    rival: Polyline = ()  # Another outline that the board may have.
    glare: Sequence[Polyline] = ()
    handles: Polyline = ()


class CameraView(RedrawnWidget):
    overlay = ObjectProperty(Overlay())
    focus = ObjectProperty(())  # Places to zoom in on. The picture then spills over, so clip the view.
    tapped = ObjectProperty(None, allownone=True)  # Called with the place.
    dragged = ObjectProperty(None, allownone=True)  # With the handle's index and its place.
    dropped = ObjectProperty(None, allownone=True)

    def __init__(self, **properties: object) -> None:
        self._preview: FramePreview | None = None
        self._texture: Texture | None = None
        super().__init__(**properties)
        self._framing = self._frame()
        self.bind(overlay=self.redraw, focus=self._reframe, size=self._reframe)

    def show(self, preview: FramePreview | None) -> None:
        if preview is self._preview:
            return
        before, self._preview = self._preview, preview
        if preview is None or before is None or preview.size != before.size:
            self._texture = _texture_of(preview.size) if preview else None
            self._reframe()
        if preview and self._texture:
            self._texture.blit_buffer(preview.rgba, colorfmt="rgba")
            self.canvas.ask_update()

    def point_of(self, place: Sequence[float]) -> Point:
        width, height, x, y = self._framing
        return self.center_x + (place[0] - x) * width, self.center_y - (place[1] - y) * height

    def handle_points(self) -> list[Point]:
        """A corner that is out of the picture has its handle at the edge."""
        return [self.point_of(_in_picture(*place)) for place in self.overlay.handles]

    def draw(self) -> None:
        if self._texture is None:
            return
        Color(1, 1, 1)
        Rectangle(texture=self._texture, pos=self.point_of((0, 1)), size=self._framing[:2])
        overlay: Overlay = self.overlay
        for centre in self.handle_points():
            # A ring, so that what it marks shows through.
            strokes.ring(centre, _HANDLE, dp(7), theme.INK)
            strokes.ring(centre, _HANDLE, dp(4), theme.AMBER)
        for path in overlay.lines:
            strokes.line(self._points(path), 1, _GRID)
        if overlay.rival:
            strokes.line(self._points(overlay.rival), dp(4), _RIVAL, close=True)
        self._draw_squares(overlay)
        for path in overlay.glare:
            strokes.line(self._points(path), dp(4), theme.WRONG, close=True)
            middle = self.point_of([sum(shares) / len(path) for shares in zip(*path, strict=True)])
            strokes.lettering(_("glare"), middle, dp(16), theme.WRONG)
        for centre in self.handle_points():
            strokes.disc(centre, dp(3), theme.AMBER)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not (self.dragged and self._texture and self.collide_point(*touch.pos)):
            return False
        points = self.handle_points()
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

    def _draw_squares(self, overlay: Overlay) -> None:
        centres = list(map(self.point_of, overlay.squares))
        # Small enough that each square's own colour shows round its dot.
        radius = min(dp(12), max(dp(5), 0.3 * median(map(math.dist, centres, centres[1:])))) if centres else 0
        for centre, letter in zip(centres, overlay.squares.values(), strict=True):
            if letter in SQUARE_COLOURS:
                paint = TILE_PAINTS[SQUARE_COLOURS[letter]]
                strokes.disc(centre, radius, theme.WHITE)
                strokes.disc(centre, radius * 0.84, paint.fill)
                strokes.symbol(paint.symbol, centre, radius * 1.1, paint.ink)
        for x, y in map(self.point_of, overlay.to_check):
            strokes.ring((x, y), radius * 1.5, dp(5), theme.INK)
            strokes.ring((x, y), radius * 1.5, dp(3), theme.AMBER)
            badge = x + radius * 1.3, y + radius * 1.3
            strokes.disc(badge, dp(9), theme.INK)
            strokes.lettering("?", badge, dp(14), theme.AMBER)

    def _frame(self) -> tuple[float, float, float, float]:
        """The picture's width and height on screen, and the place at the middle of the view."""
        width, height = self._preview.size if self._preview else (1, 1)
        whole = min(self.width / width, self.height / height)
        if not self.focus or not whole:
            return width * whole, height * whole, 0.5, 0.5
        (left, right), (top, bottom) = (
            (min(shares), max(shares)) for shares in zip(*self.focus, strict=True)
        )
        filled = max((right - left) * width / self.width, (bottom - top) * height / self.height)
        zoom = max(whole, 1 / max(filled * _AROUND_FOCUS, 1 / (whole * _MOST_ZOOM)))
        return width * zoom, height * zoom, (left + right) / 2, (top + bottom) / 2

    def _reframe(self, *_changed: object) -> None:
        self._framing = self._frame()
        self.redraw()

    def _place_of(self, point: Point) -> Place:
        width, height, x, y = self._framing
        return _in_picture(x + (point[0] - self.center_x) / width, y - (point[1] - self.center_y) / height)

    def _points(self, path: Polyline) -> list[float]:
        return [coordinate for place in path for coordinate in self.point_of(place)]


def _in_picture(x: float, y: float) -> Place:
    return min(max(x, 0), 1), min(max(y, 0), 1)


def _texture_of(size: tuple[int, int]) -> Texture:
    texture = Texture.create(size=size, colorfmt="rgba")
    texture.flip_vertical()
    return texture
