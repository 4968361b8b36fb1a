"""Kivy's camera, for Android, where OpenCV reaches none. It has not been tried on a device."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import numpy as np
from android import mActivity
from jnius import autoclass
from kivy.clock import Clock

from calibration.arrays import Image
from companion.inputs.sources.device import Device, Outage, SourceError
from companion.inputs.sources.frames import from_nv21

_Camera = autoclass("android.hardware.Camera")
_CameraInfo = autoclass("android.hardware.Camera$CameraInfo")

_WANTED_PIXELS = 1280 * 720
_FACING_FRONT = 1


class AndroidCamera(Device):
    """Kivy's camera owns a texture, so it is opened and released on the screen's thread."""

    rest = 1 / 15

    def __init__(self, kivy_camera: Callable[..., Any], number: int) -> None:
        self._kivy_camera, self._number = kivy_camera, number
        self._camera: Any = None

    def open(self) -> None:
        opened: Future[None] = Future()
        Clock.schedule_once(lambda _elapsed: self._open_on_screen(opened))
        try:
            opened.result(self.patience)
        except Exception as error:  # Java's have no class that can be imported away from Android.
            opened.cancel()
            raise SourceError(Outage.UNREACHABLE) from error

    def read(self) -> Image | None:
        # Kivy's own `read_frame` calls `numpy.fromstring`, which NumPy 2.3 refuses.
        camera = self._camera
        data = camera.grab_frame() if camera else None
        if not data:
            return None
        # A tablet that lies flat turns its screen at a knock, and the table must not turn with it.
        if not self.rolling:
            self._follow_display()
        return np.ascontiguousarray(np.rot90(from_nv21(data, self._size), -self._quarters))

    def close(self) -> None:
        Clock.schedule_once(lambda _elapsed: self.interrupt())

    def interrupt(self) -> None:
        """At once, since Kivy's clock stands still while the app is paused."""
        camera, self._camera = self._camera, None
        if camera:
            camera._release_camera()  # `stop` would keep it from every other app.

    def _open_on_screen(self, opened: Future[None]) -> None:
        if opened.set_running_or_notify_cancel():
            try:
                self._size = self._nearest_size()
                self._info, self._display = _CameraInfo(), mActivity.getWindowManager().getDefaultDisplay()
                _Camera.getCameraInfo(self._number, self._info)
                self._follow_display()
                self._camera = self._kivy_camera(index=self._number, resolution=self._size)
            except Exception as error:
                opened.set_exception(error)
            else:
                opened.set_result(None)

    def _nearest_size(self) -> tuple[int, int]:
        """Android refuses a size that the camera lacks."""
        camera = _Camera.open(self._number)
        try:
            offered = camera.getParameters().getSupportedPreviewSizes().toArray()
        finally:
            camera.release()
        best = min(offered, key=lambda size: abs(size.width * size.height - _WANTED_PIXELS))
        return best.width, best.height

    def _follow_display(self) -> None:
        """Frames keep the sensor's orientation. These clockwise quarter turns set them upright."""
        sense = 1 if self._info.facing == _FACING_FRONT else -1
        self._quarters = self._info.orientation // 90 + sense * self._display.getRotation()
