"""Each rule in a sentence, and whose rule it is."""

from companion.games.ruling import Authority, Rule
from companion.words.language import _, later

_AUTHORITIES = {
    Authority.RULEBOOK: later("Rulebook"),
    Authority.RULING: later("Our ruling"),
    Authority.HOUSE: later("House rule"),
}

_RULES = {
    Rule.ON_THE_BOARD: later("Tiles go on the board's squares."),
    Rule.LAID_TILES_STAY: later("Laid tiles stay, and no tile goes on top of another."),
    Rule.RACK_SIZE: later("A move can't use more tiles than a rack holds."),
    Rule.OPEN_ON_CENTRE: later("The first move has a tile on the centre square."),
    Rule.STAY_CONNECTED: later("A move's tiles may go anywhere, if all tiles stay connected."),
    Rule.EQUATION_FORM: later("An equation has exactly one = and at least one of + − × ÷."),
    Rule.EQUATION_TRUE: later("An equation is true. If it isn't, the tiles go back and the turn is lost."),
    Rule.EVERY_RUN: later("Every run of two or more tiles that includes a new one must be an equation."),
    Rule.SIGN_BETWEEN_NUMBERS: later("A sign needs a number on each side."),
    Rule.NO_LEADING_ZERO: later("A number of several digits doesn't begin with 0."),
    Rule.NO_DIVISION_BY_ZERO: later("Nothing can be divided by zero."),
    Rule.ADDITIONS_ONLY: later("The junior game has additions only."),
    Rule.PRECEDENCE: later("× and ÷ come first, then the rest from left to right."),
    Rule.LEFT_TO_RIGHT: later("Operations are done strictly from left to right."),
    Rule.EXACT_FRACTIONS: later("Arithmetic is exact, and a side may be fractional or negative."),
    Rule.READ_FORWARD: later("Equations read from left to right and from top to bottom."),
    Rule.READ_EITHER_WAY: later("Equations may be read in either direction."),
    Rule.LENGTHENING: later("An equation may be lengthened, and then scores whole."),
    Rule.JOKER_KEEPS_MEANING: later("A joker scores nothing, and keeps one meaning for the whole game."),
    Rule.OWN_COLOUR_DOUBLES: later(
        "A tile laid on a square of its own colour scores double, on that move only."
    ),
    Rule.CROSSING_COUNTS_ONCE: later("A tile where two equations cross counts once."),
    Rule.TOUCH_A_TILE: later("A tile is laid against at least one other."),
    Rule.COLOURS_MATCH: later("All sides that touch have the same colour."),
    Rule.WHITE_MATCHES_ANY: later("White matches any colour."),
    Rule.DIGIT_FACING_WHITE: later("The digit that faces a white side still counts."),
    Rule.ONE_TILE_A_MOVE: later("One tile is one move."),
    Rule.END_OF_TWO_TILES: later(
        "A tile goes at the end of two tiles in a line, and equals their sum, difference, product or "
        "exact quotient."
    ),
    Rule.OPERATION_SQUARE: later("On a square marked + − × or ÷, only that operation counts."),
    Rule.ONCE_PER_DIRECTION: later("A tile scores once for each direction in which it works."),
    Rule.PREMIUM_SQUARE: later("A tile scores double or triple on a square that says so."),
}


def rule_text(rule: Rule) -> str:
    return _(_RULES[rule])


def authority_text(authority: Authority) -> str:
    return _(_AUTHORITIES[authority])


def citation(rule: Rule) -> str:
    return labelled(authority_text(rule.authority), rule_text(rule))


def labelled(label: str, text: str) -> str:
    """French puts a space before its colon."""
    return _("{label}: {text}").format(label=label, text=text)
