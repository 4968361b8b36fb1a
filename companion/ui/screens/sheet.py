"""The score sheet, newest line first. Any move can be disputed or edited from here."""

from functools import partial

from kivy.metrics import dp, sp
from kivy.properties import NumericProperty, StringProperty
from kivy.uix.widget import Widget

from companion.games.ruling import Verdict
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
from companion.ui.entry.draft import Draft
from companion.ui.hints.permission import hints_given
from companion.ui.language import _
from companion.ui.screens.adjust import AdjustScreen
from companion.ui.screens.amending import amend, edit_position, edit_tiles, line_title, redrafted
from companion.ui.screens.dispute import DisputeScreen
from companion.ui.screens.racks import RacksScreen
from companion.ui.screens.repairs import offer_turn_repairs
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.batches import Batches
from companion.ui.widgets.buttons import Action, Tool
from companion.ui.widgets.choices import note
from companion.ui.widgets.containers import RoundedBox, fill
from companion.ui.widgets.dialog import Answer
from companion.ui.widgets.number_pad import NumberPad
from companion.words import outcome_text
from companion.words.summaries import play_text, signed, totals_text


class SheetLine(RoundedBox):
    player = NumericProperty(0)
    title = StringProperty()
    text = StringProperty()
    points = StringProperty()
    badge = StringProperty()


class SheetScreen(TitledPage):
    def __init__(self, shell: Shell, referee: Referee) -> None:
        self._referee, match = referee, referee.match
        super().__init__(shell, title=_("Score sheet"))
        self._match = match

    def shown(self) -> None:
        self.ids.totals.text = totals_text(self._match.setup.players, self._match.totals)
        lines = Batches(map(self._line, reversed(tuple(self._match.entries))))
        fill(
            self.ids.body,
            [
                *map(note, hints_given(self._match)),
                note(_("Nothing has been played yet.")) if lines.empty else lines,
            ],
        )

    def _line(self, entry: Entry) -> Widget:
        match = self._match
        wrong = entry.verdict is Verdict.ILLEGAL and entry.standing is Standing.AS_RULED
        words = [play_text(entry, match.game.surface), *map(outcome_text, entry.line.disputes[-1:])]
        line = SheetLine(
            player=entry.player,
            title=f"{entry.index + 1}." if entry.is_nobodys else line_title(match, entry),
            text="  ·  ".join(words),
            points="" if entry.is_nobodys else signed(entry.score),
            badge="✗" if wrong else "?" if entry.questions else "✓" if entry.score and entry.on_table else "",
            fill=theme.PALE_WRONG
            if wrong
            else theme.SUNKEN
            if entry.standing is Standing.REWOUND
            else theme.CARD,
        )
        dispute = partial(self._dispute, entry) if entry.can_be_disputed else None
        is_turn = isinstance(entry.play, TurnPlay) and entry.standing is not Standing.REWOUND
        reassign = partial(offer_turn_repairs, self.shell, self._referee, entry, self.shown)
        for icon, text, action in (
            ("⇄", _("Whose?"), reassign if is_turn and len(entry.before.present) > 1 else None),
            ("⚖", _("Dispute"), dispute),
            ("✎", _("Edit"), self._editor(entry)),
        ):
            tool = (
                Tool(icon=icon, text=text, tone="plain", action=action, largest=sp(12))
                if action
                else Widget()
            )
            tool.size_hint_x, tool.width = None, dp(68)
            line.add_widget(tool)
        return line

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
        title = _("Edit {line}").format(line=line_title(match, entry))
        return partial(edit_tiles, shell, referee, entry, title, partial(self._tiles_edited, entry))

    def _tiles_edited(self, entry: Entry, draft: Draft) -> None:
        event = redrafted(entry, draft)
        amend(self.shell, self._referee, entry.index, event, self.shell.back)

    def _edit_points(self, entry: Entry) -> None:
        pad = NumberPad(value=entry.score)

        def save() -> None:
            amend(self.shell, self._referee, entry.index, Edited(entry.index, Scored(pad.value)), self.shown)

        title = _("Edit {line}").format(line=line_title(self._match, entry))
        self.shell.ask(title, [pad], Answer(_("Cancel")), Answer(_("Save"), save, "primary"))


theme.load_layout(__file__)
