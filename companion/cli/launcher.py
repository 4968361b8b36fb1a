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
    """Through IShellLinkW, because WScript.Shell spoils letters that the system's code page lacks."""
    import pythoncom  # Kivy brings pywin32 on Windows.
    from PIL import Image
    from win32com.shell import shell, shellcon

    icon = data_folder().absolute() / "icon.ico"
    icon.parent.mkdir(parents=True, exist_ok=True)
    with Image.open(ICON) as picture:
        picture.save(icon)
    path = Path(f"{TITLE}.lnk")
    try:
        path = Path(shell.SHGetFolderPath(0, shellcon.CSIDL_PROGRAMS, None, 0), path)
        shortcut = pythoncom.CoCreateInstance(
            shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink
        )
        # The twin that opens no console.
        shortcut.SetPath(str(program.with_stem(TITLE if getattr(sys, "frozen", False) else "pythonw")))
        shortcut.SetArguments(" ".join(arguments))
        shortcut.SetIconLocation(str(icon), 0)
        shortcut.QueryInterface(pythoncom.IID_IPersistFile).Save(str(path), True)
    except pythoncom.com_error as error:
        raise OSError(None, error.strerror, str(path)) from error
    return path
