"""What every source of pictures offers."""

from abc import ABC, abstractmethod
from enum import Enum, auto

from calibration.arrays import Image


class Outage(Enum):
    OPENING = auto()
    UNREACHABLE = auto()
    NEEDS_PASSWORD = auto()
    WRONG_PATH_OR_PASSWORD = auto()
    WEB_PAGE = auto()
    STALLED = auto()
    FROZEN = auto()
    ENDED = auto()
    BROKEN = auto()  # By an error that nobody foresaw. It is in the log.


class SourceError(Exception):
    """It never holds an address, which might hold a password."""

    def __init__(self, outage: Outage) -> None:
        super().__init__(outage.name.lower())
        self.outage = outage


class Device(ABC):
    """Used by one thread at a time. `open` and `read` raise `SourceError`, or `PictureError` for a file."""

    has_sensor = True  # Its noise makes every frame differ from the last, unless it has frozen.
    rest = 0.0  # Seconds between reads, for a device that doesn't wait for its next frame by itself.
    patience = 5.0  # Seconds without a new picture. A compressed still scene can repeat itself for a few.
    retry = 1.0  # Seconds before it is opened again.
    rolling = False  # The game is being watched. Until then, a recording waits where it is.

    @abstractmethod
    def open(self) -> None: ...

    @abstractmethod
    def read(self) -> Image | None:
        """The next frame, or `None` if there is none yet."""

    @abstractmethod
    def close(self) -> None:
        """It follows every `open`, even one that failed."""

    def interrupt(self) -> None:  # noqa: B027  Few devices need it.
        """Called on the thread that stops the feed, for what can't wait for `close`."""
