# This workflow has never run. It has been checked only with actionlint.
#
# It tests and builds each change. For a tag such as v0.1.0, it attaches the wheel, the Windows bundle and the APK
# to that tag's release.
name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  PYTHON: "3.11" # The one that the bundle has been built with, under Wine.

jobs:
  test-linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    # Debian, because .ci/run installs its packages. Ubuntu's Chromium is a snap.
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          # These runners have only OpenGL 1.1. ANGLE draws with Direct3D instead.
          - { os: windows-2022, python: "3.11", gl: angle_sdl2 }
          - { os: windows-2022, python: "3.14", gl: angle_sdl2 }
          - { os: macos-15, python: "3.13", gl: sdl2 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Make the screen large enough for an upright window
        if: runner.os == 'Windows'
        shell: powershell
        run: Set-DisplayResolution -Width 1920 -Height 1080 -Force
      - run: python tools/run.py test
        env:
          KIVY_GL_BACKEND: ${{ matrix.gl }}

  wheel:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ env.PYTHON }}
      - run: python -m pip wheel --no-deps --wheel-dir dist .
      - name: Check that the tag is the project's version
        if: github.ref_type == 'tag'
        run: test -f "dist/tabletop_companion-${GITHUB_REF_NAME#v}-py3-none-any.whl"
      - uses: actions/upload-artifact@v4
        with:
          name: release-wheel
          path: dist/*.whl
          if-no-files-found: error

  bundle:
    runs-on: windows-2022
    timeout-minutes: 45
    env:
      KIVY_GL_BACKEND: angle_sdl2
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ env.PYTHON }}
      - run: python tools/run.py bundle
      - run: build/venv-bundle/Scripts/python.exe -m tools.packaging.check_bundle dist/tabletop-companion window.png
      - run: Compress-Archive dist/tabletop-companion dist/tabletop-companion-windows.zip
      - uses: actions/upload-artifact@v4
        with:
          name: release-bundle
          path: dist/*.zip
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: bundle-window
          path: window.png

  apk:
    # It compiles Python, NumPy and OpenCV, which is too slow for every change.
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ env.PYTHON }}
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - name: Install the build tools
        run: |
          sudo apt-get update
          sudo apt-get install --yes build-essential git zip unzip autoconf automake libtool libltdl-dev \
            pkg-config cmake zlib1g-dev libffi-dev libssl-dev
      # Android upgrades an app only if the key is the same, and uninstalling deletes the saved games. Without this
      # secret, which is a debug.keystore in base64, each build has a new key.
      - name: Restore the signing key
        env:
          KEYSTORE: ${{ secrets.ANDROID_DEBUG_KEYSTORE }}
        run: |
          if [ -n "$KEYSTORE" ]; then
            mkdir -p "$HOME/.android"
            base64 --decode <<<"$KEYSTORE" >"$HOME/.android/debug.keystore"
          else
            echo "::warning::ANDROID_DEBUG_KEYSTORE isn't set, so this APK can't upgrade an earlier one."
          fi
      - name: Build the APK
        env:
          APP_ANDROID_ACCEPT_SDK_LICENSE: "True" # Buildozer's android.accept_sdk_license.
        run: ANDROID_USER_HOME="$HOME/.android" python tools/run.py apk
      - uses: actions/upload-artifact@v4
        with:
          name: release-apk
          path: dist/*.apk
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test-linux, test, wheel, bundle, apk]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - name: Attach the files, making a draft release if the tag has none
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null ||
            gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
