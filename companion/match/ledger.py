"""The fold of a whole log: the sheet as it stands, with what undo and redo would bring back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.games.interface import Game
from companion.games.pieces import Layout
from companion.match.amendments import Rewrite, rewrite
from companion.match.events import (
    Adjusted,
    Amendment,
    Ended,
    LayoutReplaced,
    Passed,
    Play,
    PlayerJoined,
    PlayerLeft,
)
from companion.match.fold import enter, position_of
from companion.match.refusal import Refusal, RefusedError
from companion.match.repairs import checked_name
from companion.match.setup import MOST_PLAYERS, Setup, name_key
from companion.match.sheet import Entry, Line, Result, State
from companion.match.unsure_squares import as_readings, checked_readings, with_letters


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
        self.opening = self._opening(LayoutReplaced(layout), setup.players)
        self.opening_picture: int | None = None
        self.entries: list[Entry] = []

    @property
    def state(self) -> State:
        return self.entries[-1].after if self.entries else self.opening

    @property
    def next_player(self) -> int:
        return self._takes_over.get(self.state.moves + 1, self.state.player)

    def revise(
        self,
        event: Play | Amendment,
        number: int | None = None,
        has_picture: bool = False,
        saved: Sequence[Result] = (),
    ) -> Revision:
        """`number` is the event's in the log."""
        opening, opening_picture = self.opening, self.opening_picture
        picture, added = number if has_picture else None, []
        if isinstance(event, Play):
            names, player = self._seating(event)
            added.append(Line(event, player, picture=picture, logged=number))
            changes = Rewrite(untouched=len(self.entries), names=None if names == opening.names else names)
        else:
            changes = rewrite(self.entries, opening.names, event)
        start = min(changes.lines, default=len(self.entries))
        if changes.opening or changes.names:
            table = changes.opening or LayoutReplaced(opening.position.layout, as_readings(opening.squares))
            start, opening = 0, self._opening(table, changes.names or opening.names)
            saved = saved or [
                _seated(e.result, len(opening.names)) for e in self.entries[: changes.untouched]
            ]
        if isinstance(event, LayoutReplaced) and has_picture:
            opening_picture = picture
        parts = (changes.lines.get(entry.index, entry.line) for entry in self.entries[start:])
        lines = [line for part in parts for line in (part if isinstance(part, tuple) else (part,))] + added
        state = self.entries[start - 1].after if start else opening
        entries = []
        for offset, line in enumerate(lines):
            self._check(line, len(state.names))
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

    def _opening(self, table: LayoutReplaced, names: tuple[str, ...]) -> State:
        game, setup = self._game, self._setup
        layout = game.check_layout(table.layout)
        position, latecomers = position_of(game, layout, setup.rules), range(len(setup.players), len(names))
        state = State(position, (0,) * len(names), setup.first, names=names, away=frozenset(latecomers))
        return with_letters(state, checked_readings(game, layout, table.unsure))

    def _seating(self, play: Play) -> tuple[tuple[str, ...], int]:
        """The players' names once a play is recorded, and whose play it is."""
        state, names = self.state, self.state.names
        if state.over and not isinstance(play, Adjusted):
            raise RefusedError(Refusal.GAME_OVER)
        if isinstance(play, PlayerJoined):
            name = checked_name(play.name, (names[player] for player in state.present))
            if name_key(name) in (keys := list(map(name_key, names))):
                return names, keys.index(name_key(name))
            if len(names) == MOST_PLAYERS:
                raise RefusedError(Refusal.NO_FREE_SEAT)
            return (*names, name), len(names)
        if isinstance(play, PlayerLeft) and (play.player in state.away or len(state.present) == 1):
            raise RefusedError(Refusal.NO_SUCH_PLAYER if play.player in state.away else Refusal.LAST_PLAYER)
        return names, self.next_player if isinstance(play, Ended) or play.player is None else play.player

    def _check(self, line: Line, players: int) -> None:
        play = line.play
        if not 0 <= line.player < players or (isinstance(play, Ended) and len(play.racks) > players):
            raise RefusedError(Refusal.NO_SUCH_PLAYER)
        if isinstance(play, Passed) and not 0 <= play.exchanged <= self._game.rack_size(self._setup.rules):
            raise RefusedError(Refusal.CANNOT_EXCHANGE)


def _seated(result: Result, players: int) -> Result:
    """With no points for a latecomer."""
    return replace(result, points=result.points + (0,) * (players - len(result.points)))
