"""One reading of a recorded game. Another is made if the first shows that it began on a wrong guess."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from calibration.profile import Profile
from companion.errors import InputError
from companion.formats.notices import Notice
from companion.games.ruling import Verdict
from companion.inputs.annotation import annotated_jpeg
from companion.inputs.camera import Camera
from companion.match.events import Moved, PositionTaken
from companion.referee.commands import Command
from companion.referee.referee import Referee
from companion.referee.state import RecordedObservation
from companion.words.language import _


@dataclass(frozen=True)
class Job:
    new_referee: Callable[[], Referee]  # Of a new match, each time.
    profile: Profile | None = None
    progress: Callable[[int, int], None] = lambda _done, _total: None
    annotate: bool = False


class Attempt(ABC):
    def __init__(self, job: Job, mirrored: bool | None) -> None:
        """With `mirrored` unknown, pictures are read as they are until they show that they need flipping."""
        self.job, self.mirrored, self.referee = job, bool(mirrored), job.new_referee()
        self._mirroring_is_known = mirrored is not None
        self.camera = Camera(self.referee.match.game, job.profile, mirrored=self.mirrored)
        self.needs_flipping = False
        self.warnings: list[Notice] = []
        self.error: InputError | None = None  # A move may have been lost.
        self.pictures: dict[str, tuple[str, bytes]] = {}  # By source: an annotated copy's name and JPEG.
        self._annotated: tuple[RecordedObservation, ...] = ()

    @property
    def sources_used(self) -> set[str]:
        return {entry.play.source for entry in self.referee.match.entries if isinstance(entry.play, Moved)}

    @property
    def legal_moves(self) -> int:
        return sum(entry.verdict is Verdict.LEGAL for entry in self.referee.match.entries)

    @property
    def began_mid_play(self) -> bool:
        return any(isinstance(entry.play, PositionTaken) for entry in self.referee.match.entries[:1])

    def note_mirroring(self, reads_backwards: bool) -> None:
        self.needs_flipping |= reads_backwards and not self._mirroring_is_known

    @abstractmethod
    def picture_name(self, recorded: RecordedObservation) -> str:
        """For its annotated copy. Empty if it has none."""

    def send(self, command: Command) -> None:
        try:
            self.referee.send(command)
        finally:
            if self.job.annotate:
                self._annotate(self.referee.state.recorded)

    def warn_of_start(self) -> None:
        first = self.referee.state.first_picture
        if first and self.mirrored:
            self.warnings.insert(0, Notice(first.source, _("the pictures are mirrored, and were flipped")))
        if first and self.began_mid_play:
            self.warnings.insert(
                0, Notice(first.source, _("the game is under way in it, and those tiles score nothing"))
            )

    def _annotate(self, latest: tuple[RecordedObservation, ...]) -> None:
        match, earlier, self._annotated = self.referee.match, self._annotated, latest
        for recorded in latest:
            seen = recorded.observation
            if recorded not in earlier and seen.evidence and (name := self.picture_name(recorded)):
                self.pictures[seen.source] = name, annotated_jpeg(recorded, match)


Kind = TypeVar("Kind", bound=Attempt)


def read_either_way(read: Callable[[bool | None], Kind]) -> Kind:
    """Flipped if the digits read backwards, unless the game then makes less sense."""
    if not (attempt := read(None)).needs_flipping:
        return attempt
    flipped = read(True)
    if 2 * flipped.legal_moves > len(flipped.referee.match.entries):
        return flipped
    return max(read(False), flipped, key=lambda each: (each.error is None, each.legal_moves))
