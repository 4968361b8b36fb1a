"""The players of a new game, each on a card that is tapped to choose or name them."""

from functools import partial

from kivy.metrics import dp, sp
from kivy.properties import NumericProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.match.events import Refereeing
from companion.match.roster import is_nobody
from companion.match.setup import MOST_PLAYERS, name_key
from companion.ui import theme
from companion.ui.language import _
from companion.ui.plan import Plan, numbered_player
from companion.ui.players.picker import ask_who
from companion.ui.shell import Shell
from companion.ui.widgets.buttons import Action, Pressable, PushButton
from companion.ui.widgets.containers import fill, holding
from companion.ui.widgets.text import dotted
from companion.words.refereeing import refereeing_name
from companion.words.summaries import signed


class SeatCard(Pressable):
    player = NumericProperty(0)
    icon = StringProperty()
    text = StringProperty()
    detail = StringProperty()


class Seats(BoxLayout):
    def __init__(self, shell: Shell, plan: Plan, changed: Action) -> None:
        super().__init__(orientation="vertical", spacing=theme.GAP)
        self._shell, self._plan, self._changed = shell, plan, changed

    def show(self) -> None:
        count = len(self._plan.names)
        add = PushButton(text=_("Add a player"), icon="add-player", largest=sp(21), action=self._add)
        add.size_hint_y = 0.8
        fill(self, (*map(self._row, range(count)), add if count < MOST_PLAYERS else None))

    def _row(self, seat: int) -> Widget:
        plan, several = self._plan, len(self._plan.names) > 1
        detail = dotted(
            _("Starts") if several and seat == plan.first else "",
            "" if plan.seats[seat] is Refereeing.HELPFUL else refereeing_name(plan.seats[seat]),
            signed(plan.head_starts[seat]) if plan.head_starts[seat] else "",
        )
        with self._shell.store.roster() as roster:
            known = roster.named(plan.names[seat])
        card = SeatCard(
            player=seat,
            icon=known.mark if known else theme.PLAYER_ICONS[seat],
            text=plan.players[seat],
            detail=detail,
            action=partial(self._choose, seat),
        )
        remove = PushButton(icon="close", size_hint_x=None, width=dp(56), action=partial(self._remove, seat))
        return holding(BoxLayout(spacing=dp(6)), card, remove if several else None)

    def _add(self) -> None:
        self._plan.names.append("")
        self._changed()

    def _remove(self, seat: int) -> None:
        self._plan.remove_player(seat)
        self._changed()

    def _choose(self, seat: int) -> None:
        plan, shell = self._plan, self._shell
        with shell.store.roster() as roster:
            free = [player for player in roster.all() if player.name not in plan.names]
        title, hint = _("Who is playing?"), numbered_player(seat)
        ask_who(shell, title, plan.names[seat], hint, free, partial(self._name, seat))

    def _name(self, seat: int, name: str) -> None:
        """Somebody new joins the list of players as the game starts."""
        plan = self._plan
        with self._shell.store.roster() as roster:
            known = roster.named(name)
        name = known.name if known else "" if is_nobody(name) else name
        if name and name_key(name) in map(name_key, (*plan.names[:seat], *plan.names[seat + 1 :])):
            self._shell.tell(_("That name is taken"), _("Each player needs a different name."))
            return
        if name != plan.names[seat]:
            # A way that was chosen for the seat before it had a name goes to whoever takes it.
            chosen = None if plan.names[seat] else plan.own_refereeing[seat]
            plan.names[seat], plan.own_refereeing[seat] = name, (known and known.refereeing) or chosen
        self._changed()


theme.load_layout(__file__)
