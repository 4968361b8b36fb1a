"""One move under the magnifying glass: the evidence, the working, the rules, and what to do about it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kivy.properties import StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.match.events import Disputed, Outcome
from companion.referee.referee import Referee
from companion.ui import theme
from companion.ui.drawing.geometry import extent_of
from companion.ui.drawing.scene import Scene
from companion.ui.entry.draft import Draft
from companion.ui.exports import offer_report
from companion.ui.language import _
from companion.ui.screens.amending import amend, edit_tiles, line_title, redrafted
from companion.ui.screens.outcomes import OutcomesScreen
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.board import BoardView
from companion.ui.widgets.buttons import Action
from companion.ui.widgets.choices import heading, note
from companion.ui.widgets.containers import Card, fill, holding
from companion.ui.widgets.photo import PhotoView
from companion.ui.widgets.rulings import Banner, laid_tiles, mood_of, working
from companion.words import outcome_text, question_text, standing_text
from companion.words.rulebook import labelled
from companion.words.rulings import headline

_SURROUNDINGS = 1.5  # Cells around the move, in a close-up.


class CaptionedView(BoxLayout):
    caption = StringProperty()

    def __init__(self, caption: str, view: Widget) -> None:
        super().__init__(caption=caption)
        self.add_widget(view)


class DisputeScreen(TitledPage):
    def __init__(self, shell: Shell, referee: Referee, index: int) -> None:
        self._referee, match = referee, referee.match
        self._match, self._entry = match, match.entries[index]
        super().__init__(shell, title=_("Dispute: {line}").format(line=line_title(match, self._entry)))
        self._cells, self._close_up = [placement.cell for placement in self._entry.placements], True
        self._show_exhibits()
        fill(self.ids.body, self._findings())
        self.ids.take_back.disabled = self.ids.more.disabled = not self._entry.placements
        if self._entry.line.picture is None:
            self.ids.tools.remove_widget(self.ids.misread)

    def zoom(self) -> None:
        self._close_up = not self._close_up
        self._show_exhibits()

    def uphold(self) -> None:
        amend(self.shell, self._referee, self._entry.index, self._outcome(Outcome.UPHOLD), self.shell.back)

    def correct(self, then: Action = lambda: None) -> None:
        done = partial(self._corrected, then)
        edit_tiles(self.shell, self._referee, self._entry, outcome_text(Outcome.CORRECT), done)

    def report_misreading(self) -> None:
        offer_report(self.shell, self._match, self._entry.index, self.correct)

    def take_back(self) -> None:
        event = self._outcome(Outcome.TAKE_BACK)
        if self._match.preview(event).newly_illegal:
            self.other_outcomes(rested_on=True)
        else:
            self._referee.send(event)
            self.shell.back()

    def other_outcomes(self, *, rested_on: bool = False) -> None:
        self.shell.open(OutcomesScreen(self.shell, self._referee, self._entry.index, rested_on=rested_on))

    def _corrected(self, then: Action, draft: Draft) -> None:
        index = self._entry.index
        corrected = Disputed(index, Outcome.CORRECT, tuple(draft.placements))

        def leave() -> None:
            if draft.revealed:
                self._referee.send(corrected)
            self.shell.back(2)
            then()

        # Only an edit can change what was said of the neighbours' sides.
        event = redrafted(self._entry, draft) if draft.revealed else corrected
        amend(self.shell, self._referee, index, event, leave)

    def _outcome(self, outcome: Outcome) -> Disputed:
        return Disputed(self._entry.index, outcome)

    def _show_exhibits(self) -> None:
        exhibits = zip((_("Before"), _("After")), self._photos() or self._drawings(), strict=True)
        fill(self.ids.exhibits, (CaptionedView(when, view) for when, view in exhibits))
        self.ids.zoom.text = _("Whole table") if self._close_up else _("Close-up")

    def _photos(self) -> tuple[Widget, Widget] | None:
        before, after = self._match.pictures_around(self._entry.index)
        if after is None:
            return None
        later = PhotoView(after, self._cells, _SURROUNDINGS if self._close_up else None)
        if before is None:
            return self._drawings()[0], later
        earlier = PhotoView(before)
        # Photos of one size were squared up to the same frame. A table of hexagons outgrows its frame.
        if earlier.texture.size == later.texture.size:
            earlier.region = later.region
        return earlier, later

    def _drawings(self) -> tuple[Widget, Widget]:
        entry = self._entry
        scene = Scene.of(self._match.game.surface, entry.before.position.knowing(entry.revealed))
        later = scene.with_move(entry.ruling) if entry.ruling else scene
        close_up = self._close_up and self._cells
        frame = extent_of(self._cells, scene.surface, _SURROUNDINGS) if close_up else later.extent
        return BoardView(scene=replace(scene, frame=frame)), BoardView(scene=replace(later, frame=frame))

    def _findings(self) -> Iterator[Widget]:
        entry, surface = self._entry, self._match.game.surface
        if entry.ruling is None:
            return
        standing = standing_text(entry.standing)
        verdict = headline(entry.ruling)
        yield Banner(
            text=f"{verdict} ({standing})" if standing else verdict, mood=mood_of(entry.ruling.verdict)
        )
        notes = [question_text(question, surface) for question in entry.questions]
        notes += [labelled(_("Earlier dispute"), outcome_text(outcome)) for outcome in entry.line.disputes]
        if entry.placements or notes:
            read = laid_tiles(entry.ruling, entry.before.position.tiles)
            yield holding(Card(), heading(_("What was read")), *read, *map(note, notes))
        yield working(entry.ruling, entry.before.position.tiles, surface)


theme.load_layout(__file__)
