"""The QR code of a server's address, who has connected, and why nobody may have."""

from collections.abc import Iterator, Sequence

import segno
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp, sp
from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.language import _
from companion.ui.phones.hosting import Hosting, connected_text
from companion.ui.polling import PollingPage
from companion.ui.widgets.buttons import ListItem
from companion.ui.widgets.choices import Options, heading, note
from companion.ui.widgets.containers import fill
from companion.ui.widgets.icon import Icon
from companion.ui.widgets.pieces import RedrawnWidget
from companion.ui.widgets.text import Text
from companion.web.addresses import Role
from companion.words.serving import causes_of_no_connection, unencrypted_text

_PATIENCE = 20.0  # Seconds without a phone, before the likely causes are given.
_DARK, _LIGHT = b"\x00\x00\x00\xff", b"\xff\xff\xff\xff"


class QrCode(RedrawnWidget):
    def __init__(self, address: str) -> None:
        super().__init__()
        rows = list(segno.make_qr(address, error="M").matrix_iter())
        self._pixels = b"".join(_DARK if dark else _LIGHT for row in reversed(rows) for dark in row)
        self._texture = Texture.create(size=(len(rows), len(rows)))
        self._texture.mag_filter = "nearest"
        # Android drops textures while the app is in the background.
        self._texture.add_reload_observer(self._fill)
        self._fill(self._texture)

    def draw(self) -> None:
        side = int(min(self.size) // self._texture.width * self._texture.width)
        Color(1, 1, 1)
        corner = int(self.center_x - side / 2), int(self.center_y - side / 2)
        Rectangle(texture=self._texture, pos=corner, size=(side, side))

    def _fill(self, texture: Texture) -> None:
        texture.blit_buffer(self._pixels, colorfmt="rgba")


def _no_code(hosting: Hosting) -> Widget:
    return Icon(name="no-network" if hosting.trouble else "hourglass", color=theme.EDGE, font_size=dp(180))


class CodesScreen(PollingPage):
    def __init__(self, hosting: Hosting, title: str, roles: Sequence[Role]) -> None:
        super().__init__(hosting.shell, title)
        self.hosting, self._role, self._roles = hosting, roles[0], roles
        self._drawn: object = None
        self._has_connected: set[Role] = set()
        self._since = self.shell.now()
        hosting.start()

    @property
    def address(self) -> str:
        return self.hosting.server.address(self._role) if self.hosting.server else ""

    def tick(self) -> None:
        hosting = self.hosting
        count = hosting.visitors.count()[self._role]
        self._has_connected |= {self._role} if count else set()
        needs_help = self._role not in self._has_connected and self.shell.now() >= self._since + _PATIENCE
        if (shown := (self.address, hosting.trouble, count, needs_help)) == self._drawn:
            return
        self._drawn = shown
        fill(self.ids.code, [QrCode(self.address) if self.address else _no_code(hosting)])
        if hosting.trouble:
            self.ids.status.show(_("No phone can connect"), "wrong")
        elif count:
            self.ids.status.show(connected_text(count), "right")
        else:
            self.ids.status.show(_("Waiting for a phone…") if self.address else _("Starting…"))
        fill(self.ids.body, self.controls(needs_help))

    def purpose(self) -> str:
        if self._role is Role.WATCHER:
            return _(
                "Scan this to follow the game, or type the address for a projector. "
                "Watchers can change nothing."
            )
        return _("Scan this with a phone's camera. There is nothing to install.")

    def controls(self, needs_help: bool) -> Iterator[Widget]:
        hosting = self.hosting
        if len(self._roles) > 1:
            yield Options({Role.PLAYER: _("To play"), Role.WATCHER: _("To watch")}, self._role, self._switch)
        if hosting.trouble:
            yield Text(text=hosting.trouble)
            yield ListItem(icon="refresh", text=_("Try again"), height=sp(52), action=self._try_again)
        if not self.address:
            return
        if needs_help:
            yield heading(_("If the page doesn't open"))
            yield from (Text(text=cause, font_size=sp(17)) for cause in causes_of_no_connection())
            yield ListItem(
                icon="refresh", text=_("Try another network"), height=sp(52), action=self._try_again
            )
        else:
            yield Text(text=self.purpose())
        # It has no space at which a line could break.
        start, _slash, secret = self.address.rstrip("/").rpartition("/")
        yield Text(text=f"{start}/\n{secret}/", bold=True, font_size=sp(19))
        yield note(unencrypted_text())

    def _switch(self, role: Role) -> None:
        self._role, self._since = role, self.shell.now()

    def _try_again(self) -> None:
        self._since = self.shell.now()
        self.hosting.try_another_address()


class TableCodesScreen(CodesScreen):
    """The server outlasts this screen, unless the players stop it here."""

    def controls(self, needs_help: bool) -> Iterator[Widget]:
        yield from super().controls(needs_help)
        if self.address:
            yield ListItem(icon="close", text=_("Stop sharing"), height=sp(52), action=self._stop)

    def _stop(self) -> None:
        self.hosting.stop()
        self.shell.back()


theme.load_layout(__file__)
