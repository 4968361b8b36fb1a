"""A short way to write ALGORIX racks in tests."""

from companion.games.pieces import Colour, Tile

_COLOURS = {colour.value[0]: colour for colour in Colour}


def rack(written):
    """`r1 w0 ?`: each tile's colour and digit, or a joker."""
    return [Tile(None, Colour.JOKER) if t == "?" else Tile(t[1], _COLOURS[t[0]]) for t in written.split()]
