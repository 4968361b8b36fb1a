"""A site with one button, for a photo that the app wants outside a game."""

from collections.abc import Callable

from flask import Flask, Response, jsonify, render_template, request

from calibration.pictures import PhotoBytes, load_picture
from companion.games.interface import Game
from companion.inputs.phone import PhoneStatus
from companion.web.addresses import Role
from companion.web.site import new_site
from companion.web.uploads import BusyError, Uploads
from companion.web.visitors import Visitors

_GLANCE = 200  # Pixels. Decoding this few is enough to find a broken file.


def photo_site(
    game: Game, subject: Callable[[], str], visitors: Visitors, take: Callable[[PhotoBytes], bool]
) -> Flask:
    """`subject` says what to photograph. `take` runs on a server's thread, and says if it was ready."""
    site, uploads = new_site(), Uploads(game.surface)

    def check_and_take(photo: PhotoBytes) -> None:
        load_picture(photo, _GLANCE)
        if not take(photo):
            raise BusyError

    @site.get("/player/")
    def home() -> str:
        return render_template("photo.html", game=game, subject=subject(), detail=PhoneStatus.detail)

    @site.get("/player/state")
    def state() -> Response:
        visitors.note(Role.PLAYER, request.args.get("page", ""))
        return jsonify({})

    @site.post("/player/photo")
    def photo() -> Response:
        return uploads.receive(check_and_take) or jsonify({})

    return site
