"""Whether a table allows hints."""

from companion.match.events import Refereeing
from companion.match.journal import MemoryJournal
from companion.match.store import Store
from companion.match.view import MatchView


def allow_hints(store: Store, match: MatchView) -> None:
    store.set_setting(_key(store, match), "yes")


def copy_permission(store: Store, source: MatchView, match: MatchView) -> None:
    store.set_setting(_key(store, match), store.setting(_key(store, source)))


def hints_allowed(store: Store, match: MatchView) -> bool:
    """To the player to move. A learner always has them."""
    if isinstance(match.journal, MemoryJournal):
        return False
    return match.refereeing(match.player) is Refereeing.LEARNING or bool(store.setting(_key(store, match)))


def _key(store: Store, match: MatchView) -> str:
    return f"ui.hints.{store.id_of(match)}"
