"""The ways into Check a board, and from it into a game."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from calibration.profile import Profile
from companion.games.pieces import Layout
from companion.games.protocol import Game
from companion.match.events import LayoutReplaced, PositionTaken
from companion.match.memory_journal import MemoryJournal
from companion.match.setup import Setup
from companion.match.unsure_squares import as_readings
from companion.referee.referee import Referee
from companion.ui.box.chooser import with_a_board
from companion.ui.box.photos import calibrate_photo, confirm_photo
from companion.ui.box.saving import camera_for
from companion.ui.language import _
from companion.ui.photo_reading import read_photo
from companion.ui.plan import Plan
from companion.ui.screens.check import CheckScreen
from companion.ui.screens.files import choose_photo
from companion.ui.screens.new_game import NewGameScreen
from companion.ui.shell import Shell

if TYPE_CHECKING:
    from companion.inputs.box.result import CalibrationResult


def start_check(shell: Shell, game: Game) -> None:
    def enter(layout: Layout, _confirmed: object) -> None:
        sketch = Referee.start(Setup(game.name, layout=layout), MemoryJournal())
        shell.open(CheckScreen(shell, sketch, partial(_carry_on, shell, sketch, "touch")))

    shell.offer(
        game.title,
        [
            ("◉", _("From a photo"), partial(choose_photo, shell, partial(_check_photo, shell, game))),
            ("☝", _("Enter the tiles by touch"), partial(with_a_board, shell, game, enter)),
        ],
    )


def _check_photo(shell: Shell, game: Game, photo: Path) -> None:
    """Checking needs no coloured squares, so the board is confirmed only when scoring is to begin."""
    sketch = Referee.start(Setup(game.name), MemoryJournal())

    def read(found: "CalibrationResult") -> None:
        camera = camera_for(shell, game, found.profile if found.box else Profile(), found.box)
        read_photo(shell, sketch, camera, photo, show)

    def show(recorded: bool) -> None:
        if recorded:
            shell.open(CheckScreen(shell, sketch, carry_on))

    def carry_on() -> None:
        if game.layout.board and game.learns_layout:
            confirm_photo(shell, game, sketch, photo, lambda _confirmed: _carry_on(shell, sketch, "photos"))
        else:
            _carry_on(shell, sketch, "photos")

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
