"""`companion check`: rule on one equation, with no board."""

import json

import click

from companion.cli.shared_options import chosen_rules, json_option, rules_option
from companion.formats.house_rules import read_rules
from companion.formats.moves_out import write_equation
from companion.formats.tiles import plain_faces
from companion.formats.values import FormatError, naming, quoted
from companion.games.algorix.box import FACE_POINTS, JOKER
from companion.games.algorix.game import WIDEST_BOARD
from companion.games.algorix.judging import rule_on_row
from companion.games.pieces import Tile
from companion.games.rules import Rules
from companion.words import explain
from companion.words.language import _
from companion.words.pieces import equation_text, one_of

_MOST_MEANINGS_SHOWN = 8


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("equation", nargs=-1, required=True)
@rules_option
@json_option
def check(equation: tuple[str, ...], rules: tuple[str, ...], as_json: bool) -> None:
    """Say whether an ALGORIX equation such as "7x3=21" is legal, and why. A ? is a joker."""
    written = " ".join(equation)
    with naming(quoted(written)):
        tiles = _tiles(plain_faces(written))
    ruling = rule_on_row(tiles, read_rules(chosen_rules(rules), Rules()))
    explanation = explain(ruling)
    lines = list(explanation.lines)
    for jokers in ruling.meanings or ():
        blanks = "".join(
            placement.piece.face or "{}"
            for placement in ruling.placements
            if isinstance(placement.piece, Tile)
        )
        fits = [equation_text(blanks.format(*option)) for option in jokers.options[:_MOST_MEANINGS_SHOWN]]
        fits += ["…"] * (len(jokers.options) > len(fits))
        lines.append(_("Several meanings fit: {equations}").format(equations=one_of(fits)))
    if as_json:
        answer = {
            "verdict": ruling.verdict.value,
            "faults": [fault.value for fault in ruling.faults],
            "score": ruling.score,
            "equations": list(map(write_equation, ruling.equations)),
            "reasons": [line.strip() for line in lines],
        }
        click.echo(json.dumps(answer))
    else:
        click.echo("\n".join([explanation.headline, *(f"  {line}" for line in lines)]))


def _tiles(faces: str) -> list[Tile]:
    if not 0 < len(faces) <= WIDEST_BOARD:
        raise FormatError(_("an equation has from 1 to {most} tiles").format(most=WIDEST_BOARD))
    for face in faces:
        if face != "?" and face not in FACE_POINTS:
            raise FormatError(
                _("{face} is not on any tile: use digits, + − × ÷ = and ?").format(face=quoted(face))
            )
    return [JOKER if face == "?" else Tile(face) for face in faces]
