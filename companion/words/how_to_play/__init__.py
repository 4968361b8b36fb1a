"""How to play each game: a few short pages, each with an example that the game itself has judged."""

from companion.games.interface import Game
from companion.words.how_to_play import algorix, hexaminos, mathable
from companion.words.how_to_play.topic import Example, Topic

__all__ = ["Example", "Topic", "how_to_play"]

_TOPICS = {"algorix": algorix.topics, "hexaminos": hexaminos.topics, "mathable": mathable.topics}


def how_to_play(game: Game) -> tuple[Topic, ...]:
    """In the current language, and for the standard game, without variants or house rules."""
    return _TOPICS[game.name](game)
