"""Every game, by name. A new game is a package and one line here, and its pages in `words.how_to_play`."""

from collections.abc import Mapping

from companion.games.algorix import Algorix
from companion.games.hexaminos import Hexaminos
from companion.games.interface import Game
from companion.games.mathable import Mathable

_ALL: tuple[Game, ...] = (
    Algorix(),
    Hexaminos(),
    Mathable(),
)

GAMES: Mapping[str, Game] = {game.name: game for game in _ALL}
