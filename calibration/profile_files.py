"""A profile as a JSON file: read as editors leave it or refused with the cause, and never half written."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from cattrs import BaseValidationError, transform_error
from cattrs.gen import make_dict_structure_fn, override
from cattrs.preconf.json import make_converter

from calibration.atomic_write import whole_file
from calibration.errors import ProfileError, ProfileFlaw

MOST_BYTES = 10_000_000

Kept = TypeVar("Kept")

_converter = make_converter()


@_converter.register_structure_hook
def _truth(value: Any, _kind: Any) -> bool:
    """Left to `bool`, "false" in quotes would be true."""
    return {"true": True, "false": False}[str(value).strip().lower()]


@_converter.register_structure_hook
def _whole(value: Any, _kind: Any) -> int:
    """Left to `int`, 14.5 would be 14."""
    if not float(value).is_integer():
        raise ValueError("not a whole number")
    return int(float(value))


@_converter.register_structure_hook
def _word(value: Any, _kind: Any) -> str:
    """Case and spacing matter only in a name."""
    return "".join(str(value).split()).lower()


def _name(value: Any, _kind: Any) -> str:
    if not isinstance(value, str):
        raise TypeError("not text")
    return value.strip()


@_converter.register_structure_hook_factory(lambda kind: "name" in getattr(kind, "__dataclass_fields__", ()))
def _named(kind: Any) -> Callable[[Any, Any], Any]:
    return make_dict_structure_fn(kind, _converter, name=override(struct_hook=_name))


class FieldError(ValueError):
    """A profile's values don't fit together."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(cause)
        self.field = field


@dataclass(frozen=True)
class ProfileFormat(Generic[Kept]):
    kind: type[Kept]
    name: str
    version: int

    def load(self, path: Path) -> Kept:
        """Raises `ProfileError` or `OSError`."""
        fields = _object_in(path)
        if _word(fields.get("format"), str) != self.name:
            raise ProfileError(path, ProfileFlaw.FOREIGN)
        try:
            version = _whole(fields.get("version"), int)
        except (ArithmeticError, TypeError, ValueError) as error:
            raise ProfileError(path, ProfileFlaw.WRONG_VALUE, "version") from error
        if version > self.version:
            raise ProfileError(path, ProfileFlaw.NEWER)
        try:
            return _converter.structure(fields, self.kind)
        except BaseValidationError as error:
            raise ProfileError(path, ProfileFlaw.WRONG_VALUE, _place_of(error)) from error

    def save(self, profile: Kept, path: Path) -> None:
        fields = {"format": self.name, "version": self.version, **_converter.unstructure(profile)}
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as file:
            file.write(json.dumps(fields, indent=1).encode())


def _object_in(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise ProfileError(path, ProfileFlaw.TOO_LARGE)
    if not data.strip():
        raise ProfileError(path, ProfileFlaw.EMPTY)
    try:
        fields = json.loads(data, object_hook=lambda found: {_word(k, str): v for k, v in found.items()})
    except json.JSONDecodeError as error:
        raise ProfileError(path, ProfileFlaw.NOT_JSON, str(error.lineno)) from error
    except (RecursionError, ValueError) as error:
        raise ProfileError(path, ProfileFlaw.FOREIGN) from error
    if not isinstance(fields, dict):
        raise ProfileError(path, ProfileFlaw.FOREIGN)
    return fields


def _place_of(error: BaseValidationError) -> str:
    """Such as `corners.points[2]`."""
    if isinstance(first := error.exceptions[0], FieldError):
        return first.field
    return transform_error(error)[0].rpartition("@ $")[2].removeprefix(".")
