"""Fifty tiles of our own design. The published ones are unknown."""

from companion.games.pieces import WHITE_SIDE, Hexagon, Side

_COLOURS = {"r": "red", "y": "yellow", "g": "green", "b": "blue", "w": WHITE_SIDE}

# Each tile's sides, clockwise. Each colour has each digit from 1 to 5 on 14 sides, so none is favoured.
# Twenty tiles have a white side, which keeps the deeper gaps playable.
_TILES = """
b1g5r5b1r5g2 b1r4g4r5b2g3 b1y3g4r1y4r3 b1y5r2b2r3y5 b2r5b3g1r2g2
b4r4g2b4y4g2 b5r4y2b1g2y1 b5y4g1r5y1r1 g1b1r5g5r5b4 g2y5g1b2r3y2
g2y5g1r4b4y5 g3r2g3b4y5b3 g4y4r4b5y2b1 g5b1g3y2r5y2 r1y2g4y3b5g1
r1y3b3r1y3b5 r1y3r3g4b5y2 r2g2r2b4g5y4 r2y3b1r3b3y3 r4y4r5g3y1g1
r5y3r3g3b3y1 y1b5r2g3y5r2 y1g4r1b3y5r1 y2b5r3b4r2g5 y3r1g3b5g4b4
y4b1r5g2y4r5 y4g4r1b5g4b1 y5b2y4g2b5g3 y5b4y1r1g3b2 y5g2y1r4g4b4
b2g4b3g5r2w0 b3r4b1r3g1w0 b3y1g5r4g5w0 b5g4y2b3y1w0 b5r5g1y1g2w0
g1y1g3r4b5w0 g2r4y4b2y1w0 g3r4b4y3r4w0 g5b3g2y5b3w0 g5b3g4b4r1w0
g5y3b2r2b2w0 r2g3y4g1b2w0 r3b4y2r3g5w0 r3g1b2y4r3w0 r3y4b2r4y2w0
y1g5y5g1b1w0 y2g4r1y5r1w0 y2r3g5y2r2w0 y3b4y3r5b2w0 y3g1b3r2g3w0
"""

OUR_TILES = tuple(
    Hexagon(tuple(Side(_COLOURS[letter], int(digit)) for letter, digit in zip(t[::2], t[1::2], strict=True)))
    for t in _TILES.split()
)
