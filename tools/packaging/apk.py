"""Build the APK into `dist`.

    python3 tools/run.py apk [BUILDOZER'S ARGUMENTS]

python-for-android compiles only Kivy, NumPy, OpenCV and Pillow. The other dependencies are laid beside
the app's own code: its recipe for ReportLab is years too old, and it would pack this computer's binaries
of MarkupSafe.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import Distribution, distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools.packaging.icon import save_android_layers

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
BUILD = ROOT / "build" / "android"

RECIPES = {"kivy": "kivy", "numpy": "numpy", "opencv-python": "opencv", "pillow": "pillow"}
_WORK_UNCOMPILED = {"charset-normalizer", "markupsafe"}  # Each falls back on Python.


class NeedsRecipeError(Exception):
    pass


def pure_requirements() -> list[Requirement]:
    wanted = _requirements() + _requirements("android")
    return [requirement for requirement in wanted if requirement.name not in RECIPES]


def left_out(package: Distribution) -> list[Path]:
    """The files of an installed package that are no use on Android. Raises `NeedsRecipeError`."""
    name, files = canonicalize_name(package.name), [Path(file.locate()) for file in package.files or ()]
    if name in RECIPES:
        return files
    compiled = [file for file in files if {".so", ".pyd", ".dylib"} & set(file.suffixes)]
    if compiled and name not in _WORK_UNCOMPILED:
        raise NeedsRecipeError(f"{name} is not pure Python, so it needs a python-for-android recipe.")
    return compiled


def stage(app: Path) -> None:
    """Lay out everything that the APK holds of ours."""
    shutil.rmtree(app, ignore_errors=True)
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--no-compile",
    ]
    # So that pip picks a ReportLab that accepts Android's Pillow.
    pillow = next(pin for pin in _requirements("android-versions") if pin.name == "pillow")
    subprocess.run([*install, "--target", app, *map(str, [*pure_requirements(), pillow])], check=True)
    shutil.rmtree(app / "bin")
    for package in list(distributions(path=[str(app)])):
        for file in left_out(package):
            if file.resolve().is_relative_to(app.resolve()):
                file.unlink(missing_ok=True)
    for font in app.glob("reportlab/fonts/DarkGarden*"):
        font.unlink()  # It is under the GPL, and unused.
    subprocess.run([*install, "--target", app, "--no-deps", ROOT], check=True)
    shutil.rmtree(app / "bin")
    # An empty folder would be imported as a package, in place of the recipe's.
    for folder in sorted(app.glob("**/"), reverse=True):
        if not any(folder.iterdir()):
            folder.rmdir()
    shutil.copy(HERE / "android_main.py", app / "main.py")


def main(arguments: list[str]) -> int:
    if sys.platform == "win32":
        sys.exit("Buildozer needs Linux or macOS. On Windows, run this in WSL.")
    stage(BUILD / "app")
    save_android_layers(BUILD)
    # python-for-android would lay an old pip over the one that it upgraded last time (its issue 3339).
    for environment in BUILD.glob("buildozer/android/platform/build-*/build/venv"):
        shutil.rmtree(environment)
    # Buildozer looks for Cython on the path, and installs with --user unless it sees an active environment.
    scripts = Path(sys.executable).parent
    active = {"VIRTUAL_ENV": sys.prefix, "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}
    command = [str(scripts / "buildozer"), "android", *(arguments or ["debug"])]
    return subprocess.call(command, cwd=HERE, env=os.environ | active)


def _requirements(extra: str | None = None) -> list[Requirement]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return list(
        map(Requirement, project["optional-dependencies"][extra] if extra else project["dependencies"])
    )


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (NeedsRecipeError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
