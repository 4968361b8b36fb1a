"""Referees a match from pictures: the reader, the tracker and the record, joined up."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from calibration.arrays import Image, Points
from calibration.profile import Lesson, Profile
from companion.games.pieces import UNKNOWN_HEXAGON, Cell, Piece, Placement
from companion.games.position import Position, Tiles
from companion.games.questions import Doubt, Question
from companion.games.ruling import Fault
from companion.match.events import LayoutReplaced, Moved, PositionTaken
from companion.match.match import Match
from companion.match.sheet import Entry
from companion.match.squares import as_readings, is_recorded_board
from companion.observation import Observation, Sight
from companion.table.corrections import Corrections
from companion.table.evidence import stored_picture
from companion.table.photo_files import PhotoFiles
from companion.table.reading import read_move
from companion.table.tracker import Tracker
from companion.vision.lessons import Lessons, TaughtFaceReader
from companion.vision.readers import reader_for


@dataclass(frozen=True)
class Sighting:
    observation: Observation
    first: bool  # The picture from which the table was learnt.


class CameraReferee:
    """`see` is slow and belongs on one worker thread. The rest is quick and belongs on the match's thread."""

    def __init__(self, match: Match, profile: Profile | None = None) -> None:
        self.match = match
        self.tracker = Tracker(match)
        self.knows_table = False
        self._profile = profile or Profile()
        self._lessons = Lessons(self._profile.lessons)
        self._reader = reader_for(match.game, TaughtFaceReader(self._lessons), self._profile)
        self._resumed = any(
            entry.on_table or isinstance(entry.play, PositionTaken) for entry in match.entries
        )
        self._known = self._tiles() if self._resumed or not match.game.learns_layout else None
        self._corrections, self._files = Corrections(), PhotoFiles()
        self._opening_questions: tuple[Question, ...] = ()
        self._entries_at_opening = 0
        self._last_seen: Observation | None = None
        self._accepted: Mapping[Cell, Piece] = {}
        self._offered: frozenset[Cell] = frozenset()
        # Handed from the match's thread to the worker's.
        self._to_accept: deque[tuple[Observation, Mapping[Cell, Piece]]] = deque(maxlen=1)
        self._to_learn: deque[Lesson] = deque()
        self._withdrawn: frozenset[Cell] = frozenset()

    @property
    def profile(self) -> Profile:
        """The one given, with all that the players have taught since."""
        return replace(self._profile, lessons=Lessons([*self._lessons.kept, *self._to_learn.copy()]).kept)

    @property
    def play_area(self) -> Points:
        return self._reader.play_area

    def see(self, picture: Image, time: float = 0.0) -> Sighting:
        """Raises `CalibrationError`, and then the picture leaves no trace."""
        first = not self.knows_table
        return Sighting(self._observe(picture, first, time), first)

    def see_file(self, path: Path) -> Sighting:
        """As `see`, and raises `PictureError` too."""
        first = not self.knows_table
        return Sighting(self._files.observe(path, lambda picture: self._observe(picture, first)), first)

    def record(self, sighting: Sighting, source: str = "", at: float | None = None) -> Entry | None:
        """The first picture sets up the table, and each later one ends a turn. Returns the new entry."""
        count = len(self.match.entries)
        if sighting.first:
            self.adopt(sighting)
        if not sighting.first or self._move_in_first_picture(sighting.observation):
            self._end_turn(sighting.observation, source, at)
        return self.match.entries[-1] if len(self.match.entries) > count else None

    def adopt(self, sighting: Sighting) -> None:
        """Take the table from its first picture. Raises `MalformedError` if it isn't one for this game."""
        # The first picture's other doubts may be about print, which the first move tells from tiles.
        self._opening_questions = tuple(
            q for q in sighting.observation.questions if q.doubt is Doubt.BOARD_EXTENT
        )
        if not self._resumed:
            self._set_up(sighting.observation)
        self._entries_at_opening = len(self.match.entries)
        # A move laid while the camera was off is in this picture, and must not pass for print.
        unrecorded = self._move_in_first_picture(sighting.observation)
        self.tracker.remember(unrecorded)
        self._to_accept.append((sighting.observation, self._tiles() | {p.cell: p.piece for p in unrecorded}))
        self.knows_table = True

    def catch_up(self, observation: Observation) -> None:
        """After moves entered another way: compare with this picture, if it shows just those tiles."""
        tiles = self._tiles()
        occupied = {cell for cell, view in observation.cells.items() if view.sight is not Sight.EMPTY}
        if tiles != self._accepted and occupied == set(tiles) and not observation.hidden:
            self._accept(observation)

    def learn_from_players(self) -> None:
        """Call this after answers and corrections, so that the next picture is read the better for them."""
        self._to_learn.extend(self._corrections.lessons(self.match))
        # An answer can make a move illegal after all, and other tiles may then take its squares.
        self._withdrawn = self._offered.difference(self.match.position.tiles)

    def _observe(self, picture: Image, first: bool, time: float = 0.0) -> Observation:
        while self._to_learn:
            self._lessons.add(self._to_learn[0])
            self._to_learn.popleft()
        if self._to_accept:
            recorded, position = self._to_accept.pop()
            # The reader can only accept its last picture, and a live one may have looked again since.
            if recorded is self._last_seen:
                self._reader.accept(position)
                self._accepted = position
        self._reader.forget(self._withdrawn)
        seen = self._reader.begin(picture, self._known) if first else self._reader.look(picture)
        self._last_seen = replace(seen, time=time, layout=self._reader.layout)
        return self._last_seen

    def _set_up(self, observation: Observation) -> None:
        match = self.match
        assert observation.layout
        layout = match.game.check_layout(observation.layout)
        start = {placement.cell for placement in layout.start}
        seen = read_move({c: view for c, view in observation.cells.items() if view.readings}, lambda _: True)
        tiles = (*layout.start, *(p for p in seen.placements if p.cell not in start))
        under_way = len(tiles) > len(start) and self._is_game_under_way(
            Position(layout, match.setup.rules, Tiles(tiles))
        )
        picture = stored_picture(observation) if match.journal else None
        unsure = as_readings(observation.unsure_squares) if match.game.learns_layout else ()
        match.record(LayoutReplaced(layout, unsure), picture)
        asked = (*seen.questions, *observation.questions)
        if under_way:
            match.record(PositionTaken(tiles, questions=asked), picture)
            self._corrections.note(len(match.entries) - 1, observation)
            self._opening_questions = ()
        elif match.game.learns_layout and layout.start:
            self._opening_questions = asked

    def _is_game_under_way(self, position: Position) -> bool:
        """In one picture, squares printed with signs can pass for tiles. They don't spell equations."""
        review = self.match.game.review(position)
        formed = (
            e for e in review.equations if e.breach is None or e.breach.fault is not Fault.NOT_AN_EQUATION
        )
        return any(formed) or bool(review.contacts)

    def _move_in_first_picture(self, observation: Observation) -> tuple[Placement, ...]:
        placements = self.tracker.new_tiles(observation).placements
        ruling = self.tracker.ruling_on(placements)
        return (
            placements
            if self._resumed and (ruling is None or Fault.NOT_AN_EQUATION not in ruling.faults)
            else ()
        )

    def _end_turn(self, observation: Observation, source: str, at: float | None) -> None:
        match = self.match
        seen, unsure = observation.layout, observation.unsure_squares
        # Another board would rescore every move, even those whose tiles have since left the table.
        may_turn = match.game.learns_layout and not any(e.after.position.tiles for e in match.entries)
        if may_turn and seen and not is_recorded_board(match.state, seen, unsure):
            match.record(LayoutReplaced(seen, as_readings(unsure)))
        picture = stored_picture(observation) if match.journal else None
        for event in self.tracker.end_turn(observation, source):
            if isinstance(event, Moved):
                match.record(replace(event, questions=(*self._still_to_ask(), *event.questions)), picture, at)
                self._corrections.note(len(match.entries) - 1, observation)
            else:
                match.record(event, at=at)
        self.learn_from_players()
        last = match.entries[-1]
        # Tiles that go back, and whatever hides part of the table, must not become what is compared with.
        if (last.on_table or not last.placements) and not observation.hidden:
            self._accept(observation)

    def _still_to_ask(self) -> tuple[Question, ...]:
        """The first picture's questions, until a move carries them. If it goes back, the next one does."""
        entries = self.match.entries
        self._entries_at_opening = min(self._entries_at_opening, len(entries))
        moves = [entry for entry in entries[self._entries_at_opening :] if isinstance(entry.play, Moved)]
        if not all(move.standing.is_withdrawn for move in moves):
            return ()
        if len(entries) == 1 and isinstance(entries[0].play, PositionTaken):
            # Or a score sheet would show no doubt about the tiles that every score rests on.
            return (*entries[0].questions, *self._opening_questions)
        answered = {question for move in moves for question in move.line.answered}
        return tuple(question for question in self._opening_questions if question not in answered)

    def _accept(self, observation: Observation) -> None:
        self._to_accept.append((observation, tiles := self._tiles()))
        self._offered = frozenset(tiles)

    def _tiles(self) -> dict[Cell, Piece]:
        """A copy, since the match's own is not for another thread."""
        return {cell: piece for cell, piece in self.match.position.tiles.items() if piece != UNKNOWN_HEXAGON}
