"""A match as a JSON file of moves, with each move's ruling. It is valid input too."""

from collections.abc import Iterator
from dataclasses import replace

from companion.formats import FORMAT_VERSION
from companion.formats.bulk import in_bulk
from companion.formats.house_rules import write_rules
from companion.formats.tiles import write_cell, write_layout, write_piece, write_placement
from companion.formats.values import Json
from companion.games.pieces import UNKNOWN_SIDE, Cell, Colour, Piece, Placement, Surface, Tile
from companion.games.questions import Question
from companion.games.ruling import Equation, Ruling, Verdict
from companion.match.events import Moved, TurnPlay
from companion.match.sheet import Entry, Standing
from companion.match.view import MatchView
from companion.words import entry_text, explain, question_text


@in_bulk()
def write_match(match: MatchView) -> Json:
    game, names = match.game, match.setup.players
    entries = [entry for entry in match.entries if entry.standing is not Standing.REWOUND]
    known = _known_pieces(match)
    start = tuple(Placement(p.cell, known.get(p.cell, p.piece)) for p in match.layout.start)
    sheet = {
        "format": FORMAT_VERSION,
        "game": game.name,
        "rules": write_rules(match.setup.rules, game),
        **write_layout(replace(match.layout, start=start), game),
        "players": list(names),
        "moves": [_move(entry, match, known) for entry in _moves_and_passes(entries)],
        "totals": dict(zip(names, match.totals, strict=True)),
    }
    adjustments = [
        {"player": name, "points": points, "reason": entry_text(entry)}
        for entry in entries
        if not isinstance(entry.play, TurnPlay)
        for name, points in zip(names, entry.result.points, strict=True)
        if points
    ]
    extras: Json = {"adjustments": adjustments, "rank": match.solo_rank}
    return sheet | {key: value for key, value in extras.items() if value}


def write_output(match: MatchView) -> Json:
    """As `write_match`, with the whole log if the moves alone would be scored otherwise."""
    sheet = write_match(match)
    if all(
        isinstance(e.play, Moved) and e.standing is Standing.AS_RULED and not e.disagrees
        for e in match.entries
    ):
        return sheet
    # It takes longer to import than a game takes to score.
    from companion.formats.record import write_record

    return sheet | {"record": write_record(match, sheet)}


def write_equation(equation: Equation) -> Json:
    return {
        "text": equation.text,
        "cells": [write_cell(cell, Surface.SQUARES) for cell in equation.cells],
        "fault": equation.breach.fault.value if equation.breach else None,
        "true_backwards": equation.true_backwards,
    }


def _moves_and_passes(entries: list[Entry]) -> Iterator[Entry]:
    """The end of a turn of several moves is neither. The next move's player shows it."""
    last = None
    for entry in (entry for entry in entries if isinstance(entry.play, TurnPlay)):
        if not (last and entry.ends_turn_of(last)):
            yield entry
        last = entry


def _known_pieces(match: MatchView) -> dict[Cell, Piece]:
    """The table as later moves have shown it to be. Open jokers get faces that fit all moves together."""
    pieces = dict(match.position.tiles)
    for group in match.position.meanings:
        pieces |= {
            cell: Tile(face, Colour.JOKER) for cell, face in zip(group.cells, group.options[0], strict=True)
        }
    return pieces


def _move(entry: Entry, match: MatchView, known: dict[Cell, Piece]) -> Json:
    surface, play = match.game.surface, entry.play
    taken_back = entry.standing is Standing.TAKEN_BACK and entry.verdict is Verdict.LEGAL
    ruling = Ruling() if entry.ruling is None or taken_back else entry.ruling
    placements = ruling.placements
    if entry.on_table:
        placements = tuple(_as_known(placement, known) for placement in placements)
    explanation = explain(ruling, surface)
    move = {
        "player": match.setup.players[entry.player],
        "verdict": ((None if taken_back else entry.verdict) or Verdict.PASS).value,
        "faults": [fault.value for fault in ruling.faults],
        "score": entry.score,
        "questions": [write_question(question, surface) for question in entry.questions],
        "source": entry.source,
        "tiles": [write_placement(placement, surface) for placement in placements],
        "equations": list(map(write_equation, ruling.equations)),
        "reasons": [line.strip() for line in explanation.lines],
        "warnings": list(explanation.warnings),
        "advice": [advice.value for advice in play.advice] if isinstance(play, Moved) else [],
    }
    return move if entry.standing is Standing.AS_RULED else move | {"standing": entry.standing.value}


def _as_known(placement: Placement, known: dict[Cell, Piece]) -> Placement:
    piece = placement.piece
    is_open = piece.face is None if isinstance(piece, Tile) else UNKNOWN_SIDE in piece.sides
    return Placement(placement.cell, known.get(placement.cell, piece)) if is_open else placement


def write_question(question: Question, surface: Surface) -> Json:
    """One item of `questions`, worded in the current language."""
    return {
        "doubt": question.doubt.value,
        "cells": [write_cell(cell, surface) for cell in question.cells],
        "choices": list(map(write_piece, question.choices)),
        "letters": list(question.letters),
        "text": question_text(question, surface, choices=True),
    }
