"""One match as the server's threads have it: a snapshot to draw, and a way to the referee's thread."""

from dataclasses import dataclass

from companion.formats.notices import Notice
from companion.inputs.calls import CallQueue
from companion.inputs.phone import PhoneInput, PhoneStatus
from companion.match.events import Note
from companion.match.view import MatchView
from companion.referee.referee import Referee
from companion.referee.state import TableState
from companion.web.visitors import Visitors


@dataclass(frozen=True, eq=False)
class TableSnapshot:
    version: int  # It rises with every change that a page may show.
    revision: int  # It rises with every change to the sheet. A command made on an older one is refused.
    match: MatchView
    state: TableState
    phone: PhoneStatus | None  # Unless phones only watch.
    warnings: tuple[Notice, ...]
    has_tiles: bool
    has_scores: bool


class SharedTable:
    """`snapshot`, `visitors` and `calls` are for any thread, and all else for the referee's."""

    def __init__(self, referee: Referee, calls: CallQueue, visitors: Visitors) -> None:
        self.referee, self.calls, self.visitors = referee, calls, visitors
        self.phone: PhoneInput | None = None
        self.has_tiles = self.has_scores = True
        self._published: object = None
        self.snapshot = self._take_snapshot(0)

    @property
    def revision(self) -> int:
        return sum(not isinstance(logged.event, Note) for logged in self.referee.match.log)

    def publish(self) -> None:
        """Call it after each command, and several times a second."""
        try:
            if self.phone:
                self.phone.tick()
        finally:
            state, status = self.referee.state, self.phone and self.phone.status
            shown = len(self.referee.match.log), state.paused, status, self.has_tiles, self.has_scores
            if shown != self._published:
                self._published, self.snapshot = shown, self._take_snapshot(self.snapshot.version + 1)

    def _take_snapshot(self, version: int) -> TableSnapshot:
        phone = self.phone
        return TableSnapshot(
            version,
            self.revision,
            self.referee.match.snapshot(),
            self.referee.state,
            phone.status if phone else None,
            phone.warnings if phone else (),
            self.has_tiles,
            self.has_scores,
        )
