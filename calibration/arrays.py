"""Names for the arrays that vision passes around."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
Image = NDArray[Any]  # Rows, columns and BGR bytes, unless a name says grey.
Points = NDArray[Any]  # Rows of x, y.
