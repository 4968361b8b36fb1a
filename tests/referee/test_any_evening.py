"""Players who follow the screen, with every accident in any order. `REFEREE_EXAMPLES` lengthens the run."""

import os

import hypothesis
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from companion.games.pieces import Layout
from companion.games.ruling import Verdict
from companion.match.clock import ClockKind, TimeControl
from companion.match.events import (
    ClockResumed,
    Disputed,
    Moved,
    Outcome,
    Passed,
    PositionTaken,
    TurnPlay,
    Undone,
)
from companion.match.match import Match
from companion.match.setup import Setup
from companion.referee.commands import (
    Activity,
    Choice,
    Choose,
    EndTurn,
    HoldClocks,
    InputLost,
    Report,
    SetHandsFree,
    Tick,
    Typed,
)
from companion.referee.turn import Phase
from tests.notation import FakeTime, across, down
from tests.referee.watched import WatchedGame

# A move hangs from one of these ones: "x1=1" is true, and "x1=2" is false.
ONES = across("A8", "1x1x1x1x1x1x1=1")
COLUMNS = "ACEGIKMO"
# These say whose the tiles are, or give them to nobody.
OVERRULING = {Choice.SAME_TURN, Choice.SECOND_TRY, Choice.JOIN_MOVES, Choice.TAKE_TABLE}


