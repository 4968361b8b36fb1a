"""Language, text size, sound, motion, backups and the check of this device."""

from collections.abc import Callable
from functools import partial

from companion.match.selection import EVERY_GAME
from companion.ui import animations, theme
from companion.ui.language import _
from companion.ui.preferences import LANGUAGE, MUTED, SPEAKS, STILL, TEXT_SIZE, apply_preferences
from companion.ui.shell import Page, Shell, TitledPage
from companion.ui.speaker import Tune
from companion.ui.widgets.buttons import ListItem
from companion.ui.widgets.choices import Options, Toggle, note, titled
from companion.ui.widgets.containers import fill
from companion.words.language import set_language


class SettingsScreen(TitledPage):
    def __init__(self, shell: Shell, new_home: Callable[[], Page]) -> None:
        super().__init__(shell, title=_("Settings"))
        self._new_home, store, speaker = new_home, shell.store, shell.speaker
        languages = {"": _("Automatic"), "en": "English", "fr": "Français"}
        sizes = {"": _("Automatic"), "1": _("Normal"), "1.25": _("Large"), "1.5": _("Very large")}
        has_voice = speaker.voice.available
        said = _("Each verdict, and whose turn it is.") if has_voice else _("This device has no voice.")
        voice = Toggle(_("Speak aloud"), said, speaker.speaks and has_voice, self._voice)
        voice.disabled = not has_voice
        fill(
            self.ids.body,
            (
                titled(_("Language"), Options(languages, store.setting(LANGUAGE), self._language)),
                titled(
                    _("Text size"),
                    Options(sizes, store.setting(TEXT_SIZE), partial(self._rebuild, TEXT_SIZE)),
                ),
                Toggle(
                    _("Sound"),
                    _("Verdicts, and warnings that time is running out."),
                    not speaker.muted,
                    self._sound,
                ),
                voice,
                Toggle(
                    _("No animations"),
                    _("No moving tiles, scores or confetti."),
                    animations.still,
                    partial(self._set, STILL),
                ),
                titled(_("Games and photos stay on this device, in:"), note(str(shell.folder))),
                ListItem(icon="backup", text=_("Backup"), action=self._offer_backups),
                ListItem(icon="info", text=_("Check this device"), action=self._check_device),
            ),
        )

    def _offer_backups(self) -> None:
        from companion.ui.backups import offer_backups

        offer_backups(self.shell, EVERY_GAME, self.shown)

    def _check_device(self) -> None:
        from companion.ui.screens.doctor import DoctorScreen

        self.shell.open(DoctorScreen(self.shell))

    def _set(self, key: str, value: str | bool) -> None:
        self.shell.store.set_setting(key, "yes" if value is True else value or "")
        apply_preferences(self.shell)

    def _rebuild(self, key: str, value: str) -> None:
        """A screen takes its words and their size as it is built."""
        self._set(key, value)
        self.shell.start_at(self._new_home())
        self.shell.open(SettingsScreen(self.shell, self._new_home))

    def _language(self, code: str) -> None:
        set_language(code or None)
        self._rebuild(LANGUAGE, code)

    def _sound(self, on: bool) -> None:
        self._set(MUTED, not on)
        self.shell.speaker.play(Tune.WARNING)

    def _voice(self, on: bool) -> None:
        self._set(SPEAKS, on)
        self.shell.speaker.say(_("Well played!"))


theme.load_layout(__file__)
