"""Turns an observation's new tiles into the likeliest move, and the questions that go with it.

The rules have two small parts here. They raise a question when a less likely reading would make an illegal
move legal, and they choose the provisional answer to a question that the picture leaves nearly even.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from companion.games.pieces import Cell, Piece, Placement, Tile, reading_order
from companion.games.questions import Doubt, Question
from companion.observation import SURE, CellView, Sight

# Players lay far more true equations than false ones, so a faint rival is worth a question if it is legal.
_WORTH_ASKING = 0.003
_NEARLY_EVEN = 0.25  # Of the best reading's confidence.
# The picture says little about faces that are one shape turned, or about a joker on a pale square.
_ONE_SHAPE = ({"6", "9"}, {"1", "-"})
_NEARLY_EVEN_IF_ONE_SHAPE, _NEARLY_EVEN_IF_BARE = 0.04, 0.015
_WORTH_OFFERING = 0.02

IsLegal = Callable[[tuple[Placement, ...]], bool]


@dataclass(frozen=True)
class ReadMove:
    placements: tuple[Placement, ...] = ()
    questions: tuple[Question, ...] = ()


@dataclass(frozen=True)
class _Rival:
    """Another reading of one cell. With no piece, the cell is empty."""

    cell: Cell
    piece: Piece | None
    odds: float  # Against the best reading.
    doubt: Doubt


def read_move(views: Mapping[Cell, CellView], is_legal: IsLegal) -> ReadMove:
    """`views` is the free cells that have readings: new tiles, and empty cells that may be hiding one."""
    pieces = {cell: view.readings[0].piece for cell, view in views.items() if view.sight is Sight.OCCUPIED}
    questions = {cell: question for cell, view in views.items() if (question := _doubt_about(cell, view))}
    # Nobody takes a photo of a pass, so the faintest tile that would be a move is worth a question too.
    if not pieces or not is_legal(_placed(pieces)):
        rivals = sorted(
            (r for cell, view in views.items() for r in _rivals(cell, view)), key=lambda r: -r.odds
        )
        if alternatives := _legal_alternatives(pieces, rivals, is_legal):
            for rival in alternatives:
                questions[rival.cell] = _question(rival.cell, views[rival.cell], rival.doubt, rival.piece)
            if pieces and all(_nearly_even(rival, pieces.get(rival.cell)) for rival in alternatives):
                pieces = _swapped(pieces, alternatives)
                questions |= {r.cell: _led_by(questions[r.cell], r.piece) for r in alternatives}
    return ReadMove(_placed(pieces), tuple(questions[cell] for cell in sorted(questions)))


def presence_question(cell: Cell, view: CellView) -> Question | None:
    """Whether a tile lies on a cell in view, if that is in doubt. What its face shows is another question."""
    if view.sight is Sight.EMPTY:
        # A flicker that doesn't even look like one of the box's tiles isn't worth a question.
        chance = (1 - view.certainty) * sum(reading.confidence for reading in view.readings)
        in_doubt = chance > 2 * (1 - SURE)
    else:
        in_doubt = view.sight is Sight.OCCUPIED and view.certainty < SURE
    return _question(cell, view, Doubt.IS_THERE_A_TILE) if in_doubt else None


def _legal_alternatives(
    pieces: dict[Cell, Piece], rivals: list[_Rival], is_legal: IsLegal
) -> tuple[_Rival, ...]:
    """The likeliest few other readings that make the move legal."""
    pairs = [(a, b) for n, a in enumerate(rivals[:6]) for b in rivals[n + 1 : 6] if a.cell != b.cell]
    ranked = sorted([*((r,) for r in rivals), *pairs], key=lambda group: -_joint_odds(group))
    likely = [group for group in ranked if _joint_odds(group) >= _WORTH_ASKING]
    # A shadow's edge makes a whole line of squares look like blank tiles, so they stand or fall together.
    blanks = tuple(
        r for r in rivals if r.piece is None and r.odds >= _WORTH_ASKING and _is_blank(pieces[r.cell])
    )
    likely += [blanks] if len(blanks) > 1 else []
    return next((group for group in likely if is_legal(_placed(_swapped(pieces, group)))), ())


def _is_blank(piece: Piece) -> bool:
    return isinstance(piece, Tile) and piece.face is None


def _joint_odds(group: tuple[_Rival, ...]) -> float:
    return group[0].odds * (group[1].odds if len(group) > 1 else 1)


def _rivals(cell: Cell, view: CellView) -> Iterator[_Rival]:
    best, *others = view.readings
    flipped = (1 - view.certainty) / view.certainty
    if view.sight is Sight.EMPTY:
        flipped *= best.confidence
    yield _Rival(cell, None if view.sight is Sight.OCCUPIED else best.piece, flipped, Doubt.IS_THERE_A_TILE)
    if view.sight is Sight.OCCUPIED:
        for place, reading in enumerate(others):
            doubt = view.doubt if place == 0 else Doubt.WHICH_TILE
            yield _Rival(cell, reading.piece, reading.confidence / max(best.confidence, 1e-9), doubt)


def _nearly_even(rival: _Rival, best: Piece | None) -> bool:
    # Two colours of a hexagon are never taken to match because the move would then be legal.
    if not isinstance(rival.piece, Tile | None):
        return False
    if rival.piece is None or not isinstance(best, Tile):
        return rival.odds >= _NEARLY_EVEN_IF_BARE
    one_shape = {best.face, rival.piece.face} in _ONE_SHAPE
    return rival.odds >= (_NEARLY_EVEN_IF_ONE_SHAPE if one_shape else _NEARLY_EVEN)


def _doubt_about(cell: Cell, view: CellView) -> Question | None:
    if (question := presence_question(cell, view)) or view.sight is Sight.EMPTY:
        return question
    return _question(cell, view, view.doubt) if view.readings[0].confidence < SURE else None


def _question(cell: Cell, view: CellView, doubt: Doubt, including: Piece | None = None) -> Question:
    offered = (
        r.piece
        for n, r in enumerate(view.readings)
        if n < 2 or r.confidence > _WORTH_OFFERING or r.piece == including
    )
    return Question(doubt, (cell,), tuple(offered))


def _led_by(question: Question, piece: Piece | None) -> Question:
    return Question(
        question.doubt, question.cells, tuple(sorted(question.choices, key=lambda choice: choice != piece))
    )


def _swapped(pieces: Mapping[Cell, Piece], rivals: tuple[_Rival, ...]) -> dict[Cell, Piece]:
    changed = {**pieces, **{rival.cell: rival.piece for rival in rivals}}
    return {cell: piece for cell, piece in changed.items() if piece is not None}


def _placed(pieces: Mapping[Cell, Piece]) -> tuple[Placement, ...]:
    return tuple(Placement(cell, pieces[cell]) for cell in sorted(pieces, key=reading_order))
