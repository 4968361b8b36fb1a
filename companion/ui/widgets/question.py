"""A question from the referee, with the picture that raised it. Each answer is one tap."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from kivy.metrics import dp, sp
from kivy.uix.widget import Widget

from companion.games.pieces import SQUARE_COLOURS, Cell, Hexagon, Piece
from companion.games.questions import MAY_BE_EMPTY, Doubt, Question
from companion.match.events import Answered, Event, PositionTaken
from companion.match.journal import Picture
from companion.match.view import MatchView
from companion.referee.repair_offers import repairs_that_answer
from companion.ui import theme
from companion.ui.drawing.paints import TILE_PAINTS
from companion.ui.language import _
from companion.ui.widgets.buttons import Action, PushButton
from companion.ui.widgets.containers import Card, ControlGrid, Flow, holding
from companion.ui.widgets.photo import PhotoView
from companion.ui.widgets.pieces import PaintKey, PieceKey
from companion.ui.widgets.text import Text
from companion.words import question_text, square_text
from companion.words.entries import lines_asked_about
from companion.words.questions import agreement_text, repair_text

_HAS_NO_OTHER_ANSWER = (
    Doubt.JOKER,
    Doubt.SIX_OR_NINE,
    Doubt.MISSING,
    Doubt.CHANGED,
    Doubt.SQUARE_COLOUR,
    Doubt.BOARD_EXTENT,
)
_SQUARES = (".", *SQUARE_COLOURS)


def pressing_question(match: MatchView) -> tuple[int, Question] | None:
    """The latest move's first. Jokers come last, since the players may leave them open."""
    return min(match.questions, key=lambda asked: (asked[1].doubt is Doubt.JOKER, -asked[0]), default=None)


def question_card(
    match: MatchView,
    index: int,
    question: Question,
    record: Callable[[Event], object],
    review: Callable[[Cell | None], object],
) -> Widget:
    """`review` opens the move itself, for an answer that isn't among the choices."""

    def answer(piece: Piece | None = None, *, empty: bool = False, letter: str | None = None) -> None:
        for asker in match.askers_of(index, question):
            if (asker, question) in match.questions:
                record(Answered(asker, question, piece, empty, letter))

    def take_as_it_is() -> None:
        answer()
        record(
            PositionTaken(tuple(p for p in match.position.tiles.placements if p.cell not in question.cells))
        )

    def answer_with(repair: Event) -> None:
        answer()
        record(repair)

    others: dict[str, Action] = {}
    if question.doubt is Doubt.MISSING:
        others = {_("It is back"): answer, _("Take the table as it is"): take_as_it_is}
    elif not question.choices and not question.letters:
        others[agreement_text(question)] = answer
    others |= {repair_text(r): partial(answer_with, r) for r in repairs_that_answer(match, index, question)}
    if question.doubt in MAY_BE_EMPTY:
        others[_("No tile there")] = partial(answer, empty=True)
    if question.doubt not in _HAS_NO_OTHER_ANSWER:
        others[_("Something else…")] = partial(review, next(iter(question.cells), None))
    keys = (PieceKey(p, partial(answer, p), size_hint=(None, None), size=_size(p)) for p in question.choices)
    # Every colour is offered, the reader's first, since the square may be none of those.
    letters = dict.fromkeys((*question.letters, *_SQUARES) if question.letters else ())
    swatches = (_swatch(letter, partial(answer, letter=letter)) for letter in letters)
    buttons = [PushButton(text=text, largest=sp(15), action=action) for text, action in others.items()]
    in_order = question.doubt is Doubt.SEVERAL_MOVES
    return holding(
        Card(fill=theme.PALE_AMBER),
        Text(text=question_text(question, match.game.surface), bold=True, font_size=sp(18)),
        holding(Flow(spacing=dp(6)), *_pictures(match, index, question), *keys) if not in_order else None,
        Text(text="\n".join(lines_asked_about(match, index, question))) if in_order else None,
        holding(ControlGrid(cols=len(letters), line=dp(68)), *swatches) if letters else None,
        holding(ControlGrid(cols=len(buttons)), *buttons) if buttons else None,
    )


def _pictures(match: MatchView, index: int, question: Question) -> Iterator[Widget | None]:
    entry = match.entries[index]
    own = match.picture(entry.line.picture)
    if question.doubt is Doubt.BOARD_EXTENT:
        yield _close_up(own, match.layout.corner_squares, dp(160), surroundings=2)
        return
    # A tile now covers the square. A picture from before the first move may have the board another way up.
    if question.doubt is Doubt.SQUARE_COLOUR and entry.before.position.tiles:
        yield _close_up(match.pictures_around(index)[0], question.cells, dp(100))
    yield _close_up(own, question.cells, dp(100))


def _close_up(
    picture: Picture | None, cells: Collection[Cell], side: float, surroundings: float = 0.5
) -> Widget | None:
    if picture is None or all(outline.cell not in cells for outline in picture.outlines):
        return None
    return PhotoView(picture, cells, surroundings, size_hint=(None, None), size=(side, side))


def _swatch(letter: str, action: Action) -> Widget:
    return PaintKey(TILE_PAINTS[SQUARE_COLOURS.get(letter)], square_text(letter), action)


def _size(piece: Piece) -> tuple[float, float]:
    return (dp(100), dp(112)) if isinstance(piece, Hexagon) else (dp(52), dp(52))
