import logging

import pytest

from calibration.profile import Profile
from companion.games.registry import GAMES
from companion.inputs.box.saved import Box
from companion.match.setup import Setup
from companion.ui.box.saving import saved_boxes
from tests.notation import PLAIN_BOARD, RULEBOOK_MOVES
from tools.screens.finger import Finger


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
        finger.photograph()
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
