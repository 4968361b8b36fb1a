"""One game on the command line, from its source to its report."""

import json
import operator
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.cli.options import naming, writing
from companion.errors import InputError
from companion.formats import FORMAT_VERSION
from companion.formats.moves_in import Choices, MovesFile
from companion.formats.moves_out import write_output
from companion.formats.sheet import as_text
from companion.games.pieces import Layout, Surface
from companion.games.protocol import Game
from companion.match.view import MatchView
from companion.referee.referee import Referee
from companion.words import error_text
from companion.words.language import _

if TYPE_CHECKING:
    from companion.match.store import Store

EXPORTS = (".json", ".csv", ".html")


class ScoreCommand:
    """Holds the match as it grows, so that the moves before a failure can still be reported.

    The store, the exports and OpenCV are imported only when they are used: each takes longer to import
    than a file of moves takes to score.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._match: MatchView | None = None
        self.resources = ExitStack()

    def score_file(self, source: Path, choices: Choices, save: bool) -> None:
        file = MovesFile(source, self._game, choices)
        self._match = file.match
        file.play()
        if file.caveat:
            click.echo(file.caveat, err=True)
        if save:
            self._open_store().adopt(file.match)
            click.echo(_("Saved in the history."), err=True)

    def score_pictures(
        self, source: Path, choices: Choices, pictures: Path | None, profile: Path | None, save: bool
    ) -> None:
        from companion.cli.photos import score_photos

        with self._new_match(choices, save) as referee, _progress_bar() as progress:
            score_photos(referee, source, pictures=pictures, profile=profile, progress=progress)

    def score_grid(
        self, port: str, choices: Choices, board: Path | None, moves: int | None, save: bool
    ) -> None:
        from companion.cli.grid_score import board_in, score_grid

        if self._game.surface is not Surface.SQUARES:
            raise InputError("--port", _("This game has no board, so a sensor grid can't read it."))
        with self._new_match(choices, save, board_in(board, self._game) if board else None) as referee:
            score_grid(referee, port, moves)

    def export(self, path: Path) -> None:
        from companion.formats.exports import as_csv, as_html, as_json

        write = dict(zip(EXPORTS, (as_json, as_csv, as_html), strict=True))[path.suffix.lower()]
        with writing(path):
            path.write_bytes(write(self._match).encode(errors="replace") if self._match else b"")

    def report(self, as_json: bool, error: Exception | None = None) -> None:
        match = self._match if self._match and (self._match.entries or not error) else None
        if as_json:
            nothing = {"format": FORMAT_VERSION, "game": self._game.name, "moves": [], "totals": {}}
            failure = {"error": error_text(error)} if error else {}
            click.echo(
                json.dumps((write_output(match) if match else nothing) | failure, default=operator.index)
            )
        elif match:
            click.echo(as_text(match))

    @contextmanager
    def _new_match(self, choices: Choices, save: bool, layout: Layout | None = None) -> Iterator[Referee]:
        """Saved as it grows, if at all, and not kept if nothing was played."""
        with naming("--turns"):
            setup = replace(choices.setup(self._game), layout=layout)
        store = self._open_store() if save else None
        referee = (
            Referee(store.create(setup, live=False), unattended=True)
            if store
            else Referee.start(setup, unattended=True)
        )
        self._match = match = referee.match
        try:
            yield referee
        finally:
            if store and not match.entries:
                store.delete(store.id_of(match))
        if store and match.entries:
            click.echo(_("Saved in the history."), err=True)

    def _open_store(self) -> "Store":
        from companion.match.store import Store

        return self.resources.enter_context(Store())


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    from tqdm import tqdm

    # `disable=None` draws only on a terminal, so that a log or a pipe gets an error's one line alone.
    with tqdm(disable=None, leave=False, unit="", desc=_("Reading")) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
