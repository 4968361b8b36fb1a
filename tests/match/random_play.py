"""Seeded games of ALGORIX with every kind of event in them."""

from contextlib import suppress
from random import Random

from companion.games.pieces import Tile
from companion.match.events import (
    Adjusted,
    Answered,
    Disputed,
    Edited,
    Ended,
    Moved,
    MovesJoined,
    MoveSplit,
    MovesSwapped,
    Outcome,
    Passed,
    PassRemoved,
    PlayerJoined,
    PlayerLeft,
    PositionTaken,
    Reassigned,
    Redone,
    Renamed,
    Reopened,
    Scored,
    TimedOut,
    TurnEnded,
    TurnInserted,
    Undone,
)
from companion.match.refusal import RefusedError
from tests.notation import RULEBOOK_MOVES, across, down

MOVES = (*RULEBOOK_MOVES, across("F8", "?+?=2"), across("K8", "?1"), down("J9", "+2=5"))


def random_event(match, random):
    move, entry = random.choice(MOVES), random.randrange(len(match.entries) + 1)
    if match.questions and random.random() < 0.3:
        index, question = random.choice(match.questions)
        return Answered(index, question, random.choice(question.choices))
    if random.random() < 0.03:
        return Ended(((Tile("4"),),))
    if random.random() < 0.2:
        player, name = random.randrange(3), random.choice(["Cy", "Di", "Ann"])
        return random.choice(
            [
                *(Reassigned(entry, player, random.random() < 0.5), TurnInserted(entry), Reopened(entry)),
                *(MoveSplit(entry, tuple(p.cell for p in move[:2])), MovesJoined(entry)),
                *(PassRemoved(entry), MovesSwapped(entry)),
                *(Renamed(player, name), PlayerJoined(name), PlayerLeft(player)),
            ]
        )
    return random.choice(
        [
            *[Moved(move)] * 6,
            *(Passed(2), Scored(7), TimedOut(), TurnEnded(), Adjusted(1, -2, "Élan"), PositionTaken(move)),
            *(Undone(), Undone(), Redone(), Edited(entry, Moved(move))),
            *[Disputed(entry, random.choice(list(Outcome)), random.choice([None, move]))] * 3,
        ]
    )


def play_at_random(match, seed, events=25):
    random = Random(seed)
    for _ in range(events):
        with suppress(RefusedError):
            match.record(random_event(match, random))
    return match


def sheet_of(match):
    return [(entry.line, entry.ruling, entry.result) for entry in match.entries], match.state
