"""Drives the app's real window by touch, with no display: for screenshots and for the tests."""

import os
import sys

# Only on Linux can SDL draw offscreen. Elsewhere a window opens on the desktop.
if sys.platform == "linux":
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
os.environ.update(
    SDL_AUDIODRIVER="dummy",
    KCFG_GRAPHICS_MAXFPS="0",
    # An offscreen window can shrink but not grow, so it opens large enough for both orientations.
    KCFG_GRAPHICS_WIDTH="1024",
    KCFG_GRAPHICS_HEIGHT="1024",
)

import companion.ui  # noqa: F401  It tells Kivy how to start.
