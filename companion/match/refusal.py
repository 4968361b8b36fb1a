"""Why a match won't take an event. A refused event changes nothing."""

from enum import Enum, auto


class Refusal(Enum):
    GAME_OVER = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    NO_SUCH_ENTRY = auto()
    NO_SUCH_PLAYER = auto()
    NOT_A_MOVE = auto()
    NO_CORRECTION = auto()
    CANNOT_EXCHANGE = auto()


class RefusedError(ValueError):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.name.lower().replace("_", " "))
        self.refusal = refusal
