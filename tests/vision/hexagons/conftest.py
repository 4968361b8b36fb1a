from dataclasses import replace

import numpy as np
import pytest

from calibration.profile import Marks
from companion.games.pieces import Cell, Hexagon, Side
from companion.vision.hexagons import HexagonReader
from tools.render.hexagons.boxes import Pattern
from tools.render.hexagons.sample import plain_box
from tools.render.hexagons.scene import steady_scene

COLOURS = {"r": "red", "y": "yellow", "g": "green", "b": "blue", "w": "white", "o": "orange"}


def hexagon(text):
    return Hexagon(tuple(Side(COLOURS[side[0]], int(side[1])) for side in text.split()))


class Table:
    """A rendered table and a reader that has been told its starting tiles, so both use the same cells."""

    tile = staticmethod(hexagon)

    def __init__(self, pattern=Pattern.WEDGES, start=("r1 y2 g3 b4 r5 w0", "b2 g4 y5 r3 b1 g6"), **artwork):
        rng = np.random.default_rng(5)
        self.scene = steady_scene(rng, replace(plain_box(rng, pattern), **artwork), (800, 640), 96)
        self.position = {Cell(n, 0): hexagon(text) for n, text in enumerate(start)}
        self.reader = HexagonReader()

    def picture(self, tiles=None, hand_over=None, **camera):
        shown = self.position if tiles is None else tiles
        picture = self.scene.photograph(shown, hand_over, replace(self.scene.camera, **camera))
        return self.scene.sensor.record(picture, self.scene.rng)

    def begin(self):
        """With marks, which spare each test the search."""
        first, second = self.scene.camera.to_pixels(np.array([(0.0, 0.0), (1.0, 0.0)])) / (800, 640)
        self.reader = HexagonReader(marks=Marks(tuple(first), tuple(second)))
        self.reader.begin(self.picture(), self.position)
        return self

    def show(self, cell, text, **camera):
        """The view of a new tile, which must be all that is new."""
        cells = self.reader.look(self.picture(self.position | {cell: hexagon(text)}, **camera)).cells
        assert set(cells) == {*self.position, cell}
        return cells[cell]

    def lay(self, cell, text):
        view = self.show(cell, text)
        self.position[cell] = hexagon(text)
        self.reader.accept(self.position)
        return view


@pytest.fixture
def table_with():
    return Table


@pytest.fixture
def table():
    return Table().begin()
