"""What the referee asks and advises."""

from companion.games.pieces import Hexagon, Surface, Tile
from companion.games.questions import Advice, Doubt, Question
from companion.match.events import MovesSwapped, PassRemoved
from companion.words.language import _, later
from companion.words.pieces import face_text, one_of, piece_text, square_text
from companion.words.rulings import cells_text

_DOUBTS = {
    Doubt.JOKER: later("What does the joker on {cell} stand for?"),
    Doubt.WHICH_TILE: later("Which tile is on {cell}?"),
    Doubt.SIX_OR_NINE: later("Is the tile on {cell} a 6 or a 9?"),
    Doubt.UNREADABLE: later("The tile on {cell} can't be read. What is it?"),
    Doubt.IS_THERE_A_TILE: later("Is there a tile on {cell}?"),
    Doubt.HIDDEN: later("Part of the table can't be seen ({cells}). Was a tile laid there?"),
    Doubt.MISSING: later("An older tile has gone or moved ({cells}). Can you put it back?"),
    Doubt.CHANGED: later("The older tile on {cell} looks different. Is it still the same one?"),
    Doubt.LEFT_IN_PLACE: later("The tiles of the illegal move are still there ({cells}). Do they stay?"),
    Doubt.SEVERAL_MOVES: later(
        "These tiles may be those of several turns ({cells}). Are the moves and their order right?"
    ),
    Doubt.WAY_UP: later(
        "The first move doesn't show which side of the board is the top. "
        "If this is the wrong way up, undo the move, set its tiles upright and show it again."
    ),
    Doubt.WHICH_SIDE: later("Which colour and digit does the tile at {cell} show towards {others}?"),
    Doubt.WHICH_ORDER: later("The order of these tiles changes the score. Was it {cells}?"),
    Doubt.SQUARE_COLOUR: later("Which colour is the square at {cell}?"),
    Doubt.BOARD_EXTENT: later("The edges of the board are in doubt. If they are wrong, set its corners."),
    Doubt.PASS_OR_SAME_TURN: later("Nothing has changed. A pass, or the same turn again?"),
    Doubt.MISSED_TILE: later(
        "The tile on {cell} was only seen in a later picture. Was it part of this move?"
    ),
    Doubt.SPOILT_PICTURE: later("There is no clear picture of this move. Is it as shown?"),
}

_ADVICE = {
    Advice.MOVE_CLOSER: later("The tiles are small in the picture: move closer."),
    Advice.TOO_DARK: later("The picture is dark: add some light."),
    Advice.GLARE: later("There is glare on the table: move the lamp or the camera."),
    Advice.NEAR_EDGE: later("The tiles are near the edge of the picture: move the camera back."),
    Advice.MIRRORED: later("The digits read backwards: the picture is mirrored."),
}


def question_text(question: Question, surface: Surface = Surface.SQUARES, *, choices: bool = False) -> str:
    """The question alone, for a screen that shows its choices as buttons, or followed by them."""
    cells = question.cells
    text = _(_DOUBTS[question.doubt]).format(
        cell=cells_text(cells[:1], surface) or "?",
        cells=cells_text(cells, surface),
        others=cells_text(cells[1:], surface) or "?",
    )
    text = text.replace(" ()", "")
    if choices and question.doubt is Doubt.BOARD_EXTENT:
        # On a screen, the picture is beside the question.
        return " ".join((text, _("To check them, see the picture that `companion calibrate` draws.")))
    if not choices and question.doubt is Doubt.SQUARE_COLOUR:
        # The picture beside the question shows a tile, whose own colour would pass for the answer.
        return " ".join((text, _("Look under the tile.")))
    offered = [
        *(choice_text(p, question.doubt) for p in question.choices),
        *map(square_text, question.letters),
    ]
    if not choices or not offered or question.doubt is Doubt.SIX_OR_NINE:
        return text
    return f"{text} ({one_of(offered)})"


def repair_text(repair: PassRemoved | MovesSwapped) -> str:
    """As the answer to a question."""
    return _("The same turn again") if isinstance(repair, PassRemoved) else _("The other order")


def agreement_text(question: Question) -> str:
    """The answer that leaves all as it was recorded."""
    return _("A pass") if question.doubt is Doubt.PASS_OR_SAME_TURN else _("Keep as shown")


def advice_text(advice: Advice) -> str:
    return _(_ADVICE[advice])


def choice_text(piece: Tile | Hexagon, doubt: Doubt) -> str:
    if isinstance(piece, Hexagon):
        return f"[{piece_text(piece)}]"
    return face_text(piece.face) if doubt is Doubt.JOKER else piece_text(piece)


def press_dropped_text() -> str:
    return _("The table was out of sight when the turn ended. Check the tiles, and end the turn again.")
