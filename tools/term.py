"""A club's term of self-played games, for the benchmarks and the screens' tour."""

import time
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from companion.games.pieces import Placement, Tile
from companion.match.clock import ClockKind, TimeControl
from companion.match.events import (
    ClockResumed,
    Counted,
    Ended,
    HintGiven,
    Moved,
    Refereeing,
    RefereeingChosen,
)
from companion.match.journal import MemoryJournal, Origin, Picture
from companion.match.match import Match
from companion.match.setup import Setup
from companion.match.store import Store

_TERM = 84 * 24 * 3600  # Seconds.

Moves = Sequence[Sequence[Placement]]


def play_a_term(
    store: Store, rng: Random, tables: Sequence[tuple[str, ...]], games: Sequence[Moves], photo: bytes = b""
) -> None:
    """A game of ALGORIX for each of the `tables`, the last one today. Each move has any `photo`."""
    with store.transaction():
        for number, players in enumerate(tables, 1):
            match = _played(rng, players, rng.choice(games), Picture(photo) if photo else None)
            origin = Origin(rng.randbytes(16).hex(), time.time() - _TERM * (1 - number / len(tables)))
            photos = ((e.number, Picture(photo)) for e in match.log if e.has_picture)
            store.copy_in(match, origin, photos)


def _played(rng: Random, players: tuple[str, ...], moves: Moves, photo: Picture | None) -> Match:
    """By learners, who sometimes lay a wrong digit, miscount or want a hint."""
    seconds = 0.0
    setup = Setup("algorix", players, rng.randrange(len(players)), clock=TimeControl(ClockKind.STOPWATCH))
    match = Match(setup, MemoryJournal(), lambda: seconds)
    match.record(RefereeingChosen(Refereeing.LEARNING))
    match.record(ClockResumed())
    for move in moves[: rng.randint(len(moves) * 3 // 4, len(moves))]:
        if rng.random() < 0.1:
            match.record(HintGiven(match.player, 2))
        if rng.random() < 0.15:
            seconds += rng.uniform(20, 90)
            match.record(Moved(_with_a_wrong_digit(move)), photo)
            if match.entries[-1].on_table:
                break
        seconds += rng.uniform(20, 90)
        match.record(Moved(tuple(move)), photo)
        match.record(Counted(match.entries[-1].score + (rng.random() < 0.2)))
    match.record(Ended())
    return match


def _with_a_wrong_digit(move: Sequence[Placement]) -> tuple[Placement, ...]:
    for at, placement in enumerate(move):
        if isinstance(tile := placement.piece, Tile) and tile.face and tile.face.isdigit():
            wrong = replace(placement, piece=replace(tile, face=str(int(tile.face) % 9 + 1)))
            return (*move[:at], wrong, *move[at + 1 :])
    return tuple(move)
