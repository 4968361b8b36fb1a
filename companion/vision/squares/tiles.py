"""Names the tiles in a set of crops, as pieces from one game's box."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from calibration.arrays import Array, Image
from companion.games.pieces import Colour, Piece, Tile
from companion.games.questions import Doubt
from companion.observation import SURE, Reading
from companion.vision.faces import (
    BLANK,
    EIGHTH_TURNS,
    FACES,
    HALF_TURNS,
    NINE,
    OTHER,
    SIGNS,
    SIX,
    TURNS,
    FaceReader,
    ground_colours,
)
from companion.vision.glyph_matching import glyph_spectra
from companion.vision.squares.face_templates import FaceTemplates
from companion.vision.squares.facing import Facing
from companion.vision.squares.tile_colours import COLOURS, TileColours

# The network met every face about equally often. In a box, half the tiles of a colour show its sign.
_SIGN_WEIGHT = 5.0
_STRANGER_WEIGHT = 0.02  # For a face or a pairing with a colour that the box doesn't have.
_OTHER_WEIGHT = 0.2
_FAINTEST_READING = 1e-4
_MOST_READINGS = 4
_UNTURNED = [FACES.index(BLANK), FACES.index(OTHER)]
_SEVERAL_SEATS = 0.04  # The odds of a tile being upside down, above which a table counts as such.

ANY_TILE = frozenset(
    [Tile(face, colour) for face in FACES if face not in (BLANK, OTHER) for colour in COLOURS]
    + [Tile(None, Colour.JOKER), *(Tile(None, colour) for colour in COLOURS)]
)


@dataclass(frozen=True, eq=False)
class TileLooks:
    """Some tiles as the camera saw them, before anything is assumed about the way that they face."""

    crops: Image
    faces: Array  # Tiles, turns and faces.
    glyphs: Array
    paints: Array
    plain: Array  # The tint of the plain squares by each tile.


class SquareTileReader:
    def __init__(self, box: Collection[Tile], faces: FaceReader) -> None:
        self._faces = faces
        self._palette, self._facing, self._templates = TileColours(), Facing(), FaceTemplates()
        self._tiles = sorted(box, key=repr)
        # How much each pairing of a face and a colour speaks for each tile of the box.
        self._pairings = np.stack([self._pairing(tile) for tile in self._tiles]).reshape(len(box), -1)
        strangers = np.where(np.array(FACES) == OTHER, _OTHER_WEIGHT, _STRANGER_WEIGHT).repeat(len(COLOURS))
        self._weights = np.where(self._pairings.any(axis=0), self._pairings.sum(axis=0), strangers)

    @property
    def knows_colours(self) -> bool:
        return self._palette.has_learnt

    def look(self, crops: Image, plain: Array) -> TileLooks:
        glyphs = glyph_spectra(crops)
        faces = self._faces.read(crops) * self._templates.weights(glyphs)[:, None]
        faces = (faces / faces.sum(axis=(1, 2), keepdims=True)).astype(np.float32)
        # Neither a blank nor an emblem has a way up.
        faces[..., _UNTURNED] = faces[..., _UNTURNED].mean(axis=1, keepdims=True)
        return TileLooks(crops, faces, glyphs, ground_colours(crops), plain)

    def turns(self, looks: TileLooks, known: list[Piece] | None = None) -> Array:
        """How well each turn explains each tile: as any piece of the box, or as the `known` one."""
        if known is None:
            return np.asarray(self._joint(looks) @ self._weights)
        faces = [FACES.index(printed_face(piece)) for piece in known]
        return np.asarray(looks.faces[np.arange(len(faces)), :, faces])

    def read(self, looks: TileLooks, present: Array) -> list[tuple[tuple[Reading, ...], Doubt]]:
        """Ranked readings for each crop. Only those `present` for sure say how the others face."""
        joint = self._joint(looks)
        turns = np.where(present[:, None], joint @ self._weights, 1.0)
        prior = self._facing.prior(turns)
        pairs = np.einsum("nt,ntp->np", prior, joint)
        several_seats = prior[:, TURNS // 2] > _SEVERAL_SEATS * prior[:, 0]
        pairs[several_seats] = _less_sure_of_sixes(pairs[several_seats])
        odds = pairs @ self._pairings.T / (pairs @ self._weights + 1e-12)[:, None]
        return [self._ranked(row) for row in odds]

    def learn(self, looks: TileLooks, pieces: list[Piece | None]) -> None:
        """From tiles that the players stand by. `None` marks a crop that is no such tile."""
        present = np.array([piece is not None for piece in pieces])
        for piece, glyph, (readings, doubt) in zip(
            pieces, looks.glyphs, self.read(looks, present), strict=True
        ):
            # A guess that was let through may be wrong, and as a template it would silence later doubts.
            guess = piece == readings[0].piece and readings[0].confidence < SURE
            if piece and (face := printed_face(piece)) and (doubt is Doubt.SIX_OR_NINE or not guess):
                self._templates.learn(glyph, face)
        self._facing.learn(self.turns(looks)[present])
        for piece, paint, plain in zip(pieces, looks.paints, looks.plain, strict=True):
            if isinstance(piece, Tile) and piece.colour in COLOURS:
                self._palette.learn(piece.colour, paint, plain)

    def forget_facing(self) -> None:
        self._facing = Facing()

    def _joint(self, looks: TileLooks) -> Array:
        """Tiles, turns, then every pairing of a face and a colour."""
        equals = looks.faces[..., FACES.index("=")].sum(axis=1) > 0.9
        colours = self._palette.odds(looks.paints, looks.plain, equals)
        joint: Array = np.einsum("ntf,nc->ntfc", looks.faces, colours)
        return joint.reshape(*looks.faces.shape[:2], len(FACES) * len(COLOURS))

    def _pairing(self, tile: Tile) -> Array:
        pairing = np.zeros((len(FACES), len(COLOURS)), np.float32)
        colour = Colour.WHITE if tile.colour is Colour.JOKER else tile.colour
        colours = slice(None) if colour is None else COLOURS.index(colour)
        if tile.face is None and tile.colour is not Colour.JOKER:
            pairing[FACES.index(OTHER), colours] = 1
            pairing[FACES.index(BLANK), colours] = colour is not Colour.WHITE
        else:
            pairing[FACES.index(printed_face(tile)), colours] = _SIGN_WEIGHT if tile.face in SIGNS else 1
        if (twin := EIGHTH_TURNS.get(tile.face or "")) and Tile(twin, tile.colour) not in self._tiles:
            # On a round tile, only the colour tells these two apart.
            pairing[FACES.index(twin), colours] = 1
        return pairing

    def _ranked(self, odds: Array) -> tuple[tuple[Reading, ...], Doubt]:
        order = np.argsort(-odds)[:_MOST_READINGS]
        kept = [order[0], *(n for n in order[1:] if odds[n] > _FAINTEST_READING)]
        readings = tuple(Reading(self._tiles[n], float(odds[n])) for n in kept)
        faces = [self._tiles[n].face for n in kept[:2]]
        if odds.sum() < 0.5:
            return readings, Doubt.UNREADABLE
        turned = len(faces) == 2 and HALF_TURNS.get(faces[0] or "") == faces[1] and faces[1] is not None
        return readings, Doubt.SIX_OR_NINE if turned else Doubt.WHICH_TILE


def _less_sure_of_sixes(pairs: Array) -> Array:
    """Unless it is marked, only a typeface's quirks part a turned 6 from a 9, and those mislead."""
    by_face = pairs.reshape(len(pairs), len(FACES), len(COLOURS)).copy()
    both = by_face[:, [SIX, NINE]]
    tempered = np.sqrt(both) + 1e-12
    by_face[:, [SIX, NINE]] = both.sum(axis=1, keepdims=True) * tempered / tempered.sum(axis=1, keepdims=True)
    return by_face.reshape(pairs.shape)


def printed_face(piece: Piece) -> str:
    """What is printed on a piece: nothing on a joker, whatever it has come to mean."""
    return piece.face or BLANK if isinstance(piece, Tile) and piece.colour is not Colour.JOKER else BLANK
