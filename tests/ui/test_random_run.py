import subprocess
import sys
from pathlib import Path


def test_a_short_random_run_finds_nothing_wrong():
    """In a process of its own, since it takes over Kivy's clock and the home folder."""
    options = ("--seed", "3", "--steps", "70", "--input", "Sensor grid")
    command = [sys.executable, "-m", "tools.random_run", *options]
    ran = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=600)
    assert ran.returncode == 0, ran.stderr
    assert "Moved" in ran.stdout
