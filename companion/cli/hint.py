"""`companion hint`: the best moves for a rack, after a file's moves."""

import json
import math
from collections.abc import Iterator
from pathlib import Path

import click

from companion.cli.shared_options import ANY_PATH, chosen_rules, game_argument, json_option, rules_option
from companion.errors import InputError
from companion.formats.hints import read_rack, write_found
from companion.formats.moves_in import Choices, MovesFile
from companion.formats.values import Json, as_integer, naming, unexpected
from companion.games.cells import cell_name
from companion.games.hints import Step, find_moves, hint_at
from companion.games.interface import Game
from companion.games.registry import GAMES
from companion.games.search import USUAL_MOVES, USUAL_SECONDS, Found, Search
from companion.match.view import MatchView
from companion.words.hints import hint_text, move_text
from companion.words.language import _
from companion.words.pieces import equation_text


@click.command()
@game_argument
@click.argument("moves", type=ANY_PATH)
@json_option
@rules_option
@click.option(
    "--top", default=str(USUAL_MOVES), show_default=True, metavar="N", help="How many moves, or all."
)
@click.option(
    "--seconds",
    default=f"{USUAL_SECONDS:g}",
    show_default=True,
    metavar="S",
    help="Stop after this long, with the best moves so far. Ctrl-C does the same.",
)
def hint(game: str, moves: Path, as_json: bool, rules: tuple[str, ...], top: str, seconds: str) -> None:
    """Find the best moves for the "rack" in a JSON file, after its "moves"."""
    try:
        search = Search(_time_limit(seconds), _move_count(top))
        match, found = _search_file(GAMES[game], moves, chosen_rules(rules), search)
    except InputError as error:
        if as_json:
            click.echo(json.dumps(write_found(Found(), GAMES[game]) | {"error": str(error)}))
        raise
    click.echo(json.dumps(write_found(found, match.game)) if as_json else "\n".join(_lines(found, match)))


def _search_file(game: Game, path: Path, rules: Json, search: Search) -> tuple[MatchView, Found]:
    file = MovesFile(path, game, Choices(rules=rules))
    match = file.play()
    with naming(path):
        rack = read_rack(file.data, game, match.position.rules)
    try:
        return match, find_moves(game, match.position, rack, search)
    except KeyboardInterrupt:
        return match, search.found


def _time_limit(written: str) -> float:
    try:
        seconds = float(written.replace(",", "."))
    except ValueError:
        seconds = math.nan
    with naming("--seconds"):
        if not seconds > 0:
            raise unexpected(written, _("a number above 0"))
    return seconds


def _move_count(written: str) -> int | None:
    if written.strip().lower() == "all":
        return None
    with naming("--top"):
        if as_integer(written) < 1:
            raise unexpected(written, _("a number above 0"))
    return as_integer(written)


def _lines(found: Found, match: MatchView) -> Iterator[str]:
    surface = match.game.surface
    for move in found.moves:
        yield move_text(move, surface)
        yield from (f"  {equation_text(e.text)}" for e in match.try_move(move.placements).equations)
    if not found.moves:
        yield hint_text(hint_at(found, Step.EXISTS), surface)
    elif found.exhaustive:
        yield _("No better move exists.")
    else:
        yield _("The search was not complete, so a better move may exist.")
    if found.unjudged:
        cells = ", ".join(cell_name(cell, surface) for cell in found.unjudged)
        yield _("These cells face a side that was never entered: {cells}.").format(cells=cells)
