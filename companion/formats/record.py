"""The whole log of a match inside a file of moves, so that an export imports again with nothing lost."""

import json
import zlib
from dataclasses import replace
from datetime import UTC, datetime

from companion.formats.house_rules import read_rules, write_rules
from companion.formats.seating import read_name
from companion.formats.tiles import read_layout, read_placements, write_layout, write_placement
from companion.formats.values import (
    FormatError,
    Json,
    as_integer,
    as_list,
    as_object,
    as_text,
    as_word,
    check_version,
    parse_object,
    required,
)
from companion.games.interface import Game
from companion.games.rules import Rules
from companion.match.codec import RECORD_VERSION, decode, encode, version_needed
from companion.match.events import ClockRead
from companion.match.journal import Logged, Origin
from companion.match.match import Match
from companion.match.setup import Setup
from companion.match.view import MatchView
from companion.words.language import _


def write_record(match: MatchView, sheet: Json) -> Json:
    """`sheet` is the rest of the file."""
    # Of the clocks' checkpoints, only the last says anything that the other events don't.
    kept = [
        logged for logged in match.log if not isinstance(logged.event, ClockRead) or logged is match.log[-1]
    ]
    return {
        "version": version_needed(logged.event for logged in kept),
        "sheet": _fingerprint(parse_object(json.dumps(sheet))),
        "setup": encode(match.first_setup, in_full=True),
        "log": [
            encode(replace(logged, number=number, has_picture=False)) for number, logged in enumerate(kept)
        ],
    }


def read_record(data: Json, game: Game) -> Match | None:
    """`None` if the moves have been edited since the export: the edit is then what the user means."""
    record = as_object(data["record"])
    check_version(as_integer(required(record, "version")), RECORD_VERSION)
    if not _is_unedited(data, game, as_integer(required(record, "sheet"))):
        return None
    try:
        match = replay(record.get("setup"), record.get("log"))
        if match.game is not game:
            raise ValueError("the record is of another game")
    except (KeyError, ValueError) as error:
        raise FormatError(_("it is damaged. Remove it to score the moves alone")) from error
    return match


def replay(setup: object, log: object) -> Match:
    """From their JSON values. Raises `ValueError`, or `KeyError` for an unknown game."""
    return Match(decode(setup, Setup), past=decode(log, tuple[Logged, ...]))


def write_origin(origin: Origin | None) -> Json:
    if origin is None:
        return {}
    return {
        "id": origin.key,
        "started": datetime.fromtimestamp(origin.started, UTC).isoformat(timespec="seconds"),
    }


def read_origin(data: Json) -> Origin | None:
    if data.get("id") is None:
        return None
    try:
        return Origin(
            as_word(data["id"]), datetime.fromisoformat(as_text(data.get("started")).strip()).timestamp()
        )
    except (OSError, ValueError) as error:
        raise FormatError(_('"id" or "started" has been changed. Remove both')) from error


def _is_unedited(data: Json, game: Game, fingerprint: int) -> bool:
    """An editor that only respells a value, as `4.0` or `RED`, must not cost the game its disputes."""
    try:
        return fingerprint == _fingerprint(data) or fingerprint == _fingerprint(_respelt(data, game))
    except FormatError:
        return False


def _respelt(data: Json, game: Game) -> Json:
    """As an export would spell it."""

    def move(written: Json) -> Json:
        placements = read_placements(written.get("tiles"), game.surface)
        tiles = [write_placement(placement, game.surface) for placement in placements]
        return {"player": read_name(written.get("player")), "tiles": tiles}

    return {
        "moves": [move(as_object(written)) for written in data["moves"]],
        "players": list(map(read_name, as_list(data.get("players")))),
        "rules": write_rules(read_rules(data.get("rules"), Rules()), game),
        **write_layout(read_layout(data, game), game),
    }


def _fingerprint(data: Json) -> int:
    """Of everything that scoring a plain file of moves would read."""
    moves = [[m.get("player"), m.get("tiles")] if isinstance(m, dict) else m for m in data["moves"]]
    read = [moves, *(data.get(key) for key in ("players", "rules", "board", "start"))]
    return zlib.crc32(json.dumps(read, sort_keys=True).encode())
