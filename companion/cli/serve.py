"""`companion serve`: referee a game for phones, with no window."""

import re
from pathlib import Path

import click

from companion.cli.score_command import ScoreCommand, check_export
from companion.cli.shared_options import ANY_PATH, game_argument, match_options, read_choices
from companion.formats.values import naming, unexpected
from companion.games.registry import GAMES
from companion.match.clock import ClockKind, TimeControl

_CLOCK = re.compile(r"(turn|bank)[=:](?:([0-9]{1,3}):([0-5][0-9])|([0-9]{1,5}))")
_LIMITS = {"turn": ClockKind.PER_TURN, "bank": ClockKind.BANK}


@click.command()
@game_argument
@click.option("--host", metavar="ADDRESS", help="The default is this machine's address on the local network.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="PORT", help="0 takes any that is free.")
@click.option(
    "--clock", metavar="CLOCK", help="stopwatch, turn=2:00 for each turn, or bank=15:00 for the game."
)
@click.option("--json", "as_json", is_flag=True, help="Print the address and, at the end, one JSON object.")
@match_options
@click.option("--pictures", type=ANY_PATH, metavar="DIR", help="Write an annotated copy of each photo here.")
@click.option("--profile", type=ANY_PATH, metavar="FILE", help="A table saved by `companion calibrate`.")
@click.option("--save", is_flag=True, help="Keep the game and the box in the app's history, as it is played.")
@click.option("--export", type=ANY_PATH, metavar="FILE", help="Keep the game as .json, .csv or .html.")
def serve(
    game: str,
    host: str | None,
    port: int | None,
    clock: str | None,
    as_json: bool,
    players: str | None,
    rules: tuple[str, ...],
    turns: str | None,
    pictures: Path | None,
    profile: Path | None,
    save: bool,
    export: Path | None,
) -> None:
    """Referee for phones, with no window.

    The first line printed is the players' address. It is served, unencrypted, until the game ends or Ctrl-C
    is pressed.
    """
    from companion.cli.photo_scoring import load_profile
    from companion.cli.serving import Serving

    check_export(export, None)
    choices, table = read_choices(players, rules, turns), load_profile(profile)
    with naming("--clock"):
        control = _time_control(clock)
    command = ScoreCommand(GAMES[game])
    with command.resources:
        with command.live_match(choices, control, save) as (referee, boxes):
            serving = Serving(command, referee, boxes, table, pictures, export)
            serving.run(host, port, quiet=as_json, kept=save or export is not None)
        command.report(as_json)
        if export and referee.match.entries:
            command.export(export)


def _time_control(text: str | None) -> TimeControl:
    typed = "".join((text or "none").lower().split())
    if typed in (ClockKind.NONE, ClockKind.STOPWATCH):
        return TimeControl(ClockKind(typed))
    parts = _CLOCK.fullmatch(typed)
    if not (parts and (seconds := 60 * int(parts[2] or 0) + int(parts[3] or parts[4]))):
        raise unexpected(text, "stopwatch, turn=2:00, bank=15:00")
    return TimeControl(_LIMITS[parts[1]], (seconds,))
