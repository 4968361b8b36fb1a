"""Turns pictures of one table into observations."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, partial

import cv2

from calibration.arrays import Image, Points
from calibration.errors import CalibrationError, PictureError
from calibration.pictures import AnyPhoto, encode_jpeg
from calibration.profile import Profile, UserLabel
from companion.games.interface import Game
from companion.games.malformed import MalformedError
from companion.games.pieces import Cell, Piece
from companion.games.questions import Advice
from companion.inputs.corrections import Corrections
from companion.inputs.photo_files import PhotoFiles
from companion.observation import Observation, Sight
from companion.referee.state import TableState, known_tiles
from companion.vision.mirroring import MirrorDetector
from companion.vision.readers import TableReader, reader_for
from companion.vision.user_labels import AdaptedFaceReader, UserLabels

SaveLabels = Callable[[tuple[UserLabel, ...]], object]
# What may be raised for a picture, from decoding it to ruling on what it shows.
UNREADABLE = (CalibrationError, MalformedError, PictureError)


class Camera:
    """It is slow, and belongs on one thread. All that it knows of the match comes with each picture."""

    def __init__(
        self,
        game: Game,
        profile: Profile | None = None,
        save: SaveLabels | None = None,
        mirrored: bool = False,
    ) -> None:
        self.save_error: OSError | None = None  # Whoever reports it clears it.
        self._game, self._profile, self._save = game, profile or Profile(), save
        self._user_labels, self._corrections = UserLabels(self._profile.lessons), Corrections()
        self.mirrored = mirrored  # Pictures are flipped before they are read.
        self._files = PhotoFiles()
        self._first: Observation | None = None
        self._last: Observation | None = None
        self._last_was_still = False
        self._accepted: Mapping[Cell, Piece] = {}
        self._unrecorded: set[Cell] = set()  # Accepted with the first picture, though not in the position.

    @property
    def profile(self) -> Profile:
        """The one given, with all that the players have taught since."""
        return replace(self._profile, lessons=self._user_labels.kept)

    @property
    def play_area(self) -> Points:
        return self._reader.play_area

    @property
    def detail(self) -> int:
        """How many pixels of a photo's longer side this table needs."""
        return self._files.detail

    def knows_table(self, state: TableState) -> bool:
        return self._first is not None and state.first_picture is self._first

    def see(
        self, picture: Image, state: TableState, time: float = 0.0, source: str = "", still: bool = True
    ) -> Observation:
        """Raises `CalibrationError`, and then the picture leaves no trace."""
        self.learn(state)
        picture = cv2.flip(picture, 1) if self.mirrored else picture
        if first := not self.knows_table(state):
            has_tiles = state.under_way or not self._game.learns_layout
            seen = self._reader.begin(picture, known_tiles(state.position) if has_tiles else None)
        else:
            self._accept_last(state)
            seen = self._reader.look(picture)
        self._mirror_detector.look_at(seen)
        evidence = seen.evidence and replace(seen.evidence, jpeg=partial(encode_jpeg, seen.evidence.picture))
        self._last = replace(
            seen,
            time=time,
            evidence=evidence,
            advice=seen.advice + (Advice.MIRRORED,) * self._mirror_detector.mirrored,
            layout=self._reader.layout,
            source=source,
            first=first,
            turn=state.turn,
        )
        self._last_was_still = still
        self._first = self._last if first else self._first
        return self._last

    def see_file(self, path: AnyPhoto, state: TableState) -> Observation:
        """As `see`, and raises `PictureError` too."""
        return self._files.observe(path, lambda picture: self.see(picture, state, source=path.name))

    def learn(self, state: TableState) -> None:
        """From the players' answers and corrections, so that later pictures are read better."""
        kept = self._user_labels.kept
        for label in self._corrections.user_labels(state):
            self._user_labels.add(label)
        if self._save and self._user_labels.kept != kept:
            try:
                self._save(self._user_labels.kept)
            except OSError as error:
                self.save_error = error

    @cached_property
    def _reader(self) -> TableReader:
        return reader_for(self._game, AdaptedFaceReader(self._user_labels), self._profile)

    @cached_property
    def _mirror_detector(self) -> MirrorDetector:
        return MirrorDetector()

    def _accept_last(self, state: TableState) -> None:
        """Compare with the last picture from now on, if its tiles are those that the players stand by."""
        last, tiles = self._last, known_tiles(state.position)
        assert last
        accepted = next((r.accepted for r in reversed(state.recorded) if r.observation is last), None)
        occupied = {cell for cell, view in last.cells.items() if view.sight is not Sight.EMPTY}
        shows_them = (
            occupied == tiles.keys()
            and self._last_was_still
            and not (last.first or last.hidden or last.spoilt)
        )
        if accepted is None and shows_them and tiles != self._accepted:
            accepted = tiles  # Its move was entered another way.
        if accepted is not None and accepted is not self._accepted:
            self._reader.accept(accepted)
            self._accepted = accepted
            self._unrecorded = accepted.keys() - tiles.keys() if last.first else set()
        # An undo or an answer takes tiles out of the position, and others may then take their cells.
        self._reader.forget(self._accepted.keys() - tiles.keys() - self._unrecorded)
