"""A sample game that plays itself, through the real reader and a dispute over its illegal move."""

from functools import partial

from kivy.clock import Clock

from companion.games.ruling import Verdict
from companion.match.events import Ended
from companion.match.sheet import Entry
from companion.samples import sample_photos
from companion.ui import theme
from companion.ui.inputs.panel import Input, InputPanel, Table
from companion.ui.language import _
from companion.ui.photo_reader import PhotoReader
from companion.ui.screens.dispute import DisputeScreen
from companion.ui.widgets.text import Fitted
from companion.words.language import later

_PACE = 3.5  # Seconds to take in a move.
_DISPUTE_PACE = 10.0


class DemoPanel(InputPanel):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._reader = PhotoReader(table.shell, table.match)
        self._photos = sample_photos(table.match.game.name)
        self._read = 0
        self._playing, self._reading = True, False
        self._disputed: set[int] = set()
        self._next_step = Clock.create_trigger(self._step_unless_busy, _PACE)

    def shown(self) -> None:
        if self._read:
            self._wait()
        else:
            self.step()

    def hidden(self) -> None:
        self._next_step.cancel()

    def refresh(self) -> None:
        ids = self.ids
        ids.play.text, ids.play.icon = (_("Stop"), "■") if self._playing else (_("Play"), "▶")
        ids.next.disabled = self._reading
        if self._reading:
            ids.caption.text = _("Reading rendered photo {number} of {count}…").format(
                number=self._read, count=len(self._photos)
            )
        elif self._to_dispute():
            ids.caption.text = _("This move is illegal. The players will look at it together.")
        elif self.table.match.entries:
            ids.caption.text = _("One photo a turn: the tiles are read, ruled on and scored.")
        else:
            ids.caption.text = _("The table was learnt from the first photo.")

    def play_or_pause(self) -> None:
        self._playing = not self._playing
        self._wait()

    def step(self) -> None:
        self._next_step.cancel()
        if self._reading:
            return
        if entry := self._to_dispute():
            self._dispute(entry)
        elif self._read < len(self._photos):
            self._read, self._reading = self._read + 1, True
            self._reader.read(self._photos[self._read - 1], self._photo_read, veiled=False)
            self.refresh()
        else:
            self.table.record(Ended())

    def _photo_read(self, _recorded: bool) -> None:
        self._reading = False
        if self.table.shell.page is self.table:
            self.table.refresh()
            self._wait()

    def _wait(self) -> None:
        self._next_step.cancel()
        if self._playing:
            self._next_step()
        self.refresh()

    def _step_unless_busy(self, _elapsed: float) -> None:
        if self.table.shell.dialogs:
            self._next_step()
        else:
            self.step()

    def _to_dispute(self) -> Entry | None:
        last = self.table.match.entries[-1:]
        return next((e for e in last if e.verdict is Verdict.ILLEGAL and e.index not in self._disputed), None)

    def _dispute(self, entry: Entry) -> None:
        self._disputed.add(entry.index)
        screen = DisputeScreen(self.table.shell, self.table.match, entry.index)
        self.table.shell.open(screen)
        if self._playing:
            screen.bar.add_widget(
                Fitted(text=_("The demo goes on in a moment."), color=theme.MUTED, halign="right")
            )
            Clock.schedule_once(partial(self._settle, screen), _DISPUTE_PACE)

    def _settle(self, screen: DisputeScreen, _elapsed: float) -> None:
        """Unless the viewer has taken over."""
        if self.table.shell.pages[-1:] == [screen] and not self.table.shell.dialogs:
            screen.uphold()


DEMO = Input("demo", "▶", later("Demo"), later("A sample game, read from rendered photos."), DemoPanel)

theme.load_layout(__file__)
