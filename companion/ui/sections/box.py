"""The box to play with."""

from collections.abc import Iterator

from kivy.metrics import dp, sp
from kivy.uix.widget import Widget

from companion.ui.box.box_names import box_title
from companion.ui.box.chooser import BoxesScreen, box_detail, box_picture
from companion.ui.box.saving import saved_boxes
from companion.ui.language import _
from companion.ui.sections.section import Section
from companion.ui.widgets.buttons import PushButton
from companion.ui.widgets.choices import heading, note
from companion.ui.widgets.text import dotted


class BoxSection(Section):
    icon = "box"

    @property
    def title(self) -> str:
        return _("Your box")

    def summary(self) -> str:
        boxes = saved_boxes(self.shell, self.plan.chosen_game)
        if box := boxes.chosen():
            return dotted(box_title(boxes, box), box_detail(box))
        return _("Not chosen yet")

    def controls(self) -> Iterator[Widget]:
        game = self.plan.chosen_game
        box = saved_boxes(self.shell, game).chosen()
        if box:
            yield heading(self.summary())
            yield box_picture(game, box, size_hint_y=None, height=dp(270 if box.profile.board else 72))
        elif game.layout.board:
            yield note(_("The app asks which board you have when the game starts."))
        if not game.layout.board:
            yield note(
                _("With a camera or photos, you confirm your box's colours once. Touch doesn't need them.")
            )
        yield PushButton(
            text=_("Change or add a box") if box else _("Choose it now"),
            size_hint_y=None,
            height=sp(56),
            action=lambda: self.shell.open(BoxesScreen(self.shell, game, lambda *_chosen: self.rebuild())),
        )
