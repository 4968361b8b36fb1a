"""Asks a phone for one photo, outside a game. It may send another for as long as this screen is open."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.games.interface import Game
from companion.ui.language import _
from companion.ui.phones.hosting import Hosting
from companion.ui.phones.qr_code import CodesScreen
from companion.ui.shell import Shell
from companion.web.addresses import Role

if TYPE_CHECKING:
    from flask import Flask

    from calibration.pictures import PhotoBytes


class PhotoRequestScreen(CodesScreen):
    def __init__(
        self, shell: Shell, game: Game, subject: str, then: Callable[["PhotoBytes"], object]
    ) -> None:
        """`subject` says what to photograph, and is marked with `later`. A photo returns to this screen."""
        self._subject, self._then = subject, then
        super().__init__(_PhotoHosting(shell, game, subject, self._take), _("From a phone"), [Role.PLAYER])

    def purpose(self) -> str:
        return f"{super().purpose()}\n{_(self._subject)}"

    def closed(self) -> None:
        self.hosting.calls.close()
        self.hosting.stop()

    def _take(self, photo: "PhotoBytes") -> bool:
        """Not while the last one is being read."""
        if self.shell.worker.unfinished:
            return False
        self.shell.return_to(self)
        self._then(photo)
        return True


class _PhotoHosting(Hosting):
    def __init__(self, shell: Shell, game: Game, subject: str, take: Callable[["PhotoBytes"], bool]) -> None:
        super().__init__(shell)
        self._game, self._subject, self._take = game, subject, take

    def site(self) -> "Flask":
        from companion.web.photo_site import photo_site

        return photo_site(
            self._game,
            lambda: _(self._subject),
            self.visitors,
            lambda photo: self.calls.call(partial(self._take, photo)),
        )
