"""`companion grid simulate`: a simulated grid that plays a file of moves."""

import sys
import time
from contextlib import closing, suppress
from itertools import chain, repeat
from pathlib import Path

import click

from companion.cli.shared_options import ANY_PATH
from companion.errors import InputError
from companion.formats.moves_in import load_match
from companion.inputs.grid.simulator import GameSimulator, Pace, UnplayableError
from companion.words.language import _
from firmware_bridge.endpoints import Endpoint, PtyEndpoint, SocketEndpoint
from firmware_bridge.protocol import LARGEST_SIDE, Build, Hello
from firmware_bridge.simulated import BOOT, FLAWLESS, ROUGH, SimulatedBoard

_TICK = 0.02  # Seconds.


@click.command()
@click.argument("moves", type=ANY_PATH)
@click.option("--build", type=click.Choice([build.value for build in Build]), default=Build.IDENTITY.value)
@click.option(
    "--socket",
    "tcp_port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Listen on this loopback port, or any for 0, in place of a pty.",
)
@click.option(
    "--pause", type=click.FloatRange(1, 3600), default=Pace.turn, metavar="SECONDS", help="After each turn."
)
@click.option("--rough", is_flag=True, help="Add bounce, poor parts, and damage to 1% of bytes.")
def simulate(moves: Path, build: str, tcp_port: int | None, pause: float, rough: bool) -> None:
    """Simulate a grid with a button, on which a file of MOVES is played, until Ctrl-C.

    It prints its port, and starts when a program connects.
    """
    match = load_match(moves)
    rows = match.layout.board
    if not rows or max(len(rows), len(rows[0])) > LARGEST_SIDE:
        raise InputError(moves, _("a sensor grid needs a board of squares, 19 × 19 at most"))
    try:
        simulator = GameSimulator(match)
    except UnplayableError as error:
        raise InputError(
            moves, _("move {number} can't be laid on a sensor grid").format(number=error.move)
        ) from error
    board = SimulatedBoard(
        Hello(Build(build), len(rows), len(rows[0]), button=True), ROUGH if rough else FLAWLESS
    )
    with suppress(KeyboardInterrupt), closing(_endpoint(tcp_port)) as endpoint:
        click.echo(endpoint.name)
        while not endpoint.read():
            time.sleep(_TICK)
        for wait in chain([BOOT + pause], simulator.perform(board, Pace(turn=pause)), repeat(pause)):
            # Counted in ticks, so that a stalled computer can't run two turns together.
            for _tick in range(round(wait / _TICK)):
                endpoint.write(board.exchange(endpoint.read(), time.monotonic()))
                time.sleep(_TICK)


def _endpoint(tcp_port: int | None) -> Endpoint:
    try:
        return (
            PtyEndpoint() if tcp_port is None and sys.platform != "win32" else SocketEndpoint(tcp_port or 0)
        )
    except OSError as error:
        raise InputError("--socket", error.strerror or str(error)) from error
