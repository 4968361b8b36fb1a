"""A web server that the app runs, and says on every screen that it is running."""

from collections.abc import Callable
from concurrent.futures import Future
from importlib import import_module
from typing import TYPE_CHECKING

from kivy.clock import Clock

from companion.inputs.calls import CallQueue
from companion.ui.language import _, ngettext
from companion.ui.polling import Ticker
from companion.ui.shell import Shell
from companion.ui.widgets.text import dotted
from companion.web.addresses import Role, new_secret
from companion.web.visitors import Visitors
from companion.words.serving import no_network_text

if TYPE_CHECKING:
    from flask import Flask

    from companion.web.server import WebServer

_TICK = 0.1  # Seconds.


class Hosting:
    """A subclass gives the site. Flask and OpenCV are loaded off the screen's thread, before it is asked."""

    def __init__(self, shell: Shell) -> None:
        self.shell, self.visitors = shell, Visitors()
        self.calls = CallQueue(Clock.create_trigger(lambda _elapsed: self.run_calls()))
        self.server: WebServer | None = None
        self.trouble = ""  # Why it couldn't start.
        self._secrets: dict[Role, str] = {}
        self._starting: object | None = None
        self._ticker = Ticker(shell, self.tick, _TICK)

    def site(self) -> "Flask":
        raise NotImplementedError

    def run_calls(self) -> None:
        self.calls.run_pending(lambda: None)

    def tick(self) -> None:
        connected = connected_text(self.visitors.count().total())
        self.shell.serving = dotted(_("Sharing on the local network"), connected)

    def start(self) -> None:
        if not (self.server or self._starting):
            self.visitors.has_had_players = False
            self._secrets = {role: new_secret() for role in Role}
            self._listen_on(lambda addresses: addresses[0])

    def try_another_address(self) -> None:
        """The secrets stay as they are."""
        last = self.server.host if self.server else ""
        self.stop()
        self._listen_on(lambda all_: all_[(all_.index(last) + 1) % len(all_) if last in all_ else 0])

    def stop(self) -> None:
        self._starting = None
        if self.server:
            self.server.stop()
            self._ticker.stop()
            self.server, self.shell.serving = None, ""

    def _listen_on(self, choose: Callable[[list[str]], str]) -> None:
        self.trouble, self._starting = "", (own := object())

        def load() -> list[str]:
            for module in ("server", "photo_site", "table_site"):
                import_module(f"companion.web.{module}")
            return self.shell.devices.network_addresses()

        def listen(loading: Future[list[str]]) -> None:
            if self._starting is own:
                self._starting, addresses = None, loading.result()
                if addresses:
                    self._serve(choose(addresses))
                else:
                    self.trouble = no_network_text()

        self.shell.worker.run(load, listen)

    def _serve(self, host: str) -> None:
        from companion.web.server import WebServer

        try:
            self.server = WebServer(self.site(), self._secrets, host)
        except OSError as error:
            self.trouble = _("The app may not use the network ({cause}).").format(cause=error.strerror)
        else:
            self._ticker.start()
            self.tick()


def connected_text(count: int) -> str:
    return ngettext("{count} connected", "{count} connected", count).format(count=count)
