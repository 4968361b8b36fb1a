"""One game on the command line, from its source to its report."""

import json
import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.cli.answering import offer_questions
from companion.cli.shared_options import writing
from companion.errors import InputError
from companion.formats import FORMAT_VERSION
from companion.formats.moves_in import Choices, MovesFile
from companion.formats.moves_out import write_output
from companion.formats.notices import Notice, Notices
from companion.formats.sheet import as_text
from companion.formats.values import naming
from companion.games.interface import Game
from companion.games.pieces import Layout, Surface
from companion.match.clock import TimeControl
from companion.match.journal import MemoryJournal
from companion.match.view import MatchView
from companion.referee.referee import Referee
from companion.words import error_text
from companion.words.language import _

if TYPE_CHECKING:
    from companion.inputs.box.saved import SavedBoxes
    from companion.match.store import Store

EXPORTS = (".json", ".csv", ".html")


def check_export(export: Path | None, source: Path | None) -> None:
    if export and export.suffix.lower() not in EXPORTS:
        raise InputError(export, _("an export's name ends in .json, .csv or .html"))
    if export and source and export.resolve() == source.resolve():
        raise InputError(export, _("the export would overwrite the file of moves"))


class ScoreCommand:
    """Holds the match as it grows, so that the moves before a failure can still be reported.

    The store, the exports and OpenCV are imported only when they are used: each takes longer to import
    than a file of moves takes to score.
    """

    def __init__(self, game: Game, separator: str = ",") -> None:
        self._game, self._separator = game, separator
        self._match: MatchView | None = None
        self.warnings: tuple[Notice, ...] = ()
        self._saved = False
        self.resources = ExitStack()

    def score_file(self, source: Path, choices: Choices, save: bool) -> None:
        file = MovesFile(source, self._game, choices)
        self._match = file.match
        file.play()
        if file.caveat:
            click.echo(file.caveat, err=True)
        if save and file.is_export:
            from companion.words.records import arrival_text

            click.echo(arrival_text(self._open_store().take_in(file.match)), err=True)
        elif save:
            self._match = self._open_store().adopt(file.match)
            click.echo(_("Saved in the history."), err=True)

    def score_report(self, source: Path) -> None:
        from companion.formats.misreads import open_report
        from companion.inputs.rereading import misreadings

        with open_report(source, self._game) as report, _progress_bar() as progress:
            self._match = report.match
            self.warnings = tuple(misreadings(report, progress))
        if not self.warnings:
            click.echo(_("Every picture is read as the players say."), err=True)

    def score_pictures(
        self,
        sources: Sequence[Path],
        choices: Choices,
        pictures: Path | None,
        profile: Path | None,
        save: bool,
        ask: bool,
    ) -> None:
        from companion.cli.photo_scoring import load_profile, picture_place, play_pictures, write_annotated
        from companion.inputs.attempt import Job

        if pictures and pictures.resolve() in {
            path.resolve() for path in (*sources, *(s.parent for s in sources[1:]))
        }:
            raise InputError(pictures, _("the annotated pictures need a folder of their own"))
        with self._new_matches(choices, save) as new_referee:
            with _progress_bar() as progress:
                attempt = play_pictures(
                    sources, Job(new_referee, load_profile(profile), progress, bool(pictures))
                )
            self._match, self.warnings = attempt.referee.match, tuple(attempt.warnings)
            written = write_annotated(attempt, pictures) if pictures else {}
            if ask:
                offer_questions(
                    attempt.referee, lambda name: str(written.get(name) or picture_place(sources, name))
                )
            if attempt.error:
                raise attempt.error

    def score_grid(
        self, port: str, choices: Choices, board: Path | None, moves: int | None, save: bool
    ) -> None:
        from companion.cli.grid_score import board_in, score_grid

        if self._game.surface is not Surface.SQUARES:
            raise InputError("--port", _("This game has no board, so a sensor grid can't read it."))
        with self._new_matches(choices, save, board_in(board, self._game) if board else None) as new_referee:
            score_grid(new_referee(), port, moves)

    @contextmanager
    def live_match(
        self, choices: Choices, clock: TimeControl, save: bool
    ) -> Iterator[tuple[Referee, "SavedBoxes"]]:
        """One that people play as it is scored. If it is saved, the app offers to resume it."""
        from calibration.profile_store import ProfileStore
        from companion.inputs.box.saved import SavedBoxes, UnsavedBoxes

        with naming("--turns"):
            setup = replace(choices.setup(self._game), clock=clock)
        store = self._open_store() if save else None
        referee = Referee(store.create(setup)) if store else Referee.start(setup, MemoryJournal())
        self._match = referee.match
        if store is None:
            yield referee, UnsavedBoxes(self._game)
            return
        try:
            yield referee, SavedBoxes(self._game, ProfileStore(store.path.parent / "profiles"), store)
        finally:
            if referee.match.entries:
                click.echo(_("Saved in the history."), err=True)
            else:
                store.delete(store.id_of(referee.match))

    def export(self, path: Path, error: Exception | None = None) -> None:
        from companion.formats.exports import as_json
        from companion.formats.reports import as_html
        from companion.formats.spreadsheets import as_csv

        table = partial(as_csv, separator=self._separator)
        writers: tuple[Callable[[MatchView, Notices], str], ...] = (as_json, table, as_html)
        write = dict(zip(EXPORTS, writers, strict=True))[path.suffix.lower()]
        with writing(path):
            path.write_bytes(
                write(self._match, self._notices(error)).encode(errors="replace") if self._match else b""
            )

    def keep_partial(self, error: InputError, export: Path | None) -> InputError:
        """Export what was scored before a failure. Returns the error, saying where that has been kept."""
        places = [_("the history")] * self._saved
        if export and self._match and self._match.entries:
            with suppress(InputError):
                self.export(export, error)
                places.append(str(export))
        if not places:
            return error
        kept = _("{cause}. A partial game, as far as it was read, is in: {places}")
        return InputError(error.source, kept.format(cause=error.cause, places=", ".join(places)))

    def report(self, as_json: bool, error: Exception | None = None, partial: bool = True) -> None:
        match = self._match if self._match and (self._match.entries or not error) else None
        if as_json:
            nothing = {"format": FORMAT_VERSION, "game": self._game.name, "moves": [], "totals": {}}
            click.echo(
                json.dumps(
                    (write_output(match) if match else nothing) | self._notices(error).as_json,
                    default=operator.index,
                )
            )
        elif match:
            click.echo(as_text(match, self._notices(error if partial else None)))

    def _notices(self, error: Exception | None) -> Notices:
        return Notices(self.warnings, error_text(error) if error else "")

    @contextmanager
    def _new_matches(
        self, choices: Choices, save: bool, layout: Layout | None = None
    ) -> Iterator[Callable[[], Referee]]:
        """Each is saved as it grows, if at all. Only the one reported on is kept, if it has a move."""
        with naming("--turns"):
            setup = replace(choices.setup(self._game), layout=layout)
        store, made = self._open_store() if save else None, list[MatchView]()

        def new_referee() -> Referee:
            referee = (
                Referee(store.create(setup), unattended=True)
                if store
                else Referee.start(setup, unattended=True)
            )
            self._match = referee.match
            made.append(referee.match)
            return referee

        try:
            yield new_referee
        finally:
            for match in made if store else ():
                if match is self._match and match.entries:
                    self._saved = True
                elif store:
                    store.delete(store.id_of(match))
        if self._saved:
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
