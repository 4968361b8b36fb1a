# For PyInstaller: `python tools/run.py bundle` makes a folder that runs without Python, for the system it runs on.

import sys
from importlib import import_module
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from companion.ui import APP_ID, ICON, TITLE

ROOT = Path(SPECPATH).parents[1]
PACKAGES = ("companion", "calibration", "firmware_bridge")

# Kivy keeps SDL and OpenGL's libraries outside its own package on Windows.
KIVY_DEPS = ("sdl2", "glew", "angle") if sys.platform == "win32" else ()
libraries = [Path(folder) for name in KIVY_DEPS for folder in import_module(f"kivy_deps.{name}").dep_bins]

analysis = Analysis(
    [str(ROOT / "companion" / "__main__.py")],
    pathex=[str(ROOT)],
    binaries=[(str(library), ".") for folder in libraries for library in folder.glob("*.dll")],
    datas=[
        *(file for package in PACKAGES for file in collect_data_files(package)),
        *collect_data_files("reportlab", includes=["fonts/Vera*.ttf", "fonts/*vera-license*"]),
        *collect_data_files("fonticon_mdi7"),
        *copy_metadata(APP_ID),
    ],
    # Commands and pyserial's addresses are imported by name, and KV files import modules too.
    # The icons' package is only looked up, for its font.
    hiddenimports=[
        name for package in (*PACKAGES, "serial.urlhandler", "fonticon_mdi7") for name in collect_submodules(package)
    ],
    # The tests install pillow_heif, whose wheel holds an encoder under the GPL.
    excludes=["tkinter", "pillow_heif"],
)
archive = PYZ(analysis.pure)

# A Windows program has a console or it hasn't, so the commands and the app are one each.
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=str(ICON), upx=False)
    for name, console in (("companion", True), (TITLE, False))
]
COLLECT(*programs, analysis.binaries, analysis.datas, name=APP_ID, upx=False)
