"""Judges each photo of a game before it is recorded: it may be spoilt, a repeat, or follow a lost one."""

from companion.games.questions import Doubt, Question
from companion.games.ruling import Verdict
from companion.match.events import Moved
from companion.match.match import Match
from companion.observation import SURE, Observation, Sight, Spoilage
from companion.referee.commands import Photo
from companion.referee.comparison import Comparison, hides_a_move, is_finished_and_wrong
from companion.referee.missed_tiles import NO_CHANGE, legal_part_left, with_misread_tiles, with_missed_tiles
from companion.referee.recorder import Recorder
from companion.referee.repair_offers import is_mid_turn
from companion.referee.splitting import Gap

SECOND_SHOT = 10.0  # Seconds within which a photo that shows no change is of the same turn.
_FROM_A_SPOILT_PICTURE = Question(Doubt.SPOILT_PICTURE)


class SpoiltPhotoError(Exception):
    """The photo should be taken again. Send it `anyway` to have it recorded, with a question."""

    def __init__(self, spoilage: Spoilage, shows_a_move: bool = False) -> None:
        super().__init__(spoilage.name.lower())
        self.spoilage, self.shows_a_move = spoilage, shows_a_move


class RepeatedPhotoError(Exception):
    """The photo shows the last turn again, and adds no line to the sheet."""


class StalePhotoError(Exception):
    """The photo's turn had ended when it came, so its tiles may not be those of the player now to play."""


