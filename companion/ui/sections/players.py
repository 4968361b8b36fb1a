"""Who plays, and who starts."""

import random
from collections.abc import Iterator
from functools import partial

from kivy.metrics import dp, sp
from kivy.uix.widget import Widget

from companion.match.setup import MOST_PLAYERS, name_key, tidy_name
from companion.ui import theme
from companion.ui.language import _
from companion.ui.plan import LONGEST_NAME, is_numbered, numbered_player
from companion.ui.sections.section import Section
from companion.ui.widgets.buttons import ListItem, PushButton
from companion.ui.widgets.choices import heading, note
from companion.ui.widgets.containers import ControlGrid, ControlRow, holding
from companion.ui.widgets.dialog import Answer
from companion.ui.widgets.field import Field

_NAMES_OFFERED = 9


class PlayersSection(Section):
    icon = "☺"

    @property
    def title(self) -> str:
        return _("Players")

    def summary(self) -> str:
        return ", ".join(self.plan.players)

    def controls(self) -> Iterator[Widget]:
        plan, several = self.plan, len(self.plan.names) > 1
        yield heading(_("Players or teams, clockwise. Tap a name to change it."))
        for index, name in enumerate(plan.players):
            starts = index == plan.first
            yield holding(
                ControlRow(height=dp(56)),
                ListItem(
                    text=name,
                    icon=theme.PLAYER_SYMBOLS[index],
                    size_hint_y=1,
                    action=partial(self._rename, index),
                ),
                PushButton(
                    text=_("Starts"),
                    icon="◉" if starts else "○",
                    selected=starts,
                    size_hint_x=0.55,
                    action=partial(self.choose, "first", index),
                ),
                PushButton(
                    icon="✕",
                    size_hint_x=None,
                    width=dp(56),
                    disabled=not several,
                    action=partial(self._remove, index),
                ),
            )
        yield holding(
            ControlRow(height=dp(56)),
            PushButton(
                text=_("Add a player"), icon="✚", disabled=len(plan.names) == MOST_PLAYERS, action=self._add
            ),
            PushButton(text=_("Draw who starts"), icon="⚄", disabled=not several, action=self._draw),
        )

    def _add(self) -> None:
        self.plan.names.append("")
        self.rebuild()

    def _remove(self, index: int) -> None:
        self.plan.remove_player(index)
        self.rebuild()

    def _draw(self) -> None:
        self.choose("first", random.randrange(len(self.plan.names)))
        self.shell.tell(_("First to play: {name}").format(name=self.plan.players[self.plan.first]))

    def _rename(self, index: int) -> None:
        field = Field(text=self.plan.names[index], hint_text=numbered_player(index), longest=LONGEST_NAME)

        def save(name: str | None = None) -> None:
            field.focus = False
            self._name(index, tidy_name(field.text) if name is None else name)

        recent = [n for n in self.shell.store.names() if n not in self.plan.players and not is_numbered(n)]
        names = ControlGrid(cols=3)
        body = [field, note(_("Recent names")), names] if recent else [field]
        cancel = Answer(_("Cancel"), partial(setattr, field, "focus", False))
        dialog = self.shell.ask(_("Name"), body, cancel, Answer(_("OK"), save, "primary"), anchor_y="top")
        for name in recent[:_NAMES_OFFERED]:
            names.add_widget(
                PushButton(text=name, largest=sp(16), action=partial(dialog.close_then, partial(save, name)))
            )
        field.bind(on_text_validate=lambda _field: dialog.close_then(save))
        field.focus = True
        field.select_all()

    def _name(self, index: int, name: str) -> None:
        if is_numbered(name):
            name = ""  # Or it could clash with a player added later.
        others = (*self.plan.names[:index], *self.plan.names[index + 1 :])
        if name and name_key(name) in map(name_key, others):
            self.shell.tell(_("That name is taken"), _("Each player needs a different name."))
            return
        self.plan.names[index] = name
        self.rebuild()
