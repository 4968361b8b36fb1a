"""A line of typed text, and a dialog that asks for one."""

from collections.abc import Callable
from typing import Any

from kivy.clock import Clock
from kivy.properties import NumericProperty
from kivy.uix.textinput import TextInput
from kivy.uix.widget import Widget

from companion.ui import fonts, theme
from companion.ui.keyboard import ENTERS, TAB, listen_for_text
from companion.ui.language import _
from companion.ui.shell import Shell
from companion.ui.widgets.choices import note
from companion.ui.widgets.dialog import Answer, Dialog
from companion.ui.widgets.text import FallbackCoreLabel

_LONGEST = 500


class Field(TextInput):
    longest = NumericProperty(60)

    def insert_text(self, substring: str, from_undo: bool = False) -> None:
        printable = "".join(filter(str.isprintable, substring))
        super().insert_text(printable[: max(0, self.longest - len(self.text))], from_undo)

    def keyboard_on_key_down(self, window: object, keycode: tuple[int, str], *details: object) -> bool:
        """Tab goes on to the screen's other controls, and Enter must not."""
        if keycode[0] == TAB:
            self.focus = False
            return False
        return bool(super().keyboard_on_key_down(window, keycode, *details)) or keycode[0] in ENTERS

    def on_focus(self, _field: object, focused: bool) -> None:
        if not focused:
            Clock.schedule_once(lambda _elapsed: listen_for_text())

    def _get_text_width(self, text: str, *options: object) -> Any:
        if fonts.is_latin(text):
            return super()._get_text_width(text, *options)
        return FallbackCoreLabel(**self._get_line_options()).get_extents(text)[0]

    def _create_line_label(self, text: str, hint: bool = False) -> Any:
        if fonts.is_latin(text):
            return super()._create_line_label(text, hint)
        label = FallbackCoreLabel(text=text, **self._get_line_options())
        label.refresh()
        return label.texture


def ask_for_text(
    shell: Shell,
    title: str,
    help_text: str,
    hint: str,
    text: str,
    take: Callable[[str], object],
    longest: int = _LONGEST,
) -> None:
    field = Field(text=text, hint_text=hint, longest=longest)
    ask_with_field(shell, title, field, note(help_text), take)
    field.focus = True


def ask_with_field(
    shell: Shell, title: str, field: Field, below: Widget, take: Callable[[str], object], **properties: object
) -> Dialog:
    """It stands at the top of the screen, clear of the system's keyboard, which goes however it is closed."""

    def finish() -> None:
        take(field.text.strip())

    answers = Answer(_("Cancel")), Answer(_("OK"), finish, "primary")
    dialog = shell.ask(title, [field, below], *answers, anchor_y="top", **properties)
    dialog.bind(parent=lambda *_changed: setattr(field, "focus", False))
    field.bind(on_text_validate=lambda _field: dialog.close_then(finish))
    return dialog


theme.load_layout(__file__)
