"""Watches a sensor grid from a terminal."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from companion.errors import InputError
from companion.games.cells import column_name
from companion.games.pieces import Cell, Colour
from companion.inputs.grid import GridView, SensorGrid

_TICK = 0.05  # Seconds.
_COLOUR_LETTERS = {colour.value[0]: colour for colour in Colour}


@contextmanager
def connected(port: str) -> Iterator[SensorGrid]:
    """Raises `InputError` if no grid answers. Once one has, the link mends itself."""
    grid = SensorGrid(port)
    grid.start()
    try:
        link = next(view.link for view in views(grid) if view.link.snapshot or view.link.failure)
        if link.failure:
            raise InputError(port, GridView(link).text)
        yield grid
    finally:
        grid.stop(wait=True)


def views(grid: SensorGrid) -> Iterator[GridView]:
    while True:
        time.sleep(_TICK)
        yield grid.view()


def settled_view(grid: SensorGrid) -> GridView:
    """Once tiles have stopped moving. A flicker or a failure is not waited out."""
    return next(
        view
        for view in views(grid)
        if view.link.failure or (view.link.snapshot and view.moving <= view.flickering)
    )


def ask(text: str) -> str:
    """Standard output is the command's own."""
    answer: str = click.prompt(text, default="", show_default=False, prompt_suffix=" ", err=True)
    return answer.strip().lower()


def colour_lettered(letter: str) -> Colour:
    """Raises `KeyError`."""
    return _COLOUR_LETTERS[letter]


def picture(view: GridView) -> str:
    columns, rows = view.size or (0, 0)
    lines = ["   " + "".join(f"{column_name(column):3}" for column in range(columns))]
    for row in range(rows):
        lines.append(f"{row + 1:2} " + "".join(f"{_mark(view, Cell(n, row)):3}" for n in range(columns)))
    return "\n".join(line.rstrip() for line in lines)


def _mark(view: GridView, cell: Cell) -> str:
    if cell in view.blind:
        return "!"
    if cell in view.flickering:
        return "~"
    if cell not in view.cells:
        return "."
    tile = view.cells[cell]
    return f"{tile.face or '?'}{(tile.colour or '')[:1]}" if tile else "#"
