"""Where a match writes its events before it acts on them."""

import re
from dataclasses import dataclass
from typing import Protocol

from companion.games.pieces import Cell
from companion.match.clock import Times
from companion.match.events import Event
from companion.match.sheet import Result, State

_YEAR_2900 = 29e9  # Windows has no date after 3000.


@dataclass(frozen=True)
class Outline:
    cell: Cell
    corners: tuple[tuple[float, float], ...]  # In pixels.


@dataclass(frozen=True)
class Picture:
    """A photo cropped to the play area, and where the cells worth pointing at lie in it."""

    jpeg: bytes
    outlines: tuple[Outline, ...] = ()


@dataclass(frozen=True)
class Logged:
    """An event and what came of it."""

    number: int  # From 0, without gaps.
    event: Event
    results: tuple[Result, ...]  # Of the lines that it added or had ruled on again.
    times_before: Times
    times: Times
    has_picture: bool = False


@dataclass(frozen=True)
class Origin:
    """What tells a match from every other, in any history."""

    key: str
    started: float  # Seconds since 1970.

    def __post_init__(self) -> None:
        if not (re.fullmatch(r"[\w-]{1,64}", self.key, re.ASCII) and 0 <= self.started < _YEAR_2900):
            raise ValueError("not a key and a date")


class Journal(Protocol):
    def append(self, logged: Logged, picture: Picture | None, state: State) -> None:
        """Keep all of it or, by raising, none. `state` is the match's once the event is applied."""

    def picture(self, number: int) -> Picture | None:
        """The picture that came with an event."""


class MemoryJournal:
    """For a match that stays out of the history, such as the demo. It keeps only the photos."""

    def __init__(self) -> None:
        self._pictures: dict[int, Picture | None] = {}

    def append(self, logged: Logged, picture: Picture | None, state: State) -> None:
        self._pictures[logged.number] = picture

    def picture(self, number: int) -> Picture | None:
        return self._pictures.get(number)
