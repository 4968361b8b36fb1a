"""Which square each sensor lies under. A matrix may be turned any way, or wired in mirror image."""

from dataclasses import dataclass

Spot = tuple[int, int]  # A sensor's row and column, as wired.
Square = tuple[int, int]  # A square's column and row, from the top left as the players see it.


@dataclass(frozen=True)
class Orientation:
    rows: int
    columns: int
    rows_reversed: bool = False
    columns_reversed: bool = False
    transposed: bool = False  # The wired rows run down the board.

    @classmethod
    def from_corners(cls, rows: int, columns: int, top_left: Spot, top_right: Spot) -> "Orientation":
        """Raises `ValueError` unless the two sensors are at the ends of one edge."""
        corners = corners_of(rows, columns)
        same_row, same_column = top_left[0] == top_right[0], top_left[1] == top_right[1]
        if top_left not in corners or top_right not in corners or same_row == same_column:
            raise ValueError("these aren't two neighbouring corners")
        return cls(rows, columns, top_left[0] > 0, top_left[1] > 0, same_column)

    @property
    def size(self) -> tuple[int, int]:
        """The board's width and height."""
        return (self.rows, self.columns) if self.transposed else (self.columns, self.rows)

    def square(self, spot: Spot) -> Square:
        row = self.rows - 1 - spot[0] if self.rows_reversed else spot[0]
        column = self.columns - 1 - spot[1] if self.columns_reversed else spot[1]
        return (row, column) if self.transposed else (column, row)

    def spots(self) -> list[Spot]:
        """Every sensor, in the order in which the board is read."""
        wired = ((row, column) for row in range(self.rows) for column in range(self.columns))
        return sorted(wired, key=lambda spot: self.square(spot)[::-1])


def corners_of(rows: int, columns: int) -> set[Spot]:
    return {(row, column) for row in (0, rows - 1) for column in (0, columns - 1)}
