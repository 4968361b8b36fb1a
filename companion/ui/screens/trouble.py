"""In place of the first screen, when the saved games can't be opened."""

from kivy.properties import StringProperty

from companion.match.refusal import StoreError, StoreFailure
from companion.match.store import set_aside
from companion.ui import theme
from companion.ui.language import _
from companion.ui.shell import Page, Shell
from companion.ui.widgets.buttons import Action, PushButton
from companion.ui.widgets.containers import fill
from companion.words import error_text


class TroubleScreen(Page):
    cause = StringProperty()

    def __init__(self, shell: Shell, error: StoreError, retry: Action, leave: Action) -> None:
        super().__init__(shell, cause=error_text(error))
        self._retry = retry
        afresh = PushButton(text=_("Keep the file and start a new history"), action=self._start_afresh)
        fill(
            self.ids.answers,
            (
                PushButton(text=_("Quit"), action=leave),
                afresh if error.failure is StoreFailure.DAMAGED else None,
                PushButton(text=_("Try again"), tone="primary", action=retry),
            ),
        )

    def _start_afresh(self) -> None:
        kept = set_aside(self.shell.folder)
        self._retry()
        self.shell.tell(_("A new history has started"), _("The damaged one is kept here:"), str(kept))


theme.load_layout(__file__)
