"""The settings that the players choose once."""

from companion.ui.shell import Shell
from companion.words.language import LANGUAGES, set_language

LANGUAGE = "ui.language"  # Empty follows the system.
MUTED = "ui.muted"
CLOCK_ONLY = "clock"  # The input whose matches are of no game in particular.


def input_key(match_id: int) -> str:
    return f"ui.input.{match_id}"


def apply_preferences(shell: Shell) -> None:
    if (chosen := shell.store.setting(LANGUAGE)) in LANGUAGES:
        set_language(chosen)
    shell.speaker.muted = bool(shell.store.setting(MUTED))
