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


@pytest.mark.parametrize(
    ("program", "frozen", "target", "arguments"),
    [
        ("python.exe", False, "pythonw.exe", "-P -m companion --fullscreen"),
        ("companion.exe", True, "Tabletop Companion.exe", "--fullscreen"),
    ],
)
def test_a_windows_shortcut_opens_no_console(monkeypatch, tmp_path, program, frozen, target, arguments):
    client = MagicMock()
    windows = client.Dispatch.return_value
    windows.SpecialFolders = {"Programs": str(tmp_path)}.get
    monkeypatch.setitem(sys.modules, "win32com.client", client)
    fake = MagicMock(platform="win32", executable=str(tmp_path / program), frozen=frozen)
    monkeypatch.setattr("companion.cli.launcher.sys", fake)
    assert launcher("--fullscreen") == (0, str(tmp_path / "Tabletop Companion.lnk"))
    shortcut = windows.CreateShortcut.return_value
    assert (shortcut.TargetPath, shortcut.Arguments) == (str(tmp_path / target), arguments)
    with Image.open(shortcut.IconLocation) as icon:
        assert icon.format == "ICO"
    shortcut.Save.assert_called_once()
