"""Set-ups and logged events as JSON values, for the store and for exports.

The names of the event classes and of their fields are the format. A new field needs a default, and any
other change needs a new `RECORD_VERSION`.
"""

from typing import Any, TypeVar

from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter
from cattrs.strategies import configure_tagged_union

from companion.match.events import Event, Play

RECORD_VERSION = 1

Kind = TypeVar("Kind")

_converter = make_converter(omit_if_default=True)
configure_tagged_union(Play, _converter, tag_name="type")
configure_tagged_union(Event, _converter, tag_name="type")
# A set-up is written in full, so that a later change of a default can't change an old game.
_in_full = make_converter()


def encode(value: object, *, in_full: bool = False) -> Any:
    return (_in_full if in_full else _converter).unstructure(value)


def decode(data: Any, kind: type[Kind]) -> Kind:
    """Raises `ValueError` if the data is not of this kind."""
    try:
        return _converter.structure(data, kind)
    except (BaseValidationError, AttributeError, LookupError, TypeError) as error:
        raise ValueError(f"not a {kind.__name__}") from error
