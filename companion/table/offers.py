"""Which repairs are worth offering after a turn that ended by itself."""

from companion.games.ruling import Verdict
from companion.match.events import Moved
from companion.match.match import Match
from companion.match.sheet import Entry


def may_be_continued(match: Match, laid: int) -> bool:
    """Whether the `laid` tiles on the table could belong to the last move."""
    last = _last_moves(match, 1)
    return bool(last) and len(last[0].placements) + laid <= match.game.most_tiles(match.setup.rules)


def may_be_joined(match: Match) -> bool:
    """Whether the last two moves would be legal as one."""
    moves = _last_moves(match, 2)
    tiles = [p for entry in moves if isinstance(entry.play, Moved) for p in entry.play.placements]
    if not moves or len(tiles) > match.game.most_tiles(match.setup.rules):
        return False
    return match.game.rule(moves[0].before.position, tiles).verdict is Verdict.LEGAL


def _last_moves(match: Match, count: int) -> list[Entry]:
    moves = [entry for entry in match.entries[-count:] if isinstance(entry.play, Moved) and entry.on_table]
    return moves if len(moves) == count else []
