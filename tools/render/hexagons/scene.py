"""Photograph hexagons on a table, with the players' own tiles and the stock lying around them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

import numpy as np

from calibration.arrays import Array, Image, Points
from calibration.lattice.geometry import Axial, centres, neighbours
from companion.games.pieces import Hexagon
from tools.render.camera import Camera, Light, Sensor
from tools.render.fonts import Fonts
from tools.render.hands import Arm
from tools.render.hexagons.artwork import lay, outline, paint, print_face
from tools.render.hexagons.boxes import Box, invent_box, invent_tile
from tools.render.hexagons.play import ROOM, Game
from tools.render.hexagons.tables import invent_table
from tools.render.paint import Canvas, turned

MIDDLE = (0.5, 0.0)


class Mount(StrEnum):
    FIXED = "fixed"
    HANDHELD = "handheld"  # Sways between pictures.
    ROAMING = "roaming"  # Is picked up afresh for each, by any player and any way round.


@dataclass(frozen=True, eq=False)
class Lying:
    face: Image
    centre: Points
    degrees: float


@dataclass
class Scene:
    rng: np.random.Generator
    box: Box
    table: Canvas
    camera: Camera
    mount: Mount
    light: Light
    sensor: Sensor
    gap: float  # Between tiles, in cells.
    drift: float  # How far a tile strays from where its neighbours would put it, in cells.
    racks: list[Lying] = field(default_factory=list)
    stock: list[Lying] = field(default_factory=list)
    laid: dict[tuple[Axial, Hexagon], Lying] = field(default_factory=dict)

    def lying(self, cell: Axial, tile: Hexagon) -> Lying:
        """Where a tile lies. It is laid against its neighbours, and so inherits their drift."""
        if (cell, tile) not in self.laid:
            strays = [
                lying.centre - centres([at])[0]
                for (at, _), lying in self.laid.items()
                if at in neighbours(cell)
            ]
            stray = np.mean(strays or [np.zeros(2)], axis=0) + self.rng.normal(0, self.drift, 2)
            face = print_face(self.box, tile, self.table.scale, int(self.rng.integers(6)))
            self.laid[cell, tile] = Lying(
                face, centres([cell])[0] + stray, self.rng.normal(0, 80 * self.drift)
            )
        return self.laid[cell, tile]

    def flat(self, position: Mapping[Axial, Hexagon], camera: Camera | None = None) -> Canvas:
        """The table from straight above, with the tiles' flanks as the camera will see them."""
        canvas, laid = self.table.copy(), [self.lying(*item) for item in position.items()]
        self._draw(canvas, camera or self.camera, [*self.stock, *self.racks, *laid])
        return canvas

    def photograph(
        self, position: Mapping[Axial, Hexagon], hand_over: Axial | None = None, camera: Camera | None = None
    ) -> Image:
        camera = camera or self.camera
        canvas = self.flat(position, camera)
        if hand_over is not None:
            Arm.random(self.rng).draw(canvas, centres([hand_over])[0] - (0, 2.2), 90)
        return self.light.fall_on(camera.view(canvas.pixels, canvas.scale, canvas.origin))

    def pictures(self, game: Game) -> Iterator[bytes]:
        """JPEG files of the starting tiles, and of the table after each turn."""
        position = dict(game.start)
        yield self.sensor.jpeg(self.photograph(position), self.rng)
        for turn in game.turns:
            shown = position | ({turn.cell: turn.tile} if turn.cell and turn.tile else {})
            self._let_time_pass()
            yield self.sensor.jpeg(self.photograph(shown, camera=self._held_camera()), self.rng)
            if turn.verdict == "legal":
                position = shown

    def _let_time_pass(self) -> None:
        rng = self.rng
        if self.racks:
            drawn = int(rng.integers(len(self.racks)))
            face = print_face(self.box, invent_tile(rng, self.box), self.table.scale)
            self.racks[drawn] = replace(self.racks[drawn], face=face, degrees=self.racks[drawn].degrees + 60)
        if rng.random() < (0.04 if self.mount is Mount.FIXED else 0.15):
            self.light = Light.random(rng)

    def _held_camera(self) -> Camera:
        rng, camera = self.rng, self.camera
        if self.mount is Mount.FIXED:
            return camera
        sway = 1.0 if self.mount is Mount.ROAMING else 0.4
        camera = replace(
            camera,
            target=(MIDDLE[0] + rng.normal(0, 0.3 * sway), MIDDLE[1] + rng.normal(0, 0.2 * sway)),
            cell_pixels=camera.cell_pixels * (1 - rng.uniform(0, 0.15 * sway)),
            tilt=float(np.clip(camera.tilt + rng.normal(0, 6 * sway), 0, 30)),
            roll=camera.roll + rng.normal(0, 6 * sway),
        )
        if self.mount is Mount.ROAMING:
            return replace(camera, seat=rng.uniform(0, 360), roll=camera.roll + 90 * int(rng.integers(4)))
        return camera

    def _draw(self, canvas: Canvas, camera: Camera, tiles: list[Lying]) -> None:
        width = 1 - self.gap
        shapes = [turned(outline(self.box) * width, tile.degrees) + tile.centre for tile in tiles]
        shade = canvas.blank()
        for shape in shapes:
            shade.sweep(shape, np.array([0.5, 0.8]) * self.box.thickness, (255, 255, 255))
        canvas.darken(shade, 0.4, 0.02)
        for tile, shape in zip(tiles, shapes, strict=True):
            canvas.sweep(shape, -camera.lean(tile.centre) * self.box.thickness, paint(self.box.plain * 0.55))
        for tile in tiles:
            lay(canvas, self.box, tile.face, tile.centre, tile.degrees, width)


