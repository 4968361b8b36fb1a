"""The rows that the text sheet, the CSV file and the HTML report all show."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.formats.bulk import in_bulk
from companion.formats.notices import NO_NOTICES, Notices
from companion.match.sheet import Entry
from companion.match.view import MatchView
from companion.words import entry_details, entry_text, result_text, verdict_text
from companion.words.language import _, ngettext
from companion.words.pieces import number_text
from companion.words.rulebook import labelled


@dataclass(frozen=True)
class SheetRow:
    entry: Entry
    number: int
    player: str  # Empty for a line that is nobody's.
    verdict: str
    text: str
    points: int | None
    source: str
    details: tuple[str, ...]


def rows(match: MatchView) -> Iterator[SheetRow]:
    for entry in match.entries:
        yield SheetRow(
            entry,
            entry.index + 1,
            "" if entry.is_nobodys else match.setup.players[entry.player],
            verdict_text(entry.verdict) if entry.verdict else "",
            entry_text(entry, match.game.surface),
            None if entry.is_nobodys else entry.score,
            entry.source,
            entry_details(entry, match),
        )


def verdict_line(match: MatchView, notices: Notices) -> str:
    """Who leads, with whatever makes that unsure."""
    questions, warnings = match.answers_wanted, len(notices.warnings)
    doubts = [
        *[_("the game was only partly read")] * bool(notices.failure),
        *[ngettext("{count} open question", "{count} open questions", questions).format(count=questions)]
        * bool(questions),
        *[ngettext("{count} warning", "{count} warnings", warnings).format(count=warnings)] * bool(warnings),
    ]
    if not doubts:
        return result_text(match)
    return (
        _("Unconfirmed ({doubts}). {result}")
        .format(doubts=", ".join(doubts), result=result_text(match))
        .strip()
    )


@in_bulk()
def as_text(match: MatchView, notices: Notices = NO_NOTICES) -> str:
    """The score sheet with its reasons, for a terminal."""
    names = match.setup.players
    width = max(map(len, names))
    lines = [labelled(match.game.title, ", ".join(names)), ""]
    for row in rows(match):
        points = "" if row.points is None else number_text(row.points)
        source = f"  [{row.source}]" if row.source else ""
        lines.append(f"{row.number:>3}  {row.player:<{width}}  {points:>4}  {row.text}{source}")
        lines += (f"{'':>{width + 15}}{detail}" for detail in row.details)
    lines += ["", *notices.lines] * bool(notices.lines)
    lines += ["", _("Totals")]
    lines += (
        f"     {name:<{width}}  {number_text(total):>4}"
        for name, total in zip(names, match.totals, strict=True)
    )
    return "\n".join([*lines, verdict_line(match, notices)]).rstrip()
