"""A bonus or a penalty: a line of its own on the sheet, with its reason."""

from functools import partial

from kivy.metrics import sp

from companion.match.events import Adjusted, Edited
from companion.match.sheet import Entry
from companion.referee.referee import Referee
from companion.ui import theme
from companion.ui.language import _
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets import field, number_pad  # noqa: F401  The layout uses them.
from companion.ui.widgets.buttons import PushButton
from companion.ui.widgets.choices import Options
from companion.ui.widgets.containers import fill


class AdjustScreen(TitledPage):
    def __init__(self, shell: Shell, referee: Referee, edited: Entry | None = None) -> None:
        self._referee, match = referee, referee.match
        super().__init__(shell, title=_("Bonus or penalty"))
        self._match, self._edited = match, edited
        self._player = edited.player if edited else match.player
        if edited and isinstance(edited.play, Adjusted):
            self.ids.pad.reset(edited.play.points)
            self.ids.reason.text = edited.play.reason
        players = dict(enumerate(match.setup.players))
        fill(self.ids.players, [Options(players, self._player, partial(setattr, self, "_player"), columns=2)])
        fill(
            self.ids.reasons,
            (
                PushButton(
                    text=reason, largest=sp(16), action=partial(setattr, self.ids.reason, "text", reason)
                )
                for reason in (_("Bonus"), _("Penalty"), _("Score so far"))
            ),
        )

    def save(self) -> None:
        play = Adjusted(self._player, self.ids.pad.value, self.ids.reason.text.strip())
        self._referee.send(Edited(self._edited.index, play) if self._edited else play)
        self.shell.back()

    def closed(self) -> None:
        self.ids.reason.focus = False


theme.load_layout(__file__)
