"""What the table screen shows of the turn under way, and the repairs that it offers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from kivy.metrics import sp
from kivy.uix.widget import Widget

from companion.games.ruling import Fault
from companion.match.events import MoveSplit
from companion.referee.commands import Choice, Choose
from companion.referee.comparison import as_printed
from companion.referee.state import TableState
from companion.ui import theme
from companion.ui.drawing.scene import Mark, Scene
from companion.ui.inputs.panel import Table
from companion.ui.language import _
from companion.ui.widgets.buttons import Action, ListItem, PushButton
from companion.ui.widgets.containers import Card, ControlGrid, holding
from companion.ui.widgets.rulings import Banner, MarkedLine, mood_of
from companion.ui.widgets.text import Text, dotted
from companion.words import question_text
from companion.words.questions import press_dropped_text
from companion.words.rulings import headline
from companion.words.summaries import findings_of, split_text

_MOST_SPLITS = 6


def marked_by(state: TableState, scene: Scene) -> Scene:
    if laid := state.laid:
        # A ruling names a joker only if that makes the equation true.
        tiles = {p.cell: p.piece if state.shows_verdict else as_printed(p.piece) for p in laid.placements}
        scene = replace(scene, tiles={**state.position.tiles, **tiles}, marks=dict.fromkeys(tiles, Mark.SEEN))
    if state.provisional:
        scene = scene.with_move(state.provisional, Mark.SEEN)
    asked = {cell: Mark.ASKED for question in state.older_tiles for cell in question.cells}
    return scene.marking(asked | dict.fromkeys(state.to_take_back, Mark.REMOVE))


def time_up_card(table: Table, state: TableState) -> Widget | None:
    if Choice.LOSE_TURN not in state.choices:
        return None
    name = table.match.setup.players[state.player]
    lines = [Text(text=_("Time is up for {name}.").format(name=name), bold=True)]
    if state.laid:
        lines.append(Text(text=_("Take the tiles back, or count them.")))
    answers = {Choice.LOSE_TURN: _("Lose the turn"), Choice.COUNT_LATE_MOVE: _("Count it")}
    return _card(lines, _offered(table, state, answers))


def turn_notices(table: Table, state: TableState, take_table: Action) -> Iterator[Widget]:
    match, surface, laid = table.match, table.match.game.surface, state.laid
    if state.press_dropped:
        yield _card([Text(text=press_dropped_text(), bold=True)], {})
    if provisional := state.provisional:
        wrong = [f.text for f in findings_of(provisional, surface) if not f.holds] or [headline(provisional)]
        answers = {Choice.NOT_FINISHED: _("Not finished"), Choice.CONFIRM_RULING: _("Confirm the ruling")}
        yield _card([MarkedLine(text=text, mood="wrong") for text in wrong], _offered(table, state, answers))
    elif state.to_take_back:
        yield Banner(text=_("Take back the marked tiles."), mood="asking")
    elif laid and not state.shows_verdict:
        yield Banner(text=_("The verdict comes when the turn ends."))
    elif laid and Fault.NOT_AN_EQUATION in laid.faults:
        yield Banner(text=_("Not an equation yet"), mood="asking")
    elif laid:
        yield Banner(
            text=dotted(match.setup.players[state.player], headline(laid)), mood=mood_of(laid.verdict)
        )
    for text, action in _offered(table, state, {Choice.SAME_TURN: _("Same turn")}).items():
        name = match.setup.players[match.entries[-1].player]
        detail = _("These tiles are part of the last move, by {name}.").format(name=name)
        yield ListItem(icon="undo", text=text, detail=detail, action=action)
    if state.older_tiles:
        changes = [Text(text=question_text(question, surface), bold=True) for question in state.older_tiles]
        yield _card(changes, {_("Take the table as it is"): take_table})


def turn_offers(table: Table, state: TableState) -> Iterator[Widget]:
    if state.splits:
        choose = partial(_choose_split, table, state.splits[:_MOST_SPLITS])
        yield ListItem(icon="split", text=_("That was two moves"), height=sp(48), action=choose)
    repairs = {
        Choice.SECOND_TRY: _("It was a second try"),
        Choice.JOIN_MOVES: _("The last two moves were one turn"),
    }
    for text, action in _offered(table, state, repairs).items():
        yield ListItem(icon="undo", text=text, height=sp(48), action=action)


def _choose_split(table: Table, splits: Sequence[MoveSplit]) -> None:
    match, last = table.match, table.match.entries[-1]

    table.shell.offer(
        _("Which move did {name} lay?").format(name=match.setup.players[last.player]),
        [("split", split_text(match, split), partial(table.send, split)) for split in splits],
    )


def _offered(table: Table, state: TableState, texts: Mapping[Choice, str]) -> dict[str, Action]:
    available = (choice for choice in texts if choice in state.choices)
    return {texts[choice]: partial(table.send, Choose(state.turn, choice)) for choice in available}


def _card(lines: Sequence[Widget], answers: Mapping[str, Action]) -> Widget:
    buttons = [PushButton(text=text, largest=sp(16), action=action) for text, action in answers.items()]
    row = holding(ControlGrid(cols=len(buttons), line=sp(52)), *buttons) if buttons else None
    return holding(Card(fill=theme.PALE_AMBER), *lines, row)
