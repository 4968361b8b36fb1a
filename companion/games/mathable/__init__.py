"""Mathable: each tile is the result of the two before it."""

from companion.games.mathable.game import Mathable

__all__ = ["Mathable"]
