import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from companion.ui.app import scale_to


@pytest.mark.parametrize(("size", "density"), [((800, 480), 0.78), ((1200, 1920), 1.88), ((2400, 1080), 1.8)])
def test_the_layout_is_scaled_until_one_side_is_filled(monkeypatch, size, density):
    monkeypatch.setattr("kivy.metrics.Metrics", metrics := SimpleNamespace())
    scale_to(size)
    assert metrics.density == pytest.approx(density, abs=0.01)


def test_on_a_full_screen_a_keyboard_stands_at_the_foot_of_it():
    program = """
import companion.ui
from kivy.app import App
from kivy.clock import Clock
from companion.cli import main

def report(_elapsed):
    from companion.ui.widgets.field import ask_for_text

    app = App.get_running_app()
    ask_for_text(app.shell, "Name", "", "", "", print)
    keyboard = app.root_window.children[0]
    print(app.root_window.fullscreen, keyboard.layout, round(keyboard.y))
    app.stop()

Clock.schedule_once(report)
main(["--language", "fr", "--fullscreen"])
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120, text=True)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "auto azerty 0\n", "")


@pytest.mark.parametrize(("chosen", "scale"), [("", 1.5), ("1.25", 1.25)])
def test_the_systems_font_scale_counts_once_and_no_more_than_ours(tmp_path, chosen, scale):
    """Kivy's metrics.py takes Android's `scaledDensity`, which holds the font scale, and that scale too."""
    program = f"""
import companion.ui
from types import SimpleNamespace
from unittest.mock import MagicMock
from kivy.metrics import dp, sp
from companion.ui.app import scale_to

scale_to((1200, 2048))
from companion.ui.preferences import TEXT_SIZE, apply_preferences

apply_preferences(MagicMock(store=SimpleNamespace(setting={{TEXT_SIZE: {chosen!r}}}.get)))
print(dp(1), sp(1))
"""
    android = os.environ | {"KIVY_METRICS_DENSITY": "4", "KIVY_METRICS_FONTSCALE": "2"}
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, env=android, text=True)
    assert ran.stdout.split() == ["2.0", str(2 * scale)], ran.stderr
