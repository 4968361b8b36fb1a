"""The app on a screen of its own, which may be of any size and have no keyboard."""

from companion.words.language import language

_DESIGNED_FOR = (600, 1024)  # Every screen is checked at this size, both ways round.


def ask_for_full_screen() -> None:
    """Before the window opens."""
    from kivy.config import Config

    Config.setall("graphics", {"fullscreen": "auto", "minimum_width": 0, "minimum_height": 0})
    # SDL brings up the system's keyboard on Android only.
    layout = "azerty" if language() == "fr" else "qwerty"
    Config.setall("kivy", {"keyboard_mode": "systemanddock", "keyboard_layout": layout})


def scale_to(size: tuple[int, int]) -> None:
    """Before the theme is imported. Linux reports no density, and a small tablet's leaves too little room."""
    from kivy.metrics import Metrics

    Metrics.density = min(side / needed for side, needed in zip(sorted(size), _DESIGNED_FOR, strict=True))
