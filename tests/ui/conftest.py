import gc
import logging

import pytest

import tools.screens  # noqa: F401  Kivy reads its settings once, as the first screen is imported.

# isort: split
from calibration.profile import Profile
from companion.games.registry import GAMES
from companion.inputs.box.saved import Box
from companion.match.setup import Setup
from companion.ui.box.saving import saved_boxes
from tests.notation import PLAIN_BOARD, RULEBOOK_MOVES
from tools.screens.finger import Finger, paint

_COLLECT_AFTER = 1_000_000  # New objects. At Python's own threshold, a third of a test goes on collecting.


@pytest.fixture(autouse=True, scope="module")
def rare_collections():
    usual = gc.get_threshold()
    gc.set_threshold(_COLLECT_AFTER)
    yield
    gc.set_threshold(*usual)


@pytest.fixture(autouse=True)
def earlier_widgets_freed():
    """They would still answer to the window."""
    gc.collect()


@pytest.fixture
def printed_board():
    """Whether the players have already said that they play on our printed board."""
    return True


@pytest.fixture
def launch(tmp_path, caplog, printed_board):
    """Each call opens the app afresh on the same data. An error that the app survived fails the test."""
    opened = []

    def open_app(**options):
        while opened:
            opened.pop().close()
        opened.append(Finger(tmp_path / "data", **options))
        if printed_board and hasattr(opened[0].shell, "store"):
            boxes = saved_boxes(opened[0].shell, GAMES["algorix"])
            boxes.choose(boxes.chosen() or Box(Profile().with_board(boxes.game.layout.board)))
        return opened[0]

    yield open_app
    for finger in opened:
        finger.settle()
        paint()
        finger.close()
    errors = [
        r for r in caplog.get_records("call") if r.name.startswith("companion") and r.levelno >= logging.ERROR
    ]
    assert not errors, errors[0].exc_text


@pytest.fixture
def finger(launch):
    return launch()


@pytest.fixture
def resumed(launch):
    """Opens the app, and resumes a saved game that has these moves."""

    def resume(moves, setup):
        finger = launch()
        match = finger.shell.store.create(setup)
        for move in moves:
            match.play(move)
        finger = launch()
        finger.tap("Resume")
        return finger

    return resume


@pytest.fixture
def rulebook(resumed):
    """The rulebook's four moves, worth 5, 15, 18 and 28, on a plain board."""
    return resumed(RULEBOOK_MOVES, Setup("algorix", layout=PLAIN_BOARD))
