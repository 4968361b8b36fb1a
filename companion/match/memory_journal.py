"""A journal for a match that stays out of the history, such as the demo. It keeps only the photos."""

from companion.match.journal import Logged, Picture
from companion.match.sheet import State


class MemoryJournal:
    def __init__(self) -> None:
        self._pictures: dict[int, Picture | None] = {}

    def append(self, logged: Logged, picture: Picture | None, state: State) -> None:
        self._pictures[logged.number] = picture

    def picture(self, number: int) -> Picture | None:
        return self._pictures.get(number)
