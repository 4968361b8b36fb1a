"""Plays a recorded video into a match, having worked out whether it is mirrored or sped up."""

from contextlib import closing
from functools import partial
from pathlib import Path

from calibration.errors import CalibrationError, Trouble
from companion.errors import InputError
from companion.formats.notices import Notice
from companion.games.pieces import Cell
from companion.games.questions import Advice, Doubt
from companion.inputs.attempt import Attempt, Job, read_either_way
from companion.inputs.camera import UNREADABLE
from companion.inputs.live import RECORDED, LiveCamera
from companion.inputs.video import FRAMES_A_SECOND, Video
from companion.observation import Observation
from companion.referee.commands import Choice, Choose, SetHandsFree
from companion.referee.comparison import Comparison
from companion.referee.state import RecordedObservation
from companion.words import error_text
from companion.words.language import _
from companion.words.rulings import cells_text

_LOST_FOR = 10.0  # Seconds without the table at the end of a video, which is more than putting a phone down.
_SPEEDS = (4, 8, 16, 32)  # At which a time-lapse may run.


def play_video(path: Path, job: Job) -> Attempt:
    """If most tiles never lie still for long enough, the video is read again as a time-lapse."""
    plain = best = read_either_way(partial(_read, path, job, speed=1))
    for speed in _SPEEDS if sum(plain.moves_seen_singly) < plain.tiles_in_doubt else ():
        attempt = read_either_way(partial(_read, path, job, speed=speed))
        # A move or two more may just be those of a video that was stopped too soon, or is hard to read.
        finds_far_more = len(attempt.moves_seen_singly) > 2 * len(plain.moves_seen_singly) + 1
        if finds_far_more and attempt.tiles_in_doubt < best.tiles_in_doubt:
            best = attempt
        elif best is not plain:
            break
        if not best.tiles_in_doubt:
            break
    return best


class _VideoAttempt(Attempt):
    def __init__(self, job: Job, mirrored: bool | None, speed: int) -> None:
        super().__init__(job, mirrored)
        self._speed, self._unscored = speed, tuple[Cell, ...]()

    @property
    def moves_seen_singly(self) -> list[int]:
        """How many tiles each laid."""
        moves = (entry for entry in self.referee.match.entries if entry.placements)
        return [
            len(move.placements)
            for move in moves
            if all(q.doubt is not Doubt.SEVERAL_MOVES for q in move.questions)
        ]

    @property
    def tiles_in_doubt(self) -> int:
        """Those that lay there from the start, came with another move's, or were left unscored."""
        match = self.referee.match
        illegal = sum(len(entry.placements) for entry in match.entries if not entry.on_table)
        laid = len(match.position.tiles) - len(match.layout.start) + illegal
        return laid - sum(self.moves_seen_singly) + len(self._unscored)

    def read(self, path: Path) -> None:
        try:
            self._watch(Video(path))
        except UNREADABLE as error:
            self.error = InputError(path, error_text(error))
        self.warn_of_start()
        if self._speed > 1:
            self.warnings.append(
                Notice(path.name, _("it seems to be sped up, so shorter pauses were taken for turns"))
            )

    def picture_name(self, recorded: RecordedObservation) -> str:
        return "" if recorded.observation.first else f"{recorded.entries.stop:03}"

    def _watch(self, video: Video) -> None:
        referee, speed = self.referee, self._speed
        live = LiveCamera(self.camera, lambda time: _time_text(time / speed), RECORDED)
        trouble, last_seen, time, last = Trouble.NO_BOARD, float("-inf"), 0.0, None
        referee.send(SetHandsFree(True))
        try:
            with closing(video.frames(FRAMES_A_SECOND * speed)) as frames:
                for frame, time in frames:
                    self.send(report := live.see(frame, time * speed, referee.state))
                    trouble, last_seen = report.trouble or trouble, time if report.observation else last_seen
                    if (seen := report.observation) and seen is not last and not seen.hidden:
                        last = seen
                        self.note_mirroring(Advice.MIRRORED in seen.advice)
                    if self.needs_flipping:
                        return
                    self.job.progress(int(time), int(video.seconds))
        finally:
            self.send(Choose(referee.state.turn, Choice.CONFIRM_RULING))
            if last and not last.first:
                self._warn_of_unscored(last)
        if referee.state.refusal:
            raise referee.state.refusal
        self.note_mirroring(trouble is Trouble.OTHER_GAME and last is None)
        if time - last_seen > _LOST_FOR:
            raise CalibrationError(trouble)

    def _warn_of_unscored(self, last: Observation) -> None:
        match = self.referee.match
        ruled_on = {placement.cell for entry in match.entries[-1:] for placement in entry.placements}
        lying = Comparison(match.game, match.position, last, {}).move.placements
        self._unscored = tuple(placement.cell for placement in lying if placement.cell not in ruled_on)
        if self._unscored:
            text = _("tiles are left unscored at the end ({cells})")
            self.warnings.append(
                Notice(last.source, text.format(cells=cells_text(self._unscored, match.game.surface)))
            )


def _read(path: Path, job: Job, mirrored: bool | None, speed: int) -> _VideoAttempt:
    attempt = _VideoAttempt(job, mirrored, speed)
    attempt.read(path)
    return attempt


def _time_text(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
