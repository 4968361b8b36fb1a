"""The kind of clock, and each player's time."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from companion.match.clock import ClockKind
from companion.ui.language import _
from companion.ui.sections.section import Section
from companion.ui.widgets.choices import Options, Stepper, Toggle, note
from companion.ui.widgets.text import dotted
from companion.words.summaries import duration

_TURN_SECONDS = (10, 15, 20, 30, 45, 60, 90, 120, 180, 240, 300, 420, 600)
_BANK_SECONDS = tuple(60 * minutes for minutes in (1, 2, 3, 5, 7, 10, 15, 20, 25, 30, 40, 45, 60, 90, 120))
_EXTRA_SECONDS = (0, 2, 3, 5, 10, 15, 20, 30, 45, 60)


class ClockSection(Section):
    icon = "clock"

    @property
    def title(self) -> str:
        return _("Clock")

    def summary(self) -> str:
        limits = " / ".join(
            duration(int(seconds)) for seconds in dict.fromkeys(self.plan.time_control.seconds)
        )
        return dotted(self._kinds()[self.plan.clock], limits)

    def controls(self) -> Iterator[Widget]:
        plan = self.plan
        yield Options(self._kinds(), plan.clock, partial(self.choose, "clock"), columns=2)
        if plan.clock is ClockKind.STOPWATCH:
            yield note(_("It counts each player's time, with no limit."))
        if not plan.time_control.has_limit:
            return
        if plan.clock is ClockKind.PER_TURN:
            yield note(_("Whoever exceeds the limit loses the turn."))
        choices = _BANK_SECONDS if plan.clock is ClockKind.BANK else _TURN_SECONDS
        for player, name in enumerate(plan.players if plan.unequal else (_("Time"),)):
            yield Stepper(name, choices, plan.seconds[player], partial(self._set_limit, player), duration)
        if plan.clock is ClockKind.BANK:
            for field, title in (
                ("increment", _("Added after each turn")),
                ("delay", _("Free time each turn")),
            ):
                yield Stepper(
                    title, _EXTRA_SECONDS, getattr(plan, field), partial(self.adjust, field), duration
                )
        if len(plan.names) > 1:
            yield Toggle(_("Unequal times"), "", plan.unequal, partial(self.choose, "unequal"))

    def _kinds(self) -> dict[ClockKind, str]:
        return {
            ClockKind.NONE: _("No clock"),
            ClockKind.STOPWATCH: _("Stopwatch"),
            ClockKind.PER_TURN: _("Limit per turn"),
            ClockKind.BANK: _("Time bank") if len(self.plan.names) > 1 else _("Solo against the clock"),
        }

    def _set_limit(self, player: int, seconds: int) -> None:
        limits = self.plan.seconds
        for seat in (player,) if self.plan.unequal else range(len(limits)):
            limits[seat] = seconds
        self.changed()
