"""The end of a game in which the tiles left on each rack cost points."""

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp
from kivy.properties import NumericProperty, StringProperty

from companion.games.pieces import Colour, Tile
from companion.match.events import Edited, Ended
from companion.match.sheet import Entry
from companion.match.view import MatchView
from companion.referee.referee import Referee
from companion.ui import theme
from companion.ui.language import _
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.buttons import Action, Pressable, PushButton
from companion.ui.widgets.containers import fill
from companion.ui.widgets.dialog import Answer
from companion.ui.widgets.pieces import PieceKey, PieceView
from companion.words.pieces import number_text

_BACKS = (*map(Tile, "1234567890"), Tile(None, Colour.JOKER))


class RackButton(Pressable):
    player = NumericProperty(0)
    text = StringProperty()
    sum = StringProperty()


def rack_rows(match: MatchView, select: Callable[[int], object]) -> list[RackButton]:
    names = enumerate(match.setup.players)
    return [RackButton(player=player, text=name, action=partial(select, player)) for player, name in names]


class RacksScreen(TitledPage):
    def __init__(self, shell: Shell, referee: Referee, edited: Entry | None = None) -> None:
        self._referee, match = referee, referee.match
        super().__init__(shell, title=_("Tiles left on the racks"))
        self._match, self._edited = match, edited
        self._ended = edited.play if edited and isinstance(edited.play, Ended) else Ended()
        self._racks = [list(rack) for rack in self._ended.racks]
        self._racks += [[] for _player in match.totals[len(self._racks) :]]
        self._rows = rack_rows(match, self._select)
        fill(self.ids.racks, self._rows)
        keys = [PieceKey(tile, partial(self._add, tile)) for tile in _BACKS]
        fill(self.ids.keypad, (*keys[:5], PushButton(icon="erase", action=self._erase), *keys[5:]))
        self._select(0)

    def finish(self) -> None:
        self._referee.send(self._event())
        self.shell.back()

    def _event(self) -> Ended | Edited:
        ended = Ended(tuple(map(tuple, self._racks)), self._ended.ending)
        return Edited(self._edited.index, ended) if self._edited else ended

    def _select(self, player: int) -> None:
        self._player = player
        self._show()

    def _add(self, tile: Tile) -> None:
        if len(rack := self._racks[self._player]) < self._match.game.rack_size(self._match.setup.rules):
            rack.append(tile)
        self._show()

    def _erase(self) -> None:
        del self._racks[self._player][-1:]
        self._show()

    def _show(self) -> None:
        preview = self._match.preview(self._event())
        ending = preview.entries[0]
        for player, (row, rack) in enumerate(zip(self._rows, self._racks, strict=True)):
            figures = ending.before.totals[player], -ending.result.points[player], ending.after.totals[player]
            row.sum = "{} − {} = {}".format(*map(number_text, figures))
            row.selected = player == self._player
            fill(row.ids.tiles, (PieceView(tile, size_hint_max_x=dp(72)) for tile in rack))


def end_game(shell: Shell, referee: Referee, ended: Action) -> None:
    match = referee.match

    def record() -> None:
        referee.send(Ended())
        ended()

    if match.game.subtracts_racks and (match.position.tiles or any(match.totals)):
        shell.open(RacksScreen(shell, referee))
    else:
        shell.ask(_("End the game?"), [], Answer(_("Cancel")), Answer(_("End the game"), record, "primary"))


theme.load_layout(__file__)
