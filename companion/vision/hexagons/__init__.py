"""Reads hexagonal tiles laid freely on a table."""

from companion.vision.hexagons.reader import HexagonReader

__all__ = ["HexagonReader"]
