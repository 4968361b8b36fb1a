"""A JSON file of moves, played into a match."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from companion.formats import FORMAT_VERSION
from companion.formats.bulk import in_bulk
from companion.formats.house_rules import read_rules
from companion.formats.seating import distinct, read_name, renamed, seat, seat_turns
from companion.formats.tiles import as_format_error, read_layout, read_placements
from companion.formats.values import (
    FormatError,
    Json,
    as_integer,
    as_list,
    as_object,
    as_word,
    check_version,
    naming,
    optional,
    parse_object,
    read_bytes,
    required,
    unexpected,
    within,
)
from companion.games.interface import Game
from companion.games.registry import GAMES
from companion.games.rules import Rules
from companion.match.events import Adjusted, Moved, Renamed
from companion.match.match import Match
from companion.match.setup import Setup, name_key
from companion.referee.referee import Referee
from companion.words.language import _
from companion.words.pieces import one_of
from companion.words.rulebook import labelled


@dataclass(frozen=True)
class Choices:
    """What the user says on the command line, which outranks the file."""

    players: tuple[str, ...] = ()
    rules: Json = field(default_factory=dict)
    turns: tuple[tuple[str, int], ...] = ()

    def setup(self, game: Game) -> Setup:
        """For a source that names no players and no rules. Raises `FormatError`."""
        seating = seat((name for name, _move in self.turns), self.players)
        turns = seat_turns(self.turns, seating)
        return Setup(game.name, seating.names, rules=read_rules(self.rules, Rules()), turns=turns)


class MovesFile:
    """Opening it reads all but the moves, so that `match` holds those before a malformed one.

    Both steps raise `InputError`. With `content`, the path only names the file.
    """

    @in_bulk()
    def __init__(
        self,
        path: Path,
        game: Game | None = None,
        choices: Choices | None = None,
        content: bytes | None = None,
    ) -> None:
        self._path = path
        choices = choices or Choices()
        with naming(self._path):
            self.data = parse_object(read_bytes(path) if content is None else content)
            _check_format(self.data)
            game = _game_of(self.data, game)
            moves = required(self.data, "moves")
            with within("moves"):
                self._moves = as_list(moves)
            recorded = None if choices.rules or choices.turns else _recorded_match(self.data, game)
            if recorded and choices.players and len(choices.players) != len(recorded.totals):
                recorded = None
            self._rescored = recorded is None and self.data.get("record") is not None
            self.match = recorded or self._new_match(game, choices)
            self._referee = Referee(self.match)
            self._adjustments = optional(self.data, "adjustments", [])
            if recorded:
                self._moves, self._adjustments, names = [], [], recorded.setup.players
                for player, name in enumerate(renamed(names, choices.players)):
                    if name != names[player]:
                        self._referee.send(Renamed(player, name))
                        self.match.origin = None  # With other players, it is another game.
            self.is_export = recorded is not None

    @property
    def caveat(self) -> str:
        """What the user should know of the result, if anything."""
        if not self._rescored:
            return ""
        return _("This game was scored afresh from its moves, without its disputes, typed points and clocks.")

    @in_bulk()
    def play(self) -> Match:
        game = self.match.game
        moves, self._moves = self._moves, []
        with naming(self._path):
            for number, move in enumerate(moves, 1):
                with within(_("move {number}").format(number=number)), as_format_error(game):
                    tiles = required(as_object(move), "tiles")
                    name = read_name(move.get("player"))
                    player = self._seating.seat_of(name) if name and self._heeds_players else None
                    placements = () if tiles is None else read_placements(tiles, game.surface)
                    self._referee.send(Moved(placements, player))
                    self._rescored |= _was_not_scored_by_its_tiles(move)
            with within("adjustments"):
                self._adjust()
        return self.match

    def _adjust(self) -> None:
        adjustments, self._adjustments = as_list(self._adjustments), []
        for adjustment in map(as_object, adjustments):
            name, points = read_name(required(adjustment, "player")), required(adjustment, "points")
            reason = read_name(adjustment.get("reason")).removeprefix(labelled(_("Adjustment"), ""))
            if name_key(name) in self._seating.keys:
                self._referee.send(Adjusted(self._seating.seat_of(name), as_integer(points), reason))
            else:
                self._rescored = True

    def _new_match(self, game: Game, choices: Choices) -> Match:
        # Turns given by the user say who plays, in place of the file.
        self._heeds_players = not choices.turns
        with within("players"):
            listed = distinct(map(read_name, as_list(optional(self.data, "players", []))))
        in_moves = list(self._names_in_moves())
        named = [name for name, _move in choices.turns if name] or [*listed, *in_moves]
        complete = bool(listed) or (all(in_moves) and "Player 1" not in in_moves)
        self._seating = seat(named, choices.players, complete=complete)
        with within("rules"):
            rules = read_rules(choices.rules, read_rules(optional(self.data, "rules", {}), Rules()))
        turns = seat_turns(choices.turns, self._seating)
        with as_format_error(game):
            layout = read_layout(self.data, game)
            return Match(Setup(game.name, self._seating.names, 0, rules, layout, turns=turns))

    def _names_in_moves(self) -> Iterator[str]:
        """Up to the first that is malformed, which is reported when its move is played."""
        with suppress(FormatError):
            for move in self._moves:
                yield read_name(as_object(move).get("player"))


def load_match(path: Path | str) -> Match:
    """The match in a file of moves or in an export. Raises `InputError`."""
    return MovesFile(Path(path)).play()


def _check_format(data: Json) -> None:
    with within("format"):
        version = as_integer(optional(data, "format", FORMAT_VERSION))
    check_version(version, FORMAT_VERSION)


def _game_of(data: Json, wanted: Game | None) -> Game:
    if wanted is not None and data.get("game") is None:
        return wanted
    written = required(data, "game")
    with within("game"):
        allowed = [wanted.name] if wanted else list(GAMES)
        if as_word(written) not in allowed:
            raise unexpected(written, one_of(allowed))
    return GAMES[as_word(written)]


def _was_not_scored_by_its_tiles(move: Json) -> bool:
    """Whether it comes from an output in which it was disputed, or its points were typed."""
    return "standing" in move or (move.get("verdict") == "pass" and bool(move.get("score")))


def _recorded_match(data: Json, game: Game) -> Match | None:
    if data.get("record") is None:
        return None
    # Only exports have a record, and its reader takes longer to import than a game takes to score.
    from companion.formats.record import read_origin, read_record

    with within("record"):
        match = read_record(data, game)
    if match:
        match.origin = read_origin(data)
    return match
