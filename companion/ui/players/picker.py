"""Choosing a player by tapping."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.metrics import dp, sp
from kivy.properties import StringProperty
from kivy.uix.widget import Widget

from companion.match.roster import LONGEST_NAME, Player
from companion.match.setup import alphabetical, tidy_name
from companion.ui import theme
from companion.ui.language import _
from companion.ui.players.animals import mark_icon
from companion.ui.shell import Shell
from companion.ui.widgets.batches import WHOLE_CLASS, Batches
from companion.ui.widgets.buttons import Pressable
from companion.ui.widgets.containers import Column, ControlGrid, fill
from companion.ui.widgets.dialog import Answer
from companion.ui.widgets.field import Field, ask_with_field


class PlayerButton(Pressable):
    text = StringProperty()


def player_grid(
    players: Sequence[Player], chosen: Callable[[Player], object], columns: int, line: float
) -> Widget:
    def button(player: Player) -> Widget:
        made = PlayerButton(text=player.name, action=partial(chosen, player))
        made.add_widget(mark_icon(player, line * 0.55), index=1)
        return made

    return Batches(map(button, players), ControlGrid(cols=columns, line=line), size=WHOLE_CLASS)


def choose_player(
    shell: Shell, title: str, players: Sequence[Player], chosen: Callable[[Player], object], *others: Answer
) -> None:
    def choose(player: Player) -> None:
        dialog.close_then(partial(chosen, player))

    dialog = shell.ask(title, [_grid(shell, players, choose)], Answer(_("Cancel")), *others, widest=sp(900))


def ask_who(
    shell: Shell, title: str, name: str, hint: str, players: Sequence[Player], named: Callable[[str], object]
) -> None:
    """Tap one of the players, or type a name, which also narrows them down."""
    field, offered = Field(text=name, hint_text=hint, longest=LONGEST_NAME), Column()

    def choose(player: Player) -> None:
        dialog.close_then(partial(named, player.name))

    def show(typed: str) -> None:
        matching = [player for player in players if alphabetical(typed.strip()) in alphabetical(player.name)]
        fill(offered, [_grid(shell, matching, choose)])

    widest = sp(900 if players else 620)
    dialog = ask_with_field(
        shell, title, field, offered, lambda typed: named(tidy_name(typed)), widest=widest
    )
    field.bind(text=lambda _field, text: show(text))
    show("")
    # A tablet's keyboard would cover the players.
    if not (players and shell.devices.has_screen_keyboard):
        field.focus = True
        field.select_all()


def _grid(shell: Shell, players: Sequence[Player], chosen: Callable[[Player], object]) -> Widget:
    return player_grid(players, chosen, max(2, int(min(shell.width, sp(900)) / sp(220))), dp(30) + sp(26))


theme.load_layout(__file__)
