"""Films an invented game: hands that lay and lift tiles, an arm at rest, a knock and a lamp going on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np

from calibration.arrays import Image, Points
from tools.render.camera import Camera, Light, Sensor
from tools.render.hands import Arm
from tools.render.paint import Canvas, turned

FRAMES_A_SECOND = 8
_REACH = 13.0  # Cells from the play, at which a hand is out of the picture.
_GRAINS = 5  # Patterns of noise, used in turn.


@dataclass(frozen=True)
class Laying:
    """One tile of a move: where it goes, and how to put it on the table and take it off."""

    place: Points
    lay: Callable[[], object]
    lift: Callable[[], object]


@dataclass
class Film:
    rng: np.random.Generator
    draw_table: Callable[[], Canvas]
    camera: Camera
    light: Light
    sensor: Sensor
    palm: float  # Cells.
    _resting: tuple[Arm, Points, float] | None = None
    _exposure: float = 1.0
    _grains: list[Image] = field(default_factory=list)

    def game(self, moves: Sequence[tuple[Sequence[Laying], bool]]) -> Iterator[Image]:
        """Each move comes with whether its tiles stay. The four mishaps fall on moves drawn at random."""
        players = [
            (replace(Arm.random(self.rng), palm=self.palm), seat + self.rng.normal(0, 20))
            for seat in (90, 270)
        ]
        hunt, rest, knock, lamp = self.rng.permutation(max(len(moves), 4))[:4]
        yield from self._hold(2)
        for number, (tiles, stay) in enumerate(moves):
            arm, seat = players[number % 2]
            if number == rest:
                edge = np.add(self.camera.target, turned(np.array([6.0, 3.0]), seat + 180))
                self._resting = (players[1 - number % 2][0], edge, seat + 180)
            pause = len(tiles) - 1 if number == hunt else len(tiles)
            yield from self._visit(arm, seat, tiles[:pause], lifting=False)
            if number == hunt:
                yield from self._hold(10)
                yield from self._visit(arm, seat, tiles[pause:], lifting=False)
            yield from self._hold(1.5)
            if number == rest:
                yield from self._hold(4)
                self._resting = None
            if number == knock:
                x, y = np.add(self.camera.target, self.rng.uniform(-0.6, 0.6, 2))
                self.camera = replace(
                    self.camera, target=(x, y), roll=self.camera.roll + self.rng.uniform(-5, 5)
                )
            if number == lamp:
                before, self.light = self.light, Light.random(self.rng, dimmest=0.7)
                self._exposure = 1.0 + 0.3 * float(np.sign(np.mean(self.light.tint) - np.mean(before.tint)))
            yield from self._hold(3.5)
            if not stay:
                yield from self._visit(arm, seat, tiles[::-1], lifting=True)
                yield from self._hold(1.5)

    def save(self, frames: Iterator[Image], path: Path) -> None:
        writer = cv2.VideoWriter(
            str(path), cv2.VideoWriter.fourcc(*"mp4v"), FRAMES_A_SECOND, self.camera.picture_size
        )
        for frame in frames:
            writer.write(frame)
        writer.release()

    def _visit(self, arm: Arm, seat: float, tiles: Sequence[Laying], lifting: bool) -> Iterator[Image]:
        if not tiles:
            return
        away = turned(np.array([_REACH, 0]), seat)
        table = self.draw_table()
        for share in (0.6, 0.25):
            yield self._frame(self._seen(table, (arm, tiles[0].place + share * away, seat)))
        for tile in tiles:
            (tile.lift if lifting else tile.lay)()
            table = self.draw_table()
            seen = self._seen(table, (arm, tile.place + 0.03 * away * self.rng.normal(), seat))
            yield from (self._frame(seen) for _ in range(self.rng.integers(2, 6)))
        for share in (0.25, 0.6):
            yield self._frame(self._seen(table, (arm, tiles[-1].place + share * away, seat)))

    def _hold(self, seconds: float) -> Iterator[Image]:
        seen = self._seen(self.draw_table(), None)
        return (self._frame(seen) for _ in range(round(seconds * FRAMES_A_SECOND)))

    def _seen(self, table: Canvas, hand: tuple[Arm, Points, float] | None) -> Image:
        canvas = table.copy()
        for arm, fingertip, seat in filter(None, (self._resting, hand)):
            arm.draw(canvas, fingertip, seat)
        view = self.light.fall_on(self.camera.view(canvas.pixels, canvas.scale, canvas.origin))
        return cv2.GaussianBlur(view, (0, 0), self.sensor.blur)

    def _frame(self, seen: Image) -> Image:
        """The camera's automatic exposure takes about a second to catch up with a lamp."""
        while len(self._grains) < _GRAINS:
            self._grains.append(self.rng.normal(128, self.sensor.noise, seen.shape).astype(np.uint8))
        self._exposure += 0.25 * (1 - self._exposure)
        return cv2.addWeighted(seen, self._exposure, self._grains[self.rng.integers(_GRAINS)], 1, -128)
