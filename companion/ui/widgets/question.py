"""A question from the referee, with the picture that raised it. Each answer is one tap."""

from collections.abc import Callable, Iterator
from functools import partial

from kivy.metrics import dp, sp
from kivy.uix.widget import Widget

from companion.games.pieces import Hexagon, Piece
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
_NEEDS_MORE_THAN_A_TAP = (
    Doubt.WHICH_TILE,
    Doubt.UNREADABLE,
    Doubt.IS_THERE_A_TILE,
    Doubt.HIDDEN,
    Doubt.SEVERAL_MOVES,
    Doubt.LEFT_IN_PLACE,
    Doubt.WAY_UP,
    Doubt.WHICH_SIDE,
)


def question_card(
    match: Match, index: int, question: Question, record: Callable[[Event], object], review: Action
) -> Widget:
    """`review` opens the move itself, for an answer that isn't among the choices."""
    picture = match.picture(match.entries[index].line.picture)
    shown = picture and any(outline.cell in question.cells for outline in picture.outlines)
    close_up = (
        PhotoView(picture, question.cells, close_up=True, size_hint=(None, None), size=(dp(104), dp(104)))
        if picture and shown
        else None
    )
    keys = (
        PieceKey(
            piece,
            partial(record, Answered(index, question, piece)),
            size_hint=(None, None),
            size=_size(piece),
        )
        for piece in question.choices
    )
    others = [
        Push(text=text, largest=sp(15), action=action)
        for text, action in _other_answers(match, index, question, record, review)
    ]
    return holding(
        Card(fill=theme.PALE_AMBER),
        Text(text=question_text(question, match.game.surface), bold=True, font_size=sp(18)),
        holding(Flow(spacing=dp(6)), close_up, *keys),
        holding(Grid(cols=len(others)), *others) if others else None,
    )


def _size(piece: Piece) -> tuple[float, float]:
    return (dp(100), dp(112)) if isinstance(piece, Hexagon) else (dp(52), dp(52))


def _other_answers(
    match: Match, index: int, question: Question, record: Callable[[Event], object], review: Action
) -> Iterator[tuple[str, Action]]:
    if question.doubt is Doubt.JOKER:
        return
    if not question.choices:
        text = _("It is back") if question.doubt is Doubt.MISSING else _("Keep as shown")
        yield text, partial(record, Answered(index, question))
    if question.doubt in _MAY_BE_EMPTY:
        yield _("No tile there"), partial(record, Answered(index, question, empty=True))
    if question.doubt is Doubt.MISSING:

        def take_as_it_is() -> None:
            left = tuple(p for p in match.position.tiles.placements if p.cell not in question.cells)
            record(Answered(index, question))
            record(PositionTaken(left))

        yield _("Take the table as it is"), take_as_it_is
    if question.doubt in _NEEDS_MORE_THAN_A_TAP:
        yield _("Something else…"), review
