"""The identity build's resistors, and what its converter should read for them. Calculated, never measured.

Current flows from 5 V through the row's multiplexer and a contact into the tile. There it parts between
the two resistors, each followed by a contact, a diode, a column's multiplexer and 10 kΩ to ground.
"""

from dataclasses import dataclass
from math import log1p

from firmware_bridge.protocol import FULL_SCALE

# E24 values. Their readings lie further apart at the top, where a diode's drop matters most.
SYMBOL_OHMS = (
    *(1_000, 2_000, 3_300, 4_700, 6_200, 8_200, 10_000, 13_000),
    *(16_000, 20_000, 27_000, 33_000, 43_000, 62_000, 91_000, 150_000),
)
COLOUR_OHMS = (1_000, 3_300, 8_200, 16_000, 33_000, 91_000)

SUPPLY = 5.0
_SENSE_OHMS = 10_000
_MULTIPLEXER_OHMS = 70
_USUAL_CONTACT_OHMS = 25
_DIODE_SLOPE, _DIODE_LEAK = 0.045, 2.5e-9  # Volts and amperes: a 1N4148 drops 0.58 V at 1 mA.


@dataclass(frozen=True)
class Resistors:
    """Under one face of a tile, in ohms."""

    symbol: float
    colour: float


def volts(resistors: Resistors, contact: float = 0.0, extra_drop: float = 0.0) -> tuple[float, float]:
    """At the two analogue pins, with `contact` ohms at each contact and diodes that drop a little more."""
    path = _MULTIPLEXER_OHMS + contact
    currents = [0.0, 0.0]
    for _ in range(8):  # Each round gains a digit.
        in_tile = SUPPLY - extra_drop - path * sum(currents)
        currents = [
            (in_tile - _DIODE_SLOPE * log1p(current / _DIODE_LEAK)) / (ohms + path + _SENSE_OHMS)
            for ohms, current in zip((resistors.symbol, resistors.colour), currents, strict=True)
        ]
    return currents[0] * _SENSE_OHMS, currents[1] * _SENSE_OHMS


def counts(voltage: float) -> int:
    return max(0, min(FULL_SCALE, round(voltage / SUPPLY * FULL_SCALE)))


def nominal_reading(ohms: float) -> int:
    """With ordinary contacts, and a middling resistor beside this one."""
    return counts(volts(Resistors(ohms, _SENSE_OHMS), _USUAL_CONTACT_OHMS)[0])
