"""Referees a match from a stream of frames."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2

from calibration.arrays import Image
from calibration.errors import CalibrationError, Trouble
from calibration.profile import Profile
from companion.games.malformed import MalformedError
from companion.match.match import Match
from companion.match.sheet import Entry
from companion.observation import Observation, Sight
from companion.table.referee import CameraReferee, Sighting
from companion.table.turns import Scene, TurnKeeper
from companion.vision.stillness import Stillness

_SETTLE = 0.18  # Seconds of stillness before a look.
_SETTLE_WHILE_LAYING = 0.5  # A hand stops at each tile, and a look at every stop would only drain a battery.
_GLANCE_EVERY = 1.5  # Seconds between looks while things keep moving.
_FRAMES_COMBINED = 3
_WAIT_FOR_CLEAR_TABLE = 5.0  # Seconds, after which what seems to be a hand on the table is taken for print.


@dataclass(frozen=True)
class CameraScene(Scene):
    first: bool = False  # The table was learnt from this observation.
    trouble: Trouble | None = None  # Why there is no observation.


class LiveReferee:
    """`see` belongs on the camera's thread and takes every frame that it can. `update` and `turns` belong on
    the match's thread, and are quick. Frames are timed by the match's clock.
    """

    def __init__(self, match: Match, profile: Profile | None = None, hands_free: bool = False) -> None:
        self.camera = CameraReferee(match, profile)
        self.turns = TurnKeeper(match, self.camera.tracker, self._end_turn, hands_free)
        self.name_source: Callable[[float], str] = lambda _: ""  # What to record as the source of a move.
        self.on_turn: Callable[[Observation, Entry], object] = lambda *_: None
        self.refusal: MalformedError | None = None  # The board in view isn't one for this game.
        self._match, self._logged = match, len(match.log)
        self._stillness = Stillness()
        self._frames: deque[Image] = deque(maxlen=_FRAMES_COMBINED)
        self._scene = CameraScene(0.0, still=False)
        self._looked = float("-inf")
        self._seen: Observation | None = None

    def see(self, frame: Image, time: float) -> CameraScene:
        if self._stillness.moved(frame, time):
            self._frames.clear()
            self._scene = replace(self._scene, still=False)
        self._frames.append(frame)
        laying = self._scene.observation and self._scene.observation.hidden and not self.turns.waiting
        settled = time - self._stillness.since >= (_SETTLE_WHILE_LAYING if laying else _SETTLE)
        overdue = time - self._looked >= _GLANCE_EVERY
        if self._needs_look(settled, overdue):
            self._scene, self._looked = self._look(time, settled), time
        return replace(self._scene, time=time)

    def update(self, scene: CameraScene) -> None:
        amended, self._logged = self._logged != len(self._match.log), len(self._match.log)
        if amended:
            self.camera.learn_from_players()
        if (
            scene.observation
            and scene.still
            and not scene.first
            and (amended or scene.observation is not self._seen)
        ):
            self.camera.catch_up(scene.observation)
        if (
            scene.first
            and scene.observation
            and scene.observation is not self._seen
            and not self.camera.knows_table
        ):
            try:
                self.camera.adopt(Sighting(scene.observation, first=True))
                self.refusal = None
            except MalformedError as error:
                self.refusal = error
        self._seen = scene.observation
        # One picture alone can mistake print for tiles, so no move is read from the first.
        self.turns.watch(replace(scene, observation=None) if scene.first else scene)

    def take_table_as_seen(self) -> None:
        """For when a move was missed: carry on from the tiles as they lie, for no points."""
        if self._seen is not None and self.camera.knows_table:
            self._match.record(self.camera.tracker.table_as_seen(self._seen))

    def _needs_look(self, settled: bool, overdue: bool) -> bool:
        scene, knows_table = self._scene, self.camera.knows_table
        if not scene.still:
            return settled or (overdue and knows_table)
        waiting_for_a_hand_to_leave = scene.observation is None and scene.trouble is None
        return (scene.first and knows_table) or (waiting_for_a_hand_to_leave and overdue)

    def _look(self, time: float, settled: bool) -> CameraScene:
        frame = self._frames[0]
        for count, later in enumerate(list(self._frames)[1:], 2):
            frame = cv2.addWeighted(frame, 1 - 1 / count, later, 1 / count, 0)
        try:
            sighting = self.camera.see(frame, self._stillness.since)
        except CalibrationError as error:
            self._stillness.watch_only(None, frame)
            return CameraScene(time, still=settled, trouble=error.trouble)
        if (
            sighting.first
            and sighting.observation.hidden
            and time - self._stillness.since < _WAIT_FOR_CLEAR_TABLE
        ):
            return CameraScene(time)
        # If tiles seem to have gone, the reader may have the place wrong, so the whole picture counts.
        gone = any(v.sight is Sight.EMPTY and not v.readings for v in sighting.observation.cells.values())
        self._stillness.watch_only(None if gone else self.camera.play_area, frame)
        return CameraScene(time, sighting.observation, settled, sighting.first)

    def _end_turn(self, observation: Observation, at: float) -> None:
        entry = self.camera.record(Sighting(observation, first=False), self.name_source(at), at)
        assert entry
        self.on_turn(observation, entry)
