"""What the inputs that watch the table share: a camera and a sensor grid."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from kivy.uix.widget import Widget

from companion.games.pieces import Cell
from companion.inputs.camera_input import CameraInput
from companion.referee.commands import Choice, Choose, Command, SetHandsFree
from companion.referee.watched_table import REST
from companion.ui import theme
from companion.ui.camera.thumbnail import LiveThumbnail
from companion.ui.drawing.scene import Scene
from companion.ui.inputs.panel import InputPanel, Table
from companion.ui.inputs.touch import TouchPanel
from companion.ui.inputs.turn_cards import marked_by, turn_notices, turn_offers
from companion.ui.language import _
from companion.ui.widgets.buttons import Action
from companion.ui.widgets.containers import fill
from companion.ui.widgets.dialog import Answer

_HANDS_FREE = "ui.hands-free"

MenuItem = tuple[str, str, Action]


class Status(NamedTuple):
    text: str
    mood: str = "neutral"
    usable: bool = True  # Otherwise moves are entered by touch.


class WatchingPanel(InputPanel):
    """Touch entry takes over whenever the device is lost, or a player taps the board."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        table.referee.send(SetHandsFree(bool(table.shell.store.setting(_HANDS_FREE))))
        self._touch = TouchPanel(table)
        self._thumbnail = LiveThumbnail()
        self.introduced = False

    @property
    def watches(self) -> bool:
        """Whether a device has been set up to report all the time."""
        raise NotImplementedError

    @property
    def status(self) -> Status:
        raise NotImplementedError

    @property
    def details(self) -> object:
        return self.status, self._touch.drafting

    def set_up(self) -> None:
        """Offered once, as the panel first appears."""

    def poll(self) -> Iterable[Command]:
        raise NotImplementedError

    def menu_items(self) -> Iterator[MenuItem]:
        raise NotImplementedError

    def show_camera(self, camera: CameraInput | None) -> None:
        """Call it on each tick, for a live thumbnail."""
        if bool(camera) != bool(self._thumbnail.parent):
            fill(self.ids.thumbnail, [self._thumbnail if camera else None])
        self._thumbnail.follow(camera.feed.frame if camera else None)

    def keypad(self) -> Widget | None:
        """Keys of the device's own, over the big button."""
        return None

    def watching_status(self) -> Status:
        return Status(_("Turns end by themselves.") if self.state.hands_free else _("Watching the table."))

    @property
    def scene(self) -> Scene | None:
        return self._touch.scene

    def report(self) -> Iterator[Widget]:
        return self._touch.report()

    def marked(self, scene: Scene) -> Scene:
        return marked_by(self.state, scene)

    def notices(self) -> Iterator[Widget]:
        return turn_notices(self.table, self.state, self._ask_to_take_table)

    def offers(self) -> Iterator[Widget]:
        return turn_offers(self.table, self.state)

    def tick(self) -> None:
        if not self.introduced:
            self.introduced = True
            self.set_up()
            return
        for command in self.poll():
            self.table.referee.send(command)
        self._show_countdown()

    def refresh(self) -> None:
        self._touch.refresh()
        self._arrange()

    def cell_tapped(self, cell: Cell) -> None:
        self._touch.cell_tapped(cell)
        self._arrange()

    def end_turn(self) -> None:
        self.press()

    def menu(self) -> None:
        items, state = list(self.menu_items()), self.state
        if Choice.TAKE_TABLE in state.choices:
            items.append(("board", _("Take the table as it is"), self._ask_to_take_table))
        self.table.shell.offer(_("Input"), items)

    def switch_hands_free(self) -> None:
        hands_free = not self.state.hands_free
        self.table.shell.store.set_setting(_HANDS_FREE, "yes" if hands_free else "")
        self.table.send(SetHandsFree(hands_free))

    def _ask_to_take_table(self) -> None:
        self.table.shell.ask(
            _("Take the table as it is"),
            [_("Play goes on from the tiles as they lie now. Nobody scores for the difference.")],
            Answer(_("Cancel")),
            Answer(
                _("Go ahead"), partial(self.table.send, Choose(self.state.turn, Choice.TAKE_TABLE)), "primary"
            ),
        )

    def _show_countdown(self) -> None:
        ends_at = self.state.ends_by_itself_at
        left = 0 if ends_at is None else min(REST, max(0.1, ends_at - self.table.match.now()))
        self.ids.countdown.progress = left / REST
        self.ids.end_turn.text = (
            _("Ends in {seconds}…").format(seconds=math.ceil(left)) if left else _("End turn")
        )

    def _arrange(self) -> None:
        status, ids, drafting = self.status, self.ids, self._touch.drafting
        ids.status.show(status.text, status.mood)
        ids.hands_free.disabled, ids.hands_free.selected = (
            not self.watches,
            self.watches and self.state.hands_free,
        )
        ids.hands_free.icon = "checked" if ids.hands_free.selected else "unchecked"
        self._show_countdown()
        ids.end_turn.disabled = not self.state.can_end_turn
        own = (self.keypad(), ids.buttons.__self__) if status.usable and not drafting else (self._touch,)
        wanted = [widget for widget in (None if drafting else ids.header.__self__, *own) if widget]
        if wanted != self.children[::-1]:
            fill(self, wanted)


theme.load_layout(__file__)
