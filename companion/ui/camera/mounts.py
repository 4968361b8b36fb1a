"""The three set-ups. A tablet can't both hang over the table and face the players."""

from collections.abc import Callable, Iterable
from functools import partial

from kivy.properties import StringProperty

from companion.ui import theme
from companion.ui.camera.choice import Mount
from companion.ui.language import _
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.buttons import Pressable
from companion.ui.widgets.side_view import SKIN, SideView
from companion.words.language import later

_WORDS = {
    Mount.LIFTED: (
        later("Lift and shoot"),
        later("The tablet lies beside the board. One photo ends each turn, and the clock stops at the tap."),
    ),
    Mount.OVERHEAD: (
        later("A camera overhead"),
        later("A webcam, or a phone on a stand. Each move appears as it is laid."),
    ),
    Mount.PROPPED: (
        later("The tablet propped up"),
        later("Its front camera watches the board. Raise it, so that it looks down."),
    ),
}


class MountPicture(SideView):
    def __init__(self, mount: Mount, **properties: object) -> None:
        super().__init__(**properties)
        self._mount = mount

    def draw(self) -> None:
        super().draw()
        {Mount.LIFTED: self._lifted, Mount.OVERHEAD: self._overhead, Mount.PROPPED: self._propped}[
            self._mount
        ]()

    def _lifted(self) -> None:
        self._line((71, 10, 88, 10, 92, 23, 76, 23, 71, 10), 0.8, theme.INK)
        self._line((84, 27, 86, 42, 82, 55, 74, 63), 1.6, theme.TEAL)
        self._shape((69, 67, 77, 66, 72, 59), theme.TEAL)
        self._beam(41, 62)
        self._tablet((22, 62, 56, 62, 61, 76, 28, 76))
        self._line((2, 78, 22, 68), 7, SKIN)
        self._line((22, 68, 29, 69), 3.5, SKIN)

    def _propped(self) -> None:
        for shelf, colour in enumerate((theme.TEAL, theme.WRONG, theme.FELT)):
            low = 12 + 7 * shelf
            self._shape((73, low, 93, low, 93, low + 6, 73, low + 6), colour)
        self._beam(72, 72)
        self._line((91, 32, 85, 58), 2, theme.MUTED)
        self._tablet((75, 32, 86, 35, 80, 78, 67, 74))
        self._lens(73, 73)


class MountCard(Pressable):
    text = StringProperty()
    detail = StringProperty()


class MountsScreen(TitledPage):
    def __init__(self, shell: Shell, mounts: Iterable[Mount], chosen: Callable[[Mount], object]) -> None:
        super().__init__(shell, title=_("Where is the camera?"))
        for mount in mounts:
            title, detail = map(_, _WORDS[mount])
            card = MountCard(text=title, detail=detail, action=partial(chosen, mount))
            card.ids.picture.add_widget(MountPicture(mount))
            self.ids.cards.add_widget(card)


theme.load_layout(__file__)
