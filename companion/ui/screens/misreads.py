"""Saving a misread move, for the players to send to us if they wish."""

from collections.abc import Callable
from functools import partial

from companion.match.view import MatchView
from companion.ui.language import _
from companion.ui.saving import Target, ask_where
from companion.ui.shell import Shell
from companion.ui.widgets.buttons import Action
from companion.ui.widgets.dialog import Answer


def offer_report(shell: Shell, match: MatchView, index: int, correct: Callable[[Action], object]) -> None:
    """`correct` has the players put the tiles right, and then calls what it is given."""
    body = [
        _("This saves one file, with this game's pictures cropped to the table, and your corrections."),
        _("It holds no names, and is sent nowhere. Give it to the app's makers to help them mend the fault."),
    ]
    save = partial(_save_report, shell, match, index)
    if match.was_corrected(index):
        answers = [Answer(_("Save the file"), save, "primary")]
    else:
        answers = [
            Answer(_("Save it as it is"), save),
            Answer(_("Correct it, then save"), partial(correct, save), "primary"),
        ]
    shell.ask(_("It misread this"), body, Answer(_("Cancel")), *answers)


def _save_report(shell: Shell, match: MatchView, index: int) -> None:
    from companion.formats.misreads import write_report

    def save(target: Target) -> None:
        target.save(write_report(match, index), can_open=False)

    ask_where(shell, f"misread-{match.game.name}-{index + 1}", ".zip", save)
