"""Which resistors stand for which tile on an identity grid."""

from calibration.sensors.bands import Bands
from calibration.sensors.procedure import Sample
from companion.games.pieces import Colour, Tile
from companion.games.registry import GAMES
from firmware_bridge.circuit import COLOUR_OHMS, SYMBOL_OHMS, Resistors, nominal_reading
from firmware_bridge.protocol import Value

BLANK = "blank"
# Tiles are soldered to these two tables, so their order never changes.
SYMBOL_RESISTORS = dict(zip((*"0123456789+-x/=", BLANK), SYMBOL_OHMS, strict=True))
COLOUR_RESISTORS = dict(zip(("red", "green", "yellow", "blue", "white", "joker"), COLOUR_OHMS, strict=True))

NOMINAL_BANDS = tuple(
    Bands({label: nominal_reading(ohms) for label, ohms in table.items()})
    for table in (SYMBOL_RESISTORS, COLOUR_RESISTORS)
)

_CODED: dict[tuple[str | None, ...], Tile] = {
    (tile.face or BLANK, tile.colour): tile for game in GAMES.values() for tile in game.tiles if tile.colour
}


def tile_read(value: Value, bands: tuple[Bands, ...]) -> Tile | None:
    """`None` for a reed switch, a reading between bands, or a symbol and a colour that no tile has."""
    return _CODED.get(tuple(channel.label(reading) for channel, reading in zip(bands, value, strict=False)))


def resistors_of(tile: Tile) -> Resistors:
    """A digit of no known colour is white, which is never doubled. Raises `KeyError` if it has no code."""
    symbol = BLANK if tile.colour is Colour.JOKER else tile.face or ""
    colour = tile.colour or _sample(symbol).colour or Colour.WHITE
    return Resistors(SYMBOL_RESISTORS[symbol], COLOUR_RESISTORS[colour])


def _sample(symbol: str) -> Tile:
    tiles = [tile for (coded, _), tile in _CODED.items() if coded == symbol]
    return tiles[0] if len(tiles) == 1 else Tile(symbol)


# A digit may be of any colour: the signs and the joker teach all six.
SAMPLE_TILES = tuple(map(_sample, SYMBOL_RESISTORS))
SAMPLES: tuple[Sample, ...] = tuple(
    (tile.face or BLANK, tile.colour.value if tile.colour else None) for tile in SAMPLE_TILES
)
