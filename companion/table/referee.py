"""Referees a match from pictures: the reader, the tracker and the record, joined up."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from calibration.arrays import Image
from calibration.profile import Profile
from companion.games.pieces import UNKNOWN_HEXAGON, Cell, Layout, Piece
from companion.games.position import Position, Tiles
from companion.games.questions import Doubt, Question
from companion.games.ruling import Fault
from companion.match.events import LayoutReplaced, Moved, PositionTaken
from companion.match.match import Match
from companion.match.sheet import Entry
from companion.observation import Observation
from companion.table.evidence import stored_picture
from companion.table.photo_files import PhotoFiles
from companion.table.reading import read_move
from companion.table.tracker import Tracker
from companion.vision.readers import reader_for


@dataclass(frozen=True)
class Sighting:
    observation: Observation
    layout: Layout
    first: bool  # The picture from which the table was learnt.


class CameraReferee:
    """`see` is slow and belongs on one worker thread. `record` is quick and belongs on the match's thread.

    Record or drop each sighting before asking for the next.
    """

    def __init__(self, match: Match, profile: Profile | None = None) -> None:
        self.match = match
        self.tracker = Tracker(match)
        self._reader = reader_for(match.game, profile)
        self._begun = False
        self._resumed = any(
            entry.on_table or isinstance(entry.play, PositionTaken) for entry in match.entries
        )
        self._known = self._tiles() if self._resumed or not match.game.learns_layout else None
        self._to_accept: Mapping[Cell, Piece] | None = None
        self._opening_questions: tuple[Question, ...] = ()
        self._files = PhotoFiles()

    def see(self, picture: Image) -> Sighting:
        """Raises `CalibrationError`, and then the picture leaves no trace."""
        return Sighting(self._observe(picture), self._reader.layout, first=not self._begun)

    def see_file(self, path: Path) -> Sighting:
        """As `see`, and raises `PictureError` too."""
        return Sighting(self._files.observe(path, self._observe), self._reader.layout, first=not self._begun)

    def record(self, sighting: Sighting, source: str = "", at: float | None = None) -> Entry | None:
        """The first picture sets up the table, and each later one ends a turn. Returns the new entry."""
        count = len(self.match.entries)
        if sighting.first and not self._resumed:
            self._set_up(sighting)
        elif not sighting.first or self.tracker.new_tiles(sighting.observation).placements:
            self._end_turn(sighting, source, at)
        else:
            self._to_accept = self._tiles()
        self._begun = True
        return self.match.entries[-1] if len(self.match.entries) > count else None

    def _observe(self, picture: Image) -> Observation:
        if self._to_accept is not None:
            position, self._to_accept = self._to_accept, None
            self._reader.accept(position)
        return self._reader.look(picture) if self._begun else self._reader.begin(picture, self._known)

    def _set_up(self, sighting: Sighting) -> None:
        match, observation = self.match, sighting.observation
        layout = match.game.check_layout(sighting.layout)
        start = {placement.cell for placement in layout.start}
        seen = read_move({c: view for c, view in observation.cells.items() if view.readings}, lambda _: True)
        tiles = (*layout.start, *(p for p in seen.placements if p.cell not in start))
        under_way = len(tiles) > len(start) and self._is_game_under_way(
            Position(layout, match.setup.rules, Tiles(tiles))
        )
        picture = stored_picture(observation) if match.journal else None
        match.record(LayoutReplaced(layout), picture)
        asked = (*seen.questions, *observation.questions)
        if under_way:
            match.record(PositionTaken(tiles, questions=asked), picture)
        elif match.game.learns_layout and layout.start:
            self._opening_questions = asked
        self._to_accept = self._tiles()

    def _is_game_under_way(self, position: Position) -> bool:
        """In one picture, squares printed with signs can pass for tiles. They don't spell equations."""
        review = self.match.game.review(position)
        formed = (
            e for e in review.equations if e.breach is None or e.breach.fault is not Fault.NOT_AN_EQUATION
        )
        return any(formed) or bool(review.contacts)

    def _end_turn(self, sighting: Sighting, source: str, at: float | None) -> None:
        match = self.match
        if match.game.learns_layout and not match.position.tiles and sighting.layout != match.layout:
            match.record(LayoutReplaced(sighting.layout))
        picture = stored_picture(sighting.observation) if match.journal else None
        for event in self.tracker.end_turn(sighting.observation, source):
            if isinstance(event, Moved):
                event = replace(event, questions=(*self._opening_questions, *event.questions))
                self._opening_questions = ()
            match.record(event, picture if isinstance(event, Moved) else None, at)
        last = match.entries[-1]
        # Tiles that go back, and whatever hides part of the table, must not become what is compared with.
        if (last.on_table or not last.placements) and all(
            q.doubt is not Doubt.HIDDEN for q in last.questions
        ):
            self._to_accept = self._tiles()

    def _tiles(self) -> dict[Cell, Piece]:
        """A copy, since the match's own is not for another thread."""
        return {cell: piece for cell, piece in self.match.position.tiles.items() if piece != UNKNOWN_HEXAGON}
