"""What every site of ours has in common: its headers, its language, its files and its errors."""

import logging
import mimetypes
from contextlib import ExitStack
from io import BytesIO
from typing import IO

from flask import Flask, Request, Response, g, jsonify, make_response, redirect, request
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response as AnyResponse

from companion.games.malformed import MalformedError
from companion.inputs.calls import NoAnswerError
from companion.match.refusal import RefusedError, StoreError
from companion.web.addresses import Role
from companion.words import error_text
from companion.words.language import LANGUAGES, _, chosen_language, language, ngettext, speaking

ANY_ROLE = f"/<any({', '.join(Role)}):role>"

# Windows's registry may say that these are plain text, which a browser would then refuse.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")

_LOG = logging.getLogger(__name__)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' blob: data:; form-action 'none'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}


class _InMemoryRequest(Request):
    def _get_file_stream(self, *_details: object, **_named: object) -> IO[bytes]:
        """Werkzeug would put a photo, with its location, in a temporary file."""
        return BytesIO()


def refuse(status: int, text: str) -> Response:
    return make_response(jsonify(error=text), status)


def new_site() -> Flask:
    """Its paths begin with a `Role`, which `connections` puts in place of the secret."""
    site = Flask(__name__, static_url_path=f"{ANY_ROLE}/static")
    site.request_class = _InMemoryRequest
    site.url_map.merge_slashes = False  # Its redirect would lose the secret.
    site.json.sort_keys = False  # type: ignore[attr-defined]
    site.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    site.jinja_env.globals.update(_=_, ngettext=ngettext, language=language)

    @site.url_value_preprocessor
    def take_role(_endpoint: str | None, values: dict[str, str] | None) -> None:
        g.role = Role((values or {}).pop("role", Role.PLAYER))

    @site.before_request
    def choose_language() -> None:
        g.exits = ExitStack()
        g.exits.enter_context(speaking(_wanted_language()))

    @site.teardown_request
    def forget_language(_error: BaseException | None) -> None:
        g.pop("exits", ExitStack()).close()

    @site.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @site.get(ANY_ROLE)
    def add_slash() -> AnyResponse:
        """For an address that was typed by hand."""
        path = request.environ["REQUEST_URI"].partition("?")[0]
        return redirect(f"./{path.rpartition('/')[2]}/")

    site.register_error_handler(Exception, _explain)
    return site


def _wanted_language() -> str:
    """The one picked on the page, else the one picked for the app, else the phone's own."""
    if (picked := request.cookies.get("language")) in LANGUAGES:
        return picked
    asked = (name[:2].lower() for name in request.accept_languages.values())
    return chosen_language() or next((code for code in asked if code in LANGUAGES), language())


def _explain(error: Exception) -> Response:
    match error:
        case HTTPException():
            return refuse(error.code or 500, error.name)
        case NoAnswerError():
            return refuse(503, _("The table isn't answering. Is the app open?"))
        case RefusedError() | MalformedError():
            return refuse(409, error_text(error))
        case StoreError():
            return refuse(507, error_text(error))
    _LOG.error("Unexpected error", exc_info=error)
    return refuse(500, _("Something went wrong. Your game is safe, and you can carry on."))
