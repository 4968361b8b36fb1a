"""ALGORIX: a crossword of true equations."""

from companion.games.algorix.game import Algorix

__all__ = ["Algorix"]
