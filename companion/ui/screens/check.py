"""Every equation or contact on a table, marked true or false. It needs no recorded game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kivy.metrics import dp, sp

from calibration.profile import Profile
from companion.games.pieces import Cell, Layout
from companion.games.protocol import Game
from companion.match.events import Event, LayoutReplaced, PositionTaken
from companion.match.match import Match
from companion.match.setup import Setup
from companion.match.squares import as_readings
from companion.ui import theme
from companion.ui.box.chooser import with_a_board
from companion.ui.box.photos import calibrate_photo, confirm_photo
from companion.ui.drawing.scene import Mark, Scene
from companion.ui.language import _, ngettext
from companion.ui.photo_reader import PhotoReader
from companion.ui.plan import Plan
from companion.ui.screens.amending import edit_position
from companion.ui.screens.files import choose_photo
from companion.ui.shell import Shell, TitledPage
from companion.ui.unsaved import Unsaved
from companion.ui.widgets.batches import Batches
from companion.ui.widgets.boxes import Card, fill
from companion.ui.widgets.buttons import Push
from companion.ui.widgets.question import pressing_question, question_card
from companion.ui.widgets.rulings import finding_rows
from companion.ui.wording import findings_of

if TYPE_CHECKING:
    from companion.table.box.result import CalibrationResult


class CheckScreen(TitledPage):
    def __init__(self, shell: Shell, match: Match, carry_on: Callable[[], object] | None = None) -> None:
        """With `carry_on`, the match is only a sketch of the table, and a tap corrects it."""
        super().__init__(shell, title=_("Check this board"))
        self.match = match
        if carry_on:
            self.ids.stage.tapped, self.ids.stage.caption = self._correct, _("Tap to add or correct tiles.")
            self.ids.side.add_widget(
                Push(
                    text=_("Carry on scoring from here"),
                    tone="accent",
                    largest=sp(22),
                    size_hint_y=None,
                    height=dp(64),
                    action=carry_on,
                )
            )

    def shown(self) -> None:
        match = self.match
        findings = findings_of(match.game.review(match.position), match.game.surface)
        false = [finding for finding in findings if not finding.holds]
        marks = {cell: Mark.WRONG for finding in false for cell in finding.cells}
        asked = pressing_question(match) if self.ids.stage.tapped else None
        marks |= dict.fromkeys(asked[1].cells if asked else (), Mark.ASKED)
        scene = Scene.of(match.game.surface, match.position).marking(marks)
        self.ids.stage.scene = replace(scene, shows_places=bool(self.ids.stage.tapped))
        if false:
            verdict = ngettext("{count} of {all} is wrong", "{count} of {all} are wrong", len(false))
            self.ids.verdict.show(verdict.format(count=len(false), all=len(findings)), "wrong")
        elif findings:
            self.ids.verdict.show(_("Everything is right"), "right")
        else:
            self.ids.verdict.show(_("Nothing to check yet"))
        card = asked and question_card(match, *asked, self._record, self._correct)
        rows = finding_rows(sorted(findings, key=lambda finding: finding.holds))
        fill(self.ids.body, (card, Batches(rows, Card()) if findings else None))

    def _record(self, event: Event) -> None:
        self.match.record(event)
        self.shown()

    def _correct(self, cell: Cell | None) -> None:
        edit_position(self.shell, self.match, next(iter(self.match.entries), None), cell)


def start_check(shell: Shell, game: Game) -> None:
    def enter(layout: Layout, _confirmed: object) -> None:
        sketch = Match(Setup(game.name, layout=layout), Unsaved())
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
    sketch = Match(Setup(game.name), Unsaved())

    def read(found: "CalibrationResult") -> None:
        reader = PhotoReader(shell, sketch, found.profile if found.box else Profile(), found.box)
        reader.read(photo, show)

    def show(recorded: bool) -> None:
        if recorded:
            shell.open(CheckScreen(shell, sketch, carry_on))

    def carry_on() -> None:
        if game.layout.board:
            confirm_photo(shell, game, sketch, photo, lambda _confirmed: _carry_on(shell, sketch, "photos"))
        else:
            _carry_on(shell, sketch, "photos")

    calibrate_photo(shell, game, sketch, photo, read)


def _carry_on(shell: Shell, sketch: Match, input_name: str) -> None:
    # That screen leads to the table, which leads back here.
    from companion.ui.screens.new_game import NewGameScreen

    def choose_input(plan: Plan) -> None:
        plan.input = input_name

    def lay_table(match: Match) -> None:
        picture = sketch.pictures_around(0)[0] if sketch.entries else None
        match.record(LayoutReplaced(sketch.layout, as_readings(sketch.state.squares)), picture)
        for entry in sketch.entries:
            match.record(PositionTaken(sketch.position.tiles.placements, None, entry.questions), picture)

    shell.open(NewGameScreen(shell, sketch.game, choose_input, lay_table))


theme.load_layout(__file__)
