"""Questions on older tiles that are asked again, because a new move rests on the answer."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.pieces import HEXAGON_STEPS, Placement
from companion.games.position import Position
from companion.games.questions import Doubt, Question
from companion.games.ruling import Ruling, Verdict
from companion.match.view import MatchView
from companion.referee.comparison import rule

_BEYOND_ITS_CHOICES = (Doubt.UNREADABLE, Doubt.IS_THERE_A_TILE, Doubt.MISSING, Doubt.LEFT_IN_PLACE)


def questions_that_matter(match: MatchView, placements: tuple[Placement, ...]) -> Iterator[Question]:
    """Those where another answer would save this move or change its score.

    Beside a hexagon, so is one that might spoil the move: its colours are not vouched for by any sum.
    """
    position = match.position
    if (ruling := rule(match.game, position, placements)) is None:
        return
    touched = {cell for contact in ruling.contacts for cell in contact.cells} & position.tiles.keys()
    used = touched | (
        {cell for equation in ruling.equations for cell in equation.cells} & position.tiles.keys()
    )
    for index, question in (still_open := match.questions):
        entry = match.entries[index]
        if not entry.on_table and any(p.cell in question.cells for p in entry.placements):
            continue  # That tile went back, and another may lie there now.
        if question.doubt is Doubt.HIDDEN and entry.verdict is Verdict.PASS:
            if _may_touch(question, placements, position):
                yield question
            continue
        rests_on = used if ruling.verdict is Verdict.ILLEGAL or question.doubt is Doubt.MISSING else touched
        if question.doubt in _BEYOND_ITS_CHOICES and rests_on.intersection(question.cells):
            yield question
        elif question.doubt is not Doubt.JOKER and question.cells and (cell := question.cells[0]) in used:
            others = (_ruling_with(match, placements, Placement(cell, choice)) for choice in question.choices)
            if any(
                other
                and (other.verdict is Verdict.LEGAL or cell in touched)
                and (other.verdict, other.score) != (ruling.verdict, ruling.score)
                for other in others
            ):
                yield question
    # 9 = 1 × 9 may be 6 = 1 × 6, although neither answer alone would make it true.
    sixes = [q for _, q in still_open if q.doubt is Doubt.SIX_OR_NINE and q.cells[0] in used - touched]
    if len(sixes) > 1:
        other = _ruling_with(match, placements, *(Placement(q.cells[0], q.choices[1]) for q in sixes))
        if other and other.verdict is Verdict.LEGAL and other.score != ruling.score:
            yield from sixes


def _ruling_with(match: MatchView, move: tuple[Placement, ...], *older: Placement) -> Ruling | None:
    position = replace(match.position, tiles=match.position.tiles.including(older))
    return rule(match.game, position, move)


def _may_touch(hidden: Question, placements: tuple[Placement, ...], position: Position) -> bool:
    """Whether a move lies against a cell where an earlier one may have gone unseen."""
    laid = {placement.cell for placement in placements}
    unseen = (cell for cell in hidden.cells if cell not in position.tiles and cell not in laid)
    return any(cell.step(way) in laid for cell in unseen for way in HEXAGON_STEPS)
