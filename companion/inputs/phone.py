"""Photos that phones send, one a turn. Several phones may send at once, and any photo may come twice."""

import hashlib
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from calibration.errors import CalibrationError, Trouble
from calibration.pictures import USUAL_DETAIL, PhotoBytes, time_taken
from calibration.profile import Profile
from companion.formats.notices import Notice
from companion.games.pieces import Cell
from companion.games.questions import Advice
from companion.inputs.box.calibrator import Calibrator
from companion.inputs.box.result import CalibrationResult
from companion.inputs.box.saved import Box, SavedBoxes
from companion.inputs.calls import CallQueue, NoAnswerError
from companion.inputs.camera import UNREADABLE, Camera
from companion.inputs.photo_sets import passed_over
from companion.observation import Observation
from companion.referee.commands import HoldClocks, Photo, PhotoLost
from companion.referee.photo_turns import RepeatedPhotoError, SpoiltPhotoError, StalePhotoError
from companion.referee.referee import Referee
from companion.referee.state import TableState
from companion.referee.turn import Phase
from companion.words import error_text

AIMING = 60.0  # Seconds for which a press stops the clocks, if no photo follows it.
FIRST_PHOTO = -1  # In place of a turn, for a photo that was taken to show the table.
UNUSABLE = (*UNREADABLE, SpoiltPhotoError)


@dataclass(frozen=True)
class PhoneStatus:
    knows_table: bool = False  # Until then, the next photo is a first one.
    first_photos: int = 0  # How many there have been.
    pressed: bool = False
    reading: bool = False
    refusal: Exception | None = None  # Why this turn's last photo was not recorded.
    unconfirmed: CalibrationResult | None = None  # The first photo, until it is confirmed or play begins.
    detail: int = 2 * USUAL_DETAIL  # Pixels along the next photo's longer side that may be of use.


@dataclass(frozen=True)
class _Upload:
    photo: PhotoBytes
    digest: bytes
    turn: int | None
    replaces: int | None
    arrived_at: float
    recorded_before: int  # How many photos had been, when it arrived.


