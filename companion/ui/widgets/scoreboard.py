"""Each player's name, score and clock, large enough to read across the table."""

import math

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.gridlayout import GridLayout

from companion.match.clock import ClockKind
from companion.match.view import MatchView
from companion.ui import theme
from companion.ui.widgets.containers import RoundedBox, fill
from companion.ui.widgets.touches import Tappable
from companion.words.pieces import number_text
from companion.words.summaries import duration


class PlayerCard(Tappable, RoundedBox):
    player = NumericProperty(0)
    name = StringProperty()
    score = StringProperty()
    time = StringProperty()
    to_play = BooleanProperty(False)
    hurried = BooleanProperty(False)


class Scoreboard(GridLayout):
    tapped = ObjectProperty(None, allownone=True)  # Called with the player.

    def __init__(self, match: MatchView, **properties: object) -> None:
        super().__init__(cols=2, spacing=theme.GAP * 0.75, **properties)
        self._match = match
        self.cards: list[PlayerCard] = []

    def show_scores(self, *, roomy: bool, scores: bool) -> None:
        """With the whole screen to themselves, two cards are wider one above the other."""
        names, state = self._match.setup.players, self._match.state
        if len(names) != len(self.cards):
            self.cards = [PlayerCard(player=player, on_release=self._on_card) for player in range(len(names))]
            fill(self, self.cards)
        self.cols = 1 if len(names) <= (2 if roomy else 1) else 2
        for card, name, total in zip(self.cards, names, state.totals, strict=True):
            card.name, card.opacity = name, 1 if card.player in state.present else 0.4
            card.score = number_text(total) if scores else ""
            card.to_play = card.player == self._match.player
        self.show_clocks()

    def show_clocks(self) -> None:
        clock, now = self._match.clock, self._match.now()
        if clock.control.kind is ClockKind.NONE:
            return
        # A countdown shows 0:00 only once the time is really up.
        whole = math.ceil if clock.control.has_limit else math.floor
        for card in self.cards:
            card.time = duration(whole(clock.shown(card.player, now)))
            card.hurried = card.to_play and clock.warns(now)

    def _on_card(self, card: PlayerCard) -> None:
        if self.tapped:
            self.tapped(card.player)


theme.load_layout(__file__)
