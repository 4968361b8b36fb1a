"""The three set-ups. A tablet can't both hang over the table and face the players."""

from collections.abc import Callable, Iterable
from functools import partial

from kivy.properties import StringProperty

from companion.ui import theme
from companion.ui.camera.choice import Mount
from companion.ui.camera.mount_pictures import MountPicture
from companion.ui.language import _
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.buttons import Pressable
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
