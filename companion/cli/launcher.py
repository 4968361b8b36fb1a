"""`companion launcher`: an entry for the app in the system's menu."""

import re
import sys
from pathlib import Path

import click
from platformdirs import user_data_path

from companion.errors import InputError
from companion.match.store import data_folder
from companion.ui import APP_ID, ICON, TITLE
from companion.words.language import _


@click.command()
@click.option("--fullscreen", is_flag=True, help="Have the entry open the app on the whole screen.")
def launcher(fullscreen: bool) -> None:
    """Add the app to the menu of a Linux desktop, or to Windows's Start menu."""
    if sys.platform == "darwin":
        raise click.UsageError("There is no launcher for macOS.")
    # A bundle is its own program. Otherwise -P keeps a folder named `companion` from standing in for ours.
    arguments = [] if getattr(sys, "frozen", False) else ["-P", "-m", "companion"]
    arguments += ["--fullscreen"] if fullscreen else []
    write = _write_shortcut if sys.platform == "win32" else _write_desktop_entry
    try:
        path = write(Path(sys.executable), arguments)
    except OSError as error:
        cause = _("it can't be written ({cause})").format(cause=error.strerror)
        raise InputError(error.filename or "launcher", cause) from error
    click.echo(path)


def _write_desktop_entry(program: Path, arguments: list[str]) -> Path:
    entry = {
        "Type": "Application",
        "Name": TITLE,
        "Comment": "Referee a tabletop game",
        "Comment[fr]": "Arbitrer un jeu de société",
        "Exec": " ".join([_quoted(program), *arguments]),
        "Icon": str(ICON),
        "Categories": "Game;BoardGame;",
        "StartupWMClass": APP_ID,
    }
    lines = (f"{key}={value}\n".replace("\\", "\\\\") for key, value in entry.items())
    path = user_data_path() / "applications" / f"{APP_ID}.desktop"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("[Desktop Entry]\n" + "".join(lines), encoding="utf-8")
    return path


def _quoted(program: Path) -> str:
    """A desktop entry's quoting is not the shell's."""
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", str(program)).replace("%", "%%") + '"'


def _write_shortcut(program: Path, arguments: list[str]) -> Path:
    from PIL import Image
    from win32com.client import Dispatch  # Kivy brings it on Windows.

    icon = data_folder() / "icon.ico"
    icon.parent.mkdir(parents=True, exist_ok=True)
    with Image.open(ICON) as picture:
        picture.save(icon)
    windows = Dispatch("WScript.Shell")
    path = Path(windows.SpecialFolders("Programs")) / f"{TITLE}.lnk"
    shortcut = windows.CreateShortcut(str(path))
    # The twin that opens no console.
    shortcut.TargetPath = str(program.with_stem(TITLE if getattr(sys, "frozen", False) else "pythonw"))
    shortcut.Arguments, shortcut.IconLocation = " ".join(arguments), str(icon)
    shortcut.Save()
    return path
