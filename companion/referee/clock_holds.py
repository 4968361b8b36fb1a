"""Stops the clocks for the referee's own reasons, and starts them again unless the players paused them."""

from companion.match.events import ClockPaused, ClockResumed
from companion.match.match import Match


class ClockHolds:
    def __init__(self, match: Match) -> None:
        self.off_screen = self.for_photo = self.typing = False
        self.stopped = False  # By this, and not by the players.
        self._match = match

    def apply(self, turn_is_ending: bool, at: float | None = None) -> None:
        match = self._match
        if turn_is_ending or self.off_screen or self.for_photo or self.typing:
            if match.clock.running:
                match.record(ClockPaused(), at=at)
                self.stopped = True
        elif self.stopped:
            if not match.state.over:
                match.record(ClockResumed())
            self.stopped = False
