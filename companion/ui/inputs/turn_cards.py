"""What a watched table shows of the turn under way, and the repairs that it offers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kivy.metrics import dp, sp
from kivy.uix.widget import Widget

from companion.games.ruling import Fault
from companion.match.match import Match
from companion.table.offers import may_be_continued, may_be_joined
from companion.table.splitting import Split, split_last_move, splits_of_last_move
from companion.table.turns import TurnKeeper
from companion.ui import theme
from companion.ui.drawing.scene import Mark, Scene
from companion.ui.figures import signed
from companion.ui.inputs.panel import Table
from companion.ui.language import _
from companion.ui.widgets.boxes import Card, Grid, holding
from companion.ui.widgets.buttons import Action, Listed, Push
from companion.ui.widgets.rulings import Banner, Ticked, mood_of
from companion.ui.widgets.text import Text
from companion.ui.wording import findings_of
from companion.words import question_text
from companion.words.rulings import headline

_MOST_SPLITS = 6


def marked_by(keeper: TurnKeeper, scene: Scene, match: Match) -> Scene:
    if laid := keeper.laid:
        tiles = {placement.cell: placement.piece for placement in laid.placements}
        scene = replace(scene, tiles={**match.position.tiles, **tiles}, marks=dict.fromkeys(tiles, Mark.SEEN))
    if keeper.provisional:
        scene = scene.with_move(keeper.provisional.ruling, Mark.SEEN)
    asked = {cell: Mark.ASKED for question in keeper.news for cell in question.cells}
    return scene.marking(asked | dict.fromkeys(keeper.to_take_back, Mark.REMOVE))


def turn_notices(table: Table, keeper: TurnKeeper, hands_free: bool, take_table: Action) -> Iterator[Widget]:
    match, surface, laid = table.match, table.match.game.surface, keeper.laid
    if provisional := keeper.provisional:
        wrong = [f.text for f in findings_of(provisional.ruling, surface) if not f.holds]
        yield _card(
            table,
            [Ticked(text=text, mood="wrong") for text in wrong or [headline(provisional.ruling)]],
            {_("Not finished"): keeper.dismiss, _("Confirm the ruling"): keeper.confirm},
        )
    elif keeper.to_take_back:
        yield Banner(text=_("Take back the marked tiles."), mood="asking")
    elif laid and Fault.NOT_AN_EQUATION in laid.faults:
        yield Banner(text=_("Not an equation yet"), mood="asking")
    elif laid:
        yield Banner(text=headline(laid), mood=mood_of(laid.verdict))
    if hands_free and laid and may_be_continued(match, len(laid.placements)):
        name = match.setup.players[match.entries[-1].player]
        detail = _("These tiles are part of the last move, by {name}.").format(name=name)
        yield Listed(
            icon="↶", text=_("Same turn"), detail=detail, action=_then_show(table, keeper.reopen_turn)
        )
    if keeper.news:
        news = [Text(text=question_text(question, surface), bold=True) for question in keeper.news]
        yield _card(table, news, {_("Take the table as it is"): take_table})


def turn_offers(table: Table, hands_free_keeper: TurnKeeper | None = None) -> Iterator[Widget]:
    if splits := splits_of_last_move(table.match):
        yield Listed(
            icon="✂",
            text=_("That was two moves"),
            height=theme.TARGET,
            action=partial(_choose_split, table, splits[:_MOST_SPLITS]),
        )
    if hands_free_keeper and not hands_free_keeper.laid and may_be_joined(table.match):
        join = _then_show(table, hands_free_keeper.join_last_turns)
        yield Listed(icon="↶", text=_("The last two moves were one turn"), height=theme.TARGET, action=join)


def _choose_split(table: Table, splits: list[Split]) -> None:
    match = table.match

    def described(split: Split) -> str:
        ruling = match.game.rule(match.entries[-1].before.position, split[0])
        return f"{', '.join(equation.text for equation in ruling.equations)}   {signed(ruling.score)}"

    name = match.setup.players[match.entries[-1].player]
    table.shell.offer(
        _("Which move did {name} lay?").format(name=name),
        [("✂", described(s), _then_show(table, partial(split_last_move, match, s))) for s in splits],
    )


def _card(table: Table, lines: list[Widget], answers: dict[str, Action]) -> Widget:
    buttons = [
        Push(text=text, largest=sp(16), action=_then_show(table, act)) for text, act in answers.items()
    ]
    row = holding(Grid(cols=len(buttons), line=dp(52)), *buttons)
    return holding(Card(fill=theme.PALE_AMBER), *lines, row)


def _then_show(table: Table, action: Action) -> Action:
    def act() -> None:
        action()
        table.refresh()

    return act
