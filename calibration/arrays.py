"""Names for the arrays that vision passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]  # Masks, indices and odds.
# Rows, columns and BGR bytes, unless a name says grey. OpenCV declares its results as any number type.
Image = NDArray[np.integer[Any] | np.floating[Any]]
Points = NDArray[np.floating[Any]]  # Rows of x, y.
