"""Finds a known board by its tiles and print, for when its lines are too faint or a tablecloth's too bold."""

import cv2
import numpy as np

from calibration.arrays import Image
from calibration.grid.geometry import MARGIN
from calibration.warp import STRAY, Pyramid, Warp

SCALE = 24  # Pixels a cell.
_MOST_FEATURES = 4000
_FAINTEST = 0.015  # SIFT's contrast threshold. Its default loses a dim picture's tiles.
_DISTINCT = 0.85  # The best match's distance, as a share of the next best's.
_FEWEST_AGREEING = 12


def warp_by_features(known: Image, picture: Pyramid, cell_pixels: float) -> Warp | None:
    """`known` is the board rectified at `SCALE`, and `cell_pixels` about how large its squares now are."""
    halvings = max(0, round(np.log2(cell_pixels / SCALE)))
    sift = cv2.SIFT.create(_MOST_FEATURES, contrastThreshold=_FAINTEST)
    (on_board, wanted), (in_picture, found) = (
        sift.detectAndCompute(view, None) for view in (known, picture.level(halvings))
    )
    if min(len(on_board), len(in_picture)) < _FEWEST_AGREEING:
        return None
    pairs = cv2.BFMatcher().knnMatch(wanted, found, k=2)
    matches = [best for best, rival in pairs if best.distance < _DISTINCT * rival.distance]
    if len(matches) < _FEWEST_AGREEING:
        return None
    cells = (np.array([on_board[match.queryIdx].pt for match in matches]) + 0.5) / SCALE - MARGIN
    pixels = (np.array([in_picture[match.trainIdx].pt for match in matches]) + 0.5) * 2**halvings
    inverse, agreeing = cv2.findHomography(pixels, cells, cv2.USAC_MAGSAC, STRAY)
    if inverse is None or agreeing.sum() < _FEWEST_AGREEING:
        return None
    return Warp(np.linalg.pinv(inverse))
