"""The live picture with what the reader makes of it, for the players to correct and confirm."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial

from kivy.uix.widget import Widget

from calibration.arrays import Image
from calibration.errors import CalibrationError
from calibration.grid.geometry import LARGEST_SIZE, SMALLEST_SIZE
from calibration.profile import Profile
from companion.games.pieces import SQUARE_COLOURS, Cell, Layout
from companion.match.match import Match
from companion.table.sources.feed import Feed
from companion.table.sources.frames import Frame
from companion.table.survey import Handles, Place, Survey, Surveyor
from companion.ui import theme
from companion.ui.camera.rig import Rig
from companion.ui.camera.troubles import trouble_line, trouble_mood
from companion.ui.camera.view import Overlay
from companion.ui.entry.board_draft import PLAIN
from companion.ui.language import _
from companion.ui.polling import PollingPage
from companion.ui.shell import Shell
from companion.ui.widgets.boxes import fill
from companion.ui.widgets.buttons import Action
from companion.ui.widgets.choices import Stepper, Toggle, note
from companion.ui.widgets.rulings import Ticked
from companion.words import advice_text

_LOOK_EVERY = 1.5  # Seconds.
_LETTERS = (PLAIN, *SQUARE_COLOURS)


@dataclass(frozen=True)
class Calibrated:
    rig: Rig
    feed: Feed
    profile: Profile
    picture: Image  # The one that the players confirmed.


class CalibrationScreen(PollingPage):
    """It keeps looking until the players correct something. The picture then holds still for them."""

    def __init__(
        self, shell: Shell, match: Match, rig: Rig, done: Callable[[Calibrated], object], change: Action
    ) -> None:
        self.change_camera = change
        super().__init__(shell, _("Calibrate the camera"))
        self._game, self._rig, self._done = match.game, rig, done
        self._feed, self._surveyor = rig.feed(shell), Surveyor(match, shell.shelf)
        self.survey: Survey | None = None
        self._surveyed: Frame | None = None
        self._handles: Handles | None = None  # Where the players have put them, until that is surveyed.
        self._holding = False
        self._asked: object | None = None  # The survey that is under way. Older ones are dropped.
        self._due = float("-inf")
        self._listed: object = None
        self._mirror = Toggle(_("The picture is mirrored"), "", rig.mirrored, self._set_mirrored)

    def shown(self) -> None:
        self._feed.start(previews=True)
        super().shown()

    def hidden(self) -> None:
        super().hidden()
        self._feed.stop()

    def tick(self) -> None:
        frame = self._surveyed if self._holding else self._feed.frame
        self.ids.view.show(frame.preview if frame else None)
        if frame is None:
            self.survey = None
        elif not self._holding and self._asked is None and self.shell.now() >= self._due:
            self._ask(frame)
        self._show()

    def look_again(self) -> None:
        self.survey = self._handles = self._asked = None
        self._holding, self._due = False, float("-inf")
        self._show()

    def drag(self, index: int, place: Place) -> None:
        if handles := self._hold():
            self._handles = replace(
                handles, places=(*handles.places[:index], place, *handles.places[index + 1 :])
            )
            self._show()

    def drop(self) -> None:
        if self._surveyed and self._handles:
            self._ask(self._surveyed)

    def paint(self, place: Place) -> None:
        """The square under a tap takes the next colour."""
        survey = self.survey
        if self._handles or not (survey and survey.profile and survey.squares):
            return
        squares = survey.squares
        cell = min(squares, key=lambda cell: math.dist(squares[cell], place))
        neighbour = Cell(abs(cell.column - 1), cell.row)
        if math.dist(squares[cell], place) > math.dist(squares[cell], squares[neighbour]):
            return
        self._hold()
        rows = [list(row) for row in survey.profile.board]
        following = _LETTERS.index(rows[cell.row][cell.column]) + 1
        rows[cell.row][cell.column] = _LETTERS[following % len(_LETTERS)]
        self.survey = replace(survey, profile=replace(survey.profile, board=tuple(map("".join, rows))))
        self._show()

    def confirm(self) -> None:
        if self.survey and (profile := self.survey.profile) and self._surveyed:
            if profile.board:
                self._game.check_layout(Layout(profile.board))
            self._done(Calibrated(self._rig, self._feed, profile, self._surveyed.image))

    def _hold(self) -> Handles | None:
        if self.survey is None:
            return None
        self._holding, self._asked = True, None
        return self._handles or self.survey.handles

    def _resize(self, size: int) -> None:
        if handles := self._hold():
            self._handles = replace(handles, size=size)
            self.drop()
            self._show()

    def _set_mirrored(self, mirrored: bool) -> None:
        self._rig, self._feed.mirrored = replace(self._rig, mirrored=mirrored), mirrored
        self._feed.start(previews=True)
        self.look_again()

    def _ask(self, frame: Frame) -> None:
        self._asked = asked = object()
        job = partial(self._surveyor.survey, frame.image, self._handles)
        self.shell.worker.run(job, partial(self._take, asked, frame))

    def _take(self, asked: object, frame: Frame, surveyed: Future[Survey]) -> None:
        if asked is self._asked:
            self._asked, self._due = None, self.shell.now() + _LOOK_EVERY
            # After an unexpected error, it looks again only when asked to.
            self._holding |= surveyed.exception() is not None
            self.survey, self._surveyed, self._handles = surveyed.result(), frame, None
            self._show()

    def _show(self) -> None:
        survey, ids = self.survey, self.ids
        ids.view.overlay = self._overlay()
        ids.confirm.disabled = survey is None or survey.profile is None or self._handles is not None
        ids.again.disabled = not self._holding
        ids.status.show(*self._status())
        listed = (survey.advice, survey.handles.size, survey.trouble) if survey else ()
        if listed != self._listed:
            self._listed = listed
            fill(ids.body, self._controls())

    def _overlay(self) -> Overlay:
        if self._handles:
            return Overlay(self._handles.lines, handles=self._handles.places)
        if (survey := self.survey) is None:
            return Overlay()
        layout = Layout(survey.profile.board if survey.profile else ())
        colours = {place: layout.square(cell) or PLAIN for cell, place in survey.squares.items()}
        coloured = {place: letter for place, letter in colours.items() if letter != PLAIN}
        return Overlay(survey.lines or survey.handles.lines, coloured, survey.glare, survey.handles.places)

    def _status(self) -> tuple[str, str]:
        survey = self.survey
        if not self._holding and (fault := self._feed.fault):
            return trouble_line(fault), trouble_mood(fault)
        if survey is None or self._handles:
            return _("Looking at the table…"), "neutral"
        if survey.trouble:
            return trouble_line(CalibrationError(survey.trouble)), "wrong"
        if survey.handles.size is None:
            return _("The tiles are found"), "right"
        found = (
            _("Your board of {size} × {size}, as saved") if survey.saved else _("A board of {size} × {size}")
        )
        return found.format(size=survey.handles.size), "right"

    def _controls(self) -> Iterator[Widget]:
        if survey := self.survey:
            yield from (Ticked(text=advice_text(advice), mood="wrong") for advice in survey.advice)
            if size := survey.handles.size:
                yield note(_("If the grid is off, drag the handles to the outer corners of the squares."))
                yield note(_("Check the coloured dots. Tap a square to change its colour."))
                yield Stepper(_("Squares across"), range(SMALLEST_SIZE, LARGEST_SIZE + 1), size, self._resize)
            else:
                yield note(_("If the outlines are off, drag the two handles onto two tiles that touch."))
        yield self._mirror


theme.load_layout(__file__)
