"""`companion history`: the saved games, their players, and one backup of everything."""

import json
import os
import sys
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import click
from tqdm import tqdm

from calibration.atomic_write import whole_file
from companion.backup.reading import Backup
from companion.backup.restoring import Namesakes, restore
from companion.backup.writing import write_backup
from companion.cli.shared_options import ANY_PATH, json_option, separator_option, writing
from companion.errors import InputError
from companion.games.registry import GAMES
from companion.match.selection import Selection
from companion.match.setup import tidy_name
from companion.match.store import Store
from companion.players.player_record import PlayerRecord, player_record
from companion.players.records import fold_changed_games
from companion.players.standings import standings
from companion.words import records
from companion.words.errors import excerpt
from companion.words.language import _, ngettext
from companion.words.summaries import totals_text

Result = TypeVar("Result")

_DAY = click.DateTime(["%Y-%m-%d"])


@click.group()
def history() -> None:
    """The saved games and their players. Close the app first."""


def _selecting(command: Callable[..., None]) -> Callable[..., None]:
    """The options that `_selection` takes."""
    for option in (
        click.option("--until", type=_DAY, metavar="YYYY-MM-DD", help="Only games up to this day, included."),
        click.option("--since", type=_DAY, metavar="YYYY-MM-DD", help="Only games from this day."),
        click.option("--game", type=click.Choice(list(GAMES), case_sensitive=False), help="Only this game."),
        click.option("--player", metavar="NAME", help="Only this player."),
    ):
        command = option(command)
    return command


@history.command("list")
@json_option
@_selecting
def list_games(as_json: bool, **chosen: object) -> None:
    """List the games, the newest first."""
    with Store() as store:
        games = list(store.summaries(_selection(store, **chosen)))
    if as_json:
        listed = [
            {
                "game": game.game,
                "totals": dict(zip(game.players, game.totals, strict=True)),
                "started": datetime.fromtimestamp(game.started).astimezone().isoformat(timespec="seconds"),
                "finished": game.over,
                "moves": game.moves,
            }
            for game in games
        ]
        click.echo(json.dumps({"games": listed}))
        return
    for game in games:
        totals, state = (
            totals_text(map(tidy_name, game.players), game.totals),
            "" if game.over else _("unfinished"),
        )
        title = GAMES[game.game].title if game.game in GAMES else excerpt(game.game)
        click.echo(f"{records.moment_text(game.started)}  {title:<9}  {totals}  {state}".rstrip())
    click.echo(records.games_text(len(games)))


@history.command()
@json_option
@_selecting
@click.option("--add", type=ANY_PATH, metavar="FILE", help="First add the names of this class list (CSV).")
def players(as_json: bool, add: Path | None, **chosen: object) -> None:
    """Give the standings, and each player's record."""
    from companion.formats.class_list import load_class_list

    names = load_class_list(add) if add else []
    with Store() as store:
        with store.roster() as roster:
            added = roster.add_all(names)
        if add:
            words = ngettext("{count} player was added.", "{count} players were added.", len(added))
            click.echo(words.format(count=len(added)), err=True)
        selection = _selection(store, **chosen)
        _finish(fold_changed_games(store))
        places = [
            place for place in standings(store, selection) if selection.player in (None, place.player.id)
        ]
        if as_json:
            found = (_as_json(player_record(store, place.player, selection)) for place in places)
            click.echo(json.dumps({"players": list(found)}))
            return
        rows = [(str(place.rank), place.player.name, *records.standings_figures(place)) for place in places]
        click.echo(_columns([("", _("Player"), *records.standings_headings()), *rows]))


@history.command()
@click.argument("file", type=ANY_PATH)
@_selecting
@separator_option
def export(file: Path, separator: str, **chosen: object) -> None:
    """Write every game as .csv, or the standings and a page for each player as .html."""
    from companion.formats.reports import players_html
    from companion.formats.spreadsheets import games_csv

    if file.suffix.lower() not in (".csv", ".html"):
        raise InputError(file, _("the file's name must end in .csv or .html"))
    with Store() as store:
        selection = _selection(store, **chosen)
        _finish(fold_changed_games(store))
        if file.suffix.lower() == ".html":
            text = players_html(store, selection)
        else:
            text = games_csv(store, selection, separator)
    with writing(file), whole_file(file) as out:
        out.write(text.encode(errors="replace"))


