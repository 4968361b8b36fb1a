"""Seeded random taps, device faults and restarts through the real app, with checks after every step."""

import tools.screens  # noqa: F401  It gives Kivy a window that needs no display.
