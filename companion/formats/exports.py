"""A match as JSON, CSV or a one-file HTML report. Save each as UTF-8, without translating line ends."""

import base64
import csv
import io
import json
import operator
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from companion.formats.drawing import draw_table
from companion.formats.moves_out import write_match
from companion.formats.notices import NO_NOTICES, Notices
from companion.formats.record import write_record
from companion.formats.sheet import rows, verdict_line
from companion.match.sheet import Entry
from companion.match.view import MatchView
from companion.words.language import _, language

_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads accents and signs as another encoding.


def as_json(match: MatchView, notices: Notices = NO_NOTICES) -> str:
    """The file of moves, with the whole log but no photos. `load_match` reads it back."""
    sheet = write_match(match)
    said = notices.as_json if notices.lines else {}
    return json.dumps(sheet | said | {"record": write_record(match, sheet)}, default=operator.index) + "\n"


def as_csv(match: MatchView, notices: Notices = NO_NOTICES) -> str:
    """A row for each line of the sheet, ending with every player's running total."""
    out = io.StringIO()
    writer = csv.writer(out)
    headings = (_("Line"), _("Player"), _("Verdict"), _("Play"), _("Points"), _("Source"), _("Reasons"))
    writer.writerow(map(_inert, (*headings, *match.setup.players)))
    for row in rows(match):
        reasons = " | ".join(map(str.strip, row.details))
        cells = (row.number, row.player, row.verdict, row.text, row.points, row.source, reasons)
        writer.writerow(map(_inert, (*cells, *row.entry.after.totals)))
    for line in notices.lines:
        writer.writerow(map(_inert, ("", "", "", "", "", "", line, *match.totals)))
    return _BYTE_ORDER_MARK + out.getvalue()


def as_html(match: MatchView, notices: Notices = NO_NOTICES) -> str:
    """A report that needs no other file: the totals, the table, and each line with its reasons and photo."""

    def photo(entry: Entry) -> str:
        picture = match.picture(entry.line.picture)
        return base64.b64encode(picture.jpeg).decode() if picture else ""

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string(files(__package__).joinpath("report.html").read_text("utf-8"))
    return template.render(
        language=language(),
        title=match.game.title,
        totals=list(zip(match.setup.players, match.totals, strict=True)),
        result=verdict_line(match, notices),
        notices=notices.lines,
        drawing=draw_table(match.position, match.game.surface),
        rows=rows(match),
        photo=photo,
        words={
            "table": _("The table at the end"),
            "sheet": _("Score sheet"),
            "photo": _("Photo of the move"),
        },
    )


def _inert(cell: object) -> object:
    """A spreadsheet runs text that begins like a formula, unless an apostrophe comes first."""
    looks_like_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if looks_like_formula else cell
