"""Where the camera sits and which one it is. It is remembered from game to game."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from companion.inputs.sources.address import Address
from companion.inputs.sources.capture import Stream
from companion.inputs.sources.device import Device
from companion.inputs.sources.feed import Feed
from companion.inputs.sources.file_devices import PhotoFolder, VideoFile
from companion.match.store import Store
from companion.ui.shell import Shell

_SETTING = "ui.camera"


class Mount(StrEnum):
    LIFTED = "lifted"
    OVERHEAD = "overhead"
    PROPPED = "propped"


class Source(StrEnum):
    CAMERA = "camera"
    STREAM = "stream"
    VIDEO = "video"
    FOLDER = "folder"


@dataclass(frozen=True)
class CameraChoice:
    mount: Mount
    source: Source
    where: str = field(repr=False)  # A camera's number, a path, or an address with its password.
    mirrored: bool = False

    @classmethod
    def recall(cls, store: Store) -> "CameraChoice | None":
        return store.recall(_SETTING, cls)

    def remember(self, store: Store) -> None:
        store.remember(_SETTING, self)

    def feed(self, shell: Shell) -> Feed:
        return Feed(self._device(shell), shell.now, self.mirrored)

    def _device(self, shell: Shell) -> Device:
        match self.source:
            case Source.CAMERA:
                shell.devices.ask_for_camera()
                return shell.devices.camera(int(self.where))
            case Source.STREAM:
                return Stream(Address(self.where))
            case Source.VIDEO:
                return VideoFile(Path(self.where))
            case Source.FOLDER:
                return PhotoFolder(Path(self.where))
