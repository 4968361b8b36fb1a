"""Run the companion, or its tests, from a checkout. The first run installs what it needs in `.venv`.

    python3 tools/run.py [ARGUMENTS]         the same as `companion [ARGUMENTS]`
    python3 tools/run.py test [ARGUMENTS]    pytest
    python3 tools/run.py lint                ruff, mypy and import-linter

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
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")

LINTERS = (("ruff", "check", "."), ("ruff", "format", "--check", "."), ("mypy",), ("lint-imports",))


def say(text: str) -> None:
    # Standard output is the command's own: with --json it must hold nothing else.
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def pip() -> list[str | Path]:
    """A pip that installs into the environment, which is made first if need be."""
    if not succeeds(PYTHON, "-c", ""):
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt")
    if succeeds(PYTHON, "-m", "pip", "--version") or succeeds(PYTHON, "-m", "ensurepip"):
        return [PYTHON, "-m", "pip"]
    # Debian leaves out ensurepip. A system pip that won't touch the system will still fill an environment.
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "--python", PYTHON]
    sys.exit("This Python has no pip. On Debian or Ubuntu, run: sudo apt-get install python3-venv")


def install(extras: tuple[str, ...]) -> None:
    """Skipped once done, until the project's requirements change or its folder moves."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamps = [ENVIRONMENT / f"installed-{name}" for name in ("companion", *extras)]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    say(f"Installing into {ENVIRONMENT}. This takes a minute or two, once.")
    project = f".[{','.join(extras)}]" if extras else "."
    command = [*pip(), "install", "--quiet", "--disable-pip-version-check", "--editable", project]
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode:
        sys.exit("The installation failed, for the reason above. It needs a connection to the package index.")
    for stamp in stamps:
        stamp.write_text(wanted)


def check_system_libraries() -> None:
    if sys.platform == "linux" and not succeeds(PYTHON, "-c", "import cv2"):
        sys.exit(
            "OpenCV can't load its system libraries. On Debian or Ubuntu, run: "
            "sudo apt-get install libgl1 libegl1 libgl1-mesa-dri libglib2.0-0 libmtdev1"
        )


def main(arguments: list[str]) -> int:
    if not (3, 11) <= sys.version_info[:2] <= (3, 14):
        sys.exit(f"The companion needs Python 3.11 to 3.14, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install(("test",))
        check_system_libraries()
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    if arguments == ["lint"]:
        install(("test", "lint"))
        return max(abs(subprocess.call([SCRIPTS / tool, *options], cwd=ROOT)) for tool, *options in LINTERS)
    install(())
    return subprocess.call([PYTHON, "-P", "-m", "companion", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
