"""A USB sensor grid: its sketch, its protocol and the link to it. It knows no game."""

from pathlib import Path

SKETCH = Path(__file__).parent / "sketch" / "grid" / "grid.ino"
UDEV_RULE = Path(__file__).parent / "sketch" / "70-companion-grid.rules"
