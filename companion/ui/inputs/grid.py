"""Moves felt by a sensor grid. Where it can't tell a face, a camera or the players do."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kivy.metrics import dp, sp
from kivy.uix.widget import Widget

from companion.games.pieces import Cell, Tile
from companion.observation import Observation
from companion.table.grid import GridReferee, SensorGrid
from companion.table.referee import Sighting
from companion.table.turns import Scene as Report
from companion.table.turns import TurnKeeper
from companion.table.watch import Watch
from companion.ui.box.saving import LessonSaver
from companion.ui.camera.calibration import Calibrated
from companion.ui.camera.rig import Mount
from companion.ui.camera.set_up import set_up_camera
from companion.ui.camera.troubles import trouble_line, trouble_mood
from companion.ui.drawing.scene import Cursor, Mark, Scene
from companion.ui.entry.square_keypad import keys_of
from companion.ui.grid.picture import UNKNOWN_TILE
from companion.ui.grid.ports import PortsScreen
from companion.ui.inputs.panel import Table
from companion.ui.inputs.watching import Choice, Status, WatchingPanel
from companion.ui.language import _
from companion.ui.widgets.boxes import Card, Grid, holding
from companion.ui.widgets.buttons import Push
from companion.ui.widgets.pieces import PieceKey
from companion.ui.widgets.text import Text


class GridPanel(WatchingPanel):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.referee = GridReferee(table.match)
        self.watch: Watch | None = None
        self._grid: SensorGrid | None = None
        self._tapped: Cell | None = None
        self._lessons = LessonSaver(table.shell, None)
        digits, signs = (
            [PieceKey(t, partial(self._tell, t)) for t in row] for row in keys_of(table.match.game)
        )
        empty = Push(text=_("No tile"), largest=sp(14), action=partial(self._tell, None))
        self._cancel = Push(text=_("Cancel"), largest=sp(14), action=partial(self._point_at, None))
        self._keys = holding(Grid(cols=6, line=dp(52)), *digits[:5], empty, *digits[5:], self._cancel, *signs)

    @property
    def keeper(self) -> TurnKeeper | None:
        return self.referee.keeper if self._grid else None

    @property
    def status(self) -> Status:
        referee = self.referee
        if self._grid is None:
            return Status(_("The grid isn't set up yet."), "asking", usable=False)
        if not referee.usable:
            return Status(_("The grid isn't ready. Touch goes on."), "wrong", usable=False)
        if self._asked:
            return Status(_("Tap the outlined tile's face."), "asking", waiting=referee.waiting)
        if referee.waiting:
            return Status(_("Waiting for the tiles to settle…"), waiting=True)
        if self.watch and (trouble := self.watch.trouble):
            return Status(trouble_line(trouble), trouble_mood(trouble))
        return Status(
            _("Watching. Turns end by themselves.") if self.hands_free else _("Watching the table.")
        )

    @property
    def details(self) -> object:
        return self.referee.text, self.referee.needs_face, self.referee.flickering, self._tapped

    def set_up(self) -> None:
        self.table.shell.open(PortsScreen(self.table.shell, self._use_grid, self._grid))

    def shown(self) -> None:
        for device in self._devices:
            device.start()

    def hidden(self) -> None:
        super().hidden()
        for device in self._devices:
            device.stop()

    def poll(self) -> None:
        if watch := self.watch:
            watch.update()
            self.referee.see(watch.scene if watch.scene and watch.ready else Report(self.table.match.now()))
            self._lessons.save(watch.referee.camera)
        if self._grid:
            self.referee.hands_free = self.hands_free
            self.referee.update(self._grid.view())

    def press(self) -> None:
        self.referee.press(self.table.match.now())

    def choices(self) -> Iterator[Choice]:
        yield "▦", _("The grid's port and calibration"), self.set_up
        fixed = (Mount.OVERHEAD, Mount.PROPPED)
        add_camera = partial(set_up_camera, self.table.shell, self.table.match, self._use_camera, fixed)
        yield "◎", _("Calibrate the camera") if self.watch else _("Read the faces with a camera"), add_camera
        if self.watch:
            yield "✕", _("Stop using the camera"), partial(self._use_camera, None)

    def take_table(self) -> None:
        self.referee.take_table_as_felt()

    def keypad(self) -> Widget | None:
        self._cancel.disabled = self._tapped is None
        return self._keys if self._asked else None

    def marked(self, scene: Scene) -> Scene:
        referee, scene = self.referee, super().marked(scene)
        if not referee.usable:
            return scene
        unknown = dict.fromkeys(referee.needs_face, UNKNOWN_TILE)
        scene = replace(scene, tiles={**scene.tiles, **unknown})
        scene = scene.marking(dict.fromkeys(referee.flickering, Mark.ASKED))
        return replace(scene, cursor=Cursor(self._asked)) if self._asked else scene

    def notices(self) -> Iterator[Widget]:
        if self._grid and self.referee.text and not self._asked:
            yield holding(Card(), Text(text=self.referee.text))
        yield from super().notices()

    def cell_tapped(self, cell: Cell) -> None:
        if not self.referee.usable:
            super().cell_tapped(cell)
        elif self.table.match.position.is_free(cell):
            self._point_at(cell)

    @property
    def _devices(self) -> list[SensorGrid | Watch]:
        return [device for device in (self._grid, self.watch) if device]

    @property
    def _asked(self) -> Cell | None:
        return self._tapped or next(iter(self.referee.needs_face), None)

    def _point_at(self, cell: Cell | None) -> None:
        self._tapped = cell
        self.table.refresh()

    def _tell(self, tile: Tile | None) -> None:
        if cell := self._asked:
            self.referee.tell(cell, tile)
            self._point_at(None)

    def _use_grid(self, grid: SensorGrid) -> None:
        if grid is not self._grid:
            self._grid = grid
            self._start_afresh()

    def _use_camera(self, calibrated: Calibrated | None) -> None:
        if self.watch:
            self.watch.stop()
        self.watch = (
            Watch(self.table.match, calibrated.feed, calibrated.result.profile) if calibrated else None
        )
        self._lessons = LessonSaver(self.table.shell, calibrated.box if calibrated else None)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.referee = GridReferee(self.table.match, end_turn=self._record_with_photo if self.watch else None)

    def _record_with_photo(self, observation: Observation, at: float) -> None:
        assert self.watch
        # Only the first move shows the camera which way up the board lies.
        if seen := self.watch.scene and self.watch.scene.observation:
            observation = replace(observation, layout=seen.layout, unsure_squares=seen.unsure_squares)
        self.watch.referee.camera.record(Sighting(observation, first=False), at=at)
