"""Each player's animal."""

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.match.roster import MARKS, Player
from companion.match.sqlite_journal import SqliteJournal
from companion.match.store import Store
from companion.match.view import MatchView
from companion.ui import theme
from companion.ui.widgets.icon import Icon


def mark_icon(player: Player, size: float = dp(34)) -> Widget:
    colour = theme.PLAYER_COLOURS[MARKS.index(player.mark) % len(theme.PLAYER_COLOURS)]
    return Icon(name=player.mark, color=colour, font_size=size, size_hint_x=None, width=size * 1.15)


def seat_icons(store: Store, match: MatchView) -> list[str]:
    """A seat that is nobody's keeps its shape."""
    seated: dict[int, Player] = {}
    if isinstance(match.journal, SqliteJournal):
        with store.roster() as roster:
            seated = roster.seated(match.journal.id)
    return [seated[seat].mark if seat in seated else shape for seat, shape in enumerate(theme.PLAYER_ICONS)]
