"""Moves read by a camera: as they are laid, or from one photo a turn."""

from collections.abc import Iterator

from companion.table.sources.feed import Feed
from companion.table.turns import TurnKeeper
from companion.table.watch import Watch
from companion.ui.box.confirmed import Confirmed
from companion.ui.box.saving import LessonSaver
from companion.ui.camera.calibration import Calibrated
from companion.ui.camera.rig import Mount
from companion.ui.camera.set_up import set_up_camera
from companion.ui.camera.troubles import trouble_line, trouble_mood
from companion.ui.camera.viewfinder import ViewfinderScreen
from companion.ui.inputs.panel import Table
from companion.ui.inputs.watching import Choice, Status, WatchingPanel
from companion.ui.language import _
from companion.ui.photo_reader import PhotoReader


class CameraPanel(WatchingPanel):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.watch: Watch | None = None
        self._lifted: tuple[Feed, PhotoReader] | None = None
        self._lessons = LessonSaver(table.shell, None)

    @property
    def keeper(self) -> TurnKeeper | None:
        return self.watch.referee.turns if self.watch else None

    @property
    def status(self) -> Status:
        if self._lifted and self._lifted[1].knows_table:
            return Status(_("End the turn, then lift the tablet and shoot."))
        if (watch := self.watch) is None:
            return Status(_("The camera isn't set up yet."), "asking", usable=False)
        if trouble := watch.trouble:
            return Status(trouble_line(trouble), trouble_mood(trouble), watch.ready, watch.waiting)
        if not watch.ready:
            return Status(_("Looking at the table…"), usable=False)
        if watch.waiting:
            return Status(_("Waiting for a clear view…"), waiting=True)
        return Status(
            _("Watching. Turns end by themselves.") if self.hands_free else _("Watching the table.")
        )

    def set_up(self) -> None:
        set_up_camera(self.table.shell, self.table.match, self._use)

    def start_from(self, confirmed: Confirmed) -> None:
        if isinstance(confirmed, Calibrated):
            self.introduced = True
            self._use(confirmed)
            self.shown()

    def shown(self) -> None:
        if self.watch:
            self.watch.start()

    def hidden(self) -> None:
        super().hidden()
        if self.watch:
            self.watch.stop()

    def poll(self) -> None:
        if self.watch:
            self.watch.referee.turns.hands_free = self.hands_free
            self.watch.update()
            self._lessons.save(self.watch.referee.camera)
        elif self._lifted:
            self._lifted[1].save_lessons()

    def press(self) -> None:
        if self.watch:
            self.watch.press(self.table.match.now())
        elif self._lifted:
            self.table.shell.open(ViewfinderScreen(self.table.shell, *self._lifted))

    def choices(self) -> Iterator[Choice]:
        yield "◎", _("Calibrate the camera"), self.set_up

    def take_table(self) -> None:
        if self.watch:
            self.watch.referee.take_table_as_seen()

    def _use(self, calibrated: Calibrated) -> None:
        shell, match, result = self.table.shell, self.table.match, calibrated.result
        self.watch = self._lifted = None
        if calibrated.rig.mount is Mount.LIFTED:
            reader = PhotoReader(shell, match, result.profile, calibrated.box)
            self._lifted = calibrated.feed, reader
            reader.read_picture(result.picture, lambda _recorded: self.table.refresh())
        else:
            self.watch = Watch(match, calibrated.feed, result.profile)
            self._lessons = LessonSaver(shell, calibrated.box)
