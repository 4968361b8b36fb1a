"""A game again, a line at a time, with each move's photo."""

from companion.match.view import MatchView
from companion.ui import theme
from companion.ui.drawing.scene import Scene
from companion.ui.language import _
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets import board  # noqa: F401  The layout uses it.
from companion.ui.widgets.choices import note
from companion.ui.widgets.containers import fill
from companion.ui.widgets.photo import PhotoView
from companion.ui.widgets.rulings import entry_card, scene_after
from companion.words.summaries import totals_text


class ReplayScreen(TitledPage):
    def __init__(self, shell: Shell, match: MatchView) -> None:
        super().__init__(shell, title=_("Replay"))
        self._match = match
        self.played = 0
        self.step(0)

    def step(self, by: float) -> None:
        match, ids = self._match, self.ids
        self.played = int(min(max(0, self.played + by), len(match.entries)))
        ids.count.text = f"{self.played} / {len(match.entries)}"
        ids.first.disabled = ids.earlier.disabled = self.played == 0
        ids.last.disabled = ids.later.disabled = self.played == len(match.entries)
        if self.played:
            entry = match.entries[self.played - 1]
            ids.stage.scene, totals, card = (
                scene_after(match, entry),
                entry.after.totals,
                entry_card(match, entry),
            )
            picture, cells = match.picture(entry.line.picture), [p.cell for p in entry.placements]
        else:
            ids.stage.scene, totals = (
                Scene.of(match.game.surface, match.opening.position),
                match.opening.totals,
            )
            card, cells = note(_("Before the first move.")), []
            picture = match.pictures_around(0)[0] if match.entries else None
        ids.stage.caption = totals_text(match.setup.players, totals)
        fill(ids.card, [card])
        fill(ids.photo, [picture and PhotoView(picture, cells)])


theme.load_layout(__file__)
