"""How a saved game is described in a list, without opening it."""

from companion.games.registry import GAMES
from companion.match.store import Store, Summary
from companion.ui.language import _
from companion.ui.preferences import CLOCK_ONLY, input_key
from companion.words.summaries import totals_text


def title_of(store: Store, summary: Summary) -> str:
    if _is_a_clock(store, summary):
        return _("Clock only")
    return GAMES[summary.game].title if summary.game in GAMES else summary.game


def players_of(store: Store, summary: Summary) -> str:
    return (
        ", ".join(summary.players)
        if _is_a_clock(store, summary)
        else totals_text(summary.players, summary.totals)
    )


def _is_a_clock(store: Store, summary: Summary) -> bool:
    return not any(summary.totals) and store.setting(input_key(summary.id)) == CLOCK_ONLY
