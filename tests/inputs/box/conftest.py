import pytest

from calibration.profile_store import ProfileStore
from companion.games.registry import GAMES
from companion.inputs.box.saved import SavedBoxes
from companion.match.store import Store


@pytest.fixture
def boxes_of(tmp_path):
    with Store(tmp_path) as store:
        yield lambda game: SavedBoxes(GAMES[game], ProfileStore(tmp_path / "profiles"), store)


@pytest.fixture
def boxes(boxes_of):
    return boxes_of("algorix")
