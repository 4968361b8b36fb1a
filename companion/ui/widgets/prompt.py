"""A dialog that asks for one line of text."""

from collections.abc import Callable
from functools import partial

from companion.ui.language import _
from companion.ui.shell import Shell
from companion.ui.widgets.choices import note
from companion.ui.widgets.dialog import Answer
from companion.ui.widgets.field import Field

_LONGEST = 500


def ask_for_text(
    shell: Shell,
    title: str,
    help_text: str,
    hint: str,
    text: str,
    take: Callable[[str], object],
    longest: int = _LONGEST,
) -> None:
    """It stands at the top of the screen, clear of the system's keyboard."""
    field = Field(text=text, hint_text=hint, longest=longest)

    def finish() -> None:
        field.focus = False
        take(field.text.strip())

    cancel = Answer(_("Cancel"), partial(setattr, field, "focus", False))
    body = [field, note(help_text)]
    dialog = shell.ask(title, body, cancel, Answer(_("OK"), finish, "primary"), anchor_y="top")
    field.bind(on_text_validate=lambda _field: dialog.close_then(finish))
    field.focus = True
