"""This system's cameras, serial ports, network, clipboard and files. Their libraries load when wanted."""

import os
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from string import ascii_uppercase
from typing import TYPE_CHECKING

import click
from kivy.utils import platform

if TYPE_CHECKING:
    from companion.inputs.grid import Port, SensorGrid
    from companion.inputs.sources.device import Device
    from companion.ui.documents import Documents

# OpenCV can't list cameras, and Linux gives each webcam two numbers.
_CAMERAS_TRIED = 8


class Devices:
    documents: "Documents | None" = None  # Where the system's own picker is the only way to files.
    has_other_sources = True  # Streams, videos and folders of photos.

    @property
    def may_use_camera(self) -> bool:
        """As far as the system tells."""
        return True

    @property
    def has_screen_keyboard(self) -> bool:
        from kivy.core.window import Window

        return platform == "android" or bool(Window.docked_vkeyboard)

    def pasted(self) -> str:
        from kivy.core.clipboard import Clipboard

        return str(Clipboard.paste() or "")

    def open_file(self, path: Path) -> None:
        """In the system's own program for it. Raises `OSError`, as does `show_in_folder`."""
        if click.launch(str(path.absolute())):
            raise OSError

    def show_in_folder(self, path: Path) -> None:
        # Not with `locate`: Windows' Explorer then reports a failure, even when it has worked.
        self.open_file(path.parent)

    def drives(self) -> list[Path]:
        """On Windows, where no folder holds them all. It may wait on the network."""
        roots = (f"{letter}:\\" for letter in ascii_uppercase if platform == "win")
        return list(map(Path, filter(os.path.isdir, roots)))

    def ask_for_camera(self) -> None:
        """For a tap, and never from `shown`. The answer comes later, and isn't announced."""

    def camera_numbers(self) -> range:
        """Those at which there may be a camera."""
        return range(_CAMERAS_TRIED)

    def camera(self, number: int) -> "Device":
        from companion.inputs.sources.capture import Webcam

        return Webcam(number)

    def network_addresses(self) -> list[str]:
        """Those at which phones may reach this device, the likeliest first."""
        from companion.web.addresses import local_addresses

        return local_addresses()

    def ports(self) -> "list[Port]":
        from companion.inputs.grid import list_ports

        return list_ports()

    def grid(self, port: str, now: Callable[[], float]) -> "SensorGrid":
        from companion.inputs.grid import SensorGrid

        return SensorGrid(port, now)


class AndroidDevices(Devices):
    has_other_sources = False  # OpenCV has no FFmpeg there, and no folder can be watched.

    def __init__(self) -> None:
        from companion.ui.documents import Documents

        self.documents = Documents()
        # It looks up the app's own Java classes, which Android finds only from this thread.
        import_module("usb4a.usb")

    @property
    def may_use_camera(self) -> bool:
        from android.permissions import Permission, check_permission

        return bool(check_permission(Permission.CAMERA))

    def ask_for_camera(self) -> None:
        from android.permissions import Permission, request_permissions

        if not self.may_use_camera:
            request_permissions([Permission.CAMERA])

    def camera_numbers(self) -> range:
        from kivy.core.camera import Camera

        return range(Camera.get_camera_count())

    def camera(self, number: int) -> "Device":
        from kivy.core.camera import Camera

        from companion.ui.camera.android import AndroidCamera

        return AndroidCamera(Camera, number)


def system_devices() -> Devices:
    return AndroidDevices() if platform == "android" else Devices()
