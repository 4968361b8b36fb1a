"""Language and sound."""

from collections.abc import Callable

from companion.ui import theme
from companion.ui.language import _
from companion.ui.preferences import LANGUAGE, MUTED
from companion.ui.shell import Page, Shell, TitledPage
from companion.ui.speaker import Tune
from companion.ui.widgets.choices import Options, Toggle, note, titled
from companion.ui.widgets.containers import fill
from companion.words.language import set_language


class SettingsScreen(TitledPage):
    def __init__(self, shell: Shell, new_home: Callable[[], Page]) -> None:
        super().__init__(shell, title=_("Settings"))
        self._new_home = new_home
        languages = {"": _("As the system"), "en": "English", "fr": "Français"}
        sound = Toggle(
            _("Sound"),
            _("Verdicts, and warnings that time is running out."),
            not shell.speaker.muted,
            self._sound,
        )
        fill(
            self.ids.body,
            (
                titled(_("Language"), Options(languages, shell.store.setting(LANGUAGE), self._speak)),
                sound,
                titled(
                    _("Saved games"),
                    note(_("Games and photos stay on this device, in:")),
                    note(str(shell.folder)),
                ),
            ),
        )

    def _speak(self, code: str) -> None:
        self.shell.store.set_setting(LANGUAGE, code)
        set_language(code or None)
        # A screen takes its words as it is built.
        self.shell.start_at(self._new_home())
        self.shell.open(SettingsScreen(self.shell, self._new_home))

    def _sound(self, on: bool) -> None:
        self.shell.store.set_setting(MUTED, "" if on else "yes")
        self.shell.speaker.muted = not on
        self.shell.speaker.play(Tune.WARNING)


theme.load_layout(__file__)
