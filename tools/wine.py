"""Run the project on Windows' own Python and wheels, under Wine, on x86-64 Linux.

    python3 tools/run.py wine                       the tests, the demos and the bundle
    python3 tools/run.py wine test [ARGUMENTS]      pytest
    python3 tools/run.py wine demo                  open the app, and play both demos
    python3 tools/run.py wine bundle                build the Windows bundle, open it and score the sample
    python3 tools/run.py wine python [ARGUMENTS]    python.exe

It needs Wine, Xvfb and micromamba. All that it makes is in `build/wine`.
"""

import fcntl
import hashlib
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "wine"
PYTHON = BUILD / "python"
PREFIX = BUILD / "prefix"  # Wine's drive C: and registry.

# Later Pythons call CopyFile2 and query WMI, and Wine 8 aborts in both.
_PYTHON_PACKAGE = "python=3.11"
_APT = "On Debian or Ubuntu, run: sudo apt-get install --no-install-recommends wine wine64 xvfb"
_PROGRAMS = {
    "wine": _APT,
    "wineserver": _APT,
    "Xvfb": _APT,
    "micromamba": "It fetches Windows' Python from conda-forge. See https://mamba.readthedocs.io",
}
_DLL_OVERRIDES = (
    "ucrtbase=n,b",  # Microsoft's C runtime before Wine's.
    "winedbg.exe=",  # A crash would wait in a dialog.
    "mscoree,mshtml=",  # Wine would offer to download .NET and a browser.
    "winemenubuilder.exe=",  # It would copy Start menu entries to the Linux desktop.
)


def steps(arguments: list[str]) -> list[list[str]]:
    """The command lines that python.exe is given."""
    match arguments:
        case []:
            return [*steps(["test"]), *steps(["demo"]), *steps(["bundle"])]
        case ["test", *options]:
            return [["-m", "pytest", *options]]
        case ["demo"]:
            return [
                ["-P", "tools/packaging/play_demo.py", *game] for game in ([], ["algorix"], ["hexaminos"])
            ]
        case ["bundle"]:
            folders = ["--distpath", "build/wine/dist", "--workpath", "build/wine/pyinstaller"]
            return [
                [
                    "-m",
                    "PyInstaller",
                    "--noconfirm",
                    "--log-level",
                    "WARN",
                    *folders,
                    "tools/packaging/bundle.spec",
                ],
                [
                    "-m",
                    "tools.packaging.check_bundle",
                    "build/wine/dist/tabletop-companion",
                    "build/wine/window.png",
                ],
            ]
        case ["python", *options]:
            return [options]
    sys.exit(__doc__)


def main(arguments: list[str]) -> int:
    commands = steps(arguments)
    if missing := [name for name in _PROGRAMS if not shutil.which(name)]:
        sys.exit("\n".join(f"{name} isn't on the PATH. {_PROGRAMS[name]}" for name in missing))
    BUILD.mkdir(parents=True, exist_ok=True)
    with (BUILD / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            sys.exit(f"Another Wine job is using {BUILD}.")
        with _virtual_screen() as display, _wine(display) as variables:
            _install(variables)
            _fill_wines_gaps()
            failed = [command for command in commands if _run_python(command, variables)]
    for command in failed:
        print("Failed under Wine: python", *command, file=sys.stderr)
    return 1 if failed else 0


def _install(variables: dict[str, str]) -> None:
    """Skipped once done, until the project's requirements change or its folder moves."""
    stamp = PYTHON / "installed"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {PYTHON}. This takes a few minutes, once.", file=sys.stderr, flush=True)
    if not stamp.exists():
        _fetch_python()
    install = [
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--no-warn-script-location",
        "--prefer-binary",
    ]
    for command in (["-m", "ensurepip"], ["-m", "pip", *install, "--editable", ".[test,bundle]"]):
        if _run_python(command, variables):
            sys.exit(
                "The installation failed, for the reason above. It needs a connection to the package index."
            )
    stamp.write_text(wanted)


def _fetch_python() -> None:
    shutil.rmtree(PYTHON, ignore_errors=True)
    create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(PYTHON), "--platform", "win-64"]
    subprocess.run([*create, "--override-channels", "-c", "conda-forge", _PYTHON_PACKAGE], check=True)
    # micromamba lays pip out as on Linux, and to Wine `lib` and `Lib` are one name.
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)


