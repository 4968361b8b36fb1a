"""The checks of `companion doctor`, one after another."""

from concurrent.futures import Future
from datetime import date
from functools import partial

from companion.doctor import Check, Diagnostic, checks, section_text
from companion.ui import theme
from companion.ui.jobs import Worker
from companion.ui.language import _
from companion.ui.saving import ask_where
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.choices import heading
from companion.ui.widgets.containers import Card, holding
from companion.ui.widgets.rulings import MarkedLine
from companion.ui.widgets.text import Text


class DoctorScreen(TitledPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, title=_("Check this device"))
        self.worker = Worker()
        self.check_again()

    def closed(self) -> None:
        self.worker.close()

    def check_again(self) -> None:
        self.shell.devices.ask_for_camera()
        self._sections, self._ok = list[str](), True
        self.ids.body.clear_widgets()
        for check in checks(self.shell.devices, self.shell.folder):
            self.worker.run(check.run, partial(self._add, check))
        self._show_progress()

    def save(self) -> None:
        report = "".join(f"{section}\n" for section in self._sections).encode(errors="replace")
        ask_where(self.shell, f"companion-doctor-{date.today()}", ".txt", lambda target: target.save(report))

    def _add(self, check: Check, done: Future[list[Diagnostic]]) -> None:
        diagnostics = done.result()
        self._sections.append(section_text(check, diagnostics))
        self._ok &= all(diagnostic.ok for diagnostic in diagnostics)
        lines = (Text(text=d.text) if d.ok else MarkedLine(text=d.text, mood="wrong") for d in diagnostics)
        self.ids.body.add_widget(holding(Card(), heading(check.title), *lines))
        self._show_progress()

    def _show_progress(self) -> None:
        self.ids.again.disabled = self.ids.save.disabled = bool(self.worker.unfinished)
        if self.worker.unfinished:
            self.ids.progress.show(_("Checking…"))
        elif self._ok:
            self.ids.progress.show(_("No fault was found."), "right")
        else:
            self.ids.progress.show(_("Something needs attention. It is marked below."), "wrong")


theme.load_layout(__file__)
