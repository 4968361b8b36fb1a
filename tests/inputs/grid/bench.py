"""A match played on a simulated grid, in simulated time."""

from functools import cache

import numpy as np

from companion.games.pieces import Colour, Tile
from companion.inputs.grid import GridInput, SensorGrid
from companion.inputs.grid.resistors import resistors_of
from companion.inputs.grid.simulator import sensor_under
from companion.match.match import Match
from companion.match.setup import Setup
from companion.referee.commands import Choose, EndTurn
from companion.referee.referee import Referee
from firmware_bridge.protocol import Build, Hello
from firmware_bridge.simulated import FLAWLESS, SimulatedBoard, SimulatedPorts
from tests.notation import PLAIN_BOARD, FakeTime
from tools.render.squares.play import invent_game

TICK = 0.1


class Bench:
    def __init__(self, build=Build.IDENTITY, *, hands_free=False, flaws=FLAWLESS, layout=PLAIN_BOARD, seed=0):
        self.time = FakeTime()
        self.match = Match(Setup("algorix", layout=layout), now=self.time)
        self.referee = Referee(self.match, hands_free=hands_free)
        self.input, self.camera = GridInput(self.match.game, self.state), None
        self.board = SimulatedBoard(Hello(build, 15, 15, button=not hands_free), flaws, seed, mega=True)
        self.ports = SimulatedPorts(self.board, self.time)
        self.grid = SensorGrid(self.ports.name, self.time, self.ports)
        self.each_tick = None
        self.until(lambda: self.grid.view().link.snapshot)

    def run(self, seconds=1.0):
        for _ in range(round(seconds / TICK)):
            self.time.seconds += TICK
            if self.each_tick:
                self.each_tick()
            self.grid.poll()
            for command in self.input.poll(self.grid.view(), self.state, self.camera):
                self.referee.send(command)

    def until(self, condition):
        for _ in range(300):
            if condition():
                return
            self.run(TICK)
        raise AssertionError(f"it never happened: {self.input.text}")

    def lay(self, placements, wait=1.0):
        for placement in placements:
            self.board.lay(sensor_under(placement.cell), resistors_of(placement.piece))
        self.run(wait)

    def lift(self, placements, wait=1.0):
        for placement in placements:
            self.board.lift(sensor_under(placement.cell))
        self.run(wait)

    def press(self):
        self.board.press()
        self.run()

    def tap(self, placements):
        """Only the faces that are asked for."""
        faces = {placement.cell: as_printed(placement.piece) for placement in placements}
        for cell in self.input.needs_face:
            self.input.tell({cell: faces[cell]})

    def end_turn(self):
        """With the screen's button."""
        self.referee.send(EndTurn(self.state.turn))

    def choose(self, choice):
        self.referee.send(Choose(self.state.turn, choice))

    @property
    def state(self):
        return self.referee.state

    @property
    def waiting(self):
        return self.state.pressed_at is not None

    @property
    def scores(self):
        return [entry.score for entry in self.match.entries]


def as_printed(tile):
    return Tile(None, Colour.JOKER) if tile.colour is Colour.JOKER else tile


@cache
def whole_game(layout, moves, seed):
    """Invented, with false equations and jokers, and ended by two rounds of passes. Tests share it."""
    match = invent_game(np.random.default_rng(seed), layout.board, moves)
    while not match.may_end:
        match.play()
    return match


def sheet(match):
    return [
        (entry.player, entry.verdict, entry.score, set(entry.placements), entry.questions)
        for entry in match.entries
    ]
