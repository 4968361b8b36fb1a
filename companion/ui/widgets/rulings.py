"""A ruling on screen: its verdict, its points tile by tile, and the working behind it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from kivy.metrics import dp, sp
from kivy.properties import OptionProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.games.pieces import Cell, Piece, Surface
from companion.games.ruling import Ruling, Verdict
from companion.match.sheet import Entry
from companion.match.view import MatchView
from companion.ui import theme
from companion.ui.drawing.scene import Scene
from companion.ui.language import _, ngettext
from companion.ui.widgets.choices import heading, note
from companion.ui.widgets.containers import Card, Column, ControlRow, RoundedBox, holding
from companion.ui.widgets.icon import Icon
from companion.ui.widgets.pieces import piece_row
from companion.ui.widgets.text import Fitted, Text
from companion.words import Finding, explain, outcome_text
from companion.words.rulebook import labelled
from companion.words.summaries import findings_of, goes_back_text, play_text, signed, tally_rows


class Banner(RoundedBox):
    """A line that says how things stand, by its tick or cross as well as its colour."""

    text = StringProperty()
    mood = OptionProperty("neutral", options=list(theme.MOODS))

    def show(self, text: str, mood: str = "neutral") -> None:
        self.text, self.mood = text, mood


class MarkedLine(BoxLayout):
    text = StringProperty()
    mood = OptionProperty("right", options=["right", "wrong", "asking"])


def mood_of(verdict: Verdict | None) -> str:
    return {Verdict.LEGAL: "right", Verdict.ILLEGAL: "wrong", None: "neutral"}.get(verdict, "neutral")


def points_label(points: int) -> str:
    """On a board, +5 could be read as part of an equation."""
    return ngettext("{count} pt", "{count} pts", points).format(count=points)


def scene_after(match: MatchView, entry: Entry) -> Scene:
    """The table once a line was played, with its tiles picked out. An illegal move's are shown crossed."""
    if entry.ruling is None or entry.standing.is_withdrawn:
        return Scene.of(match.game.surface, entry.after.position)
    scene = Scene.of(match.game.surface, entry.after.position.knowing(entry.revealed))
    is_shown = entry.score and entry not in match.uncounted
    return replace(scene.with_move(entry.ruling), points=points_label(entry.score) if is_shown else "")


def tally(ruling: Ruling, tiles: Mapping[Cell, Piece]) -> Widget:
    """Each scoring tile over what it gives. One that was counted on an earlier row is pale."""
    rows = (
        piece_row(row, [place for place, (_piece, term) in enumerate(row) if not term])
        for row in tally_rows(ruling, tiles)
    )
    return holding(Column(spacing=dp(4)), *rows)


def laid_tiles(
    ruling: Ruling, older: Mapping[Cell, Piece], pale: bool = True, side: float = dp(36)
) -> Iterator[Widget]:
    """Each whole equation, with its older tiles `pale`, and then any tiles that are in none."""
    pieces = {**older, **{placement.cell: placement.piece for placement in ruling.placements}}
    rows = [equation.cells for equation in ruling.equations]
    loose = sorted(p.cell for p in ruling.placements if all(p.cell not in row for row in rows))
    for row in filter(None, (*rows, loose)):
        old = [place for place, cell in enumerate(row) if pale and cell in older]
        yield piece_row(((pieces[cell], "") for cell in row), old, side)


def entry_card(match: MatchView, entry: Entry) -> Widget:
    """Who played, what it scored and why."""
    name = "" if entry.is_nobodys else match.setup.players[entry.player]
    wrong = entry.verdict is Verdict.ILLEGAL and not entry.on_table
    title = holding(
        BoxLayout(size_hint_y=None, height=sp(36)),
        Fitted(text=name, bold=True, halign="left", largest=sp(20), color=theme.PLAYER_COLOURS[entry.player]),
        Fitted(text=signed(entry.score), bold=True, halign="right", largest=sp(29), size_hint_x=0.4)
        if entry.score or entry.placements
        else None,
    )
    words = play_text(entry, match.game.surface)
    scored = entry.ruling is not None and entry.score > 0
    return holding(
        Card(fill=theme.PALE_WRONG if wrong else theme.CARD, spacing=dp(4)),
        None if entry.is_nobodys else title,
        MarkedLine(text=words, mood=mood_of(entry.verdict)) if entry.placements else Text(text=words),
        tally(entry.ruling, entry.after.position.tiles) if entry.ruling and scored else None,
        note(goes_back_text(entry)) if wrong else None,
        *(
            note(labelled(_("After a dispute"), outcome_text(outcome)))
            for outcome in entry.line.disputes[-1:]
        ),
    )


def entry_line(match: MatchView, entry: Entry, mark: str) -> Widget:
    """The same in one quiet line."""
    icon = Icon(name=mark, color=theme.PLAYER_COLOURS[entry.player])
    icon.font_size, icon.size_hint_x, icon.width = dp(18), None, dp(20)
    return holding(
        ControlRow(height=sp(36), padding=(dp(12), 0)),
        icon,
        Fitted(text=play_text(entry, match.game.surface), halign="left"),
        Fitted(text=signed(entry.score), halign="right", bold=True, size_hint_x=None, width=dp(56)),
    )


def finding_rows(findings: Sequence[Finding]) -> Iterator[Widget]:
    for finding in findings:
        yield MarkedLine(text=finding.text, mood="right" if finding.holds else "wrong")
        for step in finding.steps:
            yield Text(text=step, font_size=sp(19), padding=(dp(34), 0, 0, 0))


def working(ruling: Ruling, tiles: Mapping[Cell, Piece], surface: Surface) -> Widget:
    """The whole explanation: each finding step by step, the points, and the rules with whose they are."""
    explanation = explain(ruling, surface)
    sections = {
        _("Step by step"): list(finding_rows(findings_of(ruling, surface))),
        _("Points"): [tally(ruling, tiles)] if explanation.points else [],
        _("The rules"): [
            *(Text(text=rule) for rule in explanation.rules),
            *map(note, explanation.warnings),
        ],
    }
    return holding(
        Column(),
        *(holding(Card(spacing=dp(4)), heading(title), *rows) for title, rows in sections.items() if rows),
    )


theme.load_layout(__file__)
