"""Puts a match's open questions to whoever is at the terminal."""

from collections.abc import Callable
from contextlib import suppress

import click

from companion.games.questions import Question
from companion.referee.referee import Referee
from companion.words import question_text
from companion.words.answers import QuestionAnswer, answers_to
from companion.words.entries import lines_asked_about
from companion.words.language import _, ngettext
from companion.words.rulebook import labelled

Locate = Callable[[str], str]  # From a move's source to where its picture is.


def offer_questions(referee: Referee, locate: Locate) -> None:
    """All goes to standard error. Ctrl-C leaves the rest open."""
    match, left_open = referee.match, set[tuple[str, Question]]()
    if not (count := match.answers_wanted):
        return
    offer = ngettext(
        "{count} question is open. Answer it now?", "{count} questions are open. Answer them now?", count
    )
    with suppress(click.Abort):
        if _choose(offer.format(count=count), [_("Yes"), _("No")], default=1):
            return
        while asked := next(
            (q for q in match.questions if (match.entries[q[0]].source, q[1]) not in left_open), None
        ):
            index, question = asked
            source = match.entries[index].source
            left_open.add((source, question))
            click.echo("\n".join(["", *lines_asked_about(match, index, question)]), err=True)
            if source:
                click.echo(labelled(_("Picture"), locate(source)), err=True)
            answers = [*answers_to(match, index, question), QuestionAnswer(_("Leave it open"), ())]
            chosen = _choose(
                question_text(question, match.game.surface), [answer.text for answer in answers], len(answers)
            )
            for event in answers[chosen].events_to_record(match):
                referee.send(event)


def _choose(question: str, answers: list[str], default: int) -> int:
    """The place of the answer in the list. They are numbered, so that no language needs its own keys."""
    click.echo("\n".join([question, *(f"  {n}  {text}" for n, text in enumerate(answers, 1))]), err=True)
    chosen: int = click.prompt(_("Answer"), default, type=click.IntRange(1, len(answers)), err=True)
    return chosen - 1
