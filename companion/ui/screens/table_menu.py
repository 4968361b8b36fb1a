"""What the table screen offers under More."""

from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.games.pieces import Layout
from companion.inputs.box.saved import Box
from companion.match.events import LayoutReplaced, Refereeing, RefereeingChosen, TimeAdded
from companion.ui.box.chooser import BoxesScreen, with_a_board
from companion.ui.box.confirmed import Confirmed
from companion.ui.box.saving import saved_boxes, try_saving
from companion.ui.drawing.scene import Scene
from companion.ui.exports import offer_exports
from companion.ui.hints.outlook import OutlookScreen
from companion.ui.inputs.panel import Input, Table
from companion.ui.inputs.registry import inputs_for
from companion.ui.language import _
from companion.ui.screens.adjust import AdjustScreen
from companion.ui.screens.board_editor import BoardEditorScreen
from companion.ui.screens.check import CheckScreen
from companion.ui.screens.final_racks import end_game
from companion.ui.screens.how_to_play import HowToPlayScreen
from companion.ui.screens.move_editor import try_a_move
from companion.ui.screens.repairs import offer_player_changes
from companion.ui.sections.referee import refereeing_row
from companion.ui.widgets.buttons import Action, PushButton
from companion.ui.widgets.containers import ControlRow, holding
from companion.ui.widgets.dialog import Answer
from companion.ui.widgets.text import Fitted
from companion.words.summaries import duration

_ADDED_SECONDS = (15, 60, 300)


def open_menu(table: Table, kind: Input, facing: bool, switch_facing: Action) -> None:
    shell, referee, match = table.shell, table.referee, table.match
    board_varies = kind.has_tiles and match.layout.board and match.game.learns_layout
    choices: list[tuple[str, str, Action]] = [
        ("flag", _("End the game"), partial(end_game, shell, referee, table.refresh))
    ]
    if kind.has_scores:
        choices.append(("help", _("How to play"), lambda: shell.open(HowToPlayScreen(shell, match.game))))
    if kind.has_tiles and referee.state.shows_verdict:
        choices.append(("question", _("Is this move legal?"), partial(try_a_move, shell, match)))
    if kind.has_tiles:
        choices += [
            ("referee", _("Referee"), partial(_choose_refereeing, table)),
            ("dispute", _("Check this board"), lambda: shell.open(CheckScreen(shell, referee))),
            ("search", _("Can anyone still play?"), lambda: shell.open(OutlookScreen(shell, referee))),
        ]
    if kind.has_scores:
        choices.append(
            ("plus-minus", _("Bonus or penalty"), lambda: shell.open(AdjustScreen(shell, referee)))
        )
    if match.setup.clock.has_limit:
        choices.append(("clock", _("Add time"), partial(_add_time, table)))
    if board_varies:
        choices.append(("board", _("Edit the board"), partial(_edit_board, table, kind)))
    if board_varies and not match.position.tiles:
        choices.append(("box", _("Another box"), partial(_change_box, table, kind)))
    inputs = [
        (other.icon, _(other.title), partial(_change_input, table, kind, other))
        for other in inputs_for(match.game).values()
    ]
    choices += [
        (
            kind.icon,
            _("Change how moves are entered"),
            partial(shell.offer, _("Change how moves are entered"), inputs),
        ),
        ("phone", kind.codes_title, table.show_codes),
        ("players", _("Players"), partial(offer_player_changes, shell, referee, table.refresh)),
        ("swap", _("Side by side") if facing else _("Face to face"), switch_facing),
        ("export", _("Export"), partial(offer_exports, shell, match)),
    ]
    shell.offer(_("More"), choices, columns=2 if shell.page.portrait else 3)


def _choose_refereeing(table: Table) -> None:
    def choose(player: int, refereeing: Refereeing) -> None:
        table.send(RefereeingChosen(refereeing, player))

    match = table.match
    rows = [
        refereeing_row(match.setup.players[player], match.refereeing(player), partial(choose, player))
        for player in match.state.present
    ]
    table.shell.ask(_("Referee"), rows, Answer(_("OK"), tone="primary"))


def _change_input(table: Table, kind: Input, other: Input) -> None:
    """A game that began without tiles, or on phones, was never asked for its board."""
    match = table.match
    if other.asks_for_board and not kind.asks_for_board and match.layout.board and not match.position.tiles:
        with_a_board(table.shell, match.game, partial(_use_board, table, other), other.name)
    else:
        table.change_input(other)


def _change_box(table: Table, kind: Input) -> None:
    def chosen(box: Box, confirmed: Confirmed) -> None:
        _use_board(table, kind, Layout(box.profile.board, table.match.layout.start), confirmed)

    table.shell.open(BoxesScreen(table.shell, table.match.game, chosen, kind.name))


def _use_board(table: Table, kind: Input, layout: Layout, confirmed: Confirmed = None) -> None:
    """The input starts afresh, or a reader would go on with the squares that it was given."""
    if layout != table.match.layout:
        table.send(LayoutReplaced(layout))
    table.change_input(kind, confirmed)


def _edit_board(table: Table, kind: Input) -> None:
    """The box that the board came from is corrected too."""
    shell, match = table.shell, table.match
    boxes = saved_boxes(shell, match.game)
    box = boxes.box_of(match)

    def save(layout: Layout) -> None:
        changed = layout != match.layout
        if match.position.tiles:
            table.send(LayoutReplaced(layout))
        elif changed:
            _use_board(table, kind, layout)
        if box and changed:
            corrected = boxes.repainted(box, layout.board, box.profile.name or boxes.free_name())
            try_saving(shell, partial(boxes.choose, corrected))

    shell.open(BoardEditorScreen(shell, match.game, Scene.of(match.game.surface, match.position), save))


def _add_time(table: Table) -> None:
    def add(player: int, seconds: int) -> None:
        dialog.close_then(partial(table.send, TimeAdded(player, seconds)))

    def row(player: int, name: str) -> Widget:
        buttons = (
            PushButton(text=f"+{duration(more)}", action=partial(add, player, more))
            for more in _ADDED_SECONDS
        )
        return holding(
            ControlRow(height=dp(56)), Fitted(text=name, bold=True, halign="left", size_hint_x=1.8), *buttons
        )

    rows = [row(player, name) for player, name in enumerate(table.match.setup.players)]
    dialog = table.shell.ask(_("Add time"), rows, Answer(_("Close")))