@history.command()
@click.argument("file", type=ANY_PATH)
def backup(file: Path) -> None:
    """Write every game, photo, player and box to one zip file."""
    with Store() as store, writing(file):
        if os.path.realpath(file) == os.path.realpath(store.path) or not file.name:
            raise InputError(file, _("give the backup a name of its own, such as backup.zip"))
        with whole_file(file) as out:
            written = _finish(write_backup(store, out))
    _say(records.backed_up_lines(written.games, written.left_out))


@history.command("restore")
@click.argument("file", type=ANY_PATH)
@click.option(
    "--same-name",
    type=click.Choice(["join", "apart"]),
    help="Whether two players of one name are one person. By default it asks, or with no terminal joins.",
)
def restore_backup(file: Path, same_name: str | None) -> None:
    """Add a backup's games, players and boxes to those that are here."""
    with Backup(file) as source, Store() as store:
        namesakes = Namesakes(store, source)
        if same_name is None and sys.stdin is not None and sys.stdin.isatty():
            _ask_about(namesakes)
        elif same_name != "apart":
            namesakes.join_all()
        restored = _finish(restore(store, source, namesakes.joined))
    _say(records.restored_lines(restored.games, restored.players, restored.boxes))
    if namesakes.joined:
        names = ", ".join(player.name for player in namesakes.joined.values())
        _say([_("Joined with the players of the same name here: {names}").format(names=names)])


def _ask_about(namesakes: Namesakes) -> None:
    question = _("Is the backup's {name} the same person as {other} here?")
    while questions := namesakes.questions:
        newcomer, candidates = next(iter(questions.items()))
        agreed = (
            player
            for player in candidates
            if click.confirm(question.format(name=newcomer.name, other=player.name), default=None, err=True)
        )
        namesakes.answer(newcomer, next(agreed, None))


def _selection(store: Store, **chosen: object) -> Selection:
    name, game = chosen["player"], chosen["game"]
    with store.roster() as roster:
        player = roster.named(tidy_name(name)) if isinstance(name, str) else None
    if name is not None and player is None:
        raise InputError("--player", _("no player is called {name}").format(name=excerpt(str(name))))
    first, last = (
        day.date() if isinstance(day := chosen[key], datetime) else None for key in ("since", "until")
    )
    return Selection(player.id if player else None, str(game) if game else None, first, last)


def _as_json(record: PlayerRecord) -> dict[str, object]:
    totals = record.totals
    return {
        "name": record.player.name,
        "games": totals.games,
        "wins": totals.wins,
        "points": totals.points,
        "points_a_move": totals.points_a_move,
        "best_move": totals.best_move,
        "best_game": totals.best_game,
        "seconds_a_move": record.seconds_a_move,
        "hints": record.hints,
        "counted": record.counted,
        "counted_rightly": record.counted_rightly,
        "operations": list(map(asdict, record.operations)),
        "false_equations": dict(record.false_equations),
        "head_to_head": {
            met.opponent.name: {"won": met.ahead, "tied": met.level, "lost": met.behind}
            for met in record.head_to_head
        },
    }


def _columns(rows: Sequence[Sequence[str]]) -> str:
    """The second is of names, and the others of numbers."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(widths[at]) if at == 1 else cell.rjust(widths[at]) for at, cell in enumerate(row)
        )
        for row in rows
    )


def _finish(steps: Generator[float, None, Result]) -> Result:
    with tqdm(total=1, disable=None, leave=False, delay=1, bar_format="{l_bar}{bar}") as bar:
        try:
            while True:
                bar.update(next(steps) - bar.n)
        except StopIteration as end:
            result: Result = end.value
            return result
        finally:
            steps.close()


def _say(lines: Iterable[str]) -> None:
    click.echo("\n".join(lines), err=True)
