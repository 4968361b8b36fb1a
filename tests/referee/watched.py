"""A table that a flawless device watches, and at which time passes only when told to."""

from companion.match.clock import ClockKind, TimeControl
from companion.match.events import ClockResumed
from companion.match.match import Match
from companion.match.setup import Setup
from companion.observation import CellView, Observation, Sight
from companion.referee.commands import Activity, Choose, EndTurn, Report, Tick
from companion.referee.referee import Referee
from tests.notation import PLAIN_BOARD, FakeTime
from tests.referee.views import hidden, sure

STOPWATCH = TimeControl(ClockKind.STOPWATCH)
STEP = 0.25


class WatchedGame:
    def __init__(self, match=None, hands_free=True, clock=STOPWATCH, players=("Ann", "Bob")):
        self.time = match.now if match and isinstance(match.now, FakeTime) else FakeTime()
        self.match = match or Match(Setup("algorix", players, layout=PLAIN_BOARD, clock=clock), now=self.time)
        self.referee = Referee(self.match, hands_free=hands_free)
        self.referee.send(ClockResumed())
        self.lying = list(self.match.layout.start)

    def observation(self, hand=()):
        known = {p.cell: CellView(Sight.OCCUPIED) for p in self.lying if p.cell in self.match.position.tiles}
        return Observation(sure(*self.lying) | known | hidden(*hand), self.time())

    def shows(self, seconds, lay=(), lift=(), hand=(), still=True):
        self.lying = [*(placement for placement in self.lying if placement not in lift), *lay]
        observation, activity = self.observation(hand), Activity.STILL if still else Activity.MOVING
        return self._run(seconds, lambda: Report(self.time(), observation, activity))

    def shows_nothing(self, seconds):
        """The lens is covered."""
        return self._run(seconds, lambda: Report(self.time()))

    def waits(self, seconds):
        """With no word from a device."""
        return self._run(seconds, Tick)

    def press(self, play=None):
        self.referee.send(EndTurn(self.state.turn, play))
        return self

    def choose(self, choice):
        assert choice in self.state.choices
        self.referee.send(Choose(self.state.turn, choice))
        return self

    @property
    def state(self):
        return self.referee.state

    @property
    def scores(self):
        return [entry.score for entry in self.match.entries]

    def _run(self, seconds, command):
        for step in range(round(seconds / STEP) + 1):
            self.time.seconds += STEP * bool(step)
            self.referee.send(Tick())
            self.referee.send(command())
        return self
