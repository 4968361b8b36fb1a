"""Whether anyone can still play, from the racks that are left. Players can't prove that themselves."""

from functools import partial

from companion.games.hints import Outlook, who_can_play
from companion.games.pieces import Tile
from companion.match.events import Ended
from companion.referee.referee import Referee
from companion.ui import theme
from companion.ui.drawing.scene import Scene
from companion.ui.hints.rack_draft import rack_draft
from companion.ui.hints.rack_keypad import RackKeypad, rack_views
from companion.ui.hints.searching import SearchingPage
from companion.ui.language import _
from companion.ui.screens.final_racks import rack_rows
from companion.ui.shell import Shell
from companion.ui.widgets import board  # noqa: F401  The layout uses it.
from companion.ui.widgets.containers import fill
from companion.ui.widgets.dialog import Answer
from companion.words.hints import outlook_text


class OutlookScreen(SearchingPage):
    def __init__(self, shell: Shell, referee: Referee) -> None:
        self._referee, match = referee, referee.match
        super().__init__(shell, _("Can anyone still play?"))
        self._match = match
        self._racks = [rack_draft(match.game, match.position) for _name in match.setup.players]
        self._rows = rack_rows(match, self._select)
        fill(self.ids.racks, self._rows)
        self.ids.table.scene = Scene.of(match.game.surface, match.position)
        self._select(0)

    def ask(self) -> None:
        racks = [tuple(rack.pieces) for rack in self._racks]
        self.search(partial(who_can_play, self._match.game, self._match.position, racks), self._answer)

    def _select(self, player: int) -> None:
        for index, row in enumerate(self._rows):
            row.selected = index == player
        fill(self.ids.keypad, [RackKeypad(self._match.game, self._racks[player], self._show)])
        self._show()

    def _show(self) -> None:
        for row, rack in zip(self._rows, self._racks, strict=True):
            fill(row.ids.tiles, rack_views(rack))
        racks = self._racks
        self.ids.ask.disabled = not any(rack.pieces for rack in racks) or any(r.unfinished for r in racks)

    def _answer(self, outlook: Outlook) -> None:
        title = outlook_text(outlook, self._match.setup.players)
        if outlook.anyone is False:
            names = zip(self._match.setup.players, self._racks, strict=True)
            empty = [_("{name} has no tiles.").format(name=name) for name, rack in names if not rack.pieces]
            self.shell.ask(title, empty, Answer(_("Close")), Answer(_("End the game"), self._end, "primary"))
        else:
            self.shell.tell(title)

    def _end(self) -> None:
        racks = tuple(
            tuple(piece for piece in rack.pieces if isinstance(piece, Tile)) for rack in self._racks
        )
        self._referee.send(Ended(racks) if self._match.game.subtracts_racks else Ended())
        self.shell.back()


theme.load_layout(__file__)