class PhotoTurns:
    def __init__(self, match: Match, recorder: Recorder) -> None:
        self._match, self._recorder = match, recorder
        self._skipped = False  # Whether a photo was, since the last that was recorded.
        self._spoilt: Photo | None = None  # The last that was skipped, if it could be read at all.
        self._lines = 0  # On the sheet, when it was.
        self._last: Photo | None = None

    def skip(self, spoilt: Photo | None = None) -> None:
        self._forget_older_gap()
        self._skipped, self._spoilt, self._lines = True, spoilt or self._spoilt, len(self._match.entries)

    def take(self, photo: Photo) -> None:
        """Raises `SpoiltPhotoError` and `RepeatedPhotoError`."""
        seen = photo.observation
        self._forget_older_gap()
        if seen.first:
            self._take_first(photo)
            return
        earlier = self._spoilt
        if earlier and earlier.observation is not seen and self._was_a_turn(earlier.observation, seen):
            self._record(earlier)
        table = self._recorder.compare(seen)
        if (spoilage := self._spoilage(table)) and not photo.anyway:
            self.skip(photo)
            raise SpoiltPhotoError(spoilage, bool(table.ruling and table.ruling.verdict is Verdict.LEGAL))
        if self._shows_no_change(table) and not spoilage:
            self._take_unchanged(photo, table)
        elif spoilage or not self._completes_earlier_move(photo, table):
            self._record(photo)

    def _forget_older_gap(self) -> None:
        """Its turn has been entered some other way, or undone."""
        if self._lines != len(self._match.entries):
            self._skipped, self._spoilt = False, None

    def _go_on_from(self, photo: Photo) -> None:
        self._skipped, self._spoilt, self._last = False, None, photo

    def _take_first(self, photo: Photo) -> None:
        seen = photo.observation
        if seen.spoilt and not photo.anyway:
            self.skip()
            raise SpoiltPhotoError(seen.spoilt)
        if self._recorder.record_first_picture(seen, after_gap=self._skipped):
            self._record(photo, (_FROM_A_SPOILT_PICTURE,) if self._skipped else ())
        self._go_on_from(photo)

    def _take_unchanged(self, photo: Photo, table: Comparison) -> None:
        if not table.move.questions and self._is_a_second_shot(photo):
            if photo.observation.sharper and not table.move.placements:
                self._recorder.accept(photo.observation)
            self._last = photo
            raise RepeatedPhotoError
        if is_mid_turn(self._match) and not photo.one_move:
            self._record(photo)
        else:
            self._recorder.record_pass(photo.observation, (*table.move.questions, NO_CHANGE))
            self._go_on_from(photo)

    def _is_a_second_shot(self, photo: Photo) -> bool:
        """Of the last photo that was recorded: taken at once, or because that one was poor."""
        if (last := self._last) is None:
            return False
        if photo.overlaps_last:
            return True
        if last.taken_at and photo.taken_at and abs(photo.taken_at - last.taken_at) <= SECOND_SHOT:
            return True
        was_spoilt = not last.observation.first and self._spoilage(self._recorder.compare(last.observation))
        was_compared = self._recorder.recorded[-1].accepted is not None
        return not self._skipped and bool(was_spoilt or (was_compared and photo.observation.sharper))

    def _completes_earlier_move(self, photo: Photo, table: Comparison) -> bool:
        """Amend the earlier move that some of the new tiles belong to. Returns whether they all do."""
        match = self._match
        # After a lost photo, a tile too many is that photo's move.
        if self._skipped and match.game.most_tiles(match.setup.rules) == 1:
            return False
        last = self._recorder.last_illegal()
        if edit := with_missed_tiles(match, table) or (last and with_misread_tiles(match, last, table)):
            match.record(edit)
            if not self._recorder.compare(photo.observation).move.placements:
                self._recorder.accept(photo.observation)
                self._go_on_from(photo)
                return True
        elif last and (split := legal_part_left(match, last, table)):
            match.record(split)
            self._record(photo, (Question(Doubt.SEVERAL_MOVES, tuple(p.cell for p in last.placements)),))
            return True
        return False

    def _record(self, photo: Photo, asked: tuple[Question, ...] = ()) -> None:
        """Covered cells get a question of their own from the recorder."""
        asked += (_FROM_A_SPOILT_PICTURE,) if photo.observation.spoilt else ()
        gap = Gap(self._skipped)
        if self._spoilt and self._spoilt.observation is photo.observation:
            gap = Gap()
        elif self._spoilt:
            earlier = self._recorder.compare(self._spoilt.observation)
            laid = frozenset(placement.cell for placement in earlier.move.placements)
            gap = Gap(True, laid, frozenset(earlier.observation.hidden))
        self._recorder.record_moves(
            photo.observation,
            None,
            ends_turn=not photo.one_move,
            one_move=photo.one_move,
            gap=gap,
            asked=asked,
        )
        self._go_on_from(photo)

    def _spoilage(self, table: Comparison) -> Spoilage | None:
        seen, first = table.observation, self._recorder.first_picture
        # What the camera has never shown won't be in a second photo either.
        hidden = set(seen.hidden) - set(first.hidden if first else ()) - table.position.tiles.keys()
        return seen.spoilt or (Spoilage.COVERED if hides_a_move(hidden, table.move.placements) else None)

    def _shows_no_change(self, table: Comparison) -> bool:
        """Since the position, or since the last photo if that was of an illegal move."""
        if table.older_tiles:
            return False
        last, entries = self._recorder.last_illegal(), self._match.entries
        if table.move.placements and last and last.ruling and isinstance(entries[-1].play, Moved):
            table = table.beside(last.ruling) or table
        return not table.move.placements

    def _was_a_turn(self, spoilt: Observation, later: Observation) -> bool:
        """Whether a spoilt photo is the best that there will be of its move, since play has gone on."""
        before, now = self._recorder.compare(spoilt), self._recorder.compare(later)
        if before.ruling is None:
            return False
        laid, lying = ({placement.cell for placement in table.move.placements} for table in (before, now))
        sure = {
            cell
            for cell in laid
            if (view := spoilt.cells[cell]).sight is Sight.OCCUPIED and view.certainty >= SURE
        }
        if is_finished_and_wrong(before.ruling) and 2 * len(sure - lying - set(later.hidden)) > len(laid):
            return True
        has_grown = laid <= lying | set(later.hidden) and bool(lying - laid - set(spoilt.hidden))
        is_one_move = len(lying) <= now.game.most_tiles(now.position.rules) and now.is_legal(
            now.move.placements
        )
        return has_grown and not is_one_move and self._spoilage(now) is not None
