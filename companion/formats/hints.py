"""A player's rack from JSON, and the moves found for it to JSON."""

from companion.formats import FORMAT_VERSION
from companion.formats.tiles import as_format_error, read_piece, write_cell, write_placement
from companion.formats.values import Json, as_list, as_object, as_word, optional, required, within
from companion.games.interface import Game
from companion.games.pieces import Colour, Piece, Surface
from companion.games.rules import Rules
from companion.games.search import Found
from companion.words.language import _


def read_rack(data: Json, game: Game, rules: Rules) -> tuple[Piece, ...]:
    """The `rack` of a file of moves. Raises `FormatError`."""
    written = required(data, "rack")
    with within("rack"):
        rack: list[Piece] = []
        for number, tile in enumerate(as_list(written), 1):
            with within(_("tile {number}").format(number=number)), as_format_error(game):
                # Checked as it grows, so that a rack far too long is refused at once.
                rack = list(game.check_rack([*rack, _read_tile(tile, game.surface)], rules))
        return tuple(rack)


def write_found(found: Found, game: Game) -> Json:
    moves = [
        {"score": move.score, "tiles": [write_placement(p, game.surface) for p in move.placements]}
        for move in found.moves
    ]
    answer = {"format": FORMAT_VERSION, "game": game.name, "moves": moves, "exhaustive": found.exhaustive}
    unjudged = [write_cell(cell, game.surface) for cell in found.unjudged]
    return answer | {"unjudged": unjudged} if unjudged else answer


def _read_tile(value: object, surface: Surface) -> Piece:
    if isinstance(value, str) and as_word(value) in (Colour.JOKER, "?"):
        value = {"colour": Colour.JOKER.value}
    data = as_object(value)
    # On the board a digit is called a face, and either word will do here.
    return read_piece(data | {"face": optional(data, "digit", data.get("face"))}, surface)
