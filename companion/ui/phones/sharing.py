"""A match's server in the app: its scoreboard and, while Phone is the input, its players' pages."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from kivy.clock import Clock

from companion.referee.referee import Referee
from companion.referee.state import TableState
from companion.ui.box.saving import report_save_error, saved_boxes
from companion.ui.phones.hosting import Hosting
from companion.ui.shell import Shell

if TYPE_CHECKING:
    from flask import Flask

    from companion.inputs.phone import PhoneInput
    from companion.web.table import SharedTable

_FOR_THE_RESULT = 3.0  # Seconds for which it outlasts a game that has ended, so that pages show who won.


class Sharing(Hosting):
    def __init__(self, shell: Shell, referee: Referee, changed: Callable[[TableState, bool], object]) -> None:
        """`changed` is given the state before a phone's command, and whether the game moved on."""
        super().__init__(shell)
        self._referee, self._changed = referee, changed
        self._table: SharedTable | None = None
        self.takes_photos = False
        self._shows = True, True

    @property
    def phone(self) -> "PhoneInput | None":
        return self._table.phone if self._table else None

    def use_input(self, takes_photos: bool, has_tiles: bool, has_scores: bool) -> None:
        """Photos start afresh, with the next as a first one."""
        self.takes_photos, self._shows = takes_photos, (has_tiles, has_scores)
        if table := self._table:
            from companion.inputs.phone import PhoneInput

            if table.phone:
                table.phone.close()
            boxes = saved_boxes(self.shell, self._referee.match.game)
            table.phone = PhoneInput(self._referee, self.calls, boxes) if takes_photos else None
            table.has_tiles, table.has_scores = self._shows
            table.publish()

    def site(self) -> "Flask":
        from companion.web.table import SharedTable
        from companion.web.table_site import table_site

        if self._table is None:
            self._table = SharedTable(self._referee, self.calls, self.visitors)
            self.use_input(self.takes_photos, *self._shows)
        return table_site(self._table)

    def run_calls(self) -> None:
        if table := self._table:
            before, revision = self._referee.state, table.revision
            self.calls.run_pending(table.publish)
            has_new_table = self._referee.state.first_picture is not before.first_picture
            self._changed(before, has_new_table or table.revision != revision)

    def tick(self) -> None:
        super().tick()
        if self._table:
            self._table.publish()
        if self.phone and self.phone.camera:
            report_save_error(self.shell, self.phone.camera)

    def close(self) -> None:
        self.calls.close()
        if self.server and self._referee.match.state.over:
            Clock.schedule_once(lambda _elapsed: self.stop(), _FOR_THE_RESULT)
        else:
            self.stop()
        self.use_input(False, *self._shows)
