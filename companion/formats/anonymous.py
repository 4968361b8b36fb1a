"""A match without what tells who played it, for sending to strangers."""

from dataclasses import replace
from typing import TypeVar

from companion.formats.record import replay
from companion.match.codec import encode
from companion.match.events import Adjusted, Edited, Event, Moved, PlayerJoined, Renamed
from companion.match.setup import default_names, name_key
from companion.match.view import MatchView

Kind = TypeVar("Kind", bound=Event)


def anonymous(match: MatchView) -> MatchView:
    """The same sheet, with numbered players, and without typed reasons, photos' names or the date."""
    numbered: dict[str, str] = {}

    def name(real: str) -> str:
        return numbered.setdefault(name_key(real), default_names(len(numbered) + 1)[-1])

    def cleaned(event: Kind) -> Kind:
        match event:
            case PlayerJoined() | Renamed():
                return replace(event, name=name(event.name))
            case Adjusted():
                return replace(event, reason="")
            case Moved():
                return replace(event, source="")
            case Edited():
                return replace(event, play=cleaned(event.play))
        return event

    setup = replace(match.first_setup, players=tuple(map(name, match.first_setup.players)))
    log = [encode(replace(logged, event=cleaned(logged.event))) for logged in match.log]
    return replay(encode(setup), log)
