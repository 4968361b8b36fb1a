"""The settings that the players choose once."""

from companion.ui.shell import Shell
from companion.words.language import LANGUAGES, set_language

LANGUAGE = "ui.language"  # Empty follows the system.
MUTED = "ui.muted"


def apply_preferences(shell: Shell) -> None:
    if (chosen := shell.store.setting(LANGUAGE)) in LANGUAGES:
        set_language(chosen)
    shell.speaker.muted = bool(shell.store.setting(MUTED))
