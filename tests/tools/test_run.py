"""`tools/run.py`, with the real pip and a package index that is a folder."""

import os
import subprocess
import sys
import tarfile
from zipfile import ZipFile

import pytest

from tools import run

_PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
_BACKEND = """
import os, shutil

def build_editable(folder, config_settings=None, metadata_directory=None):
    return os.path.basename(shutil.copy("game-1-py3-none-any.whl", folder))
"""

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the Wine job runs on Linux")


def write_wheel(folder, name, version, platform="any", requires=""):
    with ZipFile(folder / f"{name}-{version}-py3-none-{platform}.whl", "w") as wheel:
        about = f"{name}-{version}.dist-info"
        wheel.writestr(f"{name}.py", f"print({version})")
        wheel.writestr(
            f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{requires}"
        )
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{about}/RECORD", "")


def test_an_older_wheel_is_taken_rather_than_compiling_the_newest_release(monkeypatch, tmp_path, capfd):
    # As opencv-python on PyPI, seen from macOS 13 or 14: the newest has source, and wheels for macOS 15.
    (index := tmp_path / "index").mkdir()
    write_wheel(index, "vision", 4)
    write_wheel(index, "vision", 5, platform="macosx_99_0_arm64")
    (setup := tmp_path / "setup.py").write_text("raise SystemExit('There is no compiler.')")
    with tarfile.open(index / "vision-5.tar.gz", "w:gz") as source:
        source.add(setup, "vision-5/setup.py")
    (project := tmp_path / "project").mkdir()
    (project / "pyproject.toml").write_text(_PROJECT)
    (project / "backend.py").write_text(_BACKEND)
    write_wheel(project, "game", 1, requires="Requires-Dist: vision\n")
    monkeypatch.setattr(run, "ROOT", project)
    settings = {"NO_INDEX": "1", "FIND_LINKS": index.as_uri(), "CONFIG_FILE": os.devnull}
    for name, value in settings.items():
        monkeypatch.setenv(f"PIP_{name}", value)
    assert run.Environment(tmp_path / "venv").run("vision") == 0
    assert capfd.readouterr().out.strip() == "4"


def wine_job(programs, *arguments):
    command = [sys.executable, run.__file__, "wine", *arguments]
    return subprocess.run(command, env=os.environ | {"PATH": str(programs)}, capture_output=True, text=True)


@on_linux
def test_the_wine_job_names_each_missing_program_and_its_remedy(tmp_path):
    for name in ("wine", "wineserver"):
        (tmp_path / name).touch(0o755)
    job = wine_job(tmp_path, "test")
    screen, python = job.stderr.splitlines()
    assert job.returncode == 1
    assert screen.startswith("Xvfb isn't on the PATH.") and "apt-get install" in screen
    assert python.startswith("micromamba isn't on the PATH.")


@on_linux
def test_an_unknown_wine_job_is_answered_with_the_known_ones(tmp_path):
    job = wine_job(tmp_path, "tests")
    assert job.returncode == 1
    assert "run.py wine test [ARGUMENTS]" in job.stderr
