"""Offers to save a game, a misread report or a box to print."""

from collections.abc import Callable
from datetime import date
from functools import partial

from companion.games.interface import Game
from companion.kit import Paper, printable
from companion.match.view import MatchView
from companion.ui.language import _
from companion.ui.saving import Target, ask_where, file_stem
from companion.ui.shell import Shell
from companion.ui.widgets.buttons import Action
from companion.ui.widgets.dialog import Answer


def offer_exports(shell: Shell, match: MatchView) -> None:
    from companion.formats.exports import as_json
    from companion.formats.reports import as_html
    from companion.formats.spreadsheets import as_csv, local_separator

    def export(suffix: str, written: Callable[[MatchView], str]) -> None:
        day = date.fromtimestamp(match.origin.started) if match.origin else date.today()
        stem = file_stem(match.game.name, str(day), *match.setup.players)
        ask_where(shell, stem, suffix, lambda target: target.save(written(match).encode()))

    table = partial(as_csv, separator=local_separator())
    shell.offer(
        _("Export"),
        [
            ("picture", _("A report with pictures (HTML)"), partial(export, ".html", as_html)),
            ("sheet", _("A table for a spreadsheet (CSV)"), partial(export, ".csv", table)),
            ("file", _("A file that can be imported again (JSON)"), partial(export, ".json", as_json)),
        ],
    )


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


def offer_printing(shell: Shell, game: Game) -> None:
    def choose(paper: Paper, save_ink: bool) -> None:
        name = f"{game.name}-{paper.name.lower()}{'-save-ink' if save_ink else ''}"
        ask_where(shell, name, ".pdf", partial(draw, paper, save_ink))

    def draw(paper: Paper, save_ink: bool, target: Target) -> None:
        advice = _("Print it at actual size, and check the ruler on the page before you cut.")
        shell.worker.run(
            partial(printable, game, paper, save_ink=save_ink),
            lambda drawn: target.save(drawn.result(), advice),
        )

    papers = {Paper.A4: "A4", Paper.LETTER: _("US Letter")}
    less_ink = _("Less ink, on {paper}. For play by touch: the camera can't read it.")
    shell.offer(
        _("Which paper?"),
        [
            ("print", less_ink.format(paper=name) if save_ink else name, partial(choose, paper, save_ink))
            for save_ink in (False, True)
            for paper, name in papers.items()
        ],
    )
