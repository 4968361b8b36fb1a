"""The part of a photo that shows some of its cells."""

from collections.abc import Sequence

Region = tuple[int, int, int, int]  # The least x and y, the width and the height, in pixels.


def close_up(
    outlines: Sequence[Sequence[tuple[float, float]]], size: tuple[int, int], surroundings: float
) -> Region:
    """A square with that many more cells all round, as far as a photo of this size allows."""
    xs, ys = zip(*(corner for corners in outlines for corner in corners), strict=True)
    across_one = [x for x, _ in outlines[0]]
    side = max(max(xs) - min(xs), max(ys) - min(ys)) + 2 * surroundings * (max(across_one) - min(across_one))
    (x, width), (y, height) = (
        _span((min(at) + max(at)) / 2, side, room) for at, room in zip((xs, ys), size, strict=True)
    )
    return x, y, width, height


def _span(middle: float, length: float, room: int) -> tuple[int, int]:
    length = max(1, min(length, room))
    return int(min(max(0, middle - length / 2), room - length)), int(length)
