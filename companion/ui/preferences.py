"""The settings that the players choose once."""

from kivy.metrics import Metrics

from companion.ui import animations
from companion.ui.shell import Shell
from companion.words.language import LANGUAGES, set_language

LANGUAGE = "ui.language"  # Empty follows the system.
MUTED = "ui.muted"
SPEAKS = "ui.speaks"
STILL = "ui.still"
TEXT_SIZE = "ui.text-size"  # Empty follows the system.
TEXT_SIZES = {"": min(Metrics.fontscale, 1.5), "1": 1.0, "1.25": 1.25, "1.5": 1.5}
CLOCK_ONLY = "clock"  # The input whose matches are of no game in particular.


def input_key(match_id: int) -> str:
    return f"ui.input.{match_id}"


def apply_preferences(shell: Shell) -> None:
    if (chosen := shell.store.setting(LANGUAGE)) in LANGUAGES:
        set_language(chosen)
    shell.speaker.muted = bool(shell.store.setting(MUTED))
    shell.speaker.speaks = bool(shell.store.setting(SPEAKS))
    animations.still = bool(shell.store.setting(STILL))
    Metrics.fontscale = TEXT_SIZES.get(shell.store.setting(TEXT_SIZE), TEXT_SIZES[""])
