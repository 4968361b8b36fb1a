"""This system's cameras and serial ports. OpenCV and pyserial are loaded only once one is wanted."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from kivy.utils import platform

if TYPE_CHECKING:
    from companion.table.grid import Port, SensorGrid
    from companion.table.sources.device import Device

# OpenCV can't list cameras, and Linux gives each webcam two numbers.
_CAMERAS_TRIED = 8


class Devices:
    def camera_numbers(self) -> range:
        """Those at which there may be a camera."""
        return range(_CAMERAS_TRIED)

    def camera(self, number: int) -> "Device":
        from companion.table.sources.capture import Webcam

        return Webcam(number)

    def ports(self) -> "list[Port]":
        from companion.table.grid import list_ports

        return list_ports()

    def grid(self, port: str, now: Callable[[], float]) -> "SensorGrid":
        from companion.table.grid import SensorGrid

        return SensorGrid(port, now)


class AndroidDevices(Devices):
    _asked = False

    def camera_numbers(self) -> range:
        from android import permissions  # type: ignore[import-not-found]
        from kivy.core.camera import Camera

        # Asking pauses and resumes the app, which looks for cameras again.
        if not self._asked and not permissions.check_permission(permissions.Permission.CAMERA):
            self._asked = True
            permissions.request_permissions([permissions.Permission.CAMERA])
        return range(Camera.get_camera_count())

    def camera(self, number: int) -> "Device":
        from kivy.core.camera import Camera

        from companion.ui.camera.android import AndroidCamera

        return AndroidCamera(Camera, number)


def system_devices() -> Devices:
    return AndroidDevices() if platform == "android" else Devices()
