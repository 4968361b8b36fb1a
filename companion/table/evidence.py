"""An observation's picture, as a match stores it."""

from calibration.pictures import encode_jpeg
from companion.match.journal import Outline, Picture
from companion.observation import Observation


def stored_picture(observation: Observation) -> Picture | None:
    if (evidence := observation.evidence) is None:
        return None
    # Only cells that the observation speaks of can be asked about or pointed at.
    corners = observation.layout.corner_squares if observation.layout else ()
    named = dict.fromkeys((*observation.cells, *observation.unsure_squares, *corners))
    cells = (cell for cell in named if cell in evidence.outlines)
    outlines = (
        Outline(c, tuple(map(tuple, evidence.outlines[c].astype(float).round(1).tolist()))) for c in cells
    )
    return Picture(encode_jpeg(evidence.picture), tuple(outlines))
