"""The ways into Check a board, and from it into a game."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from calibration.profile import Profile
from companion.games.interface import Game
from companion.games.pieces import Layout
from companion.match.events import LayoutReplaced, PositionTaken
from companion.match.journal import MemoryJournal
from companion.match.setup import Setup
from companion.match.unsure_squares import as_readings
from companion.referee.referee import Referee
from companion.ui.box.chooser import with_a_board
from companion.ui.box.photos import calibrate_photo, confirm_photo
from companion.ui.box.saving import saved_boxes
from companion.ui.language import _
from companion.ui.photo_reading import read_photo
from companion.ui.plan import Plan
from companion.ui.screens.check import CheckScreen
from companion.ui.screens.files import choose_photo
from companion.ui.screens.new_game import NewGameScreen
from companion.ui.shell import Shell
from companion.words.language import later

if TYPE_CHECKING:
    from calibration.arrays import Image
    from calibration.pictures import PhotoBytes
    from companion.inputs.box.result import CalibrationResult

_WHOLE_TABLE = later("Get every tile in the picture.")
_FRAME_QUALITY = 97


def start_check(shell: Shell, game: Game) -> None:
    def enter(layout: Layout, _confirmed: object) -> None:
        sketch = Referee.start(Setup(game.name, layout=layout), MemoryJournal())
        shell.open(CheckScreen(shell, sketch, partial(_carry_on, shell, sketch, "touch")))

    shell.offer(
        game.title,
        [
            ("phone", _("From a phone"), partial(_from_a_phone, shell, game)),
            ("camera", _("With the camera"), partial(_from_a_camera, shell, game)),
            (
                "photo",
                _("From a photo"),
                partial(choose_photo, shell, partial(_check_photo, shell, game, "photos")),
            ),
            ("touch", _("Enter the tiles by touch"), partial(with_a_board, shell, game, enter)),
        ],
    )


def _from_a_phone(shell: Shell, game: Game) -> None:
    from companion.ui.phones.photo_request import PhotoRequestScreen

    shell.open(PhotoRequestScreen(shell, game, _WHOLE_TABLE, partial(_check_photo, shell, game, "phone")))


def _from_a_camera(shell: Shell, game: Game) -> None:
    # Imported here, OpenCV is loaded only for players who use a camera.
    from calibration.pictures import PhotoBytes, encode_jpeg
    from companion.ui.camera.choice import CameraChoice, Mount
    from companion.ui.camera.chooser import ChooserScreen
    from companion.ui.camera.viewfinder import ViewfinderScreen

    def take(frame: "Image") -> None:
        _check_photo(shell, game, "camera", PhotoBytes(_("Camera"), encode_jpeg(frame, _FRAME_QUALITY)))

    def aim(camera: CameraChoice) -> None:
        shell.open(ViewfinderScreen(shell, camera.feed(shell), _(_WHOLE_TABLE), take))

    shell.open(ChooserScreen(shell, Mount.OVERHEAD, aim))


def _check_photo(shell: Shell, game: Game, input_name: str, photo: "Path | PhotoBytes") -> None:
    """Checking needs no coloured squares, so the board is confirmed only when scoring is to begin."""
    sketch = Referee.start(Setup(game.name), MemoryJournal())

    def read(found: "CalibrationResult") -> None:
        camera = saved_boxes(shell, game).camera(found.profile if found.box else Profile(), found.box)
        read_photo(shell, sketch, camera, photo, show)

    def show(recorded: bool) -> None:
        if recorded:
            shell.open(CheckScreen(shell, sketch, carry_on))

    def carry_on() -> None:
        if game.layout.board and game.learns_layout:
            confirm_photo(shell, game, sketch, photo, lambda _confirmed: _carry_on(shell, sketch, input_name))
        else:
            _carry_on(shell, sketch, input_name)

    calibrate_photo(shell, game, sketch.match, photo, read)


def _carry_on(shell: Shell, sketched: Referee, input_name: str) -> None:
    sketch = sketched.match

    def choose_input(plan: Plan) -> None:
        plan.input = input_name

    def lay_table(referee: Referee) -> None:
        picture = sketch.pictures_around(0)[0] if sketch.entries else None
        referee.send(LayoutReplaced(sketch.layout, as_readings(sketch.state.squares)), picture)
        for entry in sketch.entries:
            referee.send(PositionTaken(sketch.position.tiles.placements, None, entry.questions), picture)

    shell.open(NewGameScreen(shell, sketch.game, choose_input, lay_table))
