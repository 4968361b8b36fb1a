"""Kivy's camera, for Android, where OpenCV reaches none. It has not been tried on a device."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from kivy.clock import Clock

from calibration.arrays import Image
from companion.inputs.sources.device import Device, Outage, SourceError
from companion.inputs.sources.frames import from_nv21

_SIZE = (1280, 720)  # Android refuses a size that the camera lacks, and nearly all have this one.


class AndroidCamera(Device):
    """Kivy's camera owns a texture, so it is opened and released on the screen's thread."""

    rest = 1 / 15

    def __init__(self, kivy_camera: Callable[..., Any], number: int) -> None:
        self._make = partial(kivy_camera, index=number, resolution=_SIZE)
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
        return from_nv21(data, _SIZE) if data else None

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
                self._camera = self._make()
            except Exception as error:
                opened.set_exception(error)
            else:
                opened.set_result(None)
