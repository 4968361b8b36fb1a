"""Score rendered ALGORIX games on boxes and fonts kept out of training."""

import argparse
import json
from collections import Counter
from contextlib import redirect_stdout
from io import StringIO
from itertools import count, zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from calibration.board_matching import compare_boards, size_of
from companion.cli.photo_scoring import play_pictures
from companion.formats.moves_out import write_match
from companion.games.cells import square_named
from companion.games.pieces import Tile
from companion.games.questions import Doubt
from companion.inputs.attempt import Job
from companion.match.events import Answered
from companion.match.setup import Setup
from companion.match.view import MatchView
from companion.referee.referee import Referee
from tools.render.fonts import held_out_fonts
from tools.render.squares.boards import random_rows
from tools.render.squares.editions import Edition
from tools.render.squares.margins import HELD_OUT_MARGINS, TRAINING_MARGINS
from tools.render.squares.photos import Conditions, Table, photograph_game
from tools.render.squares.play import invent_game

MOVES_A_GAME = 18


def render(seed: int, number: int, folder: Path) -> str:
    """Every other game is on a publisher's board, every third at 30 pixels a square, every fourth dim."""
    rng = np.random.default_rng([seed, number])
    rows = random_rows(rng, int(rng.choice([11, 13, 15, 15, 17, 19, 21])))
    conditions = Conditions(
        cell_pixels=30 if number % 3 == 0 else round(rng.uniform(34, 60)),
        tilt=round(rng.uniform(0, 40)),
        handheld=bool(rng.random() < 0.5),
        seats=bool(rng.random() < 0.5),
        exposure=round(rng.uniform(0.3, 0.45), 2) if number % 4 == 0 else None,
    )
    if not folder.with_suffix(".json").exists():
        table = Table(rng, rows, held_out_fonts(), conditions)
        if (number + number // 4) % 2:
            table.reprint(Edition.random(rng, table.paints, HELD_OUT_MARGINS * 4 + TRAINING_MARGINS))
        photograph_game(invent_game(rng, rows, MOVES_A_GAME), table, folder)
    return f"{len(rows)} wide, {conditions.cell_pixels} px, {conditions.tilt}°"


def graded(folder: Path, answering: bool = False) -> Counter[str]:
    """With `answering`, the players say whether a turned tile is a 6 or a 9 when asked, and nothing else."""
    truth, referees = json.loads(folder.with_suffix(".json").read_text()), list[Referee]()

    def new_referee() -> Referee:
        referees.append(Referee.start(Setup("algorix")))
        return referees[-1]

    def after_each_photo(done: int, _: int) -> None:
        if answering and done > 1 and referees[-1].match.entries:
            _answer_sixes(referees[-1], truth["moves"][done - 2]["tiles"])

    attempt = play_pictures([folder], Job(new_referee, progress=after_each_photo))
    for warning in attempt.warnings:
        print(f"  {warning.source}: {warning.text}")
    return compared(truth, attempt.referee.match)


def _answer_sixes(referee: Referee, laid: list[dict[str, str]]) -> None:
    entry, faces = referee.match.entries[-1], {square_named(tile["cell"]): tile["face"] for tile in laid}
    for question in entry.questions:
        if question.doubt is Doubt.SIX_OR_NINE:
            offered = (tile for tile in question.choices if isinstance(tile, Tile))
            if answer := next((tile for tile in offered if tile.face == faces.get(question.cells[0])), None):
                referee.send(Answered(entry.index, question, answer))


def compared(truth: dict[str, Any], match: MatchView) -> Counter[str]:
    answer = write_match(match)
    wrong = bool(match.entries) and answer["board"] != truth["board"]
    tally = Counter(
        wrong_boards=int(wrong), silently_wrong_boards=int(wrong and not _is_doubted(truth, match))
    )
    entries = [entry for entry in match.entries if entry.ruling]
    for number, (want, got, entry) in enumerate(zip_longest(truth["moves"], answer["moves"], entries), 1):
        doubts = {question.doubt for question in entry.questions} if entry else set()
        right = bool(want and got) and _essence(want) == _essence(got)
        doubts -= {Doubt.PASS_OR_SAME_TURN} if right else set()
        false = bool(want) and want["verdict"] == "illegal"
        tally.update(
            moves=int(bool(want)),
            right=int(right),
            unread=int(got is None),
            silently_wrong=int(got is not None and not right and not doubts),
            asked=int(bool(doubts - {Doubt.SIX_OR_NINE})),
            asked_six_or_nine=int(Doubt.SIX_OR_NINE in doubts or bool(entry and entry.line.answered)),
            false_equations=int(false),
            caught=int(false and got is not None and got["verdict"] == "illegal"),
        )
        if want and got and (not right or doubts - {Doubt.SIX_OR_NINE}):
            differing = sorted(_essence(want)[-1] ^ _essence(got)[-1], key=str)
            print(f"  move {number}: {'right' if right else 'WRONG'} {differing} {sorted(map(str, doubts))}")
    return tally


def _is_doubted(truth: dict[str, Any], match: MatchView) -> bool:
    """Whether each fault in the match's board was asked about, or would have been had it mattered."""
    questions, board = [q for entry in match.entries for q in entry.questions], match.layout.board
    if size_of(board) != size_of(truth["board"]):
        return any(question.doubt is Doubt.BOARD_EXTENT for question in questions)
    doubted = {cell for cell, letters in match.state.squares.items() if len(letters) > 1}
    doubted |= {cell for q in questions if q.doubt is Doubt.SQUARE_COLOUR for cell in q.cells}
    return compare_boards(board, truth["board"]).differences <= doubted


def _essence(move: dict[str, Any]) -> tuple[str, int, set[str], set[tuple[str, str, str]]]:
    tiles = {(tile["cell"], tile["face"], tile["colour"]) for tile in move["tiles"]}
    return move["verdict"], move["score"], set(move["faults"]), tiles


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=31)
    parser.add_argument("--moves", type=int, default=600)
    parser.add_argument(
        "--cache", type=Path, default=Path("build/accuracy"), help="where the photos are kept"
    )
    options = parser.parse_args()
    totals: dict[str, Counter[str]] = {"6 or 9 answered": Counter(), "nothing answered": Counter()}
    for number in count():
        folder = options.cache / f"algorix-{options.seed}-{number}"
        print(f"{folder.name}: {render(options.seed, number, folder)}", flush=True)
        totals["6 or 9 answered"].update(tally := graded(folder, answering=True))
        if tally["wrong_boards"]:
            print(
                "  the board is WRONG,",
                "SILENTLY" if tally["silently_wrong_boards"] else "where it is in doubt",
            )
        with redirect_stdout(StringIO()):
            totals["nothing answered"].update(graded(folder) if tally["asked_six_or_nine"] else tally)
        if totals["nothing answered"]["moves"] >= options.moves:
            break
    for name, total in totals.items():
        print(
            f"{number + 1} games, {name}:",
            ", ".join(f"{n} {key.replace('_', ' ')}" for key, n in total.items()),
        )


if __name__ == "__main__":
    main()
