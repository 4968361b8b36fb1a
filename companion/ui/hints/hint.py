"""A hint in three steps: whether a move exists, where, and which. Each step is logged before it shows."""

from dataclasses import replace
from functools import partial

from kivy.metrics import sp

from companion.games.hints import Step, find_moves, hint_at
from companion.games.search import Found
from companion.match.events import HintGiven
from companion.referee.referee import Referee
from companion.ui import theme
from companion.ui.drawing.scene import Mark, Scene
from companion.ui.hints.rack_draft import rack_draft
from companion.ui.hints.rack_keypad import RackKeypad, rack_views
from companion.ui.hints.searching import SearchingPage
from companion.ui.language import _
from companion.ui.shell import Shell
from companion.ui.widgets.buttons import PushButton
from companion.ui.widgets.choices import note
from companion.ui.widgets.containers import Card, fill, holding
from companion.ui.widgets.text import Text
from companion.words.hints import hint_text
from companion.words.language import later

_ASKING = {Step.EXISTS: later("Is there a move?"), Step.WHERE: later("Where?"), Step.WHICH: later("Which?")}


class HintScreen(SearchingPage):
    def __init__(self, shell: Shell, referee: Referee) -> None:
        self._referee, match = referee, referee.match
        super().__init__(shell, _("A hint for {name}").format(name=match.setup.players[match.player]))
        self._match, self._table = match, Scene.of(match.game.surface, match.position)
        self._rack = rack_draft(match.game, match.position)
        self._keypad = RackKeypad(match.game, self._rack, self._show_rack)
        self._found: Found | None = None
        self._next = Step.EXISTS
        self._enter_rack()

    def ask(self) -> None:
        match = self._match
        if self._found is None:
            self.search(partial(find_moves, match.game, match.position, tuple(self._rack.pieces)), self._give)
        else:
            self._give(self._found)

    def _enter_rack(self) -> None:
        self._found, self._next, self.ids.stage.scene = None, Step.EXISTS, self._table
        fill(self.ids.body, [self._keypad])
        self._show_rack()

    def _show_rack(self) -> None:
        fill(self.ids.rack, rack_views(self._rack))
        self.ids.ask.text = _(_ASKING[self._next])
        self.ids.ask.disabled = not self._rack.pieces or self._rack.unfinished is not None

    def _give(self, found: Found) -> None:
        match, hint = self._match, hint_at(found, self._next)
        self._referee.send(HintGiven(match.player, int(hint.step)))
        self._found, self._next = found, Step(min(hint.step + 1, Step.WHICH))
        laid = {p.cell: p.piece for p in hint.move.placements} if hint.move else {}
        scene = replace(self._table, tiles={**self._table.tiles, **laid}, shows_places=True)
        self.ids.stage.scene = scene.marking(dict.fromkeys(hint.cells, Mark.RECENT))
        answer = Text(text=hint_text(hint, match.game.surface), bold=True, font_size=sp(20))
        unjudged = note(_("Some sides on the table were never entered, so not every place was tried."))
        again = PushButton(
            text=_("Change the rack"), size_hint_y=None, height=theme.TARGET, action=self._enter_rack
        )
        fill(self.ids.body, (holding(Card(), answer, unjudged if found.unjudged else None), again))
        self.ids.ask.text = _(_ASKING[self._next])
        self.ids.ask.disabled = not hint.playable or hint.step is Step.WHICH


theme.load_layout(__file__)
