import json
import sys
from configparser import RawConfigParser
from pathlib import Path
from unittest.mock import MagicMock

import pytest
from click.testing import CliRunner
from PIL import Image

from companion.cli import main

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it would write to this system's real menu")


@pytest.fixture(autouse=True)
def shared_data(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))


def launcher(*options):
    result = CliRunner().invoke(main, ["launcher", *options])
    return result.exit_code, result.output.strip()


@on_linux
def test_a_desktop_entry_opens_this_installation_wherever_it_lies(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", "/home/zoé/100% $ jeux/python")
    path = tmp_path / "share/applications/tabletop-companion.desktop"
    assert launcher("--fullscreen") == (0, str(path))
    (file := RawConfigParser()).read(path, "utf-8")
    entry = file["Desktop Entry"]
    assert entry["Exec"] == r'"/home/zoé/100%% \\$ jeux/python" -P -m companion --fullscreen'
    assert Path(entry["Icon"]).is_file()


@on_linux
def test_a_menu_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "share").touch()
    status, output = launcher()
    assert status == 2
    assert "applications: it can't be written" in output


class ComError(Exception):
    """pywin32's `pywintypes.com_error`, which is no `OSError`."""

    strerror = "The system cannot find the path specified."


class ShellLink:
    """The part of IShellLinkW and IPersistFile that is used, as pywin32's PyIShellLink.cpp offers it."""

    def __init__(self):
        self.fields = {}

    def __getattr__(self, setter):
        return lambda value, *_rest: self.fields.update({setter.removeprefix("Set"): value})

    def QueryInterface(self, _interface):  # noqa: N802
        return self

    def Save(self, path, _remember):  # noqa: N802
        if not Path(path).parent.is_dir():
            raise ComError
        Path(path).write_text(json.dumps(self.fields))


@pytest.fixture
def start_menu(monkeypatch, tmp_path):
    """Windows' own shell writes in it where there is one, and elsewhere a fake. No code page has its name."""
    (menu := tmp_path / "Zoé Łoś Ωμέγα").mkdir()
    if sys.platform != "win32":
        com = MagicMock(com_error=ComError, CoCreateInstance=lambda *_arguments: ShellLink())
        monkeypatch.setitem(sys.modules, "pythoncom", com)
        monkeypatch.setitem(sys.modules, "win32com.shell", MagicMock())
    from win32com.shell import shell

    monkeypatch.setattr(shell, "SHGetFolderPath", lambda *_arguments: str(menu))
    monkeypatch.setattr("companion.cli.launcher.sys", MagicMock(platform="win32", executable="python.exe"))
    return menu


def read_shortcut(path):
    """Its target, arguments and icon."""
    if sys.platform != "win32":
        return tuple(map(json.loads(path.read_text()).get, ("Path", "Arguments", "IconLocation")))
    import pythoncom
    from win32com.shell import shell

    link = pythoncom.CoCreateInstance(
        shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink
    )
    link.QueryInterface(pythoncom.IID_IPersistFile).Load(str(path))
    return link.GetPath(shell.SLGP_RAWPATH)[0], link.GetArguments(), link.GetIconLocation()[0]


@pytest.mark.parametrize(
    ("program", "frozen", "target", "arguments"),
    [
        ("python.exe", False, "pythonw.exe", "-P -m companion --fullscreen"),
        ("companion.exe", True, "Tabletop Companion.exe", "--fullscreen"),
    ],
)
def test_a_windows_shortcut_opens_no_console(monkeypatch, start_menu, program, frozen, target, arguments):
    # Wine 8 keeps a shortcut's target in the code page, so this name is within it.
    (folder := start_menu.with_name("Jeux de Zoé")).mkdir()
    monkeypatch.setattr("companion.cli.launcher.sys.executable", str(folder / program))
    monkeypatch.setattr("companion.cli.launcher.sys.frozen", frozen)
    (folder / target).touch()
    path = start_menu / "Tabletop Companion.lnk"
    assert launcher("--fullscreen") == (0, str(path))
    *command, icon = read_shortcut(path)
    assert command == [str(folder / target), arguments]
    with Image.open(icon) as picture:
        assert picture.format == "ICO"


def test_a_start_menu_that_cannot_be_written_is_named(start_menu):
    start_menu.rmdir()
    status, output = launcher()
    assert status == 2
    assert "Tabletop Companion.lnk: it can't be written" in output
