"""What the table screen offers under More."""

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.match.events import LayoutReplaced, TimeAdded
from companion.ui.drawing.scene import Scene
from companion.ui.figures import duration
from companion.ui.hints.hint import HintScreen
from companion.ui.hints.outlook import OutlookScreen
from companion.ui.hints.permission import hints_allowed
from companion.ui.inputs.panel import Input, Table
from companion.ui.inputs.registry import inputs_for
from companion.ui.language import _
from companion.ui.screens.adjust import AdjustScreen
from companion.ui.screens.board_editor import BoardEditorScreen
from companion.ui.screens.check import CheckScreen
from companion.ui.screens.exporting import offer_exports
from companion.ui.screens.move_editor import try_a_move
from companion.ui.screens.racks import end_game
from companion.ui.widgets.boxes import Row, holding
from companion.ui.widgets.buttons import Action, Push
from companion.ui.widgets.dialog import Answer
from companion.ui.widgets.text import Fitted

_ADDED_SECONDS = (15, 60, 300)


def open_menu(table: Table, kind: Input, change_input: Callable[[Input], object]) -> None:
    shell, match = table.shell, table.match
    choices: list[tuple[str, str, Action]] = []
    if kind.has_tiles:
        choices += [
            ("?", _("Is this move legal?"), partial(try_a_move, shell, match)),
            ("⚖", _("Check this board"), lambda: shell.open(CheckScreen(shell, match))),
            ("⚐", _("Can anyone still play?"), lambda: shell.open(OutlookScreen(shell, match))),
        ]
    if kind.has_tiles and hints_allowed(shell.store, match):
        choices.append(("☼", _("A hint"), lambda: shell.open(HintScreen(shell, match))))
    if kind.has_scores:
        choices.append(("±", _("Bonus or penalty"), lambda: shell.open(AdjustScreen(shell, match))))
    if match.setup.clock.has_limit:
        choices.append(("◷", _("Add time"), partial(_add_time, table)))
    if kind.has_tiles and match.layout.board:
        choices.append(("⊞", _("Edit the board"), partial(_edit_board, table)))
    inputs = [
        (other.icon, _(other.title), partial(change_input, other))
        for other in inputs_for(match.game).values()
    ]
    choices += [
        (kind.icon, _("Change the input"), partial(shell.offer, _("Change the input"), inputs)),
        ("⇧", _("Export"), partial(offer_exports, shell, match)),
        ("⚑", _("End the game"), partial(end_game, shell, match, table.refresh)),
    ]
    shell.offer(_("More"), choices, columns=2)


def _edit_board(table: Table) -> None:
    match = table.match
    scene = Scene.of(match.game.surface, match.position)
    editor = BoardEditorScreen(
        table.shell, match.game, scene, lambda layout: match.record(LayoutReplaced(layout))
    )
    table.shell.open(editor)


def _add_time(table: Table) -> None:
    def add(player: int, seconds: int) -> None:
        dialog.close_then(partial(table.record, TimeAdded(player, seconds)))

    def row(player: int, name: str) -> Widget:
        buttons = (
            Push(text=f"+{duration(more)}", action=partial(add, player, more)) for more in _ADDED_SECONDS
        )
        return holding(
            Row(height=dp(56)), Fitted(text=name, bold=True, halign="left", size_hint_x=1.8), *buttons
        )

    rows = [row(player, name) for player, name in enumerate(table.match.setup.players)]
    dialog = table.shell.ask(_("Add time"), rows, Answer(_("Close")))
