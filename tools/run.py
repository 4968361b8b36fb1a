"""Run the companion, or its tests, from a checkout. The first run installs what it needs in `.venv`.

    python3 tools/run.py [ARGUMENTS]                 the same as `companion [ARGUMENTS]`
    python3 tools/run.py test [ARGUMENTS]            pytest
    python3 tools/run.py test-android [ARGUMENTS]    pytest, with the Kivy, OpenCV and Pillow that Android has
    python3 tools/run.py lint                        ruff, mypy and import-linter
    python3 tools/run.py apk [ARGUMENTS]             build the Android package, in `dist`
    python3 tools/run.py bundle                      build a folder that runs without Python, in `dist`
    python3 tools/run.py wine [ARGUMENTS]            the tests, demos and Windows bundle, under Wine

It needs nothing but Python, and never installs into the system.
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
USUAL = ROOT / ".venv"
BUILD = ROOT / "build"  # Each job with versions or tools of its own has an environment here.

LINTERS = (("ruff", "check", "."), ("ruff", "format", "--check", "."), ("mypy",), ("lint-imports",))


def say(text: str) -> None:
    # Standard output is the command's own: with --json it must hold nothing else.
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


class Environment:
    def __init__(self, folder: Path, *extras: str) -> None:
        """The install is skipped once done, until the project's requirements change or its folder moves."""
        self._folder = folder
        self.scripts = folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.scripts / ("python.exe" if os.name == "nt" else "python")
        wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
        stamps = [folder / f"installed-{name}" for name in ("companion", *extras)]
        if not (self.python.exists() and all(s.exists() and s.read_text() == wanted for s in stamps)):
            self._install(f".[{','.join(extras)}]" if extras else ".")
            for stamp in stamps:
                stamp.write_text(wanted)

    def run(self, module: str, *arguments: str | Path) -> int:
        return subprocess.call([self.python, "-m", module, *arguments], cwd=ROOT)

    def test(self, arguments: list[str]) -> int:
        if sys.platform == "linux" and not succeeds(self.python, "-c", "import cv2"):
            sys.exit(
                "OpenCV can't load its system libraries. On Debian or Ubuntu, run: "
                "sudo apt-get install libgl1 libegl1 libgl1-mesa-dri libglib2.0-0 libmtdev1"
            )
        return self.run("pytest", *arguments)

    def _install(self, project: str) -> None:
        say(f"Installing into {self._folder}. This takes a minute or two, once.")
        # The newest OpenCV has no wheel for older versions of macOS, where pip would try to compile it.
        options = ["--quiet", "--disable-pip-version-check", "--prefer-binary"]
        command = [*self._pip(), "install", *options, "--editable", project]
        if subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode:
            sys.exit(
                "The installation failed, for the reason above. It needs a connection to the package index."
            )

    def _pip(self) -> list[str | Path]:
        """A pip that installs into the environment, which is made first if need be."""
        if not succeeds(self.python, "-c", ""):
            venv.create(self._folder, clear=True, symlinks=os.name != "nt")
        if succeeds(self.python, "-m", "pip", "--version") or succeeds(self.python, "-m", "ensurepip"):
            return [self.python, "-m", "pip"]
        # Debian leaves out ensurepip. A pip that won't touch the system will still fill an environment.
        if find_spec("pip"):
            return [sys.executable, "-m", "pip", "--python", self.python]
        sys.exit("This Python has no pip. On Debian or Ubuntu, run: sudo apt-get install python3-venv")


def main(arguments: list[str]) -> int:
    if not (3, 11) <= sys.version_info[:2] <= (3, 14):
        sys.exit(f"The companion needs Python 3.11 to 3.14, and this is {sys.version.split()[0]}.")
    match arguments:
        case ["test", *options]:
            return Environment(USUAL, "test").test(options)
        case ["test-android", *options]:
            if sys.version_info[:2] == (3, 14):
                sys.exit("Android's versions have no wheels for Python 3.14. Run this with 3.11 to 3.13.")
            return Environment(BUILD / "venv-android", "test", "android-versions").test(options)
        case ["lint"]:
            scripts = Environment(USUAL, "test", "lint").scripts
            return max(
                abs(subprocess.call([scripts / tool, *options], cwd=ROOT)) for tool, *options in LINTERS
            )
        case ["apk", *options]:
            return Environment(BUILD / "venv-apk", "apk").run("tools.packaging.apk", *options)
        case ["bundle"]:
            spec = ROOT / "tools" / "packaging" / "bundle.spec"
            return Environment(BUILD / "venv-bundle", "bundle").run("PyInstaller", "--noconfirm", spec)
        case ["wine", *options]:
            if sys.platform != "linux":
                sys.exit("The Wine job needs Linux.")
            return subprocess.call([sys.executable, "-m", "tools.wine", *options], cwd=ROOT)
    return subprocess.call([Environment(USUAL).python, "-P", "-m", "companion", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
