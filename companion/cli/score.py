"""`companion score`: referee a whole game from photos, a video, a file of moves or a sensor grid."""

import os
import sys
from pathlib import Path

import click

from calibration.file_types import PHOTO_SUFFIXES, VIDEO_SUFFIXES
from companion.cli.score_command import ScoreCommand, check_export
from companion.cli.shared_options import (
    ANY_PATH,
    game_argument,
    json_option,
    match_options,
    read_choices,
    separator_option,
)
from companion.errors import InputError
from companion.games.registry import GAMES
from companion.match.refusal import StoreError
from companion.words.language import _


@click.command()
@game_argument
@click.argument("sources", metavar="[SOURCE]...", type=ANY_PATH, nargs=-1)
@json_option
@match_options
@click.option("--pictures", type=ANY_PATH, metavar="DIR", help="Write an annotated copy of each photo here.")
@click.option("--profile", type=ANY_PATH, metavar="FILE", help="A table saved by `companion calibrate`.")
@click.option(
    "--port", metavar="PORT", help="Play live from the sensor grid on this port, in place of SOURCE."
)
@click.option(
    "--board", type=ANY_PATH, metavar="FILE", help="With --port: a JSON file whose board is on the grid."
)
@click.option("--moves", type=click.IntRange(1), metavar="N", help="With --port: stop after this many moves.")
@click.option("--save", is_flag=True, help="Keep the game, with its photos, in the app's history.")
@click.option("--export", type=ANY_PATH, metavar="FILE", help="Also write the game as .json, .csv or .html.")
@separator_option
def score(
    game: str,
    sources: tuple[Path, ...],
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
    separator: str,
) -> None:
    """Referee a whole game.

    SOURCE is photos (the empty board or starting tiles, then one after each turn) in a folder, in a zip or
    named one by one. Or it is a video, a JSON file of moves, or the file that "It misread this" saved. With
    --port, the game is followed until it ends or Ctrl-C is pressed.
    """
    source = next(iter(sources), None)
    if (source is None) == (port is None):
        raise click.UsageError(_("Give either SOURCE or --port."))
    command = ScoreCommand(GAMES[game], separator)
    with command.resources:
        try:
            check_export(export, source or board)
            choices = read_choices(players, rules, turns)
            if source and (board or moves):
                raise InputError(source, _("--board and --moves are for a sensor grid"))
            if len(sources) == 1 and _is_report(sources[0]):
                if players or rules or turns or pictures or profile or save:
                    raise InputError(sources[0], _("a report of a misreading takes only --json and --export"))
                command.score_report(sources[0])
            elif sources and _is_pictured(sources):
                command.score_pictures(
                    sources, choices, pictures, profile, save, ask=_at_a_terminal() and not as_json
                )
            elif pictures or profile:
                raise InputError(source or "--port", _("--pictures and --profile are for photos and videos"))
            elif source:
                command.score_file(source, choices, save)
            else:
                command.score_grid(port or "", choices, board, moves, save)
        except (InputError, StoreError) as error:
            command.report(as_json, error)
            if isinstance(error, InputError):
                raise command.keep_partial(error, export) from error
            raise
        try:
            if export:
                command.export(export)
        except InputError as error:
            command.report(as_json, error, partial=False)
            raise
        command.report(as_json)


def _at_a_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def _is_report(source: Path) -> bool:
    if source.suffix.lower() == ".json":
        return False
    # It takes longer to import than a file of moves takes to score.
    from companion.formats.misreads import is_report

    return is_report(source)


def _is_pictured(sources: tuple[Path, ...]) -> bool:
    source = sources[0]
    if len(sources) > 1:
        if not any(path.suffix.lower() in PHOTO_SUFFIXES for path in sources):
            raise InputError(sources[1], _("only photos can be named one by one. Give one game at a time"))
        return True
    # Unlike those of `Path`, these tests never raise: reading the file gives the cause.
    if source.suffix.lower() in PHOTO_SUFFIXES and os.path.isfile(source):  # noqa: PTH113
        raise InputError(source, _("this is one photo. Give the folder that holds a photo of each turn"))
    return os.path.isdir(source) or source.suffix.lower() in (*VIDEO_SUFFIXES, ".zip")  # noqa: PTH112
