"""Every input, by name. A new one is a panel and one entry here."""

from companion.games.interface import Game
from companion.games.pieces import Surface
from companion.match.events import Scored, TurnEnded
from companion.match.journal import MemoryJournal
from companion.match.store import Store
from companion.match.view import MatchView
from companion.ui.inputs.clock_only import ClockPanel
from companion.ui.inputs.panel import Input, InputPanel, Table
from companion.ui.inputs.phone import PhonePanel
from companion.ui.inputs.photos import PhotosPanel
from companion.ui.inputs.points import PointsPanel
from companion.ui.inputs.touch import TouchPanel
from companion.ui.preferences import CLOCK_ONLY, input_key
from companion.words.language import later


def _camera_panel(table: Table) -> InputPanel:
    # Imported here, OpenCV is loaded only at a table that has a camera or a grid.
    from companion.ui.inputs.camera import CameraPanel

    return CameraPanel(table)


def _grid_panel(table: Table) -> InputPanel:
    from companion.ui.inputs.grid import GridPanel

    return GridPanel(table)


TOUCH = Input("touch", "touch", later("Touch"), later("Tap each move onto the screen."), TouchPanel)
PHONE = Input(
    "phone",
    "phone",
    later("Phone"),
    later("Scan a code: any phone takes the photo of each turn."),
    PhonePanel,
    from_phones=True,
)
CAMERA = Input(
    "camera", "camera", later("Camera"), later("Just play: each move is seen and ruled on."), _camera_panel
)
PHOTOS = Input(
    "photos",
    "photo",
    later("Photos"),
    later("One photo a turn is read and ruled on."),
    PhotosPanel,
    types_moves=False,
)
GRID = Input(
    "grid",
    "grid",
    later("Sensor grid"),
    later("A home-built USB board feels the tiles."),
    _grid_panel,
    surfaces=(Surface.SQUARES,),
)
POINTS = Input(
    "points",
    "edit",
    later("Points only"),
    later("A score sheet: type the points."),
    PointsPanel,
    has_tiles=False,
)
CLOCK = Input(
    CLOCK_ONLY,
    "clock",
    later("Clock only"),
    later("Time the turns of any game."),
    ClockPanel,
    has_tiles=False,
    has_scores=False,
)

INPUTS = {kind.name: kind for kind in (TOUCH, PHONE, CAMERA, PHOTOS, GRID, POINTS, CLOCK)}


def inputs_for(game: Game) -> dict[str, Input]:
    return {name: kind for name, kind in INPUTS.items() if game.surface in kind.surfaces}


def input_of(store: Store, match: MatchView) -> Input:
    """The one last used with this match. An imported match is judged by its plays."""
    if remembered := INPUTS.get(store.setting(input_key(store.id_of(match)))):
        return remembered
    plays = {type(entry.play) for entry in match.entries}
    if any(entry.placements for entry in match.entries) or not plays & {Scored, TurnEnded}:
        return TOUCH
    return POINTS if Scored in plays else CLOCK


def remember_input(store: Store, match: MatchView, kind: Input) -> None:
    if not isinstance(match.journal, MemoryJournal):
        store.set_setting(input_key(store.id_of(match)), kind.name)
