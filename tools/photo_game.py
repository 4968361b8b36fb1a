"""A match that is refereed from one picture a turn, as the benchmarks and the tests play it."""

from pathlib import Path

from calibration.arrays import Image
from calibration.profile import Profile
from companion.inputs.camera import Camera
from companion.match.match import Match
from companion.match.sheet import Entry
from companion.observation import Observation
from companion.referee.commands import Photo
from companion.referee.referee import Referee


class PhotoGame:
    def __init__(self, match: Match, profile: Profile | None = None) -> None:
        self.referee, self.camera = Referee(match), Camera(match.game, profile)

    def see(self, photo: Path | Image) -> Observation:
        state = self.referee.state
        return (
            self.camera.see_file(photo, state) if isinstance(photo, Path) else self.camera.see(photo, state)
        )

    def take(self, photo: Path | Image) -> Entry | None:
        """The last line that it added to the sheet. A spoilt photo is recorded too, with its question."""
        count = len(self.referee.match.entries)
        self.referee.send(Photo(self.see(photo), one_move=True, anyway=True))
        return next(reversed(self.referee.match.entries[count:]), None)

    def learn(self) -> None:
        self.camera.learn(self.referee.state)