class PhoneInput:
    """Call `take` from other threads, and all else on the referee's. It reads on a thread of its own."""

    def __init__(
        self, referee: Referee, calls: CallQueue, boxes: SavedBoxes, profile: Profile | None = None
    ) -> None:
        """A `profile` stands for a confirmed box."""
        self.status = PhoneStatus()
        self.warnings: tuple[Notice, ...] = ()
        self.camera: Camera | None = None
        self._referee, self._calls, self._boxes, self._profile = referee, calls, boxes, profile
        self._game = referee.match.game
        self._reader = ThreadPoolExecutor(max_workers=1, thread_name_prefix="phone-photos")
        self._recorded: dict[bytes, int] = {}  # By each photo's digest, the lines on the sheet after it.
        self._first_photo: _Upload | None = None
        self._spoilt: tuple[Camera, Photo, bytes] | None = None
        self._turn, self._pressed_until, self._held = referee.state.turn, 0.0, False
        self._closed = False
        self._hold_clocks()

    def take(self, photo: PhotoBytes, turn: int | None = None, replaces: int | None = None) -> None:
        """Returns once it is ruled on. Raises one of `UNUSABLE`, `StalePhotoError` or `NoAnswerError`.

        A page gives the `turn` that its button ended. Without one, the photo is read as `score` reads it.
        To show the table afresh, it gives the `first_photos` that this one `replaces`.
        """
        digest = hashlib.sha256(photo.data).digest()
        upload = _Upload(photo, digest, turn, replaces, self._referee.match.now(), len(self._recorded))
        try:
            reading = self._reader.submit(self._read, upload)
        except RuntimeError as error:
            raise NoAnswerError from error
        try:
            reading.result()
        except CancelledError as error:
            raise NoAnswerError from error

    def press(self, turn: int) -> None:
        """The big button. The clocks stop while the photo is taken and sent."""
        self.tick()
        if turn == self._turn:
            self._pressed_until = self._referee.match.now() + AIMING
            self._update(pressed=True)

    def release(self) -> None:
        self._update(pressed=False)

    def use_anyway(self) -> None:
        if self._spoilt:
            camera, command, digest = self._spoilt
            self._record(camera, replace(command, anyway=True), digest)

    def paint(self, cell: Cell) -> None:
        if (result := self.status.unconfirmed) and cell in result.squares:
            self._update(unconfirmed=result.with_next_colour(cell))

    def take_rival_outline(self) -> None:
        if (result := self.status.unconfirmed) and result.rival:
            calibrate = partial(self._calibrator().calibrate, result.picture, result.rival)
            self._in_background(partial(self._replace_unconfirmed, result, calibrate))

    def confirm(self) -> None:
        """Raises `OSError` if the box can't be saved, and play goes on."""
        if (result := self.status.unconfirmed) and not result.trouble:
            name = self._boxes.free_name() if result.needs_name(self._boxes) else result.profile.name
            box = result.as_box(self._boxes, name, fixed_camera=False)
            result.apply_to(self._referee)
            self.use_box(box, result.profile)
            self._boxes.choose(box)

    def use_box(self, box: Box, profile: Profile) -> None:
        """The first photo has been confirmed, so it is read again with what the players said."""
        if photo := self._first_photo:
            camera = self._boxes.camera(profile, box)
            self._in_background(partial(self._read_again, camera, photo, self._referee.state))
        self._first_photo = None
        self._update(unconfirmed=None, refusal=None)

    def learn(self) -> None:
        """From an answer or a correction, which no further photo may follow."""
        if self.camera:
            self._in_background(partial(self.camera.learn, self._referee.state))

    def tick(self) -> None:
        """Whatever was pending ends with its turn, and the game never waits long for a phone."""
        if (turn := self._referee.state.turn) != self._turn:
            self._turn, self._spoilt = turn, None
            self._first_photo = None
            self._update(pressed=False, refusal=None, unconfirmed=None)
        elif self.status.pressed and self._referee.match.now() >= self._pressed_until:
            self._update(pressed=False)

    def close(self, wait: bool = False) -> None:
        """Close the `calls` first, if it is to `wait` for the photo that is being read."""
        self._reader.shutdown(wait, cancel_futures=True)
        self._first_photo, self._spoilt, self._closed = None, None, True
        self._hold_clocks()

    def _read(self, upload: _Upload) -> None:
        try:
            if begun := self._calls.call(partial(self._begin_reading, upload)):
                state, camera = begun
                if camera is None:
                    self._read_first(upload, state)
                else:
                    self._send(camera, camera.see_file(upload.photo, state), upload)
        except UNUSABLE as error:
            self._calls.call(partial(self._refuse, error))
            raise
        finally:
            if self.status.reading:
                with suppress(NoAnswerError):
                    self._calls.call(partial(self._update, reading=False))

    def _begin_reading(self, upload: _Upload) -> tuple[TableState, Camera | None] | None:
        """`None` for a photo that has been recorded already."""
        self.tick()
        state = self._referee.state
        afresh = self.camera is None or upload.replaces == self.status.first_photos
        if not afresh and (lines := self._recorded.get(upload.digest)) is not None:
            if upload.turn != self._turn:
                return None
            # It was chosen again on purpose, which makes sense only if its move was undone.
            if lines <= len(state.entries):
                self._update(pressed=False, refusal=RepeatedPhotoError())
                return None
        if state.phase is Phase.OVER or upload.turn not in (
            None,
            self._turn,
            FIRST_PHOTO if afresh else None,
        ):
            raise StalePhotoError
        if afresh:
            self.camera = self._first_photo = None
        self._spoilt, unconfirmed = None, None if afresh else self.status.unconfirmed
        self._update(knows_table=not afresh, reading=True, refusal=None, unconfirmed=unconfirmed)
        return state, self.camera

    def _read_first(self, upload: _Upload, state: TableState) -> None:
        """An unconfirmed box is played on meanwhile, and its doubts are questions as they are in `score`."""
        camera, seen = Camera(self._game, self._profile), None
        if self._profile is None:
            calibrator = self._calls.call(self._calibrator)
            with ThreadPoolExecutor(max_workers=1) as other_thread:
                calibrating = other_thread.submit(calibrator.calibrate_file, upload.photo)
                if not calibrator.boxes:
                    # With no box to recognise, the reading needn't wait. A failure is met again below.
                    with suppress(*UNUSABLE):
                        seen = camera.see_file(upload.photo, state)
            result = calibrating.result()
            camera = self._calls.call(partial(self._recognise, result, upload)) or camera
            if result.trouble:
                raise CalibrationError(result.trouble)
        self._send(camera, seen or camera.see_file(upload.photo, state), upload)
        unconfirmed = self.status.unconfirmed
        if unconfirmed and not state.under_way and self._calls.call(lambda: self._referee.state.under_way):
            # The photo's tiles have now fixed the board's way up.
            calibrate = partial(self._calls.call(self._calibrator).calibrate_file, upload.photo)
            self._replace_unconfirmed(unconfirmed, calibrate)

    def _send(self, camera: Camera, seen: Observation, upload: _Upload, anyway: bool = False) -> None:
        from_page = upload.turn is not None
        command = Photo(
            seen,
            one_move=not from_page or bool(self._referee.match.first_setup.turns),
            # A page's photo has lost its own time in being shrunk, and is sent as it is taken.
            taken_at=upload.arrived_at if from_page else time_taken(upload.photo),
            anyway=anyway,
            overlaps_last=upload.recorded_before != len(self._recorded),
        )
        self._calls.call(partial(self._record, camera, command, upload.digest))

    def _calibrator(self) -> Calibrator:
        return Calibrator(self._boxes, self._referee.match)

    def _recognise(self, result: CalibrationResult, upload: _Upload) -> Camera | None:
        """The camera of a box that the players have already confirmed."""
        if result.box and not result.needs_confirming(self._referee.match, self._boxes):
            result.apply_to(self._referee)
            return self._boxes.camera(result.profile, result.box)
        self._first_photo = upload
        self._update(unconfirmed=result)
        return None

    def _replace_unconfirmed(
        self, earlier: CalibrationResult, calibrate: Callable[[], CalibrationResult]
    ) -> None:
        result = calibrate()

        def replace_it() -> None:
            if self.status.unconfirmed is earlier and not result.trouble:
                self._update(unconfirmed=result)

        self._calls.call(replace_it)

    def _read_again(self, camera: Camera, upload: _Upload, state: TableState) -> None:
        try:
            self._send(camera, camera.see_file(upload.photo, state), upload, anyway=True)
        except UNUSABLE as error:
            self._calls.call(partial(self._update, refusal=error))

    def _record(self, camera: Camera, command: Photo, digest: bytes) -> None:
        self.tick()
        seen, refusal = command.observation, None
        if self._closed or seen.turn != self._turn:
            raise StalePhotoError
        try:
            self._referee.send(command)
        except SpoiltPhotoError:
            self._spoilt = camera, command, digest
            raise
        except RepeatedPhotoError as error:
            refusal = error
            self.warnings += (passed_over(seen.source, error_text(error)),)
        self._recorded[digest] = len(self._referee.match.entries)
        if seen.first:
            self._turn = self._referee.state.turn  # Taking the table as it lies leaves its box unconfirmed.
        self.tick()
        self.camera, self._spoilt = camera, None
        detail = camera.detail * (2 if Advice.MOVE_CLOSER in seen.advice else 1)
        self._update(
            knows_table=True,
            first_photos=self.status.first_photos + seen.first,
            pressed=self.status.pressed and seen.first,
            reading=False,
            refusal=refusal,
            detail=min(detail, PhoneStatus.detail),
        )

    def _refuse(self, error: Exception) -> None:
        if not isinstance(error, SpoiltPhotoError):
            self._referee.send(PhotoLost())
        too_far = isinstance(error, CalibrationError) and error.trouble is Trouble.TOO_FAR
        self._update(
            reading=False, refusal=error, detail=PhoneStatus.detail if too_far else self.status.detail
        )
        if self.status.pressed:
            self.press(self._turn)

    def _in_background(self, job: Callable[[], object]) -> None:
        def run() -> None:
            with suppress(StalePhotoError, NoAnswerError):
                job()

        self._reader.submit(run).add_done_callback(_raise_unexpected)

    def _update(self, **changes: object) -> None:
        self.status = replace(self.status, **changes)  # type: ignore[arg-type]
        self._hold_clocks()

    def _hold_clocks(self) -> None:
        status = self.status
        held = status.pressed or status.reading or not status.knows_table or status.unconfirmed is not None
        held &= not self._closed
        if held != self._held:
            self._referee.send(HoldClocks(held, for_photo=True))
            self._held = held


def _raise_unexpected(job: Future[None]) -> None:
    """`concurrent.futures` logs what a callback raises."""
    if not job.cancelled():
        job.result()
