"""HEXAMINOS: hexagons laid colour against colour."""

from companion.games.hexaminos.game import Hexaminos

__all__ = ["Hexaminos"]
