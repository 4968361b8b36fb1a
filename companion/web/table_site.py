"""The routes of a match's site: the players' pages, the watchers' page, and those of `companion serve`."""

import json
import operator
import threading
from functools import partial
from typing import Any

from flask import Flask, Response, abort, g, get_template_attribute, jsonify, render_template, request

from calibration.pictures import PhotoBytes
from companion import words
from companion.formats.moves_out import write_output
from companion.formats.notices import NO_NOTICES, Notices
from companion.formats.sheet import rows, verdict_line
from companion.formats.values import FormatError
from companion.games.cells import cell_name
from companion.games.pieces import SQUARE_COLOURS, Cell
from companion.match.events import TimedOut
from companion.referee.photo_turns import RepeatedPhotoError, SpoiltPhotoError
from companion.web import commands, pictures, views
from companion.web.addresses import Role
from companion.web.site import ANY_ROLE, new_site, refuse
from companion.web.table import SharedTable, TableSnapshot
from companion.web.uploads import Uploads
from companion.words import answers, entries, refereeing, rulebook, rulings, summaries
from companion.words.language import _, language
from companion.words.pieces import number_text

_PARTS = {
    Role.PLAYER: ("scores", "prompt", "question", "last", "tools", "table", "more"),
    Role.WATCHER: ("scores", "last", "table"),
}
_TEMPLATE_NAMES = {
    "answers": answers,
    "commands": commands,
    "entries": entries,
    "refereeing": refereeing,
    "rulings": rulings,
    "summaries": summaries,
    "views": views,
    "words": words,
    "cell_name": cell_name,
    "labelled": rulebook.labelled,
    "number_text": number_text,
    "rows": rows,
    "verdict_line": verdict_line,
    "NO_NOTICES": NO_NOTICES,
    "SQUARE_COLOURS": SQUARE_COLOURS,
}
_TEMPLATE_TESTS = {
    "repeated": lambda error: isinstance(error, RepeatedPhotoError),
    "spoilt": lambda error: isinstance(error, SpoiltPhotoError),
    "timed_out": lambda play: isinstance(play, TimedOut),
}


class _Drawn:
    """Each snapshot is drawn once for a role and a language, however many pages ask."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest: dict[tuple[Role, str], tuple[TableSnapshot, dict[str, Any]]] = {}

    def of(self, snapshot: TableSnapshot, role: Role) -> dict[str, Any]:
        with self._lock:
            key = role, language()
            if key not in self._latest or self._latest[key][0] is not snapshot:
                self._latest[key] = snapshot, _draw(snapshot, role)
            return self._latest[key][1]


def _draw(snapshot: TableSnapshot, role: Role) -> dict[str, Any]:
    plays = role is Role.PLAYER
    return {
        "version": snapshot.version,
        "revision": snapshot.revision,
        "over": snapshot.match.state.over,
        "parts": {name: get_template_attribute("parts.html", name)(snapshot, plays) for name in _PARTS[role]},
        "announcement": (views.player_announcement if plays else views.announcement)(snapshot),
        "button": views.button(snapshot) if plays else None,
    }


def table_site(table: SharedTable) -> Flask:
    site, drawn, uploads = new_site(), _Drawn(), Uploads(table.snapshot.match.game.surface)
    site.jinja_env.globals.update(_TEMPLATE_NAMES)
    site.jinja_env.tests.update(_TEMPLATE_TESTS)

    def page(template: str, **values: object) -> str:
        snapshot = table.snapshot
        return render_template(template, snapshot=snapshot, match=snapshot.match, **values)

    @site.get(f"{ANY_ROLE}/")
    def home() -> str:
        return page(f"{g.role}.html", drawn=drawn.of(table.snapshot, g.role))

    @site.get(f"{ANY_ROLE}/state")
    def state() -> Response:
        """Pages ask a few times a second, so that no connection or thread is ever held for one."""
        table.visitors.note(g.role, request.args.get("page", ""))
        snapshot = table.snapshot
        unchanged = request.args.get("version") == str(snapshot.version)
        return jsonify(
            clocks=views.clocks(snapshot.match), **({} if unchanged else drawn.of(snapshot, g.role))
        )

    @site.get(f"{ANY_ROLE}/score")
    def score() -> Response:
        snapshot = table.snapshot
        output = write_output(snapshot.match) | Notices(snapshot.warnings).as_json
        return Response(json.dumps(output, default=operator.index), mimetype="application/json")

    @site.post("/player/photo")
    def photo() -> Response:
        if (phone := table.phone) is None:
            return refuse(409, _("This table no longer takes photos from phones."))

        def take(sent: PhotoBytes) -> None:
            phone.take(sent, request.form.get("turn", type=int), request.form.get("replaces", type=int))

        return uploads.receive(take) or score()

    @site.post("/player/command")
    def command() -> Response:
        try:
            table.calls.call(partial(commands.perform, table, request.form.to_dict()))
        except commands.OutdatedError:
            return refuse(409, _("The table has changed meanwhile, so nothing was done. Look again."))
        except FormatError as error:
            return refuse(422, str(error))
        except OSError as error:
            return refuse(507, rulebook.labelled(_("Your box could not be saved"), error.strerror or ""))
        except commands.FormError:
            abort(400)
        return jsonify({})

    @site.get("/player/<any(sheet, end):name>")
    def other_page(name: str) -> str:
        return page(f"{name}.html")

    @site.get("/player/dispute")
    def dispute() -> str:
        snapshot, line = table.snapshot, request.args.get("line", -1, type=int)
        entry = next((e for e in snapshot.match.entries if e.index == line and e.can_be_disputed), None)
        if entry is None:
            return page("sheet.html")
        return render_template("dispute.html", snapshot=snapshot, match=snapshot.match, entry=entry)

    @site.get("/player/picture/<int:line>/<any(before, after):side>")
    def picture(line: int, side: str) -> Response:
        match = table.referee.match
        before, after = table.calls.call(
            lambda: match.pictures_around(line) if line < len(match.entries) else (None, None)
        )
        if (shown := before if side == "before" else after) is None:
            abort(404)
        cells = request.args.get("cells", type=_cells) or ()
        surroundings = min(max(0.0, request.args.get("around", 0.0, type=float)), 9.0)
        return Response(pictures.marked(shown, after or shown, cells, surroundings), mimetype="image/jpeg")

    @site.get("/player/first-photo")
    def first_photo() -> Response:
        phone = table.snapshot.phone
        if not (phone and phone.unconfirmed and phone.unconfirmed.lines):
            abort(404)
        return Response(pictures.play_area_jpeg(phone.unconfirmed), mimetype="image/jpeg")

    return site


def _cells(text: str) -> frozenset[Cell]:
    pairs = (name.split(",") for name in text.split())
    return frozenset(Cell(int(column), int(row)) for column, row in pairs)
