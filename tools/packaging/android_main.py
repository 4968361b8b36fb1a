"""The APK's `main.py`. Android sets none of the variables that the app goes by."""

import os

from android import mActivity
from jnius import autoclass

# Beside `files/app`, which each upgrade replaces.
os.environ["COMPANION_DATA"] = f"{mActivity.getFilesDir().getAbsolutePath()}/data"
os.environ["TMPDIR"] = mActivity.getCacheDir().getAbsolutePath()
os.environ["LANGUAGE"] = autoclass("java.util.Locale").getDefault().getLanguage()

from companion.ui.app import run

run()
