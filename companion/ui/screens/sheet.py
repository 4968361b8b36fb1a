"""The score sheet, with a column for each player. Any move can be disputed or edited from here."""

from functools import partial

from kivy.input import MotionEvent
from kivy.properties import ColorProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.games.ruling import Verdict
from companion.match.columns import Row, in_rows
from companion.match.events import (
    Adjusted,
    Edited,
    Ended,
    PlayerJoined,
    PlayerLeft,
    PositionTaken,
    Scored,
    TurnEnded,
    TurnPlay,
)
from companion.match.sheet import Entry, Standing
from companion.referee.referee import Referee
from companion.ui import theme
from companion.ui.drawing import strokes
from companion.ui.entry.draft import Draft
from companion.ui.language import _
from companion.ui.screens.adjust import AdjustScreen
from companion.ui.screens.amending import amend, edit_position, edit_tiles, line_title, redrafted
from companion.ui.screens.dispute import DisputeScreen
from companion.ui.screens.final_racks import RacksScreen
from companion.ui.screens.repairs import offer_turn_repairs
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.batches import Batches
from companion.ui.widgets.buttons import Action
from companion.ui.widgets.containers import Column, fill, holding
from companion.ui.widgets.dialog import Answer
from companion.ui.widgets.number_pad import NumberPad
from companion.ui.widgets.pieces import RedrawnWidget
from companion.ui.widgets.text import dotted
from companion.ui.widgets.touches import Tappable
from companion.words import outcome_text
from companion.words.pieces import number_text
from companion.words.records import hints_given
from companion.words.rulebook import labelled
from companion.words.summaries import play_text, signed


class SheetCell(Tappable, BoxLayout):
    entry = ObjectProperty(None, allownone=True)
    player = NumericProperty(0)
    text = StringProperty()
    points = StringProperty()
    total = StringProperty()
    icon = StringProperty()
    fill = ColorProperty(theme.CARD)


class RoundRow(BoxLayout):
    pass


class RuledColumns(RedrawnWidget):
    """Its columns go on below the last move."""

    columns = NumericProperty(1)

    def on_columns(self, *_changed: object) -> None:
        self.redraw()

    def draw(self) -> None:
        strokes.slab(self.center, self.width, self.height, 0, theme.CARD)
        for column in range(1, self.columns):
            x = self.x + self.width * column / self.columns
            strokes.line((x, self.y, x, self.top), 1, theme.EDGE)


class ColumnTitle(BoxLayout):
    player = NumericProperty(0)
    text = StringProperty()