def invent_scene(
    rng: np.random.Generator,
    fonts: Fonts,
    picture_size: tuple[int, int] = (1920, 1440),
    box: Box | None = None,
    table: str | None = None,
) -> Scene:
    box = box or invent_box(rng, fonts)
    mount = list(Mount)[rng.choice(3, p=[0.45, 0.35, 0.2])]
    tilt = rng.uniform(0, 30) if rng.random() < 0.7 else 0.0
    # Far enough to keep the whole of the play area in view, whichever way the camera is turned.
    cell_pixels = min(picture_size) / (2 * np.hypot(*ROOM) + 1.5) * rng.uniform(0.72, 1) * (1 - tilt / 300)
    seat, roll = rng.uniform(0, 360, 2)
    camera = Camera(
        picture_size, MIDDLE, cell_pixels, tilt, seat, roll, rng.uniform(0.7, 1.2), rng.normal(0, 0.015)
    )
    canvas = invent_table(rng, box, round(cell_pixels * 1.15), table)
    gap = rng.uniform(0.005, 0.07)
    drift = rng.uniform(0.004, 0.008 + gap / 3)
    scene = Scene(rng, box, canvas, camera, mount, Light.random(rng), Sensor.random(rng), gap, drift)
    deal(scene)
    return scene


def deal(scene: Scene) -> None:
    """Lay the players' own tiles and the face-down stock around the play area."""
    rng, box = scene.rng, scene.box
    seats = rng.permutation(4)
    for side in seats[: rng.integers(1, 4)]:
        spacing = rng.choice([1.0, rng.uniform(1.2, 1.5)], p=[0.2, 0.8])
        for n in (-1, 0, 1):
            face = print_face(box, invent_tile(rng, box), scene.table.scale)
            degrees = 90 * side + 90 + (rng.normal(0, 2) if spacing == 1 else rng.uniform(0, 60))
            scene.racks.append(Lying(face, _beside_play(side, n * spacing), degrees))
    back = print_face(box, None, scene.table.scale)
    for _ in range(rng.integers(0, 9)):
        scene.stock.append(
            Lying(back, _beside_play(seats[3], 0) + rng.uniform(-0.5, 0.5, 2), rng.uniform(0, 60))
        )


def steady_scene(
    rng: np.random.Generator, box: Box, picture_size: tuple[int, int], cell_pixels: int, table: str = "planks"
) -> Scene:
    """A fixed camera straight above, in even light, with no other tiles in view."""
    camera = Camera(picture_size, MIDDLE, cell_pixels, roll=rng.uniform(0, 360))
    canvas = invent_table(rng, box, cell_pixels, table, 0.6 * max(picture_size) / cell_pixels + 1)
    return Scene(rng, box, canvas, camera, Mount.FIXED, Light(), Sensor(), gap=0.03, drift=0.008)


def _beside_play(side: int, along: float) -> Array:
    return np.asarray(turned(np.array([ROOM[side % 2] + 1.8, along]), 90 * side) + MIDDLE)
