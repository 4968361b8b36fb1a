"""The cards between the scores and the controls of the table screen."""

from collections.abc import Iterator, Sequence
from functools import partial

from kivy.metrics import dp, sp
from kivy.uix.widget import Widget

from companion.games.pieces import Cell, Surface
from companion.match.clock import ClockKind
from companion.match.events import ClockResumed, Moved
from companion.match.view import MatchView
from companion.referee.state import TableState
from companion.referee.turn import TIME_IS_UP
from companion.ui import theme
from companion.ui.inputs.panel import InputPanel, Table
from companion.ui.inputs.turn_cards import time_up_card
from companion.ui.language import _
from companion.ui.screens.amending import edit_position
from companion.ui.screens.final_racks import end_game
from companion.ui.widgets.buttons import ListItem, PushButton
from companion.ui.widgets.choices import note
from companion.ui.widgets.containers import Card, holding
from companion.ui.widgets.question import question_card
from companion.ui.widgets.rulings import Banner, MarkedLine, entry_card, entry_line, laid_tiles
from companion.ui.widgets.text import Text
from companion.words import advice_text
from companion.words.refereeing import count_question, count_text, second_try_text, what_went_wrong
from companion.words.summaries import play_text


def about_the_turn(table: Table, panel: InputPanel, state: TableState) -> Iterator[Widget | None]:
    match = table.match
    resume = partial(table.send, ClockResumed())
    yield time_up_card(table, state)
    if match.awaits_go:
        go = PushButton(text=_("Go!"), icon="play", tone="accent", largest=sp(32), keys=" ", action=resume)
        go.size_hint_y, go.height = None, dp(76)
        yield go
    elif match.setup.clock.kind is not ClockKind.NONE and state.paused and state.phase not in TIME_IS_UP:
        yield ListItem(
            icon="play", tone="primary", text=_("The clocks are paused. Resume"), keys=" ", action=resume
        )
    yield from panel.notices()
    if match.may_end:
        ending = partial(end_game, table.shell, table.referee, table.refresh)
        yield ListItem(icon="flag", tone="primary", text=_("Nobody can play on? End the game"), action=ending)
    if asked := match.pressing_question:
        yield question_card(match, *asked, table.send, partial(_review, table, asked[0]))


def about_the_last_move(
    table: Table, panel: InputPanel, earlier_lines: int, icons: Sequence[str]
) -> Iterator[Widget | None]:
    match = table.match
    if match.uncounted:
        yield _count_card(match)
        return
    if count := match.last_count:
        yield Banner(
            text=count_text(*count), mood="right" if count[0] == count[1] else "asking", height=sp(60)
        )
    *earlier, last = match.entries[-1 - earlier_lines :]
    if not match.first_try:
        yield entry_card(match, last)
    if isinstance(last.play, Moved):
        yield from (note(advice_text(advice)) for advice in last.play.advice)
    yield from panel.offers()
    yield from (entry_line(match, entry, icons[entry.player]) for entry in reversed(earlier))


def first_to_play(match: MatchView) -> Widget:
    name, size = match.setup.players[match.player], match.game.rack_size(match.setup.rules)
    squares = match.game.surface is Surface.SQUARES
    draw = (_("Everyone draws {count} tiles.") if squares else _("Everyone draws {count} hexagons.")).format(
        count=size
    )
    return holding(Card(), _title(_("First to play: {name}").format(name=name)), Text(text=draw))


def second_try_card(match: MatchView) -> Widget | None:
    if not (match.first_try and match.first_try.ruling):
        return None
    steps = (Text(text=line) for line in what_went_wrong(match.first_try.ruling))
    return holding(
        Card(fill=theme.PALE_AMBER, spacing=dp(2), padding=dp(10)), _title(second_try_text(match)), *steps
    )


def _count_card(match: MatchView) -> Widget:
    rows: list[Widget] = []
    for entry in match.uncounted:
        if entry.ruling and entry.ruling.equations:
            rows += laid_tiles(entry.ruling, entry.before.position.tiles, pale=False, side=dp(46))
        else:
            rows.append(MarkedLine(text=play_text(entry, match.game.surface)))
    return holding(Card(fill=theme.PALE_RIGHT), _title(count_question(match)), *rows)


def _title(text: str) -> Widget:
    return Text(text=text, bold=True, font_size=sp(21))


def _review(table: Table, index: int, cell: Cell | None) -> None:
    entry = table.match.entries[index]
    if entry.ruling:
        table.dispute(index)
    else:
        edit_position(table.shell, table.referee, entry, cell)
