"""`companion grid`: find, watch, test, calibrate and simulate a sensor grid."""

import json
import sys
from contextlib import suppress
from pathlib import Path

import click

from calibration.sensors.wiring import WiringFault, diagnose, patterns
from companion.cli.file_errors import blaming
from companion.cli.grid_simulate import simulate
from companion.cli.grid_watch import ask, connected, picture, settled_view, views
from companion.cli.shared_options import json_option
from companion.errors import InputError
from companion.games.cells import cell_name
from companion.games.pieces import Cell, Surface
from companion.inputs.grid import CalibrationGuide, CalibrationStep, list_ports
from companion.words.language import _, later
from companion.words.pieces import piece_text
from companion.words.rulebook import labelled
from companion.words.rulings import cells_text
from firmware_bridge import SKETCH, UDEV_RULE

_FAULTY = 1  # The exit status of a self-test that found something.

_WIRING_FAULTS = {
    WiringFault.STUCK: later(
        "A tile is felt on {extra}, where none lies. Look for a stuck switch or a short."
    ),
    WiringFault.OPEN: later(
        "Nothing is felt on {missing}. Check its row and column wires, and its diode's band."
    ),
    WiringFault.CROSSED: later("The tile on {missing} is felt on {extra}. Two wires have changed places."),
    WiringFault.PHANTOM: later("A phantom tile is felt on {extra}. A diode near it is missing or shorted."),
}


@click.group()
def grid() -> None:
    """Find, watch, test, calibrate and simulate a USB sensor grid."""


grid.add_command(simulate)


@grid.command("list")
@json_option
def list_command(as_json: bool) -> None:
    """List the serial ports, without opening any."""
    ports = list_ports()
    if as_json:
        click.echo(json.dumps({"ports": [{"name": p.name, "description": p.description} for p in ports]}))
    else:
        lines = [f"{port.name}  {port.description}" for port in ports]
        click.echo(
            "\n".join(lines) or _("No serial port was found. Is the grid plugged in, by a data cable?")
        )


@grid.command()
@click.argument("port")
@click.option("--once", is_flag=True, help="Print one picture and stop.")
@click.option("--raw", is_flag=True, help="Also print each sensor's reading, and the count of damaged lines.")
def monitor(port: str, once: bool, raw: bool) -> None:
    """Draw the grid whenever it changes, until Ctrl-C.

    A tile is # or its face and colour. ~ flickers, and ! is dead or stuck.
    """
    with suppress(KeyboardInterrupt), connected(port) as device:
        shown = ""
        for view in [settled_view(device)] if once else views(device):
            snapshot = view.link.snapshot
            lines = [view.text, picture(view)] if snapshot else [view.text]
            if raw and snapshot:
                lines += [
                    f"R{s.row} C{s.column} {list(value)}" for s, value in sorted(snapshot.values.items())
                ]
                lines.append(labelled(_("Damaged lines"), str(view.link.garbled)))
            if (text := "\n".join(lines)) != shown:
                click.echo(shown := text)


@grid.command()
@click.argument("port")
def selftest(port: str) -> None:
    """Check a new grid's wiring. A1 is where row 0 and column 0 cross."""
    with connected(port) as device:
        board, faults = device.view().link.board, 0
        assert board
        for laid in patterns(board.rows, board.columns):
            wanted = _("Put a tile on {cells} only, then press Enter.").format(cells=_wired(laid))
            ask(wanted if laid else _("Clear the board, then press Enter."))
            if (snapshot := (view := settled_view(device)).link.snapshot) is None:
                raise InputError(port, view.text)
            felt = {(row, column) for row, column in snapshot.values}
            if fault := diagnose(laid, felt):
                faults += 1
                click.echo(
                    _(_WIRING_FAULTS[fault]).format(extra=_wired(felt - laid), missing=_wired(laid - felt))
                )
    if faults:
        sys.exit(_FAULTY)
    click.echo(_("Every row and column is wired correctly."))


@grid.command()
@click.argument("port")
def calibrate(port: str) -> None:
    """Learn which way round the grid lies, its faulty sensors and its resistors. The app uses the result."""
    with connected(port) as device:
        guide = CalibrationGuide(device)
        while guide.step is not CalibrationStep.DONE:
            click.echo(f"{guide.problem}\n{guide.text}".lstrip())
            for cell, tile in guide.marks.items():
                if tile:
                    click.echo(f"  {cell_name(cell):4}{piece_text(tile)}")
            if ask(_("Press Enter, or type s to skip.") if guide.can_skip else _("Press Enter.")) == "s":
                guide.skip()
            else:
                settled_view(device)
                guide.advance()
        if guide.problem:
            raise InputError(port, guide.problem)
        click.echo(f"{picture(guide.view())}\n{guide.text}")


@grid.command()
@click.argument("folder", type=click.Path(path_type=Path))
def sketch(folder: Path) -> None:
    """Copy the Arduino sketch and the udev rule into FOLDER."""
    copies = {folder / SKETCH.parent.name / SKETCH.name: SKETCH, folder / UDEV_RULE.name: UDEV_RULE}
    with blaming(folder):
        for copy, original in copies.items():
            if copy.exists() and copy.read_bytes() != original.read_bytes():
                raise InputError(copy, _("it exists and has been edited. Choose another folder"))
        for copy, original in copies.items():
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(original.read_bytes())
            click.echo(copy)


def _wired(spots: frozenset[tuple[int, int]] | set[tuple[int, int]]) -> str:
    return cells_text(tuple(Cell(column, row) for row, column in sorted(spots)), Surface.SQUARES)
