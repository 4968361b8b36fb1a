"""The app's screens, widgets and theme. No rule, clock arithmetic or image processing lives here."""

import os
from pathlib import Path

TITLE = "Tabletop Companion"
APP_ID = "tabletop-companion"  # By which a Linux desktop matches the window with its launcher.
ICON = Path(__file__).with_name("icon.png")
LOG_NAME = "companion.log"  # In the data folder.

# Kivy reads these as it is imported. Left alone, it would parse our command line, take over standard error,
# write to ~/.kivy, quit on Escape and draw red dots for right clicks.
for _name, _value in {
    "KIVY_NO_ARGS": "1",
    "KIVY_NO_CONFIG": "1",
    "KIVY_NO_FILELOG": "1",
    "KIVY_WINDOW": "sdl2",
    "KIVY_LOG_MODE": "PYTHON",
    "KCFG_KIVY_EXIT_ON_ESCAPE": "0",
    "KCFG_INPUT_MOUSE": "mouse,disable_multitouch",
    "KCFG_GRAPHICS_WIDTH": "1024",
    "KCFG_GRAPHICS_HEIGHT": "600",
    "KCFG_GRAPHICS_MINIMUM_WIDTH": "600",
    "KCFG_GRAPHICS_MINIMUM_HEIGHT": "600",
    "SDL_VIDEO_X11_WMCLASS": APP_ID,
    "SDL_VIDEO_WAYLAND_WMCLASS": APP_ID,
}.items():
    os.environ.setdefault(_name, _value)
