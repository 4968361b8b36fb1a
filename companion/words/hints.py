"""Words for hints, and for whether anyone can still play."""

from collections.abc import Sequence

from companion.games.cells import cell_name
from companion.games.hints import Hint, Outlook
from companion.games.pieces import Surface
from companion.games.search import Move
from companion.words.language import _
from companion.words.pieces import piece_text
from companion.words.rulebook import labelled
from companion.words.rulings import points_text


def move_text(move: Move, surface: Surface) -> str:
    tiles = ", ".join(f"{cell_name(p.cell, surface)} {piece_text(p.piece)}" for p in move.placements)
    return labelled(points_text(move.score), tiles)


def hint_text(hint: Hint, surface: Surface) -> str:
    if hint.playable is None:
        return _("No move was found, but the search was not complete.")
    if not hint.playable:
        return _("No move is possible with this rack.")
    if hint.move is not None:
        text = (
            _("The best move scores {move}") if hint.best else _("The best move found so far scores {move}")
        )
        return text.format(move=move_text(hint.move, surface))
    if hint.cells:
        return _("Look at {cells}.").format(cells=", ".join(cell_name(cell, surface) for cell in hint.cells))
    return _("There is a move.")


def outlook_text(outlook: Outlook, names: Sequence[str]) -> str:
    if outlook.anyone is None:
        return _("No move was found, but the search was not complete.")
    if not outlook.anyone:
        return _("Nobody can play.")
    able = [name for name, can in zip(names, outlook.players, strict=True) if can]
    if len(able) == 1:
        return _("{name} can still play.").format(name=able[0])
    return _("{names} can still play.").format(names=", ".join(able))
