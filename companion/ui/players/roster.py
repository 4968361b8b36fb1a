"""Everybody who plays here, and adding to them: one name, or a whole class."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from kivy.metrics import dp, sp

from companion.errors import InputError
from companion.formats.values import FormatError
from companion.match.roster import LONGEST_NAME, Player
from companion.ui import theme
from companion.ui.language import _, ngettext
from companion.ui.players.page import PlayerScreen
from companion.ui.players.picker import player_grid
from companion.ui.screens.files import choose_class_list
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.batches import WHOLE_CLASS, Batches
from companion.ui.widgets.choices import Toggle, note
from companion.ui.widgets.containers import ControlGrid, fill
from companion.ui.widgets.dialog import Answer
from companion.ui.widgets.empty import Empty
from companion.ui.widgets.field import ask_for_text


class RosterScreen(TitledPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, title=_("Players"))

    def shown(self) -> None:
        with self.shell.store.roster() as roster:
            players = roster.all()
        columns = 2 if self.portrait else 3 if len(players) <= 12 else 4
        grid = player_grid(players, self._open, columns, dp(104 if len(players) <= 12 else 68))
        nobody = _("Nobody yet. Add the players here, or name them as you start a game.")
        fill(self.ids.body, [grid if players else Empty(icon="players", text=nobody)])

    def add(self) -> None:
        advice = _("A first name is enough, unless two players share it.")
        ask_for_text(self.shell, _("Add a player"), advice, _("Name"), "", self._add_one, LONGEST_NAME)

    def paste(self) -> None:
        from companion.formats.class_list import read_class_list

        if not (text := self.shell.devices.pasted()).strip():
            self.shell.tell(
                _("Nothing to paste"), _("First copy the names, from a spreadsheet or a message.")
            )
            return
        try:
            self._offer(read_class_list(text))
        except FormatError as error:
            raise InputError(_("The pasted text"), str(error)) from error

    def browse(self) -> None:
        choose_class_list(self.shell, self._read)

    def _read(self, path: Path) -> None:
        from companion.formats.class_list import load_class_list

        self._offer(load_class_list(path))

    def _open(self, player: Player) -> None:
        self.shell.open(PlayerScreen(self.shell, player))

    def _add_one(self, name: str) -> None:
        if name:
            with self.shell.store.roster() as roster:
                roster.add(name)
            self.shown()

    def _offer(self, names: Sequence[str]) -> None:
        """The names are shown first, so that a title can be unticked. A player's former name starts so."""
        with self.shell.store.roster() as roster:
            new = {name: not roster.named(name) for name in names if not roster.owner(name)}
        count = len(names) - len(new)
        here = ngettext("{count} name is here already.", "{count} names are here already.", count).format(
            count=count
        )
        if not new:
            self.shell.tell(_("Nobody to add"), here)
            return

        def add() -> None:
            with self.shell.store.roster() as roster:
                for name in filter(new.get, new):
                    roster.add(name)
            self.shown()

        ticks = (Toggle(name, "", new[name], partial(new.__setitem__, name)) for name in list(new))
        grid = ControlGrid(cols=2 if self.portrait else 3, line=sp(52))
        title = ngettext("Add {count} player?", "Add {count} players?", len(new)).format(count=len(new))
        body = [*([note(here)] if count else []), Batches(ticks, grid, size=WHOLE_CLASS)]
        self.shell.ask(title, body, Answer(_("Cancel")), Answer(_("Add"), add, "primary"), widest=sp(900))


theme.load_layout(__file__)
