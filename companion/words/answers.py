"""The answers that a question can be given, each with its words and the events that record it."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.pieces import SQUARE_COLOURS, Piece
from companion.games.questions import MAY_BE_EMPTY, Doubt, Question
from companion.match.events import Answered, Event, PositionTaken
from companion.match.view import MatchView
from companion.referee.repair_offers import repairs_that_answer
from companion.words.language import _
from companion.words.pieces import square_text
from companion.words.questions import agreement_text, choice_text, repair_text

_HAS_NO_OTHER_ANSWER = (
    Doubt.JOKER,
    Doubt.SIX_OR_NINE,
    Doubt.MISSING,
    Doubt.CHANGED,
    Doubt.SQUARE_COLOUR,
    Doubt.BOARD_EXTENT,
)


@dataclass(frozen=True)
class QuestionAnswer:
    text: str
    events: tuple[Event, ...]
    piece: Piece | None = None  # A screen draws this, or the square's `letter`, in place of the text.
    letter: str | None = None

    def events_to_record(self, match: MatchView) -> Iterator[Event]:
        """Record each before taking the next: one answer may settle the same question on later lines."""
        for event in self.events:
            if not isinstance(event, Answered) or (event.entry, event.question) in match.questions:
                yield event


def answers_to(match: MatchView, index: int, question: Question) -> Iterator[QuestionAnswer]:
    askers = match.askers_of(index, question)

    def answered(
        piece: Piece | None = None, empty: bool = False, letter: str | None = None
    ) -> tuple[Event, ...]:
        return tuple(Answered(asker, question, piece, empty, letter) for asker in askers)

    for piece in question.choices:
        yield QuestionAnswer(choice_text(piece, question.doubt), answered(piece), piece)
    # Every colour is offered, the reader's first, since the square may be none of those.
    for letter in dict.fromkeys((*question.letters, ".", *SQUARE_COLOURS) if question.letters else ()):
        yield QuestionAnswer(square_text(letter), answered(letter=letter), letter=letter)
    if question.doubt is Doubt.MISSING:
        remaining = tuple(p for p in match.position.tiles.placements if p.cell not in question.cells)
        yield QuestionAnswer(_("It is back"), answered())
        yield QuestionAnswer(_("Take the table as it is"), (*answered(), PositionTaken(remaining)))
    elif not question.choices and not question.letters:
        yield QuestionAnswer(agreement_text(question), answered())
    for repair in repairs_that_answer(match, index, question):
        yield QuestionAnswer(repair_text(repair), (*answered(), repair))
    if question.doubt in MAY_BE_EMPTY:
        yield QuestionAnswer(_("No tile there"), answered(empty=True))


def has_other_answers(question: Question) -> bool:
    """Whether the truth may be none of its answers, so that the move itself needs correcting."""
    return question.doubt not in _HAS_NO_OTHER_ANSWER
