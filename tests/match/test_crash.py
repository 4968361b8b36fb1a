import subprocess
import sys
from pathlib import Path

import pytest

from companion.match.store import Store
from tests.match.killed_player import KILLS


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_a_hundred_kills_lose_no_acknowledged_event_and_repeat_none(tmp_path):
    # In a process of its own, because forking one that has started OpenCV's or Kivy's threads isn't safe.
    command = [sys.executable, "-m", "tests.match.killed_player", tmp_path]
    played = subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=True
    )
    assert played.stderr == ""
    acknowledged = played.stdout.split()
    assert len(acknowledged) >= KILLS
    saved = []
    with Store(tmp_path) as store:
        for summary in reversed(store.history(limit=KILLS)):
            match = store.open(summary.id)
            assert match.totals == summary.totals
            for logged in match.log:
                saved.append(logged.event.source)
                assert match.picture(logged.number).jpeg == logged.event.source.encode() * 2000
    assert len(set(saved)) == len(saved)
    # A kill between the commit and the acknowledgement leaves one more event than was acknowledged.
    assert [name for name in saved if name in set(acknowledged)] == acknowledged
    assert len(saved) - len(acknowledged) <= KILLS
