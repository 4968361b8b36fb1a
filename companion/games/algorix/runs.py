"""The crossword's geometry: runs of tiles, and whether they hang together."""

from collections.abc import Container, Iterable

from companion.games.pieces import ACROSS, DOWN, SQUARE_STEPS, Cell, reading_order


def runs_through(cells: Iterable[Cell], taken: Container[Cell]) -> list[tuple[Cell, ...]]:
    """Every run of two or more tiles through these cells. A tile in no such run is a run by itself."""
    runs = []
    covered: dict[Cell, set[Cell]] = {ACROSS: set(), DOWN: set()}
    for cell in sorted(cells, key=reading_order):
        for step, seen in covered.items():
            if cell not in seen and len(run := _run_at(cell, step, taken)) > 1:
                seen.update(run)
                runs.append(run)
        if not any(cell in seen for seen in covered.values()):
            runs.append((cell,))
    return runs


def cut_off(cells: Iterable[Cell], anchors: Container[Cell]) -> tuple[Cell, ...]:
    """The cells that no chain of the others links to an anchor."""
    loose = {cell for cell in cells if cell not in anchors}
    linked = [cell for cell in loose if any(cell.step(step) in anchors for step in SQUARE_STEPS)]
    loose.difference_update(linked)
    while linked:
        cell = linked.pop()
        neighbours = loose.intersection(cell.step(step) for step in SQUARE_STEPS)
        loose -= neighbours
        linked += neighbours
    return tuple(sorted(loose, key=reading_order))


def _run_at(cell: Cell, step: Cell, taken: Container[Cell]) -> tuple[Cell, ...]:
    while cell.step(step, -1) in taken:
        cell = cell.step(step, -1)
    run = []
    while cell in taken:
        run.append(cell)
        cell = cell.step(step)
    return tuple(run)
