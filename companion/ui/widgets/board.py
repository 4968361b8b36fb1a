"""The table seen from above. It pans, zooms and reports the cell that was tapped."""

import math

from kivy.clock import Clock
from kivy.graphics import Canvas, PopMatrix, PushMatrix, Scale, Translate
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty
from kivy.uix.layout import Layout
from kivy.uix.stencilview import StencilView
from kivy.uix.widget import Widget

from companion.games.pieces import Cell, Piece
from companion.ui import theme
from companion.ui.animations import Motion
from companion.ui.drawing.geometry import Point, cell_under, centre_of
from companion.ui.drawing.pieces import draw_piece
from companion.ui.drawing.scene import (
    Locate,
    Mark,
    Scene,
    draw_board,
    draw_marks,
    draw_pinned_names,
    draw_places,
)
from companion.ui.widgets.containers import RoundedBox
from companion.ui.widgets.touches import in_reach

_TAP_SLOP = dp(10)  # A finger that wanders less than this has tapped.
_WIDEST_CELL = dp(170)
_LOOK_AHEAD = 2.0  # Cells kept in view beyond the cursor.
_WHOLE_TILE = 1.1  # And round the move's tiles, which clears the pinned letters.
_WHEEL_STEP = 1.2
_LANDS_IN = 0.2  # Seconds.
_SHARPEN_AFTER = 0.12  # Seconds. During a pinch the drawing is stretched, and afterwards drawn again.


