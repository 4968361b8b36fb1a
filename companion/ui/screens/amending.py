"""Changing an earlier line. The players see what it does to later moves before it is recorded."""

from collections.abc import Callable

from companion.games.pieces import Placement
from companion.match.events import Amendment, Edited, Moved
from companion.match.match import Match
from companion.match.sheet import Entry
from companion.ui.entry.draft import Draft
from companion.ui.language import _, ngettext
from companion.ui.screens.move_editor import MoveEditorScreen
from companion.ui.shell import Shell
from companion.ui.widgets.buttons import Action
from companion.ui.widgets.dialog import Answer
from companion.ui.widgets.rulings import Ticked, totals_text
from companion.ui.widgets.text import Text
from companion.words import entry_text
from companion.words.rulebook import labelled


def amend(shell: Shell, match: Match, index: int, event: Amendment, then: Action) -> None:
    def record() -> None:
        match.record(event)
        then()

    preview = match.preview(event)
    broken = [entry for entry in preview.newly_illegal if entry.index != index]
    if not broken:
        record()
        return
    title = ngettext("{count} later move becomes illegal", "{count} later moves become illegal", len(broken))
    body = [
        *(Ticked(text=_line_text(match, entry), mood="wrong") for entry in broken),
        _("They stay on the score sheet, for no points, until you correct them or let them stand."),
        Text(text=totals_text(match, preview.totals), bold=True),
    ]
    shell.ask(
        title.format(count=len(broken)), body, Answer(_("Cancel")), Answer(_("Go ahead"), record, "primary")
    )


def edit_tiles(shell: Shell, match: Match, entry: Entry, title: str, done: Callable[[Draft], object]) -> None:
    """Open a line's tiles as they were entered, on the table as it was then."""
    position = entry.before.position
    laid: tuple[Placement, ...] = ()
    if isinstance(entry.play, Moved):
        position, laid = position.knowing(entry.play.revealed), entry.play.placements
    shell.open(MoveEditorScreen(shell, title, match.game, position, laid, done))


def redrafted(entry: Entry, draft: Draft) -> Edited:
    known = entry.play.revealed if isinstance(entry.play, Moved) else ()
    revealed = {placement.cell: placement for placement in (*known, *draft.revealed)}
    return Edited(entry.index, Moved(tuple(draft.placements), revealed=tuple(revealed.values())))


def _line_text(match: Match, entry: Entry) -> str:
    return labelled(line_title(match, entry), entry_text(entry, match.game.surface))


def line_title(match: Match, entry: Entry) -> str:
    return f"{entry.index + 1}. {match.setup.players[entry.player]}"
