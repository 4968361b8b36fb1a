"""Each player's name, score and clock, large enough to read across the table."""

import math
from collections.abc import Sequence

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.gridlayout import GridLayout

from companion.match.clock import ClockKind
from companion.match.view import MatchView
from companion.ui import theme
from companion.ui.animations import Motion
from companion.ui.language import _
from companion.ui.widgets.containers import RoundedBox, fill
from companion.ui.widgets.touches import Tappable
from companion.words.pieces import number_text
from companion.words.rulings import points_text
from companion.words.summaries import duration, rank_text

_COUNTS_IN = 0.6  # Seconds.


class PlayerCard(Tappable, RoundedBox):
    player = NumericProperty(0)
    icon = StringProperty()
    name = StringProperty()
    score = StringProperty()
    time = StringProperty()
    to_play = BooleanProperty(False)
    hurried = BooleanProperty(False)
    flipped = BooleanProperty(False)  # For a player across the table.
    _total: int | None = None
    _counting: Motion | None = None

    def show_total(self, total: int | None) -> None:
        """A rise counts up."""
        before, self._total = self._total, total
        if total == before:
            return
        self.finish_counting()
        if total is None or before is None or total < before:
            self.score = "" if total is None else number_text(total)
        else:
            self._counting = Motion(
                _COUNTS_IN,
                lambda done: setattr(self, "score", number_text(round(before + (total - before) * done))),
            )

    def finish_counting(self) -> None:
        if self._counting:
            self._counting.finish()


class RankCard(RoundedBox):
    """The solo rank to aim for."""

    name = StringProperty()
    detail = StringProperty()
    progress = NumericProperty(0)

    def show(self, ladder: tuple[tuple[int, str], ...], total: int) -> None:
        floor = max((least for least, _rank in ladder if least <= total), default=0)
        least, rank = next((rung for rung in ladder if rung[0] > total), ladder[-1])
        reached, name = total >= least, rank_text(rank)
        self.name = name if reached else _("Next: {rank}").format(rank=name)
        self.detail = (
            _("The top rank!") if reached else _("{points} to go").format(points=points_text(least - total))
        )
        self.progress = 1 if reached else max(0, total - floor) / (least - floor)


class Scoreboard(GridLayout):
    tapped = ObjectProperty(None, allownone=True)  # Called with the player, as the finger comes down.

    def __init__(self, match: MatchView, **properties: object) -> None:
        super().__init__(cols=2, spacing=theme.GAP * 0.75, **properties)
        self._match = match
        self.cards: list[PlayerCard] = []
        self._rank: RankCard | None = None

    def show_scores(self, icons: Sequence[str], *, scores: bool, facing: bool) -> None:
        """With `facing`, the first half of the seats are across the table."""
        match, names = self._match, self._match.setup.players
        ladder = match.ladder if scores else ()
        if (len(names), bool(ladder)) != (len(self.cards), bool(self._rank)):
            self.cards = [PlayerCard(player=player, on_press=self._on_card) for player in range(len(names))]
            self._rank = RankCard() if ladder else None
            fill(self, (*self.cards, self._rank))
        to_play = match.uncounted[0].player if match.uncounted else match.player
        for card, name, total in zip(self.cards, names, match.shown_totals, strict=True):
            card.name, card.opacity = name, 1 if card.player in match.state.present else 0.4
            card.icon = icons[card.player]
            card.show_total(total if scores else None)
            card.to_play, card.flipped = (
                card.player == to_play,
                facing and card.player < (len(names) + 1) // 2,
            )
        if self._rank:
            self._rank.show(ladder, match.shown_totals[0])
        self.show_clocks()

    def arrange(self, *, roomy: bool, low: bool) -> None:
        """With the whole screen to themselves, two cards are wider one above the other."""
        count = len(self.children)
        self.cols = count if low else 1 if count <= (2 if roomy else 1) else 2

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
