"""Finds ALGORIX moves: where tiles can go, then which faces are true there, then which tiles show them.

docs/hints.md explains the method, and why it misses nothing.
"""

from companion.games.algorix.finder.exploring import offer_moves

__all__ = ["offer_moves"]
