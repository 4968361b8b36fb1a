"""Mends an earlier move by a later picture, which shows tiles that its own missed or misread."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from companion.games.questions import Doubt, Question
from companion.games.ruling import Verdict
from companion.match.events import Edited, Moved, MoveSplit
from companion.match.sheet import Entry
from companion.match.view import MatchView
from companion.referee.comparison import Comparison, agrees, rule
from companion.referee.splitting import Placements

NO_CHANGE = Question(Doubt.PASS_OR_SAME_TURN)
_MOST_MISSED = 2  # Tiles of one move.
_MOST_MOVES_BACK = 6
_OF_A_TILE = {Doubt.WHICH_TILE, Doubt.UNREADABLE, Doubt.SIX_OR_NINE}


def with_missed_tiles(match: MatchView, table: Comparison) -> Edited | None:
    """An earlier move with the tiles that its picture didn't show, if it and the newest are then legal."""
    new, most = table.move.placements, match.game.most_tiles(match.setup.rules)
    if not new or len(new) > 2 * most:
        return None
    is_a_move = len(new) <= most and table.is_legal(new)
    for entry in reversed(match.entries[-_MOST_MOVES_BACK:]):
        if not isinstance(play := entry.play, Moved) or not _is_open_to_doubt(match, entry):
            continue
        lying = () if entry.on_table else play.placements
        # Tiles that are a move by themselves are the player's own, unless they complete an illegal one.
        left_lying = entry.verdict is Verdict.ILLEGAL and (entry.on_table or entry is match.entries[-1])
        if not _all_lie(lying, new) or (is_a_move and not left_lying):
            continue
        others = tuple(p for p in new if all(p.cell != own.cell for own in lying))
        for missed in _few_of(others):
            tiles, rest = (*play.placements, *missed), tuple(p for p in others if p not in missed)
            if len(tiles) > most:
                continue
            if _is_legal_instead(match, entry, tiles):
                asked = [Question(Doubt.MISSED_TILE, (placement.cell,)) for placement in missed]
                edit = _amended(entry, play, tiles, asked, outdated=[NO_CHANGE])
                if _leaves_a_move(match, edit, rest):
                    return edit
    return None


def with_misread_tiles(match: MatchView, last: Entry, table: Comparison) -> Edited | None:
    """The illegal `last` move, if it still lies there and its doubtful tiles now read as a legal one."""
    now = {placement.cell: placement for placement in table.move.placements}
    # Where the turn is kept, other tiles in the same place are just the player's next try.
    if not isinstance(play := last.play, Moved) or match.game.keeps_turn(Verdict.ILLEGAL):
        return None
    if any(placement.cell not in now for placement in play.placements):
        return None
    pairs = [(old, now.pop(old.cell)) for old in play.placements]
    doubted = {question.cells[0] for question in last.questions if question.doubt in _OF_A_TILE}
    answered = {cell for question in last.line.answered for cell in question.cells}
    changed = {
        old.cell: (new.piece, old.piece) for old, new in pairs if old != new and old.cell not in answered
    }
    tiles = tuple(new if old.cell in changed else old for old, new in pairs)
    # If a sure tile made it illegal, then these are the next player's, on the same squares.
    sure_ones_kept = tuple(new if old.cell in doubted else old for old, new in pairs)
    if not all(_is_legal_instead(match, last, each) for each in (sure_ones_kept, tiles)):
        return None
    asked = [Question(Doubt.WHICH_TILE, (cell,), choices) for cell, choices in changed.items()]
    outdated = [question for question in play.questions if changed.keys() & question.cells]
    edit = _amended(last, play, tiles, asked, outdated)
    return edit if _leaves_a_move(match, edit, tuple(now.values())) else None


def legal_part_left(match: MatchView, last: Entry, table: Comparison) -> MoveSplit | None:
    """The illegal `last` move was two turns, if what is left of it is a legal move and play has gone on."""
    new = table.move.placements
    left = tuple(placement for placement in last.placements if _all_lie((placement,), new))
    if not 0 < len(left) < len(last.placements) or not table.is_legal(left):
        return None
    split = MoveSplit(last.index, tuple(placement.cell for placement in left))
    rest = tuple(placement for placement in new if placement.cell not in split.cells)
    return split if rest and _leaves_a_move(match, split, rest) else None


def _amended(
    entry: Entry, play: Moved, tiles: Placements, asked: list[Question], outdated: list[Question]
) -> Edited:
    kept = (q for q in play.questions if q not in entry.line.answered and q not in outdated)
    return Edited(entry.index, replace(play, placements=tiles, questions=(*kept, *asked)))


def _is_open_to_doubt(match: MatchView, entry: Entry) -> bool:
    """Not a pass that the players have confirmed, nor a move that they have ruled on themselves."""
    if entry.verdict is Verdict.PASS:
        return NO_CHANGE in entry.questions
    left = Question(Doubt.LEFT_IN_PLACE, tuple(placement.cell for placement in entry.placements))
    return not entry.line.disputes or any(question == left for _, question in match.questions)


def _is_legal_instead(match: MatchView, entry: Entry, tiles: Placements) -> bool:
    """A joker of a legal move keeps its meaning: with another, it would make almost any equation true."""
    ruling = rule(match.game, entry.before.position, tiles)
    settled = entry.placements if entry.verdict is Verdict.LEGAL else ()
    return ruling is not None and ruling.verdict is Verdict.LEGAL and set(settled) <= set(ruling.placements)


def _all_lie(tiles: Placements, seen: Placements) -> bool:
    pieces = {placement.cell: placement.piece for placement in seen}
    return all(tile.cell in pieces and agrees(tile.piece, pieces[tile.cell]) for tile in tiles)


def _few_of(tiles: Placements) -> Iterator[Placements]:
    for count in range(1, _MOST_MISSED + 1):
        yield from combinations(tiles, count)


def _leaves_a_move(match: MatchView, change: Edited | MoveSplit, rest: Placements) -> bool:
    after = match.preview(change)
    if after.newly_illegal or len(rest) > match.game.most_tiles(match.setup.rules):
        return False
    ruling = rule(match.game, after.state.position, rest)
    return ruling is not None and ruling.verdict is not Verdict.ILLEGAL
