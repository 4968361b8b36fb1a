"""Files that stand in for a camera: a video, a folder that is being filled, and one photo at a time."""

import time
from collections.abc import Callable
from pathlib import Path

from calibration.arrays import Image
from calibration.errors import PictureError, PictureFlaw
from calibration.pictures import load_picture, photos_in
from companion.inputs.sources.device import Device, Outage, SourceError
from companion.inputs.video import Video


class VideoFile(Device):
    """Plays at its own pace, and carries on from the same place when it is opened again."""

    has_sensor, rest = False, 0.05

    def __init__(self, path: Path, now: Callable[[], float] = time.monotonic) -> None:
        self._path, self._now = path, now
        self._video: Video | None = None
        self._frame: Image | None = None
        self._played = self._last_read = 0.0

    def open(self) -> None:
        self._video = self._video or Video(self._path)
        self._last_read = self._now()

    def read(self) -> Image | None:
        assert self._video
        before, self._last_read = self._last_read, self._now()
        self._played += self._last_read - before if self.rolling else 0
        if self._video.time < self._played:
            self._frame = self._video.frame_at(self._played)
        if self._frame is None:
            raise SourceError(Outage.ENDED)
        return self._frame

    def close(self) -> None:
        pass


class HeldPhoto(Device):
    """A still stream of whichever photo `path` names."""

    has_sensor, rest = False, 0.1

    def __init__(self, path: Path) -> None:
        self.path = path
        self._held: tuple[object, Image] | None = None

    def open(self) -> None:
        pass

    def read(self) -> Image:
        path = self.path
        try:
            status = path.stat()
        except OSError as error:
            raise PictureError(path, PictureFlaw.MISSING) from error
        version = (path, status.st_size, status.st_mtime_ns)
        if self._held is None or self._held[0] != version:
            self._held = version, load_picture(path)
        return self._held[1]

    def close(self) -> None:
        pass


class PhotoFolder(HeldPhoto):
    """The last photo, in natural order. While that is half written, the one before it is not passed off."""

    rest = 0.25

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._folder = folder

    def read(self) -> Image:
        self.path = photos_in(self._folder)[-1]
        return super().read()
