"""What the inputs that watch the table share: a camera and a sensor grid."""

from collections.abc import Iterator
from typing import NamedTuple

from kivy.uix.widget import Widget

from companion.games.pieces import Cell
from companion.match.refusal import StoreError
from companion.table.turns import TurnKeeper
from companion.ui import theme
from companion.ui.drawing.scene import Scene
from companion.ui.inputs.panel import InputPanel, Table
from companion.ui.inputs.touch import TouchPanel, ask_to_pass
from companion.ui.inputs.turn_cards import marked_by, turn_notices, turn_offers
from companion.ui.language import _
from companion.ui.speaker import Tune
from companion.ui.widgets.boxes import fill
from companion.ui.widgets.buttons import Action
from companion.ui.widgets.dialog import Answer

_HANDS_FREE = "ui.hands-free"

Choice = tuple[str, str, Action]


class Status(NamedTuple):
    text: str
    mood: str = "neutral"
    usable: bool = True  # Otherwise moves are entered by touch.
    waiting: bool = False  # The button was pressed, and the turn isn't recorded yet.


class WatchingPanel(InputPanel):
    """Touch entry takes over whenever the device is lost, or a player taps the board."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.hands_free = bool(table.shell.store.setting(_HANDS_FREE))
        self._touch = TouchPanel(table)
        self._drawn: object = None
        self.introduced = self._holds_clock = False

    @property
    def keeper(self) -> TurnKeeper | None:
        """None while there is no device that watches."""
        raise NotImplementedError

    @property
    def status(self) -> Status:
        raise NotImplementedError

    @property
    def details(self) -> object:
        """Whatever else is on show. The screen is drawn again when it changes."""
        return None

    def set_up(self) -> None:
        """Offered once, as the panel first appears."""

    def poll(self) -> None:
        """Hear from the device, and let it record."""

    def press(self) -> None:
        raise NotImplementedError

    def choices(self) -> Iterator[Choice]:
        raise NotImplementedError

    def take_table(self) -> None:
        raise NotImplementedError

    def keypad(self) -> Widget | None:
        """Keys of the device's own, over the big button."""
        return None

    @property
    def scene(self) -> Scene | None:
        return self._touch.scene

    def report(self) -> Iterator[Widget]:
        return self._touch.report()

    def marked(self, scene: Scene) -> Scene:
        return (
            marked_by(self.keeper, scene, self.table.match) if self.keeper and self.status.usable else scene
        )

    def notices(self) -> Iterator[Widget]:
        if self.keeper and self.status.usable:
            yield from turn_notices(self.table, self.keeper, self.hands_free, self._ask_to_take_table)

    def offers(self) -> Iterator[Widget]:
        return turn_offers(self.table, self.keeper if self.hands_free and self.status.usable else None)

    def tick(self) -> None:
        if not self.introduced:
            self.introduced = True
            self.set_up()
            return
        match, speaker, keeper = self.table.match, self.table.shell.speaker, self.keeper
        count, provisional = len(match.entries), keeper.provisional if keeper else None
        try:
            self.poll()
        except StoreError:
            raise
        except Exception:
            # A watch stops at an unexpected error.
            self.shown()
            raise
        finally:
            self._hold_clock(self.status.waiting)
        if len(match.entries) > count:
            speaker.announce(match.entries[-1])
        elif keeper and keeper.provisional and provisional is None:
            speaker.play(Tune.ILLEGAL)
        if self._state() != self._drawn:
            self.table.refresh()

    def hidden(self) -> None:
        self._holds_clock = False

    def refresh(self) -> None:
        self._touch.refresh()
        self._arrange()

    def cell_tapped(self, cell: Cell) -> None:
        self._touch.cell_tapped(cell)
        self._arrange()

    def end_turn(self) -> None:
        self.press()
        self._hold_clock(self.status.waiting)
        self._arrange()

    def pass_turn(self) -> None:
        ask_to_pass(self.table)

    def menu(self) -> None:
        choices = list(self.choices())
        if self.keeper:
            choices.insert(0, ("☑" if self.hands_free else "☐", _("End turns hands-free"), self._switch))
        if self.keeper and self.status.usable:
            choices.append(("⊞", _("Take the table as it is"), self._ask_to_take_table))
        self.table.shell.offer(_("Input"), choices)

    def _switch(self) -> None:
        self.table.shell.store.set_setting(_HANDS_FREE, "" if self.hands_free else "yes")
        self.hands_free = not self.hands_free
        self.table.refresh()

    def _ask_to_take_table(self) -> None:
        def take() -> None:
            self.take_table()
            self.table.refresh()

        self.table.shell.ask(
            _("Take the table as it is"),
            [_("Play goes on from the tiles as they lie now. Nobody scores for the difference.")],
            Answer(_("Cancel")),
            Answer(_("Go ahead"), take, "primary"),
        )

    def _hold_clock(self, hold: bool) -> None:
        """The turn ended at the tap, however long a hand stays in the way."""
        if hold != self._holds_clock:
            self._holds_clock = hold
            (self.table.hold_clock if hold else self.table.release_clock)()

    def _state(self) -> object:
        keeper = self.keeper
        turn = (keeper.laid, keeper.provisional, keeper.news, keeper.to_take_back) if keeper else ()
        return self.table.match.state, self.status, turn, self._touch.drafting, self.details

    def _arrange(self) -> None:
        status, ids, drafting = self.status, self.ids, self._touch.drafting
        self._drawn = self._state()
        ids.status.show(status.text, status.mood)
        # Pressed from habit after a turn has ended by itself, it would make the next player pass.
        nothing_to_end = self.hands_free and self.keeper is not None and self.keeper.laid is None
        ids.end_turn.disabled = status.waiting or nothing_to_end
        own = (self.keypad(), ids.buttons.__self__) if status.usable and not drafting else (self._touch,)
        wanted = [widget for widget in (None if drafting else ids.header.__self__, *own) if widget]
        if wanted != self.children[::-1]:
            fill(self, wanted)


theme.load_layout(__file__)
