import pytest

from companion.games.malformed import MalformedError
from companion.games.pieces import Layout
from companion.games.registry import GAMES


@pytest.mark.parametrize(
    ("game", "columns", "rows", "fits"),
    [
        ("algorix", 15, 15, True),
        ("algorix", 17, 13, True),
        ("algorix", 16, 15, False),
        ("algorix", 15, 16, False),
        ("algorix", 101, 15, False),
        ("mathable", 14, 14, True),
        ("mathable", 14, 15, False),
        ("mathable", 15, 15, False),
        ("hexaminos", 15, 15, False),
    ],
)
def test_a_game_takes_just_the_boards_that_it_says_fit(game, columns, rows, fits):
    game, layout = GAMES[game], Layout(("." * columns,) * rows)
    assert game.fits_board(columns, rows) is fits
    if fits:
        assert len(game.check_layout(layout).board) == rows
    else:
        with pytest.raises(MalformedError):
            game.check_layout(layout)