def _fill_wines_gaps() -> None:
    """Supply what Windows has and Wine 8 lacks."""
    # pyserial can't list ports without this function, though it calls it only to explain a failure.
    ports = PYTHON / "Lib" / "site-packages" / "serial" / "tools" / "list_ports_windows.py"
    lacking, stand_in = b"cfgmgr32.CM_MapCrToWin32Err", b"lambda _code, default: default"
    if lacking in (source := ports.read_bytes()):
        ports.write_bytes(source.replace(lacking, stand_in))
    # NumPy needs all of Microsoft's C runtime. In `system32`, the bundle finds it too.
    runtime = PREFIX / "drive_c" / "windows" / "system32" / "ucrtbase.dll"
    runtime.unlink()  # Wine's services may have it mapped, so it isn't written over.
    shutil.copy(PYTHON / runtime.name, runtime)


@contextmanager
def _virtual_screen() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp", "-noreset"]
    log = BUILD / "xvfb.log"
    with (
        log.open("w") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as server,
    ):
        try:
            assert server.stdout
            if not (number := server.stdout.readline().strip()):
                sys.exit(f"Xvfb didn't start. The reason is in {log}.")
            yield f":{number}"
        finally:
            server.terminate()


@contextmanager
def _wine(display: str) -> Iterator[dict[str, str]]:
    """Gives the environment variables. On the way out, it ends whatever still runs in this prefix."""
    (home := BUILD / "home").mkdir(exist_ok=True)
    variables = {
        name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "SDL_"))
    } | {
        "DISPLAY": display,
        "HOME": str(home),  # Wine links Documents and Desktop to it.
        "LC_ALL": "C.UTF-8",  # An English Windows with code page 1252, and any letter in a file's name.
        "PYTHONUNBUFFERED": "1",
        "WINEDEBUG": os.environ.get("WINEDEBUG", "-all"),
        "WINEDLLOVERRIDES": ";".join(_DLL_OVERRIDES),
        "WINEPATH": f"Z:{PYTHON};Z:{PYTHON}/Library/bin".replace("/", "\\"),
        "WINEPREFIX": str(PREFIX),
    }
    PREFIX.mkdir(exist_ok=True)
    try:
        # Started apart, Wine's services don't inherit python.exe's pipe and hold it open.
        with (BUILD / "wine.log").open("w") as log:
            for command in (["wineserver", "--persistent"], ["wine", "winecfg", "-v", "win10"]):
                subprocess.run(command, env=variables, stdout=log, stderr=log, check=True)
        yield variables
    finally:
        subprocess.run(["wineserver", "--kill"], env=variables, check=False)
        subprocess.run(["wineserver", "--wait"], env=variables, check=False)


def _run_python(arguments: list[str], variables: dict[str, str]) -> int:
    # Under Wine, python.exe starts only if all three of its standard streams are pipes.
    pipe = subprocess.PIPE
    command = ["wine", str(PYTHON / "python.exe"), *arguments]
    python = subprocess.Popen(
        command, cwd=ROOT, env=variables, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
    )
    assert python.stdin and python.stdout
    python.stdin.close()
    while chunk := os.read(python.stdout.fileno(), 65536):
        sys.stdout.buffer.write(chunk)
        sys.stdout.buffer.flush()
    return python.wait()


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that Wine and Xvfb are stopped too.
    try:
        sys.exit(main(sys.argv[1:]))
    except subprocess.CalledProcessError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
