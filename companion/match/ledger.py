"""The fold of a whole log: the sheet as it stands, with what undo and redo would bring back."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.games.pieces import Layout
from companion.games.protocol import Game
from companion.match.amendments import rewrite
from companion.match.events import Adjusted, Amendment, Ended, LayoutReplaced, Passed, Play
from companion.match.fold import enter, position_of
from companion.match.refusal import Refusal, RefusedError
from companion.match.setup import Setup
from companion.match.sheet import Entry, Line, Result, State
from companion.match.squares import checked_readings, with_letters


@dataclass(frozen=True)
class Revision:
    """A new ending for the sheet, from the entry at `start` on."""

    start: int
    entries: tuple[Entry, ...]
    opening: State
    opening_picture: int | None
    state: State  # After the last entry.


class Ledger:
    """Works out a revision first and applies it second, so that it can be previewed or saved in between."""

    def __init__(self, game: Game, setup: Setup, layout: Layout) -> None:
        self._game = game
        self._setup = setup
        self._takes_over = {turn.move: turn.player for turn in setup.turns}
        self.opening = self._opening(LayoutReplaced(layout))
        self.opening_picture: int | None = None
        self.entries: list[Entry] = []

    @property
    def state(self) -> State:
        return self.entries[-1].after if self.entries else self.opening

    @property
    def next_player(self) -> int:
        return self._takes_over.get(self.state.moves + 1, self.state.player)

    def revise(self, event: Play | Amendment, picture: int | None, saved: Sequence[Result] = ()) -> Revision:
        opening, opening_picture = self.opening, self.opening_picture
        if isinstance(event, Play):
            start, lines = len(self.entries), [self._line(event, picture)]
        else:
            changes = rewrite(self.entries, event)
            start = min(changes.lines) if changes.opening is None else 0
            lines = [changes.lines.get(entry.index, entry.line) for entry in self.entries[start:]]
            saved = saved or [entry.result for entry in self.entries[: changes.untouched]]
            if changes.opening is not None:
                opening = self._opening(changes.opening)
            if isinstance(event, LayoutReplaced) and picture is not None:
                opening_picture = picture
        state = self.entries[start - 1].after if start else opening
        entries = []
        for offset, line in enumerate(lines):
            self._check(line)
            result = saved[offset] if offset < len(saved) else None
            entries.append(enter(self._game, start + offset, line, state, result))
            state = entries[-1].after
        return Revision(start, tuple(entries), opening, opening_picture, state)

    def apply(self, revision: Revision) -> Revision:
        """Returns the revision that would put things back."""
        start = revision.start
        back = Revision(start, tuple(self.entries[start:]), self.opening, self.opening_picture, self.state)
        self.entries[start:] = revision.entries
        self.opening, self.opening_picture = revision.opening, revision.opening_picture
        return back

    def _opening(self, table: LayoutReplaced) -> State:
        game, setup = self._game, self._setup
        layout = game.check_layout(table.layout)
        state = State(position_of(game, layout, setup.rules), (0,) * len(setup.players), setup.first)
        return with_letters(state, checked_readings(game, layout, table.unsure))

    def _line(self, play: Play, picture: int | None) -> Line:
        if self.state.over and not isinstance(play, Adjusted):
            raise RefusedError(Refusal.GAME_OVER)
        named = None if isinstance(play, Ended) else play.player
        return Line(play, self.next_player if named is None else named, picture=picture)

    def _check(self, line: Line) -> None:
        players, play = len(self._setup.players), line.play
        if not 0 <= line.player < players or (isinstance(play, Ended) and len(play.racks) > players):
            raise RefusedError(Refusal.NO_SUCH_PLAYER)
        if isinstance(play, Passed) and not 0 <= play.exchanged <= self._setup.rules.rack:
            raise RefusedError(Refusal.CANNOT_EXCHANGE)
