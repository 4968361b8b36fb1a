"""Plays a game's photos into a match, having worked out their order and whether they are mirrored."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from calibration.errors import CalibrationError, Trouble
from companion.errors import InputError
from companion.formats.notices import Notice
from companion.games.pieces import Cell, Piece
from companion.games.questions import Advice, Doubt
from companion.inputs.attempt import Attempt, Job, read_either_way
from companion.inputs.camera import UNREADABLE, Camera
from companion.inputs.photo_sets import PhotoFile, passed_over
from companion.observation import Observation, Sight
from companion.referee.commands import Photo, PhotoLost
from companion.referee.comparison import Comparison, as_printed
from companion.referee.photo_turns import RepeatedPhotoError, SpoiltPhotoError
from companion.referee.referee import Referee
from companion.referee.state import RecordedObservation
from companion.words import error_text
from companion.words.language import _

_MOST_IN_A_ROW_UNUSABLE = 20  # A folder of holiday photos is refused without reading them all.
_MOST_ORDERS = 5  # Photos are read less well out of order, so one sort by their tiles may not be enough.

Order = tuple[PhotoFile, ...]
Contents = frozenset[tuple[Cell, Piece | None]]


def play_photos(photos: Order, job: Job) -> Attempt:
    """Each order that is tried has a match of its own. A game in the right order is read once."""
    by_time = _by_time(photos)
    best = latest = read_either_way(partial(_read, photos, job, give_up=by_time != photos))
    if by_time != photos and best.faults:
        natural, best = best, read_either_way(partial(_read, by_time, job))
        if best.faults:
            natural = _read(photos, job, best.mirrored) if natural.vanished else natural
            best = latest = min(natural, best, key=_doubts)
    if best.fits_no_other:
        without = read_either_way(partial(_read, best.order, job, skip_first=True))
        best = latest = without if without.legal_moves > best.legal_moves and not without.vanished else best
    tried = {photos, by_time}
    while (
        latest.contents
        and len(tried) < _MOST_ORDERS
        and (best.vanished or best.lacks_its_start or best.order not in (photos, by_time))
    ):
        if (order := _by_contents(latest)) in tried:
            break
        tried.add(order)
        latest = _read(order, job, latest.mirrored)
        best = min(best, latest, key=_doubts)
    best.warnings[:0] = _order_warnings(photos, by_time, best)
    return best


class _PhotoAttempt(Attempt):
    """One reading of the photos, in one order."""

    def __init__(self, order: Order, job: Job, mirrored: bool | None) -> None:
        super().__init__(job, mirrored)
        self.order = order
        self.vanished: list[PhotoFile] = []  # These lack tiles that an earlier one has.
        self.lost: dict[PhotoFile, Exception] = {}
        self.contents: dict[PhotoFile, Contents] = {}
        self._held: tuple[PhotoFile, Photo] | None = None  # Spoilt, though it shows a legal move.
        self._since_recorded: list[PhotoFile] = []
        self._has_skipped = False

    @property
    def faults(self) -> int:
        return len(self.vanished) + sum(isinstance(error, CalibrationError) for error in self.lost.values())

    @property
    def fits_no_other(self) -> bool:
        """Whether the first photo may be of some other board, or of a tiled floor.

        Its grid can fit part of the true board, where a move may be legal by chance.
        """
        return bool(self.contents) and 2 * self.legal_moves < len(self.order) - 2

    @property
    def lacks_its_start(self) -> bool:
        """Whether a photo passed over may be of the bare board, which looks unlike a full one."""
        return self.began_mid_play and any(map(self.is_of_another_table, self.lost))

    def is_of_another_table(self, photo: PhotoFile) -> bool:
        return (
            isinstance(error := self.lost.get(photo), CalibrationError)
            and error.trouble is Trouble.OTHER_TABLE
        )

    def read(self, give_up: bool, skip_first: bool) -> None:
        for number, photo in enumerate(self.order):
            if len(self._since_recorded) >= _MOST_IN_A_ROW_UNUSABLE:
                break
            self._take(photo, self.order[number + 1 : number + 3], skip_first and not self._has_skipped)
            self.job.progress(number + 1, len(self.order))
            if self.needs_flipping or (give_up and self.vanished):
                return
        self._finish()

    def picture_name(self, recorded: RecordedObservation) -> str:
        number = [photo.name for photo in self.order].index(recorded.observation.source)
        return f"{number:03}-{self.order[number].path.stem}"

    def _take(self, photo: PhotoFile, later: Order, skip_first: bool) -> None:
        if photo.follows_gap and self.referee.state.first_picture:
            self.referee.send(PhotoLost())
            self.warnings.append(
                Notice(photo.name, _("the numbers skip here: a photo may be missing before it"))
            )
        try:
            seen = self._see(photo)
            if seen.first and skip_first:
                self._has_skipped = True
                raise CalibrationError(Trouble.OTHER_GAME)
            # If the next photo is no better, that is how this camera shows this table.
            anyway = seen.first and seen.spoilt is not None and not self._is_worse_than(later, photo)
            self._send(photo, Photo(seen, True, photo.taken_at, anyway))
        except UNREADABLE as error:
            self.referee.send(PhotoLost())
            self.lost[photo] = error
            self._since_recorded.append(photo)

    def _see(self, photo: PhotoFile) -> Observation:
        """A photo that doesn't fit may be from a phone's other camera, which mirrors."""
        state = self.referee.state
        try:
            seen = self.camera.see_file(photo.path, state)
            if seen.first or seen.spoilt or not self._has_lost_tiles(seen):
                return seen
        except CalibrationError as error:
            if error.trouble not in (Trouble.OTHER_TABLE, Trouble.OTHER_GAME):
                raise
        flipped = self._flipped(photo)
        if flipped is None or flipped.spoilt or flipped.hidden or self._has_lost_tiles(flipped):
            return self.camera.see_file(photo.path, state)
        self.note_mirroring(flipped.first)
        self.warnings.append(Notice(photo.name, _("it is mirrored, and was flipped")))
        return flipped

    def _flipped(self, photo: PhotoFile) -> Observation | None:
        self.camera.mirrored = not self.mirrored
        try:
            return self.camera.see_file(photo.path, self.referee.state)
        except CalibrationError:
            return None
        finally:
            self.camera.mirrored = self.mirrored

    def _is_worse_than(self, others: Order, photo: PhotoFile) -> bool:
        """Whether a first photo still looks spoilt when it is compared with one of the next."""
        for other in others:
            referee = Referee.start(self.referee.match.first_setup)
            camera = Camera(referee.match.game, self.job.profile, mirrored=self.mirrored)
            with suppress(*UNREADABLE):
                referee.send(Photo(start := camera.see_file(other.path, referee.state), anyway=True))
                try:
                    seen = camera.see_file(photo.path, referee.state)
                except CalibrationError:
                    return not start.spoilt
                if seen.spoilt or (seen.hidden and not start.hidden):
                    return True
        return False

    def _has_lost_tiles(self, seen: Observation) -> bool:
        match = self.referee.match
        return any(
            q.doubt is Doubt.MISSING for q in Comparison(match.game, match.position, seen, {}).older_tiles
        )

    def _send(self, photo: PhotoFile, command: Photo) -> None:
        seen, tiles = command.observation, self.referee.match.position.tiles
        has_lost_tiles = not seen.first and self._has_lost_tiles(seen)
        self.note_mirroring(Advice.MIRRORED in seen.advice)
        try:
            self.send(command)
        except SpoiltPhotoError as error:
            self.lost[photo], self._held = error, (photo, command) if error.shows_a_move else self._held
            self._since_recorded.append(photo)
            return
        except RepeatedPhotoError as error:
            self.warnings.append(passed_over(photo.name, error_text(error)))
        self._held, self._since_recorded = None, []
        self.vanished += [photo] * has_lost_tiles
        lying = {cell: view.readings for cell, view in seen.cells.items() if view.sight is Sight.OCCUPIED}
        pieces = {
            cell: readings[0].piece if readings else tiles.get(cell) for cell, readings in lying.items()
        }
        self.contents[photo] = frozenset(
            (cell, piece and as_printed(piece)) for cell, piece in pieces.items()
        )

    def _finish(self) -> None:
        if self._held and self._held[0] is self.order[-1]:
            self._send(self._held[0], replace(self._held[1], anyway=True))
        used = self.sources_used
        unread = [photo for photo in self._since_recorded if photo.name not in used]
        for photo, error in self.lost.items():
            cause = error_text(error, self.referee.match.game.surface)
            self.warnings.append(
                Notice(photo.name, cause) if photo.name in used else passed_over(photo.name, cause)
            )
        places = {photo.name: number for number, photo in enumerate(self.order)}
        self.warnings.sort(key=lambda warning: places[warning.source])
        self.warn_of_start()
        # One last photo of something else holds no move. Several may mean that the table itself was lost.
        is_stray = len(unread) == 1 and self.is_of_another_table(unread[0])
        if unread and not is_stray:
            cause = error_text(self.lost[unread[0]], self.referee.match.game.surface)
            self.error = InputError(Path(str(unread[0].path)), cause)


def _read(
    order: Order, job: Job, mirrored: bool | None, give_up: bool = False, skip_first: bool = False
) -> _PhotoAttempt:
    """With `give_up`, only as far as the first photo in which tiles vanish."""
    attempt = _PhotoAttempt(order, job, mirrored)
    attempt.read(give_up, skip_first)
    return attempt


def _doubts(attempt: _PhotoAttempt) -> tuple[int, int]:
    return attempt.faults + attempt.began_mid_play, len(attempt.referee.match.questions)


def _by_time(photos: Order) -> Order:
    """A photo that doesn't say when it was taken stays behind the one before it."""
    times, time = {}, float("-inf")
    for photo in photos:
        times[photo] = time = time if photo.taken_at is None else photo.taken_at
    return tuple(sorted(photos, key=times.__getitem__))


def _by_contents(attempt: _PhotoAttempt) -> Order:
    """By how many of the fullest photo's tiles each has. An illegal move's photo has others besides."""
    fullest = max(attempt.contents.values(), key=len)
    ranks, rank = {}, (0, 0)
    for photo in attempt.order:
        if (tiles := attempt.contents.get(photo)) is not None:
            rank = len(tiles & fullest), len(tiles)
        ranks[photo] = (-1, 0) if attempt.lacks_its_start and attempt.is_of_another_table(photo) else rank
    return tuple(sorted(attempt.order, key=ranks.__getitem__))


def _order_warnings(natural: Order, by_time: Order, best: _PhotoAttempt) -> Iterator[Notice]:
    if best.order != natural:
        moved = next(photo for photo, other in zip(best.order, natural, strict=True) if photo is not other)
        if best.order == by_time:
            yield Notice(
                moved.name,
                _("the names are out of order, so the photos were read in the order of their times"),
            )
        else:
            text = _("the names are out of order, so the photos were put in order by their tiles: {names}")
            yield Notice(moved.name, text.format(names=", ".join(photo.name for photo in best.order)))
    for photo in best.vanished[:1]:
        yield Notice(photo.name, _("tiles have vanished since the photo before it. Check the photos' order"))
