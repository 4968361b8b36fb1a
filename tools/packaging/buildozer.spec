# `python3 tools/run.py apk` fills build/android, then runs buildozer in this folder.

[app]
title = Tabletop Companion
package.domain = org.tabletop
package.name = companion
version.filename = ../../pyproject.toml
version.regex = (?m)^version = "(.+)"

# All of it is packed, whatever its extension: the wheel's files, and the dependencies that are pure Python.
source.dir = ../../build/android/app

# Only what must be compiled. Kivy's recipe also brings in requests, for which python-for-android would pick an
# Android wheel of charset_normalizer and then fail to install it. 2.1.1 is pure Python, and the underscore matters.
# Pillow reads WebP only if libwebp is listed.
requirements = python3, kivy, numpy, opencv, pillow, libwebp, charset_normalizer==2.1.1
p4a.commit = v2026.05.09

icon.filename = ../../companion/ui/icon.png
icon.adaptive_foreground.filename = ../../build/android/foreground.png
icon.adaptive_background.filename = ../../build/android/background.png
presplash.filename = ../../build/android/foreground.png
android.presplash_color = #1D5A4F

orientation = all
android.manifest.orientation = fullUser
fullscreen = 1

# Files go through the system's picker, and Android asks for each USB device by itself. No socket can be opened
# without INTERNET, even one that only listens for phones on the local network.
android.permissions = android.permission.CAMERA, android.permission.INTERNET
# Since Android 11, an app sees the speech service only if it says that it will look for it.
android.extra_manifest_xml = queries.xml
android.archs = arm64-v8a
android.minapi = 24
android.api = 34
# pyserial imports it, and python-for-android would leave it out.
android.whitelist = lib-dynload/termios.so
# Games and photos stay on the device.
android.allow_backup = False
# Buildozer asks. It lets APP_ANDROID_ACCEPT_SDK_LICENSE answer only if the option is written here.
android.accept_sdk_license = False

[buildozer]
build_dir = ../../build/android/buildozer
bin_dir = ../../dist
log_level = 2
