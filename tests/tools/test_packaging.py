"""What can be known of the Android package without building it."""

import ast
import os
import runpy
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from configparser import ConfigParser
from importlib.metadata import distribution, packages_distributions
from threading import current_thread, main_thread
from types import SimpleNamespace
from unittest.mock import MagicMock
from xml.etree import ElementTree

import pytest
from packaging.requirements import Requirement

from calibration.file_types import PHOTO_SUFFIXES
from companion.match.store import data_folder
from companion.words.language import system_language
from tools.packaging import apk
from tools.packaging.apk import HERE, RECIPES, NeedsRecipeError, left_out, pure_requirements

PACKAGES = ("companion", "calibration", "firmware_bridge")


def with_their_own(requirements):
    for requirement in requirements:
        if requirement.name not in RECIPES and (not requirement.marker or requirement.marker.evaluate()):
            yield (package := distribution(requirement.name))
            yield from with_their_own(map(Requirement, package.requires or ()))


def test_every_dependency_is_pure_python_or_has_a_recipe():
    unused = {package.name.lower(): left_out(package) for package in with_their_own(pure_requirements())}
    assert {"reportlab", "usbserial4a", "attrs", "arabic-reshaper", "werkzeug", "waitress", "ifaddr"} <= set(
        unused
    )
    assert unused["fonticon-materialdesignicons7"] == []
    assert [file.name.split(".")[0] for file in unused["markupsafe"]] == ["_speedups"]
    (spec := ConfigParser()).read(HERE / "buildozer.spec")
    assert set(RECIPES.values()) <= set(spec["app"]["requirements"].split(", "))


def test_pillow_is_built_to_read_the_webp_photos_that_are_offered():
    # python-for-android 2026.5.9, recipes/Pillow/__init__.py: `libwebp` is only in `opt_depends`.
    (spec := ConfigParser()).read(HERE / "buildozer.spec")
    assert ".webp" in PHOTO_SUFFIXES
    assert "libwebp" in spec["app"]["requirements"].split(", ")


def test_a_second_build_starts_with_a_fresh_pip_and_keeps_what_was_compiled(monkeypatch, tmp_path):
    (spec := ConfigParser()).read(HERE / "buildozer.spec")
    build_dir = tmp_path / (HERE / spec["buildozer"]["build_dir"]).resolve().relative_to(apk.BUILD.resolve())
    # Buildozer 1.6.0, targets/android.py, gives python-for-android this folder.
    build = build_dir / "android/platform" / f"build-{spec['app']['android.archs']}" / "build"

    def buildozer(*_arguments, **_options):
        # python-for-android 2026.5.9, build.py, `run_pymodules_install`: it makes `venv` over what is there,
        # and an old pip laid over an upgraded one can't be imported (its issues 3339 and 3364).
        if (build / "venv").exists():
            return 1
        for folder in ("venv/lib/pip", "other_builds/opencv"):
            (build / folder).mkdir(parents=True, exist_ok=True)
        return 0

    monkeypatch.setattr(apk, "BUILD", tmp_path)
    monkeypatch.setattr(apk, "stage", lambda _app: None)
    monkeypatch.setattr(
        apk, "sys", SimpleNamespace(platform="linux", executable=sys.executable, prefix=sys.prefix)
    )
    monkeypatch.setattr(subprocess, "call", buildozer)
    assert apk.main([]) == 0
    (compiled := build / "other_builds/opencv/cv2.so").touch()
    assert apk.main([]) == 0
    assert compiled.exists()


def test_the_manifest_asks_to_see_the_speech_service():
    (spec := ConfigParser()).read(HERE / "buildozer.spec")
    extra = (HERE / spec["app"]["android.extra_manifest_xml"]).read_text("utf-8")
    manifest = ElementTree.fromstring(f'<manifest xmlns:android="android">{extra}</manifest>')
    assert manifest.find("queries/intent/action").get("{android}name") == "android.intent.action.TTS_SERVICE"


def test_every_package_that_the_product_imports_is_a_dependency():
    imported = set()
    for package in PACKAGES:
        for file in (apk.ROOT / package).rglob("*.py"):
            for node in ast.walk(ast.parse(file.read_bytes())):
                if isinstance(node, ast.Import):
                    imported |= {alias.name.partition(".")[0] for alias in node.names}
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    imported.add(node.module.partition(".")[0])
    shipped = {package.name for package in with_their_own(pure_requirements())}
    shipped |= {distribution(name).name for name in RECIPES}
    provided = {module for module, names in packages_distributions().items() if shipped & set(names)}
    # Each of these is imported only on the platform that brings it, or if it is installed.
    optional = {"android", "jnius", "pillow_heif", "pythoncom", "win32com"}
    assert {"flask", "segno", "cv2"} <= imported
    assert imported - provided - optional - set(PACKAGES) - sys.stdlib_module_names == set()


def test_a_compiled_dependency_with_no_recipe_stops_the_build():
    with pytest.raises(NeedsRecipeError, match="pillow-heif"):
        left_out(distribution("pillow-heif"))


class Java:
    """pyjnius, reflect.py: `autoclass` remembers each class, and otherwise calls JNI's FindClass.

    Android's "JNI tips": on a thread that Java didn't start, FindClass sees only the system's classes.
    """

    def __init__(self):
        self.found = {"java.util.Locale": MagicMock()}

    def autoclass(self, name):
        if name not in self.found and name.startswith("org.kivy.") and current_thread() is not main_thread():
            raise LookupError(f"ClassNotFoundException: {name}")
        return self.found.setdefault(name, MagicMock())


@pytest.fixture
def start_on_android(monkeypatch, tmp_path):
    """Runs the APK's `main.py`, with a function in the place of the app."""
    activity, java = MagicMock(), Java()
    activity.getFilesDir().getAbsolutePath.return_value = str(tmp_path / "files")
    activity.getCacheDir().getAbsolutePath.return_value = str(tmp_path)
    java.autoclass("java.util.Locale").getDefault().getLanguage.return_value = "fr"
    java.autoclass("org.kivy.android.PythonActivity")  # As importing `android` does.
    monkeypatch.setitem(sys.modules, "android", SimpleNamespace(mActivity=activity))
    monkeypatch.setitem(sys.modules, "jnius", java)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(tempfile, "tempdir", None)

    def start(app):
        monkeypatch.setattr("companion.ui.app.run", app)
        runpy.run_path(str(HERE / "android_main.py"))

    return start


def test_the_entry_point_takes_its_folders_and_language_from_android(start_on_android, tmp_path):
    seen = []
    start_on_android(lambda: seen.extend((data_folder(), tempfile.gettempdir(), system_language())))
    assert seen == [tmp_path / "files/data", str(tmp_path), "fr"]


def test_the_worker_thread_can_look_for_the_c_library_as_ifaddr_does(start_on_android):
    def find_library():
        # python-for-android 2026.5.9, android/_ctypes_library_finder.py, which replaces `ctypes.util`'s.
        for name in ("PythonActivity", "PythonService"):
            sys.modules["jnius"].autoclass(f"org.kivy.android.{name}")

    with ThreadPoolExecutor(1) as worker:
        start_on_android(lambda: worker.submit(find_library).result())
