"""A question from the referee, with the picture that raised it. Each answer is one tap."""

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp, sp
from kivy.uix.widget import Widget

from companion.games.pieces import Cell, Hexagon, Piece
from companion.games.questions import Doubt, Question
from companion.match.events import Answered, Event, PositionTaken
from companion.match.match import Match
from companion.ui import theme
from companion.ui.language import _
from companion.ui.widgets.boxes import Card, Flow, Grid, holding
from companion.ui.widgets.buttons import Action, Push
from companion.ui.widgets.photo import PhotoView
from companion.ui.widgets.pieces import PieceKey
from companion.ui.widgets.text import Text
from companion.words import question_text

_MAY_BE_EMPTY = (Doubt.IS_THERE_A_TILE, Doubt.UNREADABLE)
_HAS_NO_OTHER_ANSWER = (Doubt.JOKER, Doubt.SIX_OR_NINE, Doubt.MISSING, Doubt.CHANGED)


def pressing_question(match: Match) -> tuple[int, Question] | None:
    """The latest move's first. Jokers come last, since the players may leave them open."""
    return min(match.questions, key=lambda asked: (asked[1].doubt is Doubt.JOKER, -asked[0]), default=None)


def question_card(
    match: Match,
    index: int,
    question: Question,
    record: Callable[[Event], object],
    review: Callable[[Cell | None], object],
) -> Widget:
    """`review` opens the move itself, for an answer that isn't among the choices."""

    def answer(piece: Piece | None = None, *, empty: bool = False) -> None:
        # A doubt about a tile is raised again by each later move that depends on it.
        for asker in [asker for asker, asked in match.questions if asked == question]:
            record(Answered(asker, question, piece, empty))

    def take_as_it_is() -> None:
        answer()
        record(
            PositionTaken(tuple(p for p in match.position.tiles.placements if p.cell not in question.cells))
        )

    others: dict[str, Action] = {}
    if question.doubt is Doubt.MISSING:
        others = {_("It is back"): answer, _("Take the table as it is"): take_as_it_is}
    elif not question.choices:
        others[_("Keep as shown")] = answer
    if question.doubt in _MAY_BE_EMPTY:
        others[_("No tile there")] = partial(answer, empty=True)
    if question.doubt not in _HAS_NO_OTHER_ANSWER:
        others[_("Something else…")] = partial(review, next(iter(question.cells), None))
    keys = (PieceKey(p, partial(answer, p), size_hint=(None, None), size=_size(p)) for p in question.choices)
    buttons = [Push(text=text, largest=sp(15), action=action) for text, action in others.items()]
    return holding(
        Card(fill=theme.PALE_AMBER),
        Text(text=question_text(question, match.game.surface), bold=True, font_size=sp(18)),
        holding(Flow(spacing=dp(6)), _close_up(match, index, question), *keys),
        holding(Grid(cols=len(buttons)), *buttons) if buttons else None,
    )


def _close_up(match: Match, index: int, question: Question) -> Widget | None:
    picture = match.picture(match.entries[index].line.picture)
    if picture is None or all(outline.cell not in question.cells for outline in picture.outlines):
        return None
    return PhotoView(
        picture, question.cells, surroundings=0.5, size_hint=(None, None), size=(dp(100), dp(100))
    )


def _size(piece: Piece) -> tuple[float, float]:
    return (dp(100), dp(112)) if isinstance(piece, Hexagon) else (dp(52), dp(52))
