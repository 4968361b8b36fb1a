"""A picture with what was found in it, for the players to correct and confirm."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from kivy.metrics import dp, sp
from kivy.uix.widget import Widget

from calibration.arrays import Image
from calibration.board_matching import size_of
from calibration.errors import CalibrationError
from calibration.lattice.palette import Palette
from companion.games.pieces import Layout
from companion.inputs.box.calibrator import Calibrator
from companion.inputs.box.handles import Handles, Place
from companion.inputs.box.result import CalibrationResult
from companion.inputs.box.saved import Box, SavedBoxes
from companion.referee.referee import Referee
from companion.ui import theme
from companion.ui.box.box_names import NameButton, box_title, size_text
from companion.ui.box.saving import try_saving
from companion.ui.box.swatches import swatch_keys
from companion.ui.camera.camera_view import Overlay
from companion.ui.entry.board_draft import board_sides
from companion.ui.language import _, ngettext
from companion.ui.polling import PollingPage
from companion.ui.shell import Shell
from companion.ui.widgets.buttons import Action, ListItem, PushButton
from companion.ui.widgets.choices import Stepper, note
from companion.ui.widgets.containers import fill
from companion.ui.widgets.rulings import MarkedLine
from companion.words import advice_text, error_text
from companion.words.rulebook import labelled


class ConfirmationScreen(PollingPage):
    """A subclass supplies the pictures. With no match, the players are adding a box."""

    fixed_camera = False

    def __init__(
        self,
        shell: Shell,
        boxes: SavedBoxes,
        referee: Referee | None,
        done: Callable[[Box, CalibrationResult], object],
        change_source: Action,
    ) -> None:
        self.change_source = change_source
        super().__init__(
            shell, _("Is this your board?") if boxes.game.layout.board else _("Are these your colours?")
        )
        self._boxes, self._referee, self._done = boxes, referee, done
        self._match = referee.match if referee else None
        self.calibrator = Calibrator(boxes, self._match)
        self.result: CalibrationResult | None = None
        self.holding = False  # The players are correcting this picture, and no other may take its place.
        self._moved: Handles | None = None  # Where they have put the handles, until that is read.
        self._placed: Handles | None = None  # The same, for as long as this picture lasts.
        self._same_box: bool | None = None
        self._asked: object | None = None  # The reading that is under way. Older ones are dropped.
        self._listed: object = None
        self._name = NameButton(shell, boxes.free_name())
        self._zoom = PushButton(size_hint_x=None, width=dp(64), action=self._switch_zoom)
        self.bar.add_widget(self._zoom)

    @property
    def subject(self) -> str:
        """What a trouble is said of."""
        raise NotImplementedError

    @property
    def busy(self) -> bool:
        return self._asked is not None

    def look_again(self) -> None:
        """Drop every correction."""
        self.result = self._moved = self._placed = self._same_box = self._asked = None
        self.holding, self.ids.view.focus = False, ()

    def read(self, picture: Image) -> None:
        self._asked = asked = object()
        job = partial(self.calibrator.calibrate, picture, self._placed, self._same_box)
        self.shell.worker.run(job, partial(self._take, asked))

    def take(self, result: CalibrationResult) -> None:
        self.result, self._moved = result, None
        if result.trouble:
            self.ids.view.focus = ()
        elif self.ids.view.focus:
            self.zoom_in()
        self.show()

    def hold(self) -> None:
        if not self.holding:
            self.holding, self._asked = True, None

    def zoom_in(self) -> None:
        if self.result:
            self.ids.view.focus = tuple(place for line in self.result.lines for place in line)

    def drag(self, index: int, place: Place) -> None:
        if self.result:
            self._move((self._moved or self.result.handles).moved(index, place))

    def drop(self) -> None:
        if self.result and self._moved:
            self.read(self.result.picture)

    def paint(self, place: Place) -> None:
        """The square under a tap takes the next colour."""
        if self.result and not self._waiting and (cell := self.result.square_at(place)):
            self._correct(self.result.with_next_colour(cell))

    def confirm(self) -> None:
        if (result := self.result) and self._can_confirm:
            name = self._name.text if result.needs_name(self._boxes) else result.profile.name
            box = result.as_box(self._boxes, name, self.fixed_camera)
            if self._referee:
                result.apply_to(self._referee)
            try_saving(self.shell, partial(self._boxes.choose, box))
            self._done(box, result)

    def show(self) -> None:
        result, ids = self.result, self.ids
        ids.view.overlay = self._overlay()
        ids.confirm.disabled = not self._can_confirm
        ids.status.show(*self.status())
        self._zoom.icon, self._zoom.disabled = (
            "zoom-out" if ids.view.focus else "zoom-in",
            not (result and result.lines),
        )
        if (listed := self._summary(result) if result else ()) != self._listed:
            self._listed = listed
            fill(ids.body, self.controls())

    def status(self) -> tuple[str, str]:
        result, expected = self.result, self.calibrator.expected
        if result is None or self._waiting:
            return _("Looking at the table…"), "neutral"
        if result.trouble:
            return labelled(self.subject, error_text(CalibrationError(result.trouble))), "wrong"
        board = result.profile.board
        if not self._fits(result):
            return _("A board of {size} has no centre square").format(size=size_text(board)), "wrong"
        if result.box and expected and result.box != expected:
            return self._titled(_("This is another of your boxes: {name}"), result.box), "asking"
        if result.box and result.new_colours:
            return self._titled(_("A colour is new for “{name}”"), result.box), "asking"
        if result.box and (board or result.box.profile.palette):
            return self._titled(_("Your box: {name}"), result.box), "right"
        if board and expected and self._same_box is None:
            return self._titled(_("This doesn't look like “{name}”"), expected), "asking"
        found = _("A board of {size}").format(size=size_text(board)) if board else _("The tiles are found")
        return found, "right"

    def controls(self) -> Iterator[Widget]:
        if (result := self.result) is None:
            return
        yield from (MarkedLine(text=advice_text(advice), mood="wrong") for advice in result.advice)
        if self._match and not result.trouble and result.rescores(self._match):
            yield MarkedLine(text=_("The moves so far will be scored again on these squares."), mood="asking")
        yield from self._about_squares(result) if result.handles.columns else self._about_colours(result)
        if not result.trouble:
            yield from self._about_the_box(result)
        if (handles := result.handles).columns:
            yield note(_("If the grid is off, drag the rings to the outer corners of the squares."))
            sides = board_sides(self._boxes.game)
            yield Stepper(_("Squares across"), sides, handles.columns, partial(self._resize, "columns"))
            yield Stepper(_("Squares down"), sides, handles.rows, partial(self._resize, "rows"))
        else:
            yield note(_("If the outlines are off, drag the two rings onto two tiles that touch."))

    def _about_squares(self, result: CalibrationResult) -> Iterator[Widget]:
        if rival := result.rival:
            size = f"{rival.columns} × {rival.rows}"
            yield ListItem(
                icon="question",
                text=_("Take the blue outline: {size}").format(size=size),
                tone="primary",
                height=sp(52),
                action=partial(self._place, rival),
            )
        if count := len(result.to_check):
            words = ngettext("Check the square with a “?”.", "Check the {count} squares with a “?”.", count)
            yield MarkedLine(text=words.format(count=count), mood="asking")
        if result.squares:
            yield note(_("Each coloured square should have its dot. Tap a square to change its colour."))

    def _about_colours(self, result: CalibrationResult) -> Iterator[Widget]:
        # Once tiles are down, the colours go by the names that the match has for them.
        if (palette := result.profile.palette) and not result.under_way:
            yield swatch_keys(self.shell, palette, self._recolour)
            yield note(_("Tap a colour if its name is wrong. Any others are found during the game."))

    def _about_the_box(self, result: CalibrationResult) -> Iterator[Widget]:
        expected = self.calibrator.expected
        if expected and not result.box:
            yield note(_("“That's right” keeps it as a new box."))
        if result.needs_name(self._boxes):
            yield self._name
        if result.box and (result.box.profile.board or result.box.profile.palette):
            yield ListItem(
                icon="add", text=_("No, it is a new box"), height=sp(48), action=partial(self._say, False)
            )
        elif not result.box and expected and _may_be(expected, result):
            text = self._titled(_("No, it is “{name}”"), expected)
            yield ListItem(icon="check", text=text, height=sp(48), action=partial(self._say, True))

    @property
    def _waiting(self) -> bool:
        """For a correction to be read."""
        return self._moved is not None or (self.holding and self.busy)

    @property
    def _can_confirm(self) -> bool:
        result = self.result
        return result is not None and not (result.trouble or self._waiting) and self._fits(result)

    def _fits(self, result: CalibrationResult) -> bool:
        return not result.profile.board or self._boxes.game.fits_board(*size_of(result.profile.board))

    def _titled(self, words: str, box: Box) -> str:
        return words.format(name=box_title(self._boxes, box))

    def _summary(self, result: CalibrationResult) -> object:
        """All that the controls depend on. They are built again only when it changes."""
        palette = result.profile.palette
        return (
            (result.trouble, result.advice, result.box, len(result.to_check), result.needs_name(self._boxes)),
            (
                result.handles.columns,
                result.handles.rows,
                result.rival and (result.rival.columns, result.rival.rows),
            ),
            self._match and result.rescores(self._match),
            palette and (palette if self.holding else palette.names),
        )

    def _overlay(self) -> Overlay:
        if (result := self.result) is None:
            return Overlay()
        if self._moved:
            return Overlay(self._moved.lines(result.picture_size), handles=self._moved.places)
        board = Layout(result.profile.board)
        return Overlay(
            result.lines or result.handles.lines(result.picture_size),
            {place: board.square(cell) or "" for cell, place in result.squares.items()},
            [result.squares[cell] for cell in sorted(result.to_check)],
            result.rival.places if result.rival else (),
            result.glare,
            result.handles.places,
        )

    def _take(self, asked: object, reading: Future[CalibrationResult]) -> None:
        if asked is self._asked:
            self._asked = None
            # After an unexpected error, it looks again only when asked to.
            self.holding |= reading.exception() is not None
            self.take(reading.result())

    def _correct(self, result: CalibrationResult) -> None:
        self.hold()
        self.result = result
        self.show()

    def _move(self, handles: Handles) -> None:
        self.hold()
        self._moved = self._placed = handles
        self._asked = None
        self.show()

    def _place(self, handles: Handles) -> None:
        self._move(handles)
        self.drop()

    def _resize(self, side: str, count: int) -> None:
        if self.result:
            handles = self._moved or self.result.handles
            self._place(
                replace(handles, columns=count) if side == "columns" else replace(handles, rows=count)
            )

    def _recolour(self, palette: Palette) -> None:
        if self.result:
            self._correct(self.result.with_palette(palette))

    def _say(self, same_box: bool) -> None:
        if self.result:
            self.hold()
            self._same_box = same_box
            self.read(self.result.picture)
            self.show()

    def _switch_zoom(self) -> None:
        if self.ids.view.focus:
            self.ids.view.focus = ()
        else:
            self.hold()
            self.zoom_in()
        self.show()


def _may_be(box: Box, result: CalibrationResult) -> bool:
    return sorted(size_of(box.profile.board)) == sorted(size_of(result.profile.board))


theme.load_layout(__file__)
