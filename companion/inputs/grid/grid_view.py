"""What a grid feels, in the board's own squares and tiles."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from calibration.sensors.orientation import Orientation, Spot
from calibration.sensors.profile import SensorProfile
from companion.games.pieces import Cell, Tile
from companion.inputs.grid.link_errors import failure_text
from companion.inputs.grid.resistors import NOMINAL_BANDS, tile_read
from companion.words.language import _
from firmware_bridge.link import LinkState
from firmware_bridge.protocol import Build, Hello


@dataclass(frozen=True)
class GridView:
    link: LinkState
    size: tuple[int, int] | None = None  # Columns and rows, once a board has answered.
    calibrated: bool = False
    spoilt_calibration: bool = False  # One is saved, and can't be read.
    cells: Mapping[Cell, Tile | None] = field(default_factory=dict)  # Occupied. `None`: by an unknown face.
    moving: frozenset[Cell] = frozenset()
    flickering: frozenset[Cell] = frozenset()
    blind: frozenset[Cell] = frozenset()  # Their sensors are dead or stuck, and are ignored.
    time: float = 0.0  # Every square has been read since.
    calm_until: Mapping[Cell, float] = field(default_factory=dict)  # Just before a square last stirred.

    def as_at(self, moment: float, earlier: "GridView") -> "GridView":
        """Without what is known to have happened after `moment`. Those squares are as in `earlier`."""
        late = {cell for cell, calm in self.calm_until.items() if calm >= moment}
        cells = {cell: tile for cell, tile in self.cells.items() if cell not in late}
        cells |= {cell: tile for cell, tile in earlier.cells.items() if cell in late}
        return replace(self, cells=cells, moving=self.moving - late)

    @property
    def live(self) -> bool:
        return self.link.snapshot is not None and not self.spoilt_calibration

    @property
    def failed(self) -> bool:
        return self.link.failure is not None or self.spoilt_calibration

    @property
    def has_button(self) -> bool:
        return self.link.board is not None and self.link.board.button

    @property
    def text(self) -> str:
        if self.link.failure:
            return failure_text(self.link.failure)
        if self.spoilt_calibration:
            return _("This grid's saved calibration can't be read. Calibrate it again.")
        if not self.live:
            return _("Connecting to the grid…")
        return (
            _("The grid is connected.")
            if self.calibrated
            else _("The grid is connected, but not calibrated.")
        )


def as_designed(board: Hello) -> SensorProfile:
    """For a grid built exactly as the guide shows."""
    bands = NOMINAL_BANDS if board.build is Build.IDENTITY else ()
    return SensorProfile(Orientation(board.rows, board.columns), bands)


def cells_over(spots: Iterable[Spot], profile: SensorProfile) -> frozenset[Cell]:
    return frozenset(Cell(*profile.orientation.square(spot)) for spot in spots)


def view_of(link: LinkState, profile: SensorProfile) -> GridView:
    blind = cells_over((*profile.dead, *profile.stuck), profile)
    view = GridView(link, profile.orientation.size, blind=blind)
    if (snapshot := link.snapshot) is None:
        return view
    square = profile.orientation.square
    values = {Cell(*square(spot)): value for spot, value in snapshot.values.items()}
    return replace(
        view,
        cells={cell: tile_read(value, profile.bands) for cell, value in values.items() if cell not in blind},
        moving=cells_over(snapshot.moving, profile) - blind,
        flickering=cells_over(snapshot.flickering, profile) - blind,
        time=snapshot.time,
        calm_until={Cell(*square(spot)): calm for spot, calm in snapshot.calm_until.items()},
    )
