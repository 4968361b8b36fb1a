"""Set-ups and logged events as JSON values, for the store and for exports.

The names of the event classes and of their fields are the format. A new field needs a default, so that
older records still decode, and any change that an older release would misread needs a new `RECORD_VERSION`.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter
from cattrs.strategies import configure_tagged_union

from companion.games.questions import Doubt
from companion.match.events import Answered, Edited, Event, LayoutReplaced, Moved, Play, PositionTaken

RECORD_VERSION = 2  # The newest that can be read.
_BOARD_DOUBTS = (Doubt.SQUARE_COLOUR, Doubt.BOARD_EXTENT)

Kind = TypeVar("Kind")

_converter = make_converter(omit_if_default=True)
configure_tagged_union(Play, _converter, tag_name="type")
configure_tagged_union(Event, _converter, tag_name="type")
# A set-up is written in full, so that a later change of a default can't change an old game.
_in_full = make_converter()


def version_needed(events: Iterable[Event]) -> int:
    """The oldest version that holds these events, so that an older release opens every game that it can."""
    return 2 if any(map(_doubts_the_board, events)) else 1


def encode(value: object, *, in_full: bool = False) -> Any:
    return (_in_full if in_full else _converter).unstructure(value)


def decode(data: Any, kind: type[Kind]) -> Kind:
    """Raises `ValueError` if the data is not of this kind."""
    try:
        return _converter.structure(data, kind)
    except (BaseValidationError, AttributeError, LookupError, TypeError) as error:
        raise ValueError(f"not a {kind.__name__}") from error


def _doubts_the_board(event: Event) -> bool:
    match event:
        case LayoutReplaced(unsure=[_, *_]) | Moved(squares=[_, *_]):
            return True
        case Moved(questions=questions) | PositionTaken(questions=questions):
            return any(question.doubt in _BOARD_DOUBTS for question in questions)
        case Answered(question=question):
            return question.doubt in _BOARD_DOUBTS
        case Edited(play=play):
            return _doubts_the_board(play)
    return False
