"""Whole games on the worst parts and the worst cable that the design allows for."""

from random import Random

import pytest

from companion.games.registry import GAMES
from companion.games.ruling import Verdict
from companion.referee.commands import Choice
from firmware_bridge.protocol import Build
from firmware_bridge.simulated import ROUGH
from tests.inputs.grid.bench import Bench, sheet, whole_game

UNPLUGS = 100
LAYOUT = GAMES["algorix"].layout


class UnluckyPlayers:
    """After any act the cable may come out, and the next tile is laid regardless."""

    def __init__(self, bench, game, seed):
        self.bench, self.random = bench, Random(seed)
        acts = sum(len(entry.placements) + 1 for entry in game.entries)
        mishaps = [self.unplug] * UNPLUGS + [bench.board.reboot] * 3
        mishaps += [None] * (acts - len(mishaps))
        assert len(mishaps) == acts
        self.random.shuffle(mishaps)
        self.mishaps, self.unplugs = iter(mishaps), 0

    def unplug(self):
        self.bench.until(lambda: self.bench.input.usable)
        self.bench.ports.unplug(after=self.random.randrange(1, 400))
        self.bench.until(lambda: not self.bench.input.usable)
        self.unplugs += 1

    def tempt_fate(self):
        if mishap := next(self.mishaps):
            mishap()

    def mend(self):
        if not self.bench.ports.present():
            self.bench.ports.plug()

    def play(self, entry):
        bench = self.bench
        for placement in entry.placements:
            self.tempt_fate()
            bench.lay([placement], wait=self.random.uniform(0.1, 0.5))
            self.mend()
        bench.until(lambda: bench.input.usable)
        if not bench.state.hands_free or not entry.placements:
            bench.run(0.5)
            bench.end_turn() if bench.state.hands_free else bench.board.press()
            bench.until(lambda: bench.waiting or len(bench.scores) > entry.index)
        self.tempt_fate()
        self.mend()
        bench.until(lambda: self.has_ended(entry))
        if entry.verdict is Verdict.ILLEGAL:
            bench.lift(entry.placements, wait=2)

    def has_ended(self, entry):
        self.bench.tap(entry.placements)
        if self.bench.state.provisional:
            self.bench.choose(Choice.CONFIRM_RULING)
        if self.bench.state.press_dropped:
            self.bench.end_turn()
        return len(self.bench.scores) > entry.index


def play_roughly(build, hands_free, seed):
    game = whole_game(LAYOUT, 24, seed)
    bench = Bench(build, hands_free=hands_free, flaws=ROUGH, layout=LAYOUT, seed=seed)
    players = UnluckyPlayers(bench, game, seed)
    for entry in game.entries:
        players.play(entry)
    bench.run(10)
    assert players.unplugs == UNPLUGS
    assert bench.grid.view().link.garbled > 1_000  # The damage really was done.
    return bench.match, game


@pytest.mark.parametrize(("build", "hands_free"), [(Build.IDENTITY, False), (Build.OCCUPANCY, True)])
def test_no_wrong_move_is_committed_and_none_is_lost(build, hands_free):
    played, game = play_roughly(build, hands_free, seed=3)
    assert {entry.verdict for entry in game.entries} == set(Verdict)
    assert sheet(played) == sheet(game)
