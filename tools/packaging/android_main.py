"""The APK's `main.py`. Android sets none of the variables that the app goes by."""

import os

from android import mActivity
from jnius import autoclass

# Beside `files/app`, which each upgrade replaces.
os.environ["COMPANION_DATA"] = f"{mActivity.getFilesDir().getAbsolutePath()}/data"
os.environ["TMPDIR"] = mActivity.getCacheDir().getAbsolutePath()
os.environ["LANGUAGE"] = autoclass("java.util.Locale").getDefault().getLanguage()

# The worker thread imports ifaddr, whose search for the C library needs this class. Only the main thread can
# find an app's own classes, and pyjnius remembers them.
autoclass("org.kivy.android.PythonService")

from companion.ui.app import run  # noqa: E402

run()
