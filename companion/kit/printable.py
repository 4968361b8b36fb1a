"""The pages of one game's kit."""

from companion.games.contents import TwoFaced
from companion.games.interface import Game
from companion.games.pieces import Hexagon, Layout
from companion.kit.board import print_board
from companion.kit.hexagons import print_hexagons
from companion.kit.how_to_play import print_how_to_play
from companion.kit.sheets import Paper, Sheets
from companion.kit.squares import print_tiles


def printable(game: Game, paper: Paper, layout: Layout | None = None, *, save_ink: bool = False) -> bytes:
    """A PDF in the current language. `layout` replaces our board with the players' own.

    `save_ink` leaves tiles and squares white, with their colours as borders. The camera can't read those.

    Raises `ValueError` for a game with no `contents`, and `MalformedError` for a board that it can't use.
    """
    if not game.contents:
        raise ValueError(f"there is no printable box for {game.title}")
    layout = game.check_layout(layout or game.layout)
    squares = [tile for tile in game.contents if isinstance(tile, TwoFaced)]
    sheets = Sheets(game.title, paper, save_ink)
    print_tiles(sheets, squares)
    print_hexagons(sheets, [tile for tile in game.contents if isinstance(tile, Hexagon)])
    signs = {tile.colour: tile.sign for tile in squares if tile.sign}
    print_how_to_play(sheets, game, signs)
    if layout.board:
        print_board(sheets, layout, signs, is_ours=layout.board == game.layout.board)
    return sheets.finish()
