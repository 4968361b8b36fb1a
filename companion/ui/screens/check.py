"""Every equation or contact on a table, marked true or false. It needs no recorded game."""

from collections.abc import Callable
from dataclasses import replace

from kivy.metrics import dp, sp

from companion.games.pieces import Cell
from companion.match.events import Event
from companion.referee.referee import Referee
from companion.ui import theme
from companion.ui.drawing.scene import Mark, Scene
from companion.ui.language import _, ngettext
from companion.ui.screens.amending import edit_position
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.batches import Batches
from companion.ui.widgets.buttons import PushButton
from companion.ui.widgets.containers import Card, fill
from companion.ui.widgets.question import question_card
from companion.ui.widgets.rulings import finding_rows
from companion.words.summaries import findings_of


class CheckScreen(TitledPage):
    def __init__(self, shell: Shell, referee: Referee, carry_on: Callable[[], object] | None = None) -> None:
        """With `carry_on`, the match is only a sketch of the table, and a tap corrects it."""
        super().__init__(shell, title=_("Check this board"))
        self._referee, self.match = referee, referee.match
        if carry_on:
            self.ids.stage.tapped, self.ids.stage.caption = self._correct, _("Tap to add or correct tiles.")
            self.ids.side.add_widget(
                PushButton(
                    text=_("Carry on scoring from here"),
                    tone="accent",
                    largest=sp(22),
                    size_hint_y=None,
                    height=dp(64),
                    action=carry_on,
                )
            )

    def shown(self) -> None:
        match = self.match
        findings = findings_of(match.game.review(match.position), match.game.surface)
        false = [finding for finding in findings if not finding.holds]
        marks = {cell: Mark.WRONG for finding in false for cell in finding.cells}
        asked = match.pressing_question if self.ids.stage.tapped else None
        marks |= dict.fromkeys(asked[1].cells if asked else (), Mark.ASKED)
        scene = Scene.of(match.game.surface, match.position).marking(marks)
        self.ids.stage.scene = replace(scene, shows_places=bool(self.ids.stage.tapped))
        if false:
            verdict = ngettext("{count} of {all} is wrong", "{count} of {all} are wrong", len(false))
            self.ids.verdict.show(verdict.format(count=len(false), all=len(findings)), "wrong")
        elif findings:
            self.ids.verdict.show(_("Everything is right"), "right")
        else:
            self.ids.verdict.show(_("Nothing to check yet"))
        card = asked and question_card(match, *asked, self._record, self._correct)
        rows = finding_rows(sorted(findings, key=lambda finding: finding.holds))
        fill(self.ids.body, (card, Batches(rows, Card()) if findings else None))

    def _record(self, event: Event) -> None:
        self._referee.send(event)
        self.shown()

    def _correct(self, cell: Cell | None) -> None:
        edit_position(self.shell, self._referee, next(iter(self.match.entries), None), cell)


theme.load_layout(__file__)