class BoardView(StencilView):
    """It frames the whole scene until the players zoom in, and again when they zoom right out."""

    scene = ObjectProperty(None, allownone=True)
    tapped = ObjectProperty(None, allownone=True)  # Called with the cell.
    movable = BooleanProperty(True)

    def __init__(self, **properties: object) -> None:
        self.unit = 1.0  # Pixels a cell.
        self._middle: Point = (0, 0)
        self._zoomed = self._drafting = self._zoomed_for_draft = False
        self._followed: tuple[object, ...] = ()
        self._fingers: list[MotionEvent] = []
        self._pointer: Cell | None = None  # The keyboard's.
        self._drawn_unit = 1.0
        self._drawn: dict[Canvas, object] = {}
        self._pieces: dict[Cell, Canvas] = {}
        self._redraw = Clock.create_trigger(self._draw, -1)
        self._sharpen = Clock.create_trigger(self._draw, _SHARPEN_AFTER)
        super().__init__(**properties)
        with self.canvas:
            PushMatrix()
            self._shift, self._stretch = Translate(), Scale()
            self._board, self._places, self._tiles, self._marks = (Canvas() for _layer in range(4))
            PopMatrix()
            self._names = Canvas()
        self.bind(scene=self._redraw, size=self._redraw, pos=self._redraw)
        self._redraw()

    def point_of(self, cell: Cell) -> Point:
        x, y = centre_of(cell, self.scene.surface)
        return (
            self.center_x + (x - self._middle[0]) * self.unit,
            self.center_y - (y - self._middle[1]) * self.unit,
        )

    def zoom(self, factor: float, about: Point | None = None) -> None:
        if self.scene is None:
            return
        about = about or self.center
        before, whole = self._on_table(about), self._framing_unit()
        self.unit = max(whole, min(self.unit * factor, _WIDEST_CELL))
        self._zoomed = self.unit > whole * 1.01
        after = self._on_table(about)
        self._look_at((self._middle[0] + before[0] - after[0], self._middle[1] + before[1] - after[1]))
        self._sharpen.cancel()
        self._sharpen()

    def show_all(self) -> None:
        self._zoomed = False
        self._redraw()

    @property
    def pointer(self) -> Cell:
        return self._pointer or cell_under(self._middle, self.scene.surface)

    @property
    def pointer_box(self) -> tuple[float, float, float, float]:
        x, y = self.point_of(self.pointer)
        return x - self.unit / 2, y - self.unit / 2, self.unit, self.unit

    def move_pointer(self, columns: int, rows: int) -> None:
        cell, (middle, *size) = self.pointer.step(Cell(columns, rows)), self.scene.extent
        offsets = zip(centre_of(cell, self.scene.surface), middle, size, strict=True)
        if all(abs(at - centre) <= side / 2 - 0.5 for at, centre, side in offsets):
            self._pointer = cell
            self._bring_into_view(cell, _WHOLE_TILE)
            self._look_at(self._middle)

    def activate(self) -> None:
        self._pointer = self.pointer
        self.tapped(self._pointer)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not (self.scene and self.movable and self.collide_point(*touch.pos)):
            return False
        if touch.is_mouse_scrolling:
            self.zoom(_WHEEL_STEP if touch.button == "scrolldown" else 1 / _WHEEL_STEP, touch.pos)
            return True
        touch.grab(self)
        self._fingers.append(touch)
        for finger in self._fingers:
            finger.ud["dragged"] = len(self._fingers) > 1
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ud["dragged"] |= math.dist(touch.pos, touch.opos) > _TAP_SLOP
        if other := next((finger for finger in self._fingers if finger is not touch), None):
            spread = math.dist(touch.pos, other.pos) / max(1.0, math.dist(touch.ppos, other.pos))
            self.zoom(spread, other.pos)
        elif touch.ud["dragged"]:
            self._look_at((self._middle[0] - touch.dx / self.unit, self._middle[1] + touch.dy / self.unit))
        return True

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        self._fingers.remove(touch)
        if self.tapped and not touch.ud["dragged"] and in_reach(self):
            self.tapped(cell_under(self._on_table(touch.pos), self.scene.surface))
        return True

    def _on_table(self, point: Point) -> Point:
        return (
            self._middle[0] + (point[0] - self.center_x) / self.unit,
            self._middle[1] - (point[1] - self.center_y) / self.unit,
        )

    def _framing_unit(self) -> float:
        extent = self.scene.extent
        return float(max(1.0, min(self.width / extent.width, self.height / extent.height, _WIDEST_CELL)))

    def _look_at(self, middle: Point) -> None:
        """As near to it as keeps the view on the scene."""
        (x, y), width, height = self.scene.extent
        slack_x = max(0.0, width - self.width / self.unit) / 2
        slack_y = max(0.0, height - self.height / self.unit) / 2
        self._middle = (
            min(max(middle[0], x - slack_x), x + slack_x),
            min(max(middle[1], y - slack_y), y + slack_y),
        )
        self._shift.xy = [round(at) for at in self.point_of(Cell(0, 0))]
        self._stretch.xyz = self.unit / self._drawn_unit, self.unit / self._drawn_unit, 1
        layout = self.scene.layout if self._zoomed and self.scene.layout.board else None
        if self._is_stale(self._names, (layout, self._middle, self.unit, *self.pos, *self.size)) and layout:
            with self._names:
                draw_pinned_names(layout, self.point_of, self.unit, self.x, self.top)

    def _draw(self, _elapsed: float) -> None:
        scene: Scene | None = self.scene
        if scene is None:
            return
        if _awaits_layout(self):
            self._redraw()
            return
        self._follow_draft(scene)
        unit = self._drawn_unit = self.unit = self.unit if self._zoomed else self._framing_unit()
        self._look_at(self._middle)

        def locate(cell: Cell) -> Point:
            x, y = centre_of(cell, scene.surface)
            return x * unit, -y * unit

        # A close-up that can't be moved never shows the rest of the table.
        part = None if self.movable or not scene.frame else (self._middle, *self.size)
        in_view = self._is_in_view if part else lambda _cell: True
        if self._is_stale(self._board, (scene.layout.board, unit, part)):
            with self._board:
                draw_board(scene.layout, locate, unit, in_view)
        if self._is_stale(self._places, (set(scene.tiles), scene.shows_places, unit)):
            with self._places:
                draw_places(scene, locate, unit)
        self._draw_tiles({cell: scene.tiles[cell] for cell in filter(in_view, scene.tiles)}, scene, locate)
        if self._is_stale(
            self._marks, (scene.marks, scene.mismatches, scene.cursor, scene.points, set(scene.tiles), unit)
        ):
            with self._marks:
                draw_marks(scene, locate, unit)

    def _is_in_view(self, cell: Cell) -> bool:
        x, y = self.point_of(cell)
        return bool(
            self.x - self.unit < x < self.right + self.unit and self.y - self.unit < y < self.top + self.unit
        )

    def _draw_tiles(self, tiles: dict[Cell, Piece], scene: Scene, locate: Locate) -> None:
        """Each has a layer of its own, so that a key pressed on a full board draws one tile."""
        for cell in self._pieces.keys() - tiles.keys():
            self._tiles.remove(gone := self._pieces.pop(cell))
            del self._drawn[gone]
        for cell, piece in tiles.items():
            if is_new := cell not in self._pieces:
                self._pieces[cell] = Canvas()
                self._tiles.add(self._pieces[cell])
            if self._is_stale(self._pieces[cell], (piece, self.unit)):
                with self._pieces[cell]:
                    if is_new and cell in scene.marks and self._marks in self._drawn:
                        _draw_landing(piece, locate(cell), self.unit)
                    else:
                        draw_piece(piece, locate(cell), self.unit)

    def _follow_draft(self, scene: Scene) -> None:
        """While a move is entered, cells grow to a finger's width and the cursor is kept in view."""
        began, ended = scene.drafting and not self._drafting, self._drafting and not scene.drafting
        self._drafting = scene.drafting
        if ended and self._zoomed_for_draft:
            self._zoomed = self._zoomed_for_draft = False
        if began and not self._zoomed and self._framing_unit() < theme.TARGET:
            self.unit = self._framing_unit()
            self._look_at(self._middle)
            about = scene.cursor.cell if scene.cursor else next(iter(scene.marks))
            self.zoom(theme.TARGET / self.unit, self.point_of(about))
            self._zoomed_for_draft = True
        asked = next((cell for cell, mark in scene.marks.items() if mark is Mark.ASKED), None)
        followed, self._followed = self._followed, (scene.cursor, asked, *self.size)
        if not scene.drafting or followed == self._followed:
            return
        cursor = [scene.cursor.cell] if scene.cursor else []
        # If they don't all fit, the later ones win.
        for cell in cursor:
            self._bring_into_view(cell, _LOOK_AHEAD)
        for cell in (*scene.marks, *cursor, *([asked] if asked else [])):
            self._bring_into_view(cell, _WHOLE_TILE)

    def _bring_into_view(self, cell: Cell, margin: float) -> None:
        x, y = centre_of(cell, self.scene.surface)
        reach_x, reach_y = (max(0.0, side / self.unit / 2 - margin) for side in self.size)
        self._middle = (
            min(max(self._middle[0], x - reach_x), x + reach_x),
            min(max(self._middle[1], y - reach_y), y + reach_y),
        )

    def _is_stale(self, layer: Canvas, content: object) -> bool:
        """If so, the layer is wiped, ready for its new content."""
        if self._drawn.get(layer) == content:
            return False
        self._drawn[layer] = content
        layer.clear()
        return True


def _awaits_layout(widget: Widget) -> bool:
    """Each layout around a new view gives it another size, and drawing a full table is slow."""
    while isinstance(widget := widget.parent, Widget):
        if isinstance(widget, Layout) and widget._trigger_layout.is_triggered:
            return True
    return False


def _draw_landing(piece: Piece, centre: Point, unit: float) -> None:
    PushMatrix()
    scale = Scale(origin=centre)
    draw_piece(piece, centre, unit)
    PopMatrix()
    Motion(_LANDS_IN, lambda done: setattr(scale, "xyz", (1.5 - done / 2, 1.5 - done / 2, 1)))


class BoardPane(RoundedBox):
    """A board view on felt, over a caption and the zoom buttons."""

    scene = ObjectProperty(None, allownone=True)
    tapped = ObjectProperty(None, allownone=True)
    caption = StringProperty()


theme.load_layout(__file__)
