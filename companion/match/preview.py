"""What an edit or a dispute's outcome would do, to show before the players choose."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.games.pieces import Placement
from companion.games.ruling import Verdict
from companion.match.ledger import Revision
from companion.match.sheet import Entry, Standing, State


@dataclass(frozen=True)
class Preview:
    state: State
    entries: tuple[Entry, ...]  # From the first that changes.
    newly_illegal: tuple[Entry, ...]  # After a take-back, these are the moves that rested on it.
    to_remove: tuple[Placement, ...]  # Tiles that the players would have to lift off the table.

    @property
    def totals(self) -> tuple[int, ...]:
        return self.state.totals


def preview_of(revision: Revision, entries: Sequence[Entry], state: State) -> Preview:
    newly_illegal = tuple(
        new
        for old, new in zip(entries[revision.start :], revision.entries, strict=False)
        if (old.verdict, new.verdict, new.standing) == (Verdict.LEGAL, Verdict.ILLEGAL, Standing.AS_RULED)
    )
    remaining = revision.state.position.tiles
    to_remove = tuple(p for p in state.position.tiles.placements if p.cell not in remaining)
    return Preview(revision.state, revision.entries, newly_illegal, to_remove)
