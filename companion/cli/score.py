"""`companion score`: referee a whole game from photos, a video, a file of moves or a sensor grid."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.cli.options import chosen_rules, json_option, naming, rules_option, text_or_file
from companion.errors import InputError
from companion.formats import FORMAT_VERSION
from companion.formats.moves_in import Choices, MovesFile
from companion.formats.moves_out import write_match
from companion.formats.seating import parse_players, parse_turns
from companion.formats.sheet import as_text
from companion.games.pieces import Layout, Surface
from companion.games.protocol import Game
from companion.games.registry import GAMES
from companion.match.match import Match
from companion.match.refusal import StoreError
from companion.words import error_text
from companion.words.language import _

if TYPE_CHECKING:
    from companion.match.store import Store

_VIDEOS = {".3gp", ".avi", ".m4v", ".mjpg", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".mts", ".webm", ".wmv"}
_PHOTOS = {".bmp", ".heic", ".heif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
_EXPORTS = (".json", ".csv", ".html")

_path = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False))
@click.argument("source", type=_path, required=False)
@json_option
@click.option(
    "--players", metavar="NAMES", help="How many play, or their names between commas, in turn order."
)
@rules_option
@click.option(
    "--turns",
    metavar="TURNS",
    help="The move that starts each turn of several moves: 1,7,13 or 'Fox 1, Owl 7', or a file.",
)
@click.option("--pictures", type=_path, metavar="DIR", help="Write an annotated copy of each photo here.")
@click.option("--profile", type=_path, metavar="FILE", help="A table saved by `companion calibrate`.")
@click.option(
    "--port", metavar="PORT", help="Play live from the sensor grid on this port, in place of SOURCE."
)
@click.option(
    "--board", type=_path, metavar="FILE", help="With --port: a JSON file whose board is on the grid."
)
@click.option("--moves", type=click.IntRange(1), metavar="N", help="With --port: stop after this many moves.")
@click.option("--save", is_flag=True, help="Keep the game, with its photos, in the app's history.")
@click.option("--export", type=_path, metavar="FILE", help="Also write the game as .json, .csv or .html.")
def score(
    game: str,
    source: Path | None,
    as_json: bool,
    players: str | None,
    rules: tuple[str, ...],
    turns: str | None,
    pictures: Path | None,
    profile: Path | None,
    port: str | None,
    board: Path | None,
    moves: int | None,
    save: bool,
    export: Path | None,
) -> None:
    """Referee a whole game.

    SOURCE is a folder of photos (the empty board or starting tiles, then one after each turn), a video,
    or a JSON file of moves. With --port, the game is followed until it ends or Ctrl-C is pressed.
    """
    if (source is None) == (port is None):
        raise click.UsageError(_("Give either SOURCE or --port."))
    sitting = _Sitting(GAMES[game])
    with sitting.resources:
        try:
            _check_export(export, source or board)
            choices = _choices(players, rules, turns)
            if source and (board or moves):
                raise InputError(source, _("--board and --moves are for a sensor grid"))
            if source and _is_pictured(source):
                sitting.score_pictures(source, choices, pictures, profile, save)
            elif pictures or profile:
                raise InputError(source or "--port", _("--pictures and --profile are for photos and videos"))
            elif source:
                sitting.score_file(source, choices, save)
            else:
                sitting.score_grid(port or "", choices, board, moves, save)
            if export:
                sitting.export(export)
        except (InputError, StoreError) as error:
            sitting.report(as_json, error)
            raise
        sitting.report(as_json)


class _Sitting:
    """Holds the match as it grows, so that the moves before a failure can still be reported.

    The store, the exports and OpenCV are imported only when they are used: each takes longer to import
    than a file of moves takes to score.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._match: Match | None = None
        self.resources = ExitStack()

    def score_file(self, source: Path, choices: Choices, save: bool) -> None:
        file = MovesFile(source, self._game, choices)
        self._match = file.match
        file.play()
        if save:
            self._open_store().adopt(file.match)
            click.echo(_("Saved in the history."), err=True)

    def score_pictures(
        self, source: Path, choices: Choices, pictures: Path | None, profile: Path | None, save: bool
    ) -> None:
        from companion.cli.photos import score_photos

        with self._new_match(choices, save) as match, _progress_bar() as progress:
            score_photos(match, source, pictures=pictures, profile=profile, progress=progress)

    def score_grid(
        self, port: str, choices: Choices, board: Path | None, moves: int | None, save: bool
    ) -> None:
        from companion.cli.grid_score import board_in, score_grid

        if self._game.surface is not Surface.SQUARES:
            raise InputError("--port", _("This game has no board, so a sensor grid can't read it."))
        with self._new_match(choices, save, board_in(board, self._game) if board else None) as match:
            score_grid(match, port, moves)

    def export(self, path: Path) -> None:
        from companion.formats.exports import as_csv, as_html, as_json

        write = dict(zip(_EXPORTS, (as_json, as_csv, as_html), strict=True))[path.suffix.lower()]
        try:
            path.write_bytes(write(self._match).encode(errors="replace") if self._match else b"")
        except OSError as error:
            raise InputError(path, _("it can't be written ({cause})").format(cause=error.strerror)) from error

    def report(self, as_json: bool, error: Exception | None = None) -> None:
        match = self._match if self._match and (self._match.entries or not error) else None
        if as_json:
            nothing = {"format": FORMAT_VERSION, "game": self._game.name, "moves": [], "totals": {}}
            failure = {"error": error_text(error)} if error else {}
            click.echo(json.dumps((write_match(match) if match else nothing) | failure))
        elif match:
            click.echo(as_text(match))

    @contextmanager
    def _new_match(self, choices: Choices, save: bool, layout: Layout | None = None) -> Iterator[Match]:
        """Saved as it grows, if at all, and not kept if nothing was played."""
        with naming("--turns"):
            setup = replace(choices.setup(self._game), layout=layout)
        store = self._open_store() if save else None
        self._match = match = store.create(setup, live=False) if store else Match(setup)
        try:
            yield match
        finally:
            if store and not match.entries:
                store.delete(store.id_of(match))
        if store and match.entries:
            click.echo(_("Saved in the history."), err=True)

    def _open_store(self) -> "Store":
        from companion.match.store import Store

        return self.resources.enter_context(Store())


def _choices(players: str | None, rules: tuple[str, ...], turns: str | None) -> Choices:
    with naming("--players"):
        names = () if players is None else parse_players(players)
    with naming("--turns"):
        starts = parse_turns(text_or_file(turns or ""))
    return Choices(names, chosen_rules(rules), starts)


def _is_pictured(source: Path) -> bool:
    # Unlike those of `Path`, these tests never raise: reading the file gives the cause.
    if source.suffix.lower() in _PHOTOS and os.path.isfile(source):  # noqa: PTH113
        raise InputError(source, _("this is one photo. Give the folder that holds a photo of each turn"))
    return os.path.isdir(source) or source.suffix.lower() in _VIDEOS  # noqa: PTH112


def _check_export(export: Path | None, source: Path | None) -> None:
    if export and export.suffix.lower() not in _EXPORTS:
        raise InputError(export, _("an export's name ends in .json, .csv or .html"))
    if export and source and export.resolve() == source.resolve():
        raise InputError(export, _("the export would overwrite the file of moves"))


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    from tqdm import tqdm

    # `disable=None` draws only on a terminal, so that a log or a pipe gets an error's one line alone.
    with tqdm(disable=None, leave=False, unit="", desc=_("Reading")) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