class Evening(RuleBasedStateMachine):
    @initialize(hands_free=st.booleans(), players=st.integers(2, 3))
    def sit_down(self, hands_free, players):
        clock, layout = TimeControl(ClockKind.PER_TURN, (20,)), Layout(("." * 15,) * 15)
        setup = Setup("algorix", tuple("ABC"[:players]), layout=layout, clock=clock)
        self.table = table = WatchedGame(Match(setup, now=FakeTime()))
        self.match, self.connected = table.match, True
        self.layers, self.sent, self.ended, self.pressed = {}, [], set(), set()
        table.referee.send(PositionTaken(ONES))
        table.lying += ONES
        self.send(SetHandsFree(hands_free))
        self.pass_time(0.5)

    def send(self, command):
        turn, disputes = self.table.state.turn, self.disputes()
        events = self.table.referee.send(command)
        self.sent.append(command)
        for event in events:
            if isinstance(event, TurnPlay):
                self.check_ending(turn, event)
        if not isinstance(command, Undone):
            assert disputes <= self.disputes(), "a dispute was lost"
        return events

    def check_ending(self, turn, play):
        assert turn not in self.ended, "a turn ended twice"
        self.ended.add(turn)
        if isinstance(play, Moved) and not play.placements:
            assert turn in self.pressed, "a player passed without pressing"

    def disputes(self):
        return {
            (e.line.logged, *dispute) for e in self.match.entries for dispute in enumerate(e.line.disputes)
        }

    @property
    def loose(self):
        """The tiles on the table that aren't in the position."""
        return [p for p in self.table.lying if p.cell not in self.match.position.tiles]

    def tidy_up(self):
        """Put the table as the screen shows it, but for the tiles of the player whose turn it is."""
        own = [p for p in self.loose if self.layers[p.cell] == self.match.player]
        self.table.lying = [*self.match.position.tiles.placements, *own]
        for entry in self.match.entries[1:]:
            self.layers |= {p.cell: entry.player for p in entry.placements if entry.on_table}

    @rule(seconds=st.sampled_from([0.5, 2, 4, 19]))
    def pass_time(self, seconds):
        observation = self.table.observation()
        for _ in range(4):
            self.table.time.seconds += seconds / 4
            self.send(Tick())
            self.send(Report(self.table.time(), observation) if self.connected else InputLost())

    @precondition(lambda self: not self.loose and self.table.state.phase in (Phase.WAITING, Phase.LAYING))
    @rule(true=st.booleans(), place=st.integers(0, 7), seconds=st.sampled_from([0, 0.5, 4, 21]))
    def lay(self, true, place, seconds):
        move = down(f"{COLUMNS[place]}9", "x1=1" if true else "x1=2")
        if move[0].cell not in self.match.position.tiles:
            self.table.time.seconds += 0.5
            self.table.lying += move
            self.layers |= {p.cell: self.match.player for p in move}
            self.pass_time(seconds) if seconds else None

    @precondition(lambda self: not self.loose and self.table.state.phase is Phase.WAITING)
    @rule(place=st.integers(0, 7), true=st.sampled_from([True, True, False]))
    def play_a_turn(self, place, true):
        self.lay(true, place, 0.5)
        self.press()
        self.pass_time(0.5)

    @precondition(lambda self: self.loose)
    @rule()
    def take_back(self):
        self.table.lying = list(self.match.position.tiles.placements)
        self.pass_time(0.5)

    @rule()
    def press(self):
        self.pressed.add(self.table.state.turn)
        self.send(EndTurn(self.table.state.turn))

    @precondition(lambda self: all(self.layers[p.cell] == self.match.player for p in self.loose))
    @rule(ends=st.booleans())
    def enter_by_touch(self, ends):
        play = Moved(tuple(self.loose)) if self.loose else Passed()
        self.send((EndTurn if ends else Typed)(self.table.state.turn, play))
        if not ends and not self.loose:
            self.send(Typed(self.table.state.turn, None))

    @precondition(lambda self: self.table.state.laid)
    @rule()
    def pass_and_leave_the_tiles(self):
        self.send(EndTurn(self.table.state.turn, Passed()))

    @precondition(lambda self: self.table.state.choices)
    @rule(data=st.data())
    def choose(self, data):
        choice = data.draw(st.sampled_from(sorted(self.table.state.choices, key=lambda choice: choice.value)))
        if choice is Choice.TAKE_TABLE:
            return
        self.send(Choose(self.table.state.turn, choice))
        if choice in OVERRULING:
            self.layers |= {p.cell: self.match.player for p in self.loose}
        if choice in OVERRULING or choice is Choice.COUNT_LATE_MOVE or not self.connected:
            self.tidy_up()

    @rule()
    def lose_or_find_the_device(self):
        self.connected = not self.connected
        self.pass_time(0.5)

    @rule(back=st.integers(1, 30))
    def hear_again(self, back):
        earlier = self.sent[-back:][0]
        if (
            isinstance(earlier, Report | EndTurn | Choose)
            and getattr(earlier, "turn", -1) != self.table.state.turn
        ):
            self.send(earlier)

    @precondition(lambda self: self.connected)
    @rule()
    def lag(self):
        """The camera is still busy with an older picture."""
        last = next(command for command in reversed(self.sent) if isinstance(command, Report))
        self.table.time.seconds += 0.5
        self.send(Report(self.table.time(), last.observation, Activity.MOVING))

    @precondition(lambda self: len(self.match.entries) > 1)
    @rule()
    def undo(self):
        self.send(Undone())
        self.tidy_up()
        self.send(ClockResumed())

    @precondition(lambda self: any(entry.ruling for entry in self.match.entries))
    @rule(data=st.data(), outcome=st.sampled_from([Outcome.UPHOLD, Outcome.VOID, Outcome.TAKE_BACK]))
    def dispute(self, data, outcome):
        entry = data.draw(st.sampled_from([entry for entry in self.match.entries if entry.ruling]))
        if entry.placements and all(p in self.table.lying for p in entry.placements):
            self.send(HoldClocks(True))
            self.send(Disputed(entry.index, outcome))
            self.send(HoldClocks(False))
            self.tidy_up()

    @invariant()
    def tiles_score_for_the_player_who_laid_them(self):
        for entry in self.match.entries[1:]:
            if entry.score:
                assert {self.layers[p.cell] for p in entry.placements} == {entry.player}

    @invariant()
    def the_log_replays_to_the_same_state(self):
        fresh = Match(self.match.first_setup)
        for logged in self.match.log:
            fresh.record(logged.event)
        assert (fresh.state, fresh.player) == (self.match.state, self.match.player)


def test_the_players_of_the_evening_do_score():
    evening = Evening()
    evening.sit_down(hands_free=False, players=2)
    evening.play_a_turn(0, true=True)
    evening.play_a_turn(1, true=False)
    assert [entry.verdict for entry in evening.match.entries[1:]] == [Verdict.LEGAL, Verdict.ILLEGAL]
    assert evening.match.totals[0] > 0


TestEvening = seed(12)(Evening).TestCase
TestEvening.settings = settings(
    max_examples=int(os.environ.get("REFEREE_EXAMPLES", 60)),
    stateful_step_count=50,
    deadline=None,
    database=None,
    phases=[hypothesis.Phase.generate],  # Shrinking a failure takes minutes.
    suppress_health_check=list(HealthCheck),
)
