"""Plays a sensor grid into a match, asking at the terminal for the faces that it can't read."""

from contextlib import suppress
from pathlib import Path

import click

from companion.cli.grid_watch import ask, colour_lettered, connected, views
from companion.errors import InputError
from companion.formats.tiles import as_format_error, plain_faces, read_layout
from companion.formats.values import naming, parse_object, read_bytes, required
from companion.games.interface import Game
from companion.games.malformed import MalformedError
from companion.games.pieces import Colour, Layout, Surface, Tile
from companion.inputs.grid import GridInput
from companion.referee.commands import SetHandsFree
from companion.referee.referee import Referee
from companion.referee.watched_table import REST
from companion.words import entry_text
from companion.words.language import _
from companion.words.questions import press_dropped_text
from companion.words.rulings import cells_text


def board_in(path: Path, game: Game) -> Layout:
    """From a file of moves, an export or a camera's profile. Raises `InputError`."""
    with naming(path), as_format_error(game):
        data = parse_object(read_bytes(path))
        required(data, "board")
        return game.check_layout(read_layout(data, game))


def score_grid(referee: Referee, port: str, most_moves: int | None) -> None:
    """Until the game may end, or is interrupted. A grid with no button is played hands-free."""
    match = referee.match
    with suppress(KeyboardInterrupt, click.Abort), connected(port) as device:
        grid, said, shown = GridInput(match.game, referee.state), "", 0
        for view in views(device):
            for command in (SetHandsFree(not view.has_button), *grid.poll(view, referee.state)):
                referee.send(command)
            state = referee.state
            if view.spoilt_calibration or (view.live and not grid.usable):
                raise InputError(port, grid.text)
            if grid.needs_face and (
                state.pressed_at is not None or (state.hands_free and grid.calm_for >= REST)
            ):
                _ask_faces(grid)
            amiss = grid.text or (press_dropped_text() if state.press_dropped else "")
            if (news := view.text if grid.needs_face else amiss or view.text) != said:
                click.echo(said := news, err=True)
            for entry in match.entries[shown:]:
                click.echo(entry_text(entry), err=True)
            shown = len(match.entries)
            if match.may_end or (most_moves and shown >= most_moves):
                return


def _ask_faces(grid: GridInput) -> None:
    cells = grid.needs_face
    words = ask(_("Faces on {cells}:").format(cells=cells_text(cells, Surface.SQUARES))).split()
    try:
        grid.tell(dict(zip(cells, map(_tile_typed, words), strict=False)))
    except (KeyError, MalformedError):
        click.echo(
            _("Type faces with spaces between: 7, +, 7r for a red 7, ? for a joker, . for no tile."), err=True
        )


def _tile_typed(word: str) -> Tile | None:
    if word in (".", "?"):
        return None if word == "." else Tile(None, Colour.JOKER)
    if len(word) > 1 and word[-1].isalpha():
        return Tile(plain_faces(word[:-1]), colour_lettered(word[-1]))
    return Tile(plain_faces(word))
