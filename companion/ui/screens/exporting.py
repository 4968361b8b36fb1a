"""Saving a game as a file, in a folder that the players choose."""

from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import count
from pathlib import Path

from companion.match.match import Match
from companion.ui.language import _
from companion.ui.screens.files import FilesScreen, Wanted
from companion.ui.shell import Shell


def offer_exports(shell: Shell, match: Match) -> None:
    from companion.formats.exports import as_csv, as_html, as_json

    def choose_folder(suffix: str, written: Callable[[Match], str]) -> None:
        name = f"{match.game.name}-{date.today()}"
        ask_where(shell, lambda folder: save_new(shell, folder, name, suffix, written(match).encode()))

    shell.offer(
        _("Export"),
        [
            ("▣", _("A report with pictures (HTML)"), partial(choose_folder, ".html", as_html)),
            ("▤", _("A table for a spreadsheet (CSV)"), partial(choose_folder, ".csv", as_csv)),
            ("⇄", _("A file that can be imported again (JSON)"), partial(choose_folder, ".json", as_json)),
        ],
    )


def ask_where(shell: Shell, save: Callable[[Path], object]) -> None:
    shell.open(FilesScreen(shell, _("Choose a folder"), Wanted.FOLDER, save))


def save_new(shell: Shell, folder: Path, stem: str, suffix: str, content: bytes, *remarks: str) -> None:
    try:
        path = _write_new(folder, stem, suffix, content)
    except OSError as error:
        shell.tell(_("The file could not be saved"), str(folder), error.strerror or "")
    else:
        shell.tell(_("Saved"), str(path), *remarks)


def _write_new(folder: Path, stem: str, suffix: str, content: bytes) -> Path:
    """It never overwrites a file, and never leaves half of one."""
    names = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
    path = next(folder / name for name in names if not (folder / name).exists())
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except OSError:
        path.unlink()
        raise
    return path