class SheetScreen(TitledPage):
    def __init__(self, shell: Shell, referee: Referee) -> None:
        self._referee, match = referee, referee.match
        super().__init__(shell, title=_("Score sheet"))
        self._match, self._is_fresh = match, True
        self.ids.body.bind(height=self._show_the_end)

    def shown(self) -> None:
        match, ids = self._match, self.ids
        names = enumerate(match.setup.players)
        fill(ids.names, (ColumnTitle(player=player, text=name) for player, name in names))
        totals = enumerate(match.shown_totals)
        fill(ids.totals, (ColumnTitle(player=player, text=number_text(total)) for player, total in totals))
        rows = Batches(map(self._row, reversed(in_rows(match.entries))), Column(spacing=0), upwards=True)
        fill(ids.body, [None if rows.empty else rows])
        advice = _("Nothing has been played yet.") if rows.empty else _("Tap a move to dispute or change it.")
        ids.advice.text = " ".join((advice, *hints_given(match)))
        ids.paper.columns, self._is_fresh = len(match.totals), True

    def on_touch_down(self, touch: MotionEvent) -> bool:
        self._is_fresh = False
        return bool(super().on_touch_down(touch))

    def _show_the_end(self, _body: object, height: float) -> None:
        """Until the players scroll for themselves. A short sheet starts at the top."""
        if self._is_fresh:
            self.ids.scroller.scroll_y = float(height <= self.ids.scroller.height)

    def _row(self, row: Row) -> Widget:
        players = range(len(self._match.totals))
        if isinstance(row, dict):
            cells = [self._cell(row[p], p) if p in row else Widget() for p in players]
        elif isinstance(row.play, Ended) and any(row.play.racks):
            cells = [self._cell(row, player) for player in players]
        else:
            cells = [
                SheetCell(entry=row, text=play_text(row, self._match.game.surface), on_release=self._offer)
            ]
        return holding(RoundRow(), *cells)

    def _cell(self, entry: Entry, player: int) -> Widget:
        match, hidden = self._match, entry in self._match.uncounted
        wrong = entry.verdict is Verdict.ILLEGAL and entry.standing is Standing.AS_RULED
        words = [play_text(entry, match.game.surface), *map(outcome_text, entry.line.disputes[-1:])]
        if isinstance(entry.play, Ended):
            rack = entry.play.racks[player] if player < len(entry.play.racks) else ()
            left = " + ".join(tile.face or "0" for tile in rack) or "0"
            words = [labelled(_("Left on the rack"), left)]
        return SheetCell(
            entry=entry,
            player=player,
            text=dotted(*words),
            points="?" if hidden else signed(entry.result.points[player]),
            total="" if hidden else number_text(entry.after.totals[player]),
            icon="wrong" if wrong else "question" if entry.questions else "",
            fill=theme.PALE_WRONG
            if wrong
            else theme.SUNKEN
            if entry.standing is Standing.REWOUND
            else theme.CARD,
            on_release=self._offer,
        )

    def choices(self, entry: Entry) -> list[tuple[str, str, Action]]:
        is_turn = isinstance(entry.play, TurnPlay) and entry.standing is not Standing.REWOUND
        reassign = partial(offer_turn_repairs, self.shell, self._referee, entry, self.shown)
        choices = (
            ("dispute", _("Dispute"), partial(self._dispute, entry) if entry.can_be_disputed else None),
            ("edit", _("Edit"), self._editor(entry)),
            ("swap", _("Who played?"), reassign if is_turn and len(entry.before.present) > 1 else None),
        )
        return [(icon, text, action) for icon, text, action in choices if action]

    def _offer(self, cell: SheetCell) -> None:
        entry, match = cell.entry, self._match
        if choices := self.choices(entry):
            words = play_text(entry, match.game.surface)
            self.shell.offer(
                words if entry.is_nobodys else labelled(line_title(match, entry), words), choices
            )

    def _dispute(self, entry: Entry) -> None:
        self.shell.open(DisputeScreen(self.shell, self._referee, entry.index))

    def _editor(self, entry: Entry) -> Action | None:
        shell, referee, match = self.shell, self._referee, self._match
        # A pass or a timeout becomes whatever this table records: points, tiles or nothing.
        plays = {type(other.play) for other in match.entries}
        match entry.play:
            case _ if entry.standing is Standing.REWOUND:
                return None
            case PlayerJoined() | PlayerLeft():
                return None
            case PositionTaken():
                return partial(edit_position, shell, referee, entry, None)
            case Ended():
                return (
                    (lambda: shell.open(RacksScreen(shell, referee, entry)))
                    if match.game.subtracts_racks
                    else None
                )
            case Adjusted():
                return lambda: shell.open(AdjustScreen(shell, referee, entry))
            case _ if not entry.placements and Scored in plays:
                return partial(self._edit_points, entry)
            case _ if not entry.placements and TurnEnded in plays:
                return None
        done = partial(self._tiles_edited, entry)
        return partial(edit_tiles, shell, referee, entry, self._edit_title(entry), done)

    def _edit_title(self, entry: Entry) -> str:
        return _("Edit {line}").format(line=line_title(self._match, entry))

    def _tiles_edited(self, entry: Entry, draft: Draft) -> None:
        event = redrafted(entry, draft)
        amend(self.shell, self._referee, entry.index, event, self.shell.back)

    def _edit_points(self, entry: Entry) -> None:
        pad = NumberPad(value=entry.score)

        def save() -> None:
            amend(self.shell, self._referee, entry.index, Edited(entry.index, Scored(pad.value)), self.shown)

        self.shell.ask(
            self._edit_title(entry), [pad], Answer(_("Cancel")), Answer(_("Save"), save, "primary")
        )


theme.load_layout(__file__)
