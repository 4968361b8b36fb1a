import pytest

from companion.games.cells import square_named
from companion.games.questions import Doubt, Question
from companion.match.setup import Setup
from companion.referee.commands import Photo
from companion.ui.drawing.scene import Mark
from companion.ui.widgets.photo import PhotoView
from companion.ui.widgets.pieces import PaintKey
from tests import scenes
from tests.notation import across, down
from tests.referee.views import on_board
from tools.photo_game import PhotoGame
from tools.screens.audit import flaws

FIRST, SECOND = across("F8", "3+4=7", "wrwww"), down("J9", "-2=5", "gbww")


@pytest.fixture
def doubtful(launch):
    """Resumes a photographed game, whose reader is made to doubt the board's edges and the square at J10."""
    match = launch().shell.store.create(Setup("algorix"))
    played, table = PhotoGame(match), scenes.table()
    for move in ((), FIRST, SECOND):
        table.lay(move)
        observation = played.see(scenes.picture(table))
        doubts = (Question(Doubt.BOARD_EXTENT),) if observation.first else ()
        # In place, since the camera knows its own observations by identity.
        vars(observation).update(vars(on_board(observation, J10=".b")), questions=doubts)
        played.referee.send(Photo(observation))
    finger = launch()
    finger.tap("Resume")
    return finger


def test_doubts_about_the_board_are_shown_in_pictures_and_settled_by_one_tap(doubtful):
    match = doubtful.page.match
    assert "Which colour is the square at J10? Look under the tile." in doubtful.text()
    assert [key.caption for key in doubtful.all(PaintKey)] == ["plain", "blue", "red", "green", "yellow"]
    assert [len(photo.outlines) for photo in doubtful.all(PhotoView)] == [1, 1]
    assert doubtful.page.stage.scene.marks[square_named("J10")] is Mark.ASKED
    assert (match.totals, list(flaws(doubtful))) == ((15, 16), [])
    doubtful.tap("blue")
    assert match.totals == (15, 18)

    assert "The edges of the board are in doubt" in doubtful.text()
    assert ([len(photo.outlines) for photo in doubtful.all(PhotoView)], list(flaws(doubtful))) == ([4], [])
    doubtful.tap("Keep as shown")
    assert (match.totals, match.questions) == ((15, 18), ())


def test_an_answer_counts_though_a_devices_status_changes_under_the_finger(doubtful, monkeypatch):
    table, key = doubtful.page, doubtful.button("blue")
    table.ids.scroller.scroll_to(key, animate=False)
    doubtful.settle()
    with doubtful.holding(key.to_window(*key.center)):
        monkeypatch.setattr(type(table.panel), "details", "a hand is in view")
        table.tick()
    table.tick()
    doubtful.until(lambda: table.match.totals == (15, 18), 5)
